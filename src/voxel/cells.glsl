// Reading a world: entries, cells, masks and looks. The includer declares push constants `args` that have a
// WorldRef `world`. Coordinates are the world's own, and must be inside it unless a function says otherwise.
#ifndef SCREE_VOXEL_CELLS_GLSL
#define SCREE_VOXEL_CELLS_GLSL

// A kernel that does not change the world may say so before it includes this, and is then a little faster.
#ifdef WORLD_IS_FIXED
#define WorldWords FixedWords
#define WorldPairs FixedPairs
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer StateRef { WorldState at; };
#else
#define WorldWords Words
#define WorldPairs Pairs
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer StateRef { WorldState at; };
#endif
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer StatusRef { WorldStatus at; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Looks { PackedLook at[]; };
#define STATE StateRef(args.world.state).at

const uint kMaterialBits = 0xffu;
const uint kColorBits = 0xffff00u;

// Clamps an index that is out of range, and reports it, where bounds are checked.
uint checked(uint index, uint count) {
    if (kCheckBounds && index >= count) {
        StatusRef(args.world.state).at.out_of_bounds = 1;
        return 0;
    }
    return index;
}

bool in_box(ivec3 cell, ivec3 low, ivec3 high) {
    return all(greaterThanEqual(cell, low)) && all(lessThan(cell, high));
}
bool in_world(ivec3 cell) { return in_box(cell, args.world.min, args.world.max); }
ivec3 lowest_brick() { return args.world.min >> 3; }
ivec3 brick_counts() { return ((args.world.max - 1) >> 3) - lowest_brick() + 1; }
ivec3 chunk_counts() { return (args.world.max - lowest_brick() * 8) / kChunkEdge + 1; }

// A brick's index in the table. The table wraps, so a brick outside the world aliases another brick.
uint table_index(ivec3 brick) {
    ivec3 size = args.world.period >> 3;
    brick &= size - 1;
    return brick.x + size.x * (brick.y + size.y * brick.z);
}
uint entry_at(ivec3 brick) { return WorldWords(args.world.table).at[table_index(brick)]; }

// The index of a region (64 cells across) among the versions of one channel.
uint region_index(ivec3 region) {
    ivec3 size = args.world.period >> 6;
    region &= size - 1;
    return region.x + size.x * (region.y + size.y * region.z);
}

Address slot_address(uint slot) {
    if (kCheckBounds) slot = checked(slot, STATE.slot_count);
    return FixedAddresses(args.world.state + kPagesOffset).at[slot / kPageSlots] +
           slot % kPageSlots * kBrickBytes;
}
uint index_in_brick(ivec3 cell) { return (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6; }

uint cell_in(uint entry, ivec3 cell) {
    if (!is_stored(entry)) return entry;
    return WorldWords(slot_address(slot_of(entry))).at[index_in_brick(cell)];
}
uint cell_at(ivec3 cell) { return cell_in(entry_at(cell >> 3), cell); }

// A brick's entries in the two smooth channels, whose tables lie one after the other from `tables` on.
uvec2 smooth_entries(Address tables, ivec3 brick) {
    ivec3 size = args.world.period >> 3;
    uint index = table_index(brick);
    return uvec2(WorldWords(tables).at[index], WorldWords(tables).at[index + size.x * size.y * size.z]);
}
bool in_smooth(uvec2 entries, ivec3 cell) {
    return is_inside_sample(cell_in(entries.x, cell)) || is_inside_sample(cell_in(entries.y, cell));
}

// The values of Phase.
const uint kSolidPhase = 0, kPowderPhase = 1, kLiquidPhase = 2, kGasPhase = 3;
uint phase_in_look(uint cell) {
    return cell == 0 ? kGasPhase : Looks(STATE.looks).at[cell & kMaterialBits].surface >> 24;
}

// A 64-bit mask has a bit for each of 4x4x4 children. Its low word holds the lower two layers.
uint mask_bit(ivec3 child) { return (child.x & 3) | (child.z & 3) << 2 | (child.y & 1) << 4; }
// Which of a slot's mask words has this cell's bit.
uint mask_word(ivec3 cell) { return (cell.y >> 1 & 3) | (cell.x & 4) | (cell.z & 4) << 1; }

// The index of the pyramid node that holds a cell, on the level whose children are 1 << shift cells across.
// As in a binary heap, each level starts at the index that equals its own node count; an extra bit above y
// adds that offset.
uint node_index(ivec3 cell, int shift) {
    ivec3 node = (cell & args.world.period - 1 | ivec3(0, args.world.period.y, 0)) >> shift + 2;
    ivec3 across = args.world.period >> shift + 2;
    return node.x + across.x * (node.z + across.z * node.y);
}

// Whether a cell is not air. Cells outside the world are air.
bool is_filled(ivec3 cell) {
    if (!in_world(cell)) return false;
    uint entry = entry_at(cell >> 3);
    if (!is_stored(entry)) return entry != 0;
    return (WorldWords(args.world.masks).at[slot_of(entry) * kMaskWords + mask_word(cell)] >> mask_bit(cell) &
            1) != 0;
}

// How a cell looks. A painted one has no speckle, and a direct color keeps its material's surface.
PackedLook look_of(uint cell) {
    Looks looks = Looks(STATE.looks);
    uint color = cell >> 8 & 0xffffu;
    PackedLook look = looks.at[color == 0 || color >= 0x8000u ? cell & kMaterialBits : 255 + color];
    if (color >= 0x8000u) {
        uvec3 rgb = uvec3(color >> 10, color >> 5, color) & 31u;
        rgb = rgb << 3 | rgb >> 2;
        look.color = rgb.r | rgb.g << 8 | rgb.b << 16;
    }
    return look;
}

// Whether a cell other than air is drawn as a gas: it is one, or its palette entry is a cloud.
bool is_gas_cell(uint cell) { return max(look_of(cell).surface >> 24, phase_in_look(cell)) == kGasPhase; }

#endif
