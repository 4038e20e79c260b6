#version 460
// Connected-component labelling within a brick: finds the pieces (see pieces.glsl) of stale bricks, one
// liquid at a time in the order of their ids. Eight invocations read a brick's layers into 64-bit masks. Then
// one invocation, which owns the brick's link and slot, flood-fills them, and several describe what it
// has found. A brick keeps its first kMaxPieces pieces.
#include "sim/tick.glsl"
#include "sim/liquid/pieces.glsl"
#include "sim/liquid/spray.glsl"
layout(local_size_x = 8 * kStaleInGroup) in;

const uint64_t kLowX = 0x0101010101010101ul;
const uint64_t kHighX = kLowX << 7;
const uint kNoLiquid = 256;

shared uint coords[kStaleInGroup];
shared uint liquids[kStaleInGroup];       // The current liquid of each brick,
shared uint next_liquids[kStaleInGroup];  // and the next standing liquid in it.
#include "sim/liquid/layers.glsl"

// A brick's pieces that have yet to be described: a mask for each layer of each, and its link before them.
const uint kFoundAtOnce = 4;
shared uint64_t found[kStaleInGroup][8][kFoundAtOnce];
shared uint64_t unfound[kStaleInGroup][8];  // Its standing cells that are in no piece yet.
shared uint found_counts[kStaleInGroup];
shared uint found_after[kStaleInGroup];

// Bit-parallel flood fill: seeds `members` with the lowest set bit of `left`, dilates it within `left` until
// it stops growing, and removes it from `left`. Shifts by 1 step along x and shifts by 8 along z. Returns
// false if `left` is empty.
bool flood(inout uint64_t left[8], out uint64_t members[8]) {
    bool seeded = false;
    UNROLL(y, 8) {
        members[y] = seeded ? 0 : left[y] & -left[y];
        seeded = seeded || left[y] != 0;
    }
    for (bool grew = seeded; grew;) {
        grew = false;
        UNROLL(y, 8) {
            uint64_t was = members[y];
            uint64_t now = was | members[max(y - 1, 0)] | members[min(y + 1, 7)] | was << 8 | was >> 8 |
                           was << 1 & ~kLowX | was >> 1 & ~kHighX;
            members[y] = now & left[y];
            grew = grew || members[y] != was;
        }
    }
    UNROLL(y, 8) left[y] &= ~members[y];
    return seeded;
}

void describe(uint which, uint number) {
    ivec3 place = unpack_coord(coords[which]);
    uint after = found_after[which] + number, id = brick_index(place) << 4 | pieces_in(after);
    PieceRef piece = piece_in(after, pieces_in(after));
    int lowest_layer = (place.y - 1) * 8;
    uint rule = rule_of(liquids[which]);
    bool buoyant = is_buoyant(rule);
    int first_layer = flipped_if(buoyant, lowest_layer + (buoyant ? 7 : 0));
    int source_layer = -kNoLayer, opening_layer = kNoLayer;
    uint64_t sources = 0, rises = 0, vents = 0, squares = 0;
    uint64_t ways[5] = uint64_t[](0, 0, 0, 0, 0);
    u64vec4 faces = u64vec4(0);
    for (int y = 0; y < 8; ++y) {
        uint64_t mine = found[which][y][number];
        faces |= u64vec4((mine & kLowX) << y, (mine >> 7 & kLowX) << y, (mine & 255) << 8 * y,
                         mine >> 56 << 8 * y);
        uint64_t rows = mine & mine >> 1;
        rows &= rows >> 2 & 31 * kLowX;
        rows &= rows >> 8;
        squares |= rows & rows >> 16;
        Layer layer = layers[which][y];
        u64vec4 sides = mine & u64vec4(layer.open >> 1 & ~kHighX | layer.open_past_x & kHighX,
                                       layer.open << 1 & ~kLowX | layer.open_past_x & kLowX,
                                       layer.open >> 8 | layer.open_past_z >> 56 << 56,
                                       layer.open << 8 | layer.open_past_z & 255);
        uint64_t exposed = sides.x | sides.y | sides.z | sides.w;
        if (opening_layer == kNoLayer && (exposed | rises) != 0) {
            opening_layer = first_layer + y;
            ways = uint64_t[](sides.x, sides.y, sides.z, sides.w, rises);
        }
        rises = mine & layers[which][y + 1].open;
        uint64_t tops = mine & ~layers[which][y + 1].standing;
        if (tops == 0) continue;
        source_layer = first_layer + y;
        vents = rises;
        // Prefer top cells with an open side, so that a layer drains from its edge.
        sources = (tops & exposed) != 0 ? tops & exposed : tops;
    }
    if (opening_layer == kNoLayer && rises != 0) {
        opening_layer = first_layer + 8;
        ways[kWayUp] = rises;
    }

    // Keep the direction with the most openings. Sideways wins a tie.
    uint best = 0;
    for (uint n = 0; n < 5; ++n) {
        uint way = n < 4 ? n + mix32(id) & 3 : kWayUp;
        uint score = min(count_bits(ways[way]), kMovesPerLane);
        if (score <= best) continue;
        best = score;
        piece.at.way = way;
        piece.at.openings = ways[way];
    }
    // One by one, because spirv-cross cannot translate the store of a whole array through a pointer to Metal.
    piece.at.faces[0] = faces.x;
    piece.at.faces[1] = found[which][buoyant ? 7 : 0][number];
    piece.at.faces[2] = faces.z;
    piece.at.faces[3] = faces.y;
    piece.at.faces[4] = found[which][buoyant ? 0 : 7][number];
    piece.at.faces[5] = faces.w;
    piece.at.sources = sources;
    piece.at.vents = (count_bits(vents) + 7) / 8;
    piece.at.traits = !is_liquid(rule) ? kGaseous : squares != 0 ? kBroad : 0;
    piece.at.source_layer = source_layer;
    piece.at.opening_layer = opening_layer;
    piece.at.material = liquids[which];
}

bool fills_brick(uint which) {
    uint64_t all_stand = layers[which][8].standing, any_open = 0;
    UNROLL(y, 8) {
        all_stand &= layers[which][y].standing;
        any_open |= layers[which][y].open_past_x | layers[which][y].open_past_z;
    }
    return all_stand == ~0ul && any_open == 0;
}

// Takes a pool slot for a brick's pieces.
bool borrow_slot(ivec3 coord, out uint slot) {
    if (has_flag(kHasMoveTables) && int(atomicAdd(TABLE(kRecordsLeftAt), ~0u)) > 0) {
        slot = take_slot();
        atomicAdd(STATE.status.lent_slots, 1);
        return true;
    }
    atomicAdd(STATE.status.wanted_slots, 1);
    put_off(coord);
    return false;
}

// The state of the invocation that owns a brick.
ivec3 coord;
uint link = 0;
uint slot;
bool has_slot;
bool owns = false;

// Returns the liquid to begin with. A stored brick begins with a pass for air, which only finds its first
// liquid.
uint take_brick(uint which) {
    uint index = group_index() * kStaleInGroup + which;
    if (index >= STATE.lists[kStaleList].count) return kNoLiquid;
    owns = true;
    coords[which] = Words(levelling_items()).at[index];
    coord = unpack_coord(coords[which]);
    uint old_link = has_flag(kHasMoveTables) ? LINK(brick_index(coord)) : 0;
    has_slot = pieces_in(old_link) != 0;
    slot = old_link >> 4;
    uint entry = entry_at(brick_of(coord));
    if (is_stored(entry)) return is_spray(brick_of(coord), entry) ? kNoLiquid : 0;
    return is_standing(entry, rule_of(entry)) ? entry & kMaterialBits : kNoLiquid;
}

// Finds the next pieces of the liquid being processed. Returns whether there may be more of them.
bool find_some(uint which) {
    uint64_t left[8], members[8];
    UNROLL(y, 8) left[y] = unfound[which][y];
    uint count = 0;
    found_after[which] = link;
    for (; count < kFoundAtOnce && pieces_in(link) < kMaxPieces && flood(left, members); ++count, ++link) {
        UNROLL(y, 8) found[which][y][count] = members[y];
    }
    found_counts[which] = count;
    UNROLL(y, 8) unfound[which][y] = left[y];
    return count == kFoundAtOnce;
}

// Prepares to find the pieces of the liquid being processed. Returns false if the brick is done instead.
bool begin_liquid(uint which) {
    assemble_top_layer(which);
    if (fills_brick(which)) {
        link = liquids[which] << 4;
        return false;
    }
    if (!has_slot) owns = has_slot = borrow_slot(coord, slot);
    if (owns) link |= slot << 4;
    UNROLL(y, 8) unfound[which][y] = layers[which][y].standing;
    return owns;
}

// The whole workgroup adds the pieces of each brick's current liquid, and goes on to its next.
void add_pieces(uint lane) {
    bool is_owner = lane < kStaleInGroup, has_liquid = is_owner && liquids[lane] != kNoLiquid;
    bool goes_on = has_liquid && liquids[lane] == 0, finds = has_liquid && !goes_on && begin_liquid(lane);
    goes_on = goes_on || finds;
    [[dont_unroll]] for (uint first = 0; first < kMaxPieces; first += kFoundAtOnce) {
        if (is_owner) found_counts[lane] = 0;
        if (finds) finds = find_some(lane);
        barrier();
        // Adjacent invocations take the same piece of different bricks, so the few that are busy lie
        // together.
        if (lane / kStaleInGroup < found_counts[lane % kStaleInGroup])
            describe(lane % kStaleInGroup, lane / kStaleInGroup);
        barrier();
    }
    if (!has_liquid) return;
    liquids[lane] = goes_on && pieces_in(link) < kMaxPieces ? next_liquids[lane] : kNoLiquid;
    next_liquids[lane] = kNoLiquid;
}

void store_link() {
    if (has_slot && pieces_in(link) == 0) {
        free_slot(slot);
        atomicAdd(STATE.status.lent_slots, ~0u);
    }
    uint old_link = LINK(brick_index(coord));
    if ((link | old_link) == 0) return;
    LINK(brick_index(coord)) = link;
    TABLE(kReshapedAt) = 1;
    if ((link == 0) != (old_link == 0)) atomicXor(PLANE(kWetPlane, coord_word(coord)), coord_bit(coord));
}

bool any_liquid_left() {
    uint least = kNoLiquid;
    UNROLL(i, kStaleInGroup) least = min(least, liquids[i]);
    return least != kNoLiquid;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    if (lane < kStaleInGroup) {
        liquids[lane] = take_brick(lane);
        next_liquids[lane] = kNoLiquid;
    }
    barrier();
    while (any_liquid_left()) {
        if (liquids[lane >> 3] != kNoLiquid) read_layer(lane >> 3, int(lane & 7));
        barrier();
        add_pieces(lane);
        barrier();
    }
    if (owns && has_flag(kHasMoveTables)) {
        store_link();
    } else if (owns && link != 0) {
        put_off(coord);
    }
}
