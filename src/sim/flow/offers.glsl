// Cells follow the field's mass by *exchanges*. Linked nodes of one liquid form a *body*. Each node at its
// surface cuts its cells by a plane that holds its mass, and *scores* them by their depth under that plane.
// It offers to give its worst wet cells and to take into its best dry ones. So only the surface of a body
// ever changes, and no cell is made or lost.
#ifndef SCREE_SIM_FLOW_OFFERS_GLSL
#define SCREE_SIM_FLOW_OFFERS_GLSL

const int kParentRow = kSharedRow;  // Of union-find, and from the offers on its body's root. Or kNoNode.
// At a root, for its whole body:
const int kExcessRow = kSharedRow + 1;  // Cells less mass, in 256ths.
const int kRimsRow = kSharedRow + 2;
const int kBodyIdleRow = kSharedRow + 3;
const int kBodyDebtRow = kSharedRow + 4;
const int kBestTakeRow = kSharedRow + 5;
const int kWorstGiveRow = kSharedRow + 6;
const int kSideCountRow = kSharedRow + 7;  // Two rows: the nodes that may give, and that may take.
const int kDescentRow = kSharedRow + 9;    // How far its cells have gone down in this tick.
// Two rows: the node's offers to give and to take. Each is a score in 1024ths, above a byte for the number of
// cells. An offer of no cells is 0.
const int kOfferRow = kSharedRow + 10;

const int kNoClock = 1 << 30;
const int kForcedScore = 8 * 1024;  // Of what must move, whatever its partner's score.
const int kLeastGain = 307;         // What an exchange must gain, so that none goes back and forth.
const int kSplashSpeed = kOne / 4;  // A surface that rises faster sheds drops.

bool is_in_body(Node node) { return uint(ROW(node, kParentRow)) != kNoNode; }
bool is_rim(Node node) {
    return has(node, kExists) && ROW(node, kFillRow) < kOne &&
           (wet_count(node) > 0 || ROW(node, kFillRow) > kOne / 16);
}

// Makes a node a body of its own.
void begin_body(Node node, uint id) {
    bool is_member = has(node, kHasCovered) || has(node, kLive) && is_wet(node) && liquid_of(node) != 0;
    ROW(node, kParentRow) = int(is_member ? id : kNoNode);
    if (!is_member) return;
    for (int row = kExcessRow; row < kOfferRow + 2; ++row) ROW(node, row) = 0;
    ROW(node, kBodyIdleRow) = kNoClock;
    ROW(node, kBodyDebtRow) = -kNoDebt;
    ROW(node, kBestTakeRow) = -2 * kForcedScore;
    ROW(node, kWorstGiveRow) = 2 * kForcedScore;
}

bool shares_liquid(Node node, Node other) {
    return has(other, kLive | kHasCovered) && is_in_body(other) && liquid_of(other) == liquid_of(node);
}

bool has_cells(Node node) { return wet_count(node) + covered_count(node) > 0; }

// The neighbor of the same liquid from which most has flowed in, or else the fullest.
uint feeder_of(Node node) {
    uint feeder = kNoNode;
    int most = -1;
    for (int side = 0; side < 6; ++side) {
        Link link = link_of(node, side);
        if (link.other == 0 || !shares_liquid(node, link.other)) continue;
        int entered = (side & 1) != 0 ? -link.moved : link.moved;
        int rank = entered > 0 ? kOne + entered : ROW(link.other, kFillRow);
        if (rank <= most) continue;
        most = rank;
        feeder = uint(ROW(node, kLinkRow + side));
    }
    return feeder;
}

// Joins a node's body to those of its neighbors. Puddles on two sides of a dry sill stay apart. A node with
// only mass joins just its feeder: if a trickle of mass joined two pools, the lower could give cells to the
// upper.
void join(Node node, uint id, ivec3 first) {
    if (!has_cells(node)) {
        uint feeder = feeder_of(node);
        if (feeder != kNoNode) unite(id, feeder);
        return;
    }
    UNROLL(axis, 3) {
        if (!has(node, kLive)) continue;
        Link link = link_of(node, 2 * axis + 1);
        if (link.other == 0 || !shares_liquid(node, link.other) || !has_cells(link.other)) continue;
        bool apart = axis != 1 && link.moved == 0 &&
                     min(ROW(node, kSupportRow), ROW(link.other, kSupportRow)) == kOne &&
                     max(ROW(node, kLevelRow), ROW(link.other, kLevelRow)) <= sill_of(link.face);
        if (!apart) unite(id, uint(ROW(node, kLinkRow + 2 * axis + 1)));
    }
    // Covered cells have no links, but belong to the liquid that they touch.
    for (int i = 0; i < 12 && has(node, kHasCovered); ++i) {
        uint other = node_id(first + toward(i >> 1) * 4, i & 1);
        if (other == kNoNode || !shares_liquid(node, node_of(other))) continue;
        if ((stepped_out(mask_in(node, kCoveredRow), i >> 1) & mask_in(node_of(other), kOwnRow)) != 0)
            unite(id, other);
    }
}

// A cell's depth under a plane, in 1024ths of a cell.
struct Plane {
    ivec3 normal;
    int offset;
};
int depth_at(Plane plane, int bit) {
    return plane.offset + plane.normal.x * (bit & 3) + plane.normal.y * (bit >> 4) +
           plane.normal.z * (bit >> 2 & 3);
}

// Bisects for the plane under which a node holds its mass.
Plane surface_plane(Node node, uint64_t cells, bool buried) {
    int fill = ROW(node, kFillRow);
    int support = ROW(node, kSupportRow);
    ivec3 slope = ivec3(slope_of(node, 0), slope_of(node, 1), slope_of(node, 2));
    int steepest = max(max(abs(slope.x), abs(slope.y)), max(abs(slope.z), kOne / 16)) / 1024;
    Plane plane = Plane(ivec3(0, -1024, 0), 0);
    if (fill < kOne || support < kOne)
        plane.normal = ivec3(slope.x / steepest, slope.y / steepest, slope.z / steepest);
    int low = 1 << 20;
    int high = -low;
    for (int bit = 0; bit < 64; ++bit) {
        if ((cells >> bit & 1ul) == 0) continue;
        low = min(low, -depth_at(plane, bit));
        high = max(high, 1024 - depth_at(plane, bit));
    }
    if (fill == kOne || buried) {
        plane.offset =
            high +
            (support > kOne / 2 && !buried ? (ROW(node, kSurfaceRow) - ROW(node, kLevelRow)) / 1024 : 1024);
        return plane;
    }
    for (int turn = 0; turn < 8; ++turn) {
        plane.offset = low + (high - low) / 2;
        int inside = 0;
        UNROLL(bit, 64) inside += (cells >> bit & 1ul) != 0 ? clamp(depth_at(plane, bit), 0, 1024) : 0;
        if (inside < ROW(node, kMassRow) / 1024) {
            low = plane.offset;
        } else {
            high = plane.offset;
        }
    }
    plane.offset = low + (high - low) / 2;
    return plane;
}

void set_offer(Node node, int takes, int score, uint64_t cells) {
    ROW(node, kOfferRow + takes) = cells == 0 ? 0 : score * 256 + count_of(cells);
    set_mask(node, takes != 0 ? kAirRow : kOwnRow, cells);
}

// Offers the cells whose scores are nearly the worst, to give, or nearly the best, to take.
void offer_by_plane(Node node, int takes, Plane plane, uint64_t cells) {
    const int kLowest = -512;
    const int kHighest = 1536;
    int sign = 2 * takes - 1;
    int extreme = takes != 0 ? kLowest : -kHighest;
    for (uint64_t rest = cells; rest != 0; rest &= rest - 1)
        extreme = max(extreme, sign * clamp(depth_at(plane, lowest_bit(rest)), kLowest, kHighest));
    uint64_t chosen = 0;
    for (uint64_t rest = cells; rest != 0; rest &= rest - 1) {
        if (sign * depth_at(plane, lowest_bit(rest)) >= extreme - 128) chosen |= rest & ~rest + 1;
    }
    set_offer(node, takes, sign * extreme, extreme == (takes != 0 ? kLowest : -kHighest) ? 0ul : chosen);
}

// Spray takes as many cells as it has mass, where that has come in.
uint64_t nozzle_of(Node node, ivec3 first) {
    int wanted = ROW(node, kMassRow) / kOne - wet_count(node);
    uint64_t air = mask_in(node, kAirRow);
    uint64_t inlet = 0;
    int most = 0;
    for (int side = 0; side < 6; ++side) {
        Link link = link_of(node, side);
        int entered = (side & 1) != 0 ? -link.moved : link.moved;
        if (link.other == 0 || entered <= most) continue;
        most = entered;
        inlet = air & side_of(side) &
                ~(side >> 1 == 1 ? 0ul : (uint64_t(1) << sill_of(link.face) / kOne * 16) - 1);
    }
    uint random = hash_cell(first, tick_salt() + 4);
    return mirrored(first_cells(mirrored(count_of(inlet) < wanted ? air : inlet, random), wanted), random);
}

void offer_cells(Node node, ivec3 first) {
    uint64_t cells = mask_in(node, kCellsRow);
    uint64_t own = mask_in(node, kOwnRow);
    uint64_t covered = mask_in(node, kCoveredRow) & own;
    int depth = ROW(node, kSurfaceRow) - ROW(node, kLevelRow);
    bool buried = has(node, kBuried) &&
                  (depth > kOne || ROW(node, kSealedRow) != 0 || ROW(node, kSupportRow) < kOne / 2);
    bool is_deep =
        wet_count(node) == count_of(cells) && (buried || ROW(node, kFillRow) == kOne && depth > kOne);
    if (has(node, kSpray)) {
        set_offer(node, 1, kForcedScore, nozzle_of(node, first));
    } else if (has(node, kLive) && !is_deep) {
        Plane plane = surface_plane(node, cells, buried);
        for (int takes = 0; takes < 2; ++takes)
            offer_by_plane(node, takes, plane, takes != 0 ? mask_in(node, kAirRow) : own & cells);
    }
    if (covered != 0) set_offer(node, 0, -kForcedScore, covered);
}

// What one node, or several, add to the rows of their body's root.
struct BodySums {
    uint root;
    int worst_give;
    int best_take;
    int idle;
    int debt;
    int excess;
    int rims;
};

void add_to_body(BodySums sums) {
    Node root = node_of(sums.root);
    atomicMin(ROW(root, kWorstGiveRow), sums.worst_give);
    atomicMax(ROW(root, kBestTakeRow), sums.best_take);
    atomicMin(ROW(root, kBodyIdleRow), sums.idle);
    // The greatest debt counts. With the least, a pool that lifts cells to a ledge would be forgiven that
    // when the two part and join, and their fall would restart its clock for ever.
    atomicMax(ROW(root, kBodyDebtRow), sums.debt);
    if (sums.excess != 0) atomicAdd(ROW(root, kExcessRow), sums.excess);
    if (sums.rims != 0) atomicAdd(ROW(root, kRimsRow), sums.rims);
}

// Makes a node's offers.
BodySums offer(Node node, uint id, ivec3 first) {
    uint root_id = id;
    while (parent_of(root_id) != root_id) root_id = parent_of(root_id);
    set_parent(id, root_id);
    offer_cells(node, first);

    // A uniform brick gets a slot only a tick after it has asked for one.
    uint entry = flow_entry(brick_holding(first));
    bool offers = ROW(node, kOfferRow) != 0 || ROW(node, kOfferRow + 1) != 0 || has(node, kSpray);
    if (offers && (HEADER(entry, kCalmWord) & kWantsSlot) == 0)
        atomicOr(HEADER(entry, kCalmWord), kWantsSlot);
    if ((HEADER(entry, kCalmWord) & kHasSlot) == 0 && !has(node, kHasCovered)) {
        ROW(node, kOfferRow) = 0;
        ROW(node, kOfferRow + 1) = 0;
    }

    int give = ROW(node, kOfferRow);
    int take = ROW(node, kOfferRow + 1);
    int idle = has(node, kHasCovered) ? 0 : ROW(node, kIdleRow);
    int debt = ROW(node, kDebtRow);
    // A node that is new to its body must not set the clock back, unless it has been woken.
    if (idle != 0 && debt == kNoDebt) idle = kNoClock;
    int volume = count_of(mask_in(node, kCellsRow)) * kOne;
    int mass = volume == 0 ? 0
                           : ROW(node, kOwedRow) +
                                 (ROW(node, kSealedRow) != 0 ? volume : min(ROW(node, kMassRow), volume));
    int excess = (wet_count(node) + covered_count(node)) * 256 - mass / (kOne / 256);
    return BodySums(root_id, give != 0 ? give >> 8 : 2 * kForcedScore,
                    take != 0 ? take >> 8 : -2 * kForcedScore, idle,
                    has(node, kExists) && debt != kNoDebt ? debt : -kNoDebt, excess, int(is_rim(node)));
}

#endif
