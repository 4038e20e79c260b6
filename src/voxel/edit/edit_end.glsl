// The two passes of an edit; see edit_begin.glsl. Those of a large box take several dispatches each.
//
// The survey has an invocation for each brick of the edit's box. It changes nothing: it lists the bricks to
// write in list 0, and counts the slots that they may need in list 1. Then, if those are free, a workgroup
// owns and writes each listed brick, with an invocation for each row of cells.

#include "voxel/edit/cuts.glsl"

uint apply(uint old, uint value) {
    if (value == kNoCell || !touches(old)) return old;
    if (EDIT.paints == 0) return value;
    return old == 0 ? 0 : old & ~kColorBits | value;
}

// An item of the list is a brick's coordinate, and in the bits above that what the source has for the whole
// brick: 0 for kMixed, 1 for the edit's own value, or another value plus 2. Air and stone always fit. A value
// that does not counts as kMixed, which is slower but gives the same cells.
uint pack_item(ivec3 coord, uint value) {
    uint64_t code = value == kMixed ? 0 : value == EDIT.value ? 1 : uint64_t(value) + 2;
    return pack_coord(coord) | (code >> 32 - coord_bits() == 0 ? uint(code << coord_bits()) : 0);
}
uint value_in_item(uint item) {
    uint code = uint(uint64_t(item) >> coord_bits());
    return code == 0 ? kMixed : code == 1 ? EDIT.value : code - 2;
}

void survey() {
    if (any(greaterThanEqual(EDIT.min, EDIT.max))) return;
    uvec3 size = uvec3(((EDIT.max - 1) >> 3) - (EDIT.min >> 3) + 1);
    uint index = args.first + group_index() * kEditGroup + gl_LocalInvocationID.x;
    if (index >= size.x * size.y * size.z) return;
    ivec3 brick = (EDIT.min >> 3) + ivec3(index % size.x, index / size.x % size.y, index / size.x / size.y);
    uint entry = entry_at(brick);
    bool uniform_brick = !is_stored(entry);
    if (uniform_brick && (!touches(entry) || EDIT.value != kMixed && apply(entry, EDIT.value) == entry))
        return;

    uint value = source_brick(brick * 8 - EDIT.origin);
    if (value == kNoCell || uniform_brick && value != kMixed && apply(entry, value) == entry) return;
    if (!in_box(brick * 8, EDIT.min, EDIT.max - 7)) value = kMixed;
    if (uniform_brick && (value == kMixed || !fits_entry(value))) atomicAdd(STATE.lists[1].count, 1);
    Words(args.items).at[append(0, 1, 1)] = pack_item(coord_of(brick), value);
}

shared uint masks[kMaskWords];
shared uint lowest, highest, new_entry;
shared bool changed;

void count_change(uint old, uint value, uint cells) {
    if (((old ^ value) & kMaterialBits) == 0) {
        atomicAdd(tally[kTallyPainted], cells);
        return;
    }
    if (old != 0) atomicAdd(tally[kTallyRemoved + (old & kMaterialBits)], cells);
    if (value != 0) atomicAdd(tally[kTallyPlaced + (value & kMaterialBits)], cells);
}

// Decides whether the brick keeps, takes or frees a slot.
void settle_entry(ivec3 coord, uint entry) {
    new_entry = entry;
    if (lowest == highest && fits_entry(lowest)) {
        if (is_stored(entry)) free_slot(slot_of(entry));
        new_entry = lowest;
    } else if (!is_stored(entry)) {
        new_entry = stored_entry(take_slot());
    }
    set_entry(brick_of(coord), new_entry);
    mark_dirty(coord);
    bump_versions(coord);
}

void write() {
    uint number = args.first + group_index();
    if (number >= STATE.lists[0].count) return;
    uint id = gl_LocalInvocationID.x;
    uint item = Words(args.items).at[number], brick_value = value_in_item(item);
    ivec3 coord = unpack_coord(item);
    ivec3 row = brick_of(coord) * 8 + ivec3(0, id & 7, id >> 3);
    uint entry = entry_at(brick_of(coord));
    uvec4 cells[2] = uvec4[](uvec4(entry), uvec4(entry));
    if (is_stored(entry))
        UNROLL(i, 2) cells[i] = Quads(slot_address(slot_of(entry))).at[id * 2 + i];

    for (uint i = id; i < kTallyCount; i += kEditGroup) tally[i] = 0;
    if (id < kMaskWords) masks[id] = 0;
    clear_cut(id);
    if (id == 0) {
        lowest = ~0u;
        highest = 0;
        changed = false;
    }
    barrier();

    uint row_lowest = ~0u, row_highest = 0, filled = 0;
    bool notes_cuts = EDIT.cuts != 0;
    uvec2 lost = uvec2(0);  // The row's solids, and its powder.
    uvec3 run = uvec3(0);   // Equal changes are counted together: the old value, the new, and how many.
    // The row moves through `cells` like a queue, which keeps it in registers with one copy of the source.
    [[dont_unroll]] for (int x = 0; x < 8; ++x) {
        ivec3 cell = row + ivec3(x, 0, 0);
        uint old = cells[0].x;
        uint value = brick_value;
        if (value == kMixed)
            value = in_box(cell, EDIT.min, EDIT.max) ? source_cell(cell - EDIT.origin) : kNoCell;
        value = apply(old, value);
        cells[0] = uvec4(cells[0].yzw, cells[1].x);
        cells[1] = uvec4(cells[1].yzw, value);
        row_lowest = min(row_lowest, value);
        row_highest = max(row_highest, value);
        filled |= min(value, 1u) << x;
        if (value == old) continue;
        if (notes_cuts) {
            uint was = phase_in_look(old), now = phase_in_look(value);
            lost |= uvec2(was == kSolidPhase && now != kSolidPhase, was == kPowderPhase && now > kPowderPhase)
                    << x;
        }
        if (run.xy != uvec2(old, value)) {
            if (run.z != 0) count_change(run.x, run.y, run.z);
            run = uvec3(old, value, 0);
        }
        ++run.z;
    }
    if (run.z != 0) {
        count_change(run.x, run.y, run.z);
        changed = true;
    }
    note_cut(kRemovedWords, row, lost.x);
    note_cut(kBearingWords, row, lost.y);
    atomicMin(lowest, row_lowest);
    atomicMax(highest, row_highest);
    UNROLL(i, 2)
        atomicOr(masks[mask_word(row + ivec3(4 * i, 0, 0))], (filled >> 4 * i & 15) << mask_bit(row));
    barrier();

    if (id == 0 && changed) settle_entry(coord, entry);
    publish_cut(EDIT.cuts, brick_of(coord), id);
    if (!changed) return;
    if (is_stored(new_entry)) {
        UNROLL(i, 2) Quads(slot_address(slot_of(new_entry))).at[id * 2 + i] = cells[i];
        if (id < kMaskWords) Words(args.world.masks).at[slot_of(new_entry) * kMaskWords + id] = masks[id];
    }
    for (uint i = id; i < kTallyCount; i += kEditGroup) {
        if (tally[i] != 0) atomic_add_wide(Words(args.params + kTallyOffset), 2 * i, tally[i]);
    }
}

void main() {
    if (is_stalled()) return;
    if (args.writes == 0) {
        survey();
    } else {
        write();
    }
}
