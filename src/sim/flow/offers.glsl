// Cells follow the field's mass by *exchanges*. Linked nodes of one liquid form a *body*. Each node at its
// surface cuts its cells by a plane that holds its mass, and *scores* them by their depth under that plane.
// It offers to give its worst wet cells and to take into its best dry ones. So only the surface of a body
// ever changes, and no cell is made or lost.
#ifndef SCREE_SIM_FLOW_OFFERS_GLSL
#define SCREE_SIM_FLOW_OFFERS_GLSL

// At a root, for its whole body:
const int kExcessRow = kSharedRow;  // Cells less mass, in 256ths.
const int kRimsRow = kSharedRow + 1;
const int kBodyIdleRow = kSharedRow + 2;
const int kBodyDebtRow = kSharedRow + 3;
const int kBestTakeRow = kSharedRow + 4;
const int kWorstGiveRow = kSharedRow + 5;
const int kSideCountRow = kSharedRow + 6;  // Two rows: the nodes that may give, and that may take.
const int kDescentRow = kSlopeRow + 1;     // How far its cells have gone down in this tick.
// Two rows: the node's offers to give and to take. Each is a score in 1024ths, above a byte for the number of
// cells. An offer of no cells is 0.
const int kOfferRow = kSharedRow + 8;

const int kNoClock = 1 << 30;
const int kForcedScore = 8 * 1024;  // Of what must move, whatever its partner's score.
const int kLeastGain = 307;         // What an exchange must gain, so that none goes back and forth.
const int kSplashSpeed = kOne / 4;  // A surface that rises faster sheds drops.

bool is_in_body(Node node) { return uint(ROW(node, kParentRow)) != kNoNode; }
bool is_rim(Node node) {
    int fill = ROW(node, kFillRow);
    return (int(has(node, kExists)) & int(fill < kOne) &
            (int(wet_count(node) > 0) | int(fill > kOne / 16))) != 0;
}
bool has_offer(Node node) { return (ROW(node, kOfferRow) | ROW(node, kOfferRow + 1)) != 0; }

// Makes a node a body of its own.
void begin_body(Node node, uint id) {
    bool is_member = has(node, kHasCovered) || has(node, kLive) && is_wet(node) && liquid_of(node) != 0;
    ROW(node, kParentRow) = int(is_member ? id : kNoNode);
    if (!is_member) return;
    set_group(node, kExcessRow, 0, 0, kNoClock, -kNoDebt);
    set_group(node, kBestTakeRow, -2 * kForcedScore, 2 * kForcedScore, 0, 0);
    set_group(node, kOfferRow, 0, 0, 0, 0);
}

bool shares_liquid(MainRows own, MainRows other, bool is_other_in_body) {
    return (int((other.flags & (kLive | kHasCovered)) != 0) & int(is_other_in_body) &
            int(liquid_in(other.content) == liquid_in(own.content))) != 0;
}

bool has_cells(MainRows rows) { return wet_in(rows.content) + covered_in(rows.content) > 0; }

// The sides, as bits, whose nodes are in one body with a live node. Puddles on two sides of a dry sill stay
// apart. A node with only mass joins just its *feeder*, from which most has flowed in, or else the fullest:
// if a trickle of mass joined two pools, the lower could give cells to the upper.
uint joined_sides(Node node, MainRows own) {
    Links links = links_of(node);
    uint joined = 0;
    uint feeder = 0;
    int most = -1;
    UNROLL(side, 6) {
        Link link = links.at[side];
        MainRows other = main_rows_of(link.other);
        int shares = int(link.exists) & int(shares_liquid(own, other, is_in_body(link.other)));
        int entered = entered_by(link, side);
        int rank = shares * ((entered > 0 ? kOne + entered : other.fill) + 1) - 1;
        feeder = rank > most ? 1u << side : feeder;
        most = max(most, rank);
        if ((side & 1) == 0) continue;
        int apart = int(side != 3) & int(link.moved == 0) & int(min(own.support, other.support) == kOne) &
                    int(max(own.level, other.level) <= sill_of(link.face));
        joined |= uint(shares & int(has_cells(other)) & ~apart) << side;
    }
    return has_cells(own) ? joined : feeder;
}

// Joins a node's body to those of its neighbors.
void join(Node node, uint id, ivec3 first) {
    MainRows own = main_rows_of(node);
    for (uint rest = (own.flags & kLive) != 0 ? joined_sides(node, own) : 0u; rest != 0; rest &= rest - 1)
        unite(id, uint(ROW(node, kLinkRow + findLSB(rest))));
    // Covered cells have no links, but belong to the liquid that they touch.
    for (int i = 0; i < 12 && (own.flags & kHasCovered) != 0; ++i) {
        uint other = node_id(first + toward(i >> 1) * 4, i & 1);
        if (other == kNoNode || !shares_liquid(own, main_rows_of(node_of(other)), is_in_body(node_of(other))))
            continue;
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

// The greatest depth among some cells, or kNoDepth if there are none.
const int kNoDepth = -(1 << 20);
int deepest(Plane plane, uint64_t cells) {
    int most = kNoDepth;
    UNROLL(bit, 64) most = (cells >> bit & 1ul) != 0 ? max(most, depth_at(plane, bit)) : most;
    return most;
}
Plane negated(Plane plane) { return Plane(plane.normal * -1, -plane.offset); }

// The cells whose depth is not negative.
uint64_t cells_under(Plane plane) {
    uint above[2];
    UNROLL(word, 2) {
        above[word] = 0;
        UNROLL(bit, 32) above[word] = above[word] << 1 | uint(depth_at(plane, 32 * word + 31 - bit)) >> 31;
    }
    return ~(uint64_t(above[1]) << 32 | uint64_t(above[0]));
}

// Bisects for the plane under which a node holds its mass.
Plane surface_plane(Node node, uint64_t cells, bool buried) {
    int fill = ROW(node, kFillRow);
    int support = ROW(node, kSupportRow);
    int mass = ROW(node, kMassRow) / 1024;
    int depth = (ROW(node, kSurfaceRow) - ROW(node, kLevelRow)) / 1024;
    ivec3 slope = ivec3(slope_of(node, 0), slope_of(node, 1), slope_of(node, 2));
    int steepest = max(max(abs(slope.x), abs(slope.y)), max(abs(slope.z), kOne / 16)) / 1024;
    Plane plane = Plane(ivec3(0, -1024, 0), 0);
    if (fill < kOne || support < kOne)
        plane.normal = ivec3(slope.x / steepest, slope.y / steepest, slope.z / steepest);
    int low = -deepest(plane, cells);
    int high = 1024 + deepest(negated(plane), cells);
    if (fill == kOne || buried)
        return Plane(plane.normal, high + (support > kOne / 2 && !buried ? depth : 1024));
    for (int turn = 0; turn < 8; ++turn) {
        plane.offset = low + (high - low) / 2;
        int inside = 0;
        UNROLL(bit, 64) inside += (cells >> bit & 1ul) != 0 ? clamp(depth_at(plane, bit), 0, 1024) : 0;
        if (inside < mass) {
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
    // To give, depths count upward.
    Plane scores = takes != 0 ? plane : negated(plane);
    int worst = takes != 0 ? kLowest : -kHighest;
    int extreme = clamp(deepest(scores, cells), worst, takes != 0 ? kHighest : -kLowest);
    scores.offset -= extreme - 128;
    set_offer(node, takes, (2 * takes - 1) * extreme, extreme == worst ? 0ul : cells & cells_under(scores));
}

// Spray takes as many cells as it has mass, where that has come in.
uint64_t nozzle_of(Node node, ivec3 first) {
    int wanted = ROW(node, kMassRow) / kOne - wet_count(node);
    uint64_t air = mask_in(node, kAirRow);
    uint64_t inlet = 0;
    int most = 0;
    Links links = links_of(node);
    UNROLL(side, 6) {
        Link link = links.at[side];
        int entered = entered_by(link, side);
        if (entered <= most) continue;
        most = entered;
        inlet = air & side_of(side) &
                ~(side >> 1 == 1 ? 0ul : (uint64_t(1) << sill_of(link.face) / kOne * 16) - 1);
    }
    uint random = hash_cell(first, tick_salt() + 4);
    return mirrored(first_cells(mirrored(count_of(inlet) < wanted ? air : inlet, random), wanted), random);
}

bool is_buried(Node node) {
    int depth = ROW(node, kSurfaceRow) - ROW(node, kLevelRow);
    return (int(has(node, kBuried)) &
            (int(depth > kOne) | ROW(node, kSealedRow) | int(ROW(node, kSupportRow) < kOne / 2))) != 0;
}

bool is_deep(Node node) {
    int depth = ROW(node, kSurfaceRow) - ROW(node, kLevelRow);
    return (int(wet_count(node) == count_of(mask_in(node, kCellsRow))) &
            (int(is_buried(node)) | int(ROW(node, kFillRow) == kOne) & int(depth > kOne))) != 0;
}

// Whether a node of a body may have something to offer.
bool is_at_surface(Node node) { return !is_deep(node) || has(node, kSpray | kHasCovered); }

// Makes the offers of a node at the surface.
void offer_cells(Node node, ivec3 first) {
    uint64_t cells = mask_in(node, kCellsRow);
    uint64_t own = mask_in(node, kOwnRow);
    uint64_t air = mask_in(node, kAirRow);
    uint64_t covered = mask_in(node, kCoveredRow) & own;
    uint entry = flow_entry(brick_holding(first));
    int brick_flags = HEADER(entry, kCalmWord);
    if (has(node, kSpray)) {
        set_offer(node, 1, kForcedScore, nozzle_of(node, first));
    } else if (has(node, kLive) && !is_deep(node)) {
        Plane plane = surface_plane(node, cells, is_buried(node));
        for (int takes = 0; takes < 2; ++takes)
            offer_by_plane(node, takes, plane, takes != 0 ? air : own & cells);
    }
    if (covered != 0) set_offer(node, 0, -kForcedScore, covered);

    // A uniform brick gets a slot only a tick after it has asked for one.
    if ((brick_flags & kWantsSlot) == 0 && (has_offer(node) || has(node, kSpray)))
        atomicOr(HEADER(entry, kCalmWord), kWantsSlot);
    if ((brick_flags & kHasSlot) == 0 && !has(node, kHasCovered)) {
        ROW(node, kOfferRow) = 0;
        ROW(node, kOfferRow + 1) = 0;
    }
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

// What a node adds to its body, once it has made its offers. It also takes the root for its parent.
BodySums sums_of(Node node, uint id) {
    int give = ROW(node, kOfferRow);
    int take = ROW(node, kOfferRow + 1);
    int idle = has(node, kHasCovered) ? 0 : ROW(node, kIdleRow);
    int debt = ROW(node, kDebtRow);
    // A node that is new to its body must not set the clock back, unless it has been woken.
    if (idle != 0 && debt == kNoDebt) idle = kNoClock;
    int volume = count_of(mask_in(node, kCellsRow)) * kOne;
    int held = min(ROW(node, kMassRow), volume);
    int mass = int(volume != 0) * (ROW(node, kOwedRow) + (ROW(node, kSealedRow) != 0 ? volume : held));
    int excess = (wet_count(node) + covered_count(node)) * 256 - mass / (kOne / 256);
    int rims = int(is_rim(node));
    bool has_debt = has(node, kExists) && debt != kNoDebt;
    uint root_id = id;
    for (uint parent = parent_of(id); parent != root_id; parent = parent_of(root_id)) root_id = parent;
    set_parent(id, root_id);
    if (id == root_id) ROW(node, kDescentRow) = 0;
    return BodySums(root_id, give != 0 ? give >> 8 : 2 * kForcedScore,
                    take != 0 ? take >> 8 : -2 * kForcedScore, idle, has_debt ? debt : -kNoDebt, excess,
                    rims);
}

#endif
