// What all passes of the flow field know of a node. The files of the passes keep to what GLSL and C++ have in
// common, so that the tests can run them one node at a time on the CPU.
//
// A load waits for any branch before it. So conditions on rows are often joined as integers, with & and |,
// which do not branch as && and || do. Drivers do not merge loads either, so rows of one group are read with
// group_in.
#ifndef SCREE_SIM_FLOW_NODES_GLSL
#define SCREE_SIM_FLOW_NODES_GLSL

#include "sim/flow/clocks.h"
#include "voxel/flow/masks.glsl"

const int kOne = kFlowOne;
const int kGravity = 22859;
const int kSubsteps = int(kFlowSubsteps);
// A jet narrows behind its hole, and is faster than the mean flow in that by 1 / kJetGain.
const int kJetGain = 5;
const int kSuction = 80 * kGravity;  // One atmosphere: the most tension in a sealed node.

// The rows that each tick derives from the state.
const int kFillRow = 5;   // Its mass as a share of its volume, up to 1.
const int kLevelRow = 6;  // The height to which its mass would fill it.
const int kSqueezeRow = 7;
const int kFlagsRow = 11;
const int kFluxRow = 15;     // Along each axis: what its high link carries in a substep.
const int kCoveredRow = 24;  // A mask of the liquid beside it that a body overlaps.
const int kLinkRow = 32;     // Six rows: the id of the node on each side.
const int kSurveyRow = 38;   // Its next support, and above that its next liquid.
const int kSidesRow = 40;    // Three rows: the speeds on both sides of an axis as the tick began.
const int kSurfaceRow = 43;  // Its level, plus the depth in the node above.
const int kOwnRow = 44;      // Masks: the cells of its main liquid, later those that it gives;
const int kAirRow = 46;      // and its air, later what it takes.
const int kSharedRow = 48;   // Twelve rows that serve momentum.glsl, and afterward exchanges.glsl.
const int kSlopeRow = 60;    // Three rows: its surface's normal, and how that skews what it passes on.
// From the offers on, the slope's rows serve exchanges.glsl too.

// After the substeps: its parent in union-find, and from the offers on its body's root. Or kNoNode.
const int kParentRow = kSurveyRow;

// A node's flags.
const int kExists = 1;
const int kHasCovered = 2;
const int kLive = 4;  // It or a neighbor is wet.
const int kOnFloor = 8;
const int kUnderLid = 16;  // Sleeping liquid lies on it.
const int kAtBorder = 32;  // It touches open cells with no field.
const int kSpray = 64;     // Its liquid is too thin for the field, and leaves as drops.
const int kBuried = 128;
const int kJet = 256;  // It is fed through a hole.

// A brick's flags, in its kCalmWord.
const int kFresh = 1 << 8;       // It has got its field in this tick.
const int kHasSlot = 1 << 9;     // Its cells are stored, and so may change in this tick,
const int kWantsSlot = 1 << 10;  // or must be in the next.

int times(int a, int b) { return int(int64_t(a) * int64_t(b) / kOne); }
int ratio(int a, int b) { return int(int64_t(a) * kOne / int64_t(b)); }
int unit(int a) { return clamp(a, 0, kOne); }
int unit_ratio(int a, int b) { return a >= b ? kOne : ratio(a, b); }

void set_mask(Node node, int row, uint64_t cells) {
    ROW(node, row) = int(uint(cells));
    ROW(node, row + 1) = int(uint(cells >> 32));
}
// Two numbers in one word, each with `scale` times less precision.
int packed_pair(int low, int high, int scale) {
    return int(uint(clamp(low / scale, -32767, 32767)) & 0xffffu | uint(clamp(high / scale, -32767, 32767))
                                                                       << 16);
}
int half_of(int word, int which, int scale) { return (int(uint(word) << 16 * (1 - which)) >> 16) * scale; }

// Air's rule does not say so.
bool is_gas(uint cell) { return cell == 0 || (rule_of(cell) & kGas) != 0; }

bool has(Node node, int flag) { return (ROW(node, kFlagsRow) & flag) != 0; }
int wet_in(int content) { return content & 255; }
int covered_in(int content) { return content >> 8 & 255; }
int liquid_in(int content) { return content >> 16 & 255; }
int wet_count(Node node) { return wet_in(ROW(node, kContentRow)); }
int covered_count(Node node) { return covered_in(ROW(node, kContentRow)); }
int liquid_of(Node node) { return liquid_in(ROW(node, kContentRow)); }
bool is_wet(Node node) { return max(ROW(node, kMassRow), wet_count(node)) > 0; }
int speed_in(int sides, int high) { return half_of(sides, high, 128); }
int side_speed(Node node, int axis, int high) { return speed_in(ROW(node, kSidesRow + axis), high); }
int slope_of(Node node, int axis) { return half_of(ROW(node, kSlopeRow + axis), 0, 256); }

// A link's *face* packs its area, its *sill* (the height of the lowest cell that it leads to, from the low
// node's block), and for a level link the area in each layer.
int area_of(int face) { return face & 31; }
int sill_of(int face) { return (face >> 5 & 7) * kOne; }
int area_in_layer(int face, int layer) { return face >> 8 + 3 * layer & 7; }

// A side with no link has a closed face, and the node itself as the other one. So that one's rows can be read
// with no branch, and a GPU has the loads of all sides in flight at once.
struct Link {
    bool exists;
    Node other;
    int face;
    int speed;
    int moved;
    int flux;
};

Link link_to(Node node, int side, int other_id) {
    bool exists = uint(other_id) != kNoNode;
    Node other = node_of(exists ? uint(other_id) : 0u);
    other = exists ? other : node;
    // The lower of the two holds the link's rows.
    ivec4 rows = group_in((side & 1) != 0 ? node : other, axis_row(kFaceRow, side >> 1));
    int kept = -int(exists);
    return Link(exists, other, rows.x & kept, rows.y & kept, rows.z & kept, rows.w & kept);
}

struct Links {
    Link at[6];
};
Links links_of(Node node) {
    ivec4 first = group_in(node, kLinkRow);
    ivec4 rest = group_in(node, kLinkRow + 4);
    Links links;
    UNROLL(side, 6) links.at[side] = link_to(node, side, side < 4 ? first[side & 3] : rest[side & 3]);
    return links;
}

// The mass that has come into a node through a side in this tick. It is negative if it has left.
int entered_by(Link link, int side) { return (side & 1) != 0 ? -link.moved : link.moved; }

// The groups that begin at kMassRow and kContentRow.
struct MainRows {
    int mass;
    int fill;
    int level;
    int squeeze;
    int content;
    int sealed;
    int support;
    int flags;
};
MainRows main_rows_of(Node node) {
    ivec4 first = group_in(node, kMassRow);
    ivec4 second = group_in(node, kContentRow);
    return MainRows(first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w);
}
uint64_t mask_of(int low, int high) { return uint64_t(uint(high)) << 32 | uint64_t(uint(low)); }

// The two nodes of the block on each side, at 2 * side + number, and then those of the block itself.
struct Vicinity {
    uint ids[14];  // kNoNode where there is no field.
    uint64_t cells[14];
};
const int kOwnBlock = 12;

// The cells of a block that are a liquid, and those that are air or a gas.
struct Fluids {
    uint64_t liquid;
    uint64_t gas;
};

// The pressure that a cell of excess mass gives. It is as much as one substep allows.
int stiffness_of(uint64_t cells) {
    if (cells == ~uint64_t(0)) return kOne * 4 * kSubsteps * kSubsteps / 97;
    int area = 9;
    UNROLL(side, 6) area += count_of(cells & side_of(side));
    return kOne * 4 * kSubsteps * kSubsteps / max(area, 16);
}

// The term in `change`, the mass that has just come, damps sound.
int squeeze_of(uint64_t cells, int mass, bool sealed, int change) {
    int excess = mass - count_of(cells) * kOne;
    if (sealed) return max(-kSuction, times(stiffness_of(cells), excess + change * 2 / 5));
    return excess > 0 ? max(0, times(stiffness_of(cells), excess + min(excess, change) * 2 / 5)) : 0;
}

// The room that holds a node's mass.
struct Vessel {
    uint64_t cells;
    bool sealed;
};
Vessel vessel_of(Node node) { return Vessel(mask_in(node, kCellsRow), ROW(node, kSealedRow) != 0); }

// Sets a node's mass, and what follows from it.
void weigh(Node node, Vessel vessel, int mass, int change) {
    int volume = count_of(vessel.cells);
    int held = vessel.sealed ? volume * kOne : max(mass, 0);
    set_group(node, kMassRow, mass, min(kOne, held / max(volume, 1)), level_of(vessel.cells, held),
              squeeze_of(vessel.cells, mass, vessel.sealed, change));
}

// The height to which its liquid would rise.
int head_of(Node node) {
    ivec4 rows = group_in(node, kMassRow);
    return rows.z + ratio(clamp(rows.w, -kSuction, 1024 * kGravity), kGravity);
}

#endif
