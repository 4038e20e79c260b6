// Pairs the offers of a body. Its nodes are hashed into *lanes* of a dozen or two. In a lane, the worst cell
// goes to the best vacancy, the second to the second, and so on, while that gains enough. Lanes are linked
// lists in no order, and each node finds its rank by walking its own.
#ifndef SCREE_SIM_FLOW_EXCHANGES_GLSL
#define SCREE_SIM_FLOW_EXCHANGES_GLSL

const int kNextRow = kSharedRow + 10;
const int kRanksRow = kSlopeRow;  // The cells before its own in its lane: to give, and above that to take.
const int kKeyRow = kSharedRow + 11;  // Unique among the nodes, and different in each tick.

const int kPairsInLane = 5;  // Nodes of the side that has fewer.
const int kMostInLane = 10;  // The other side is thinned out to this many.

Node root_of(Node node) { return node_of(uint(ROW(node, kParentRow))); }
int lanes_of(Node root) {
    return 1 + min(ROW(root, kSideCountRow), ROW(root, kSideCountRow + 1)) / kPairsInLane;
}
uint lane_of(int key, int lanes) { return mix32(uint(key)) % uint(lanes); }
// Lanes of several bodies may share a list.
uint list_of(Node node, int lanes) {
    return mix32(uint(ROW(node, kParentRow))) + lane_of(ROW(node, kKeyRow), lanes);
}

// What a walk along a list needs of a node. It is read all at once, so that a step waits for memory once.
struct Entrant {
    uint next;
    int parent;
    int key;
    int offers[2];
    int ranks;
};
Entrant entrant_of(Node node) {
    Entrant entrant;
    ivec4 rows = group_in(node, kOfferRow);
    UNROLL(takes, 2) entrant.offers[takes] = rows[takes];
    entrant.next = uint(rows[kNextRow - kOfferRow]);
    entrant.key = rows[kKeyRow - kOfferRow];
    entrant.parent = ROW(node, kParentRow);
    entrant.ranks = ROW(node, kRanksRow);
    return entrant;
}
// 1 or 0.
int shares_lane(Entrant own, Entrant other, int lanes) {
    return int(other.parent == own.parent) & int(lane_of(other.key, lanes) == lane_of(own.key, lanes));
}

// Withdraws the offers that can have no partner, and counts the others.
void count_offers(Node node) {
    Node root = root_of(node);
    if ((ROW(node, kOfferRow) >> 8) + kLeastGain >= ROW(root, kBestTakeRow)) ROW(node, kOfferRow) = 0;
    if ((ROW(node, kOfferRow + 1) >> 8) - kLeastGain <= ROW(root, kWorstGiveRow))
        ROW(node, kOfferRow + 1) = 0;
    UNROLL(takes, 2) {
        if (ROW(node, kOfferRow + takes) != 0) atomicAdd(ROW(root, kSideCountRow + takes), 1);
    }
}

void enter_lane(Node node, uint id, uint key) {
    Node root = root_of(node);
    int lanes = lanes_of(root);
    ROW(node, kKeyRow) = int(key);
    UNROLL(takes, 2) {
        uint rivals = uint(max(ROW(root, kSideCountRow + takes), 1));
        if (mix32(key + 1u + uint(takes)) % rivals >= uint(lanes * kMostInLane))
            ROW(node, kOfferRow + takes) = 0;
    }
    if (has_offer(node)) ROW(node, kNextRow) = int(push_on_list(list_of(node, lanes), id));
}

void find_ranks(Node node) {
    int lanes = lanes_of(root_of(node));
    Entrant own = entrant_of(node);
    int ranks = 0;
    for (uint id = first_on_list(list_of(node, lanes)); id != kNoNode;) {
        Entrant other = entrant_of(node_of(id));
        id = other.next;
        UNROLL(takes, 2) {
            int lead = (2 * takes - 1) * ((other.offers[takes] >> 8) - (own.offers[takes] >> 8));
            int is_ahead = int(2 * lead + int(other.key < own.key) > 0);
            ranks += shares_lane(own, other, lanes) * is_ahead * (other.offers[takes] & 255) << 16 * takes;
        }
    }
    ROW(node, kRanksRow) = ranks;
}

// The cells of an offer from the `skipped`th on, in an order that favors no direction.
uint64_t offered_cells(uint64_t offer, int key, int skipped, int count) {
    uint random = mix32(uint(key) + 3u);
    uint64_t cells = mirrored(offer, random);
    return mirrored(first_cells(cells & ~first_cells(cells, skipped), count), random);
}

int height_sum(uint64_t cells) {
    return count_of(cells >> 16) + count_of(cells >> 32) + count_of(cells >> 48);
}

// The first rank that a giver's and a taker's cells have in common, and the number of those ranks.
int first_match(Entrant giver, Entrant taker) { return max(giver.ranks & 0xffff, taker.ranks >> 16); }
int match_count(Entrant giver, Entrant taker) {
    return min((giver.ranks & 0xffff) + (giver.offers[0] & 255),
               (taker.ranks >> 16) + (taker.offers[1] & 255)) -
           first_match(giver, taker);
}

// Gives how far the cells have gone down.
int give_to(Node node, Entrant own, uint64_t offer, Block block, uint taker_id) {
    Node taker = node_of(taker_id);
    Entrant other = entrant_of(taker);
    uint64_t vacancies = mask_in(taker, kAirRow);
    Block target = block_at(first_cell_of(taker_id));
    int begin = first_match(own, other);
    int count = match_count(own, other);
    uint64_t from = offered_cells(offer, own.key, begin - (own.ranks & 0xffff), count);
    uint64_t to = offered_cells(vacancies, other.key, begin - (other.ranks >> 16), count);
    move_cells(block, from, target, to);
    atomicAdd(ROW(node, kContentRow), own.offers[0] >> 8 == -kForcedScore ? -256 * count : -count);
    atomicAdd(ROW(taker, kContentRow), count);
    return (block.first.y - target.first.y) * count + height_sum(from) - height_sum(to);
}

// A giver moves its cells to the takers whose ranks match. No cell is in two offers, so no two writes meet.
// It collects takers before it serves them, so that the invocations of a subgroup move their cells together.
void give_cells(Node node, ivec3 first) {
    const int kBatch = 8;
    Node root = root_of(node);
    int lanes = lanes_of(root);
    Entrant own = entrant_of(node);
    uint64_t offer = mask_in(node, kOwnRow);
    Block block = block_at(first);
    int descent = 0;
    for (uint id = first_on_list(list_of(node, lanes)); id != kNoNode;) {
        uint takers[kBatch];
        int found = 0;
        while (id != kNoNode && found < kBatch) {
            Entrant other = entrant_of(node_of(id));
            int gains = int((own.offers[0] >> 8) + kLeastGain < other.offers[1] >> 8);
            takers[found] = id;
            found += int(match_count(own, other) > 0) & gains & shares_lane(own, other, lanes);
            id = other.next;
        }
        for (int i = 0; i < found; ++i) descent += give_to(node, own, offer, block, takers[i]);
    }
    if (descent != 0) atomicAdd(ROW(root, kDescentRow), descent);
}

#endif
