// Pairs the offers of a body. Its nodes are hashed into *lanes* of a dozen or two. In a lane, the worst cell
// goes to the best vacancy, the second to the second, and so on, while that gains enough. Lanes are linked
// lists in no order, and each node finds its rank by walking its own.
#ifndef SCREE_SIM_FLOW_EXCHANGES_GLSL
#define SCREE_SIM_FLOW_EXCHANGES_GLSL

const int kNextRow = kSharedRow + 12;
const int kRanksRow =
    kSharedRow + 13;  // The cells before its own in its lane: to give, and above that to take.
const int kKeyRow = kSharedRow + 14;  // Unique among the nodes, and different in each tick.

const int kPairsInLane = 5;  // Nodes of the side that has fewer.
const int kMostInLane = 10;  // The other side is thinned out to this many.

Node root_of(Node node) { return node_of(uint(ROW(node, kParentRow))); }
bool has_offer(Node node) { return ROW(node, kOfferRow) != 0 || ROW(node, kOfferRow + 1) != 0; }
int lanes_of(Node root) {
    return 1 + min(ROW(root, kSideCountRow), ROW(root, kSideCountRow + 1)) / kPairsInLane;
}
uint lane_of(Node node, int lanes) { return mix32(uint(ROW(node, kKeyRow))) % uint(lanes); }
// Lanes of several bodies may share a list.
uint list_of(Node node, int lanes) { return mix32(uint(ROW(node, kParentRow))) + lane_of(node, lanes); }
bool shares_lane(Node node, Node other, int lanes) {
    return ROW(other, kParentRow) == ROW(node, kParentRow) && lane_of(other, lanes) == lane_of(node, lanes);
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
    int ranks = 0;
    for (uint id = first_on_list(list_of(node, lanes)); id != kNoNode;) {
        Node other = node_of(id);
        id = uint(ROW(other, kNextRow));
        if (!shares_lane(node, other, lanes)) continue;
        UNROLL(takes, 2) {
            int theirs = ROW(other, kOfferRow + takes);
            int lead = (2 * takes - 1) * ((theirs >> 8) - (ROW(node, kOfferRow + takes) >> 8));
            if (lead > 0 || lead == 0 && ROW(other, kKeyRow) < ROW(node, kKeyRow))
                ranks += (theirs & 255) << 16 * takes;
        }
    }
    ROW(node, kRanksRow) = ranks;
}

// The cells of an offer from the `skipped`th on, in an order that favors no direction.
uint64_t offered_cells(Node node, int takes, int skipped, int count) {
    uint random = mix32(uint(ROW(node, kKeyRow)) + 3u);
    uint64_t cells = mirrored(mask_in(node, takes != 0 ? kAirRow : kOwnRow), random);
    return mirrored(first_cells(cells & ~first_cells(cells, skipped), count), random);
}

int height_sum(uint64_t cells) {
    return count_of(cells >> 16) + count_of(cells >> 32) + count_of(cells >> 48);
}

// A giver moves its cells to the takers whose ranks match. No cell is in two offers, so no two writes meet.
void give_cells(Node node, ivec3 first) {
    Node root = root_of(node);
    int lanes = lanes_of(root);
    int give = ROW(node, kOfferRow);
    int rank = ROW(node, kRanksRow) & 0xffff;
    int descent = 0;
    for (uint id = first_on_list(list_of(node, lanes)); id != kNoNode;) {
        Node taker = node_of(id);
        uint taker_id = id;
        id = uint(ROW(taker, kNextRow));
        int take = ROW(taker, kOfferRow + 1);
        int taker_rank = ROW(taker, kRanksRow) >> 16;
        int begin = max(rank, taker_rank);
        int count = min(rank + (give & 255), taker_rank + (take & 255)) - begin;
        if (count <= 0 || (give >> 8) + kLeastGain >= take >> 8 || !shares_lane(node, taker, lanes)) continue;
        ivec3 taker_first = first_cell_of(taker_id);
        uint64_t from = offered_cells(node, 0, begin - rank, count);
        uint64_t to = offered_cells(taker, 1, begin - taker_rank, count);
        move_cells(first, from, taker_first, to);
        descent += (first.y - taker_first.y) * count + height_sum(from) - height_sum(to);
        atomicAdd(ROW(node, kContentRow), give >> 8 == -kForcedScore ? -256 * count : -count);
        atomicAdd(ROW(taker, kContentRow), count);
    }
    if (descent != 0) atomicAdd(ROW(root, kDescentRow), descent);
}

#endif
