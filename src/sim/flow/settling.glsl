// The end of the field's tick: spray becomes drops, mass is drawn toward the count of cells, and each node
// says whether its brick must stay awake.
#ifndef SCREE_SIM_FLOW_SETTLING_GLSL
#define SCREE_SIM_FLOW_SETTLING_GLSL

const int kCalmSpeed = kOne / 32;      // A faster link makes its brick restless.
const int kWakingHead = kOne * 3 / 4;  // So does a greater change of head beside a sleeping brick.
const int kProgress = 32;              // The fall in a body's sum of heights that counts as a new low.

// The most drops that a node makes in this tick. A surface that rises fast sheds a share of what it gains.
int drops_of(Node node, ivec3 first) {
    int cells = ROW(node, kMassRow) / kOne;
    int splash = min(ROW(node, kGainRow) / 16, side_speed(node, 1, 0) * 4) - kSplashSpeed;
    int splashes =
        int(splash > 0) & int(ROW(node, kFillRow) <= kOne * 7 / 8) & int(ROW(node, kSupportRow) >= kOne / 4);
    bool is_spray = has(node, kSpray);
    if (splashes == 0 && !is_spray || !has(node, kLive) || !may_spray() ||
        (HEADER(flow_entry(brick_holding(first)), kCalmWord) & kHasSlot) == 0)
        return 0;
    if (is_spray) return max(wet_count(node), cells);
    if (viscosity_of(liquid_of(node)) > kOne / 16) return 0;
    return min(cells, (splash * 8 + int(hash_cell(first, tick_salt() + 5) >> 12)) / kOne);
}

// That of the liquid which has entered the node.
ivec3 drop_velocity(Node node) {
    ivec3 sum = ivec3(ROW(node, kKickRow) / 4, ROW(node, kKickRow + 1) / 4, ROW(node, kKickRow + 2) / 4);
    int weight = ROW(node, kLandedRow) * 256;
    bool is_jet = has(node, kJet);
    Links links = links_of(node);
    UNROLL(side, 6) {
        Link link = links.at[side];
        int entered = max(entered_by(link, side) / (kOne / 256), 0);
        ivec4 speeds = group_in(link.other, kSidesRow);
        weight += entered;
        int along = is_jet ? link.speed + link.speed / kJetGain : link.speed;
        UNROLL(axis, 3) {
            int across = (speed_in(speeds[axis], 0) + speed_in(speeds[axis], 1)) / 2;
            sum[axis] += (axis == side >> 1 ? along : across) / 1024 * entered;
        }
    }
    UNROLL(axis, 3)
        sum[axis] = weight > 4 ? sum[axis] / weight * 1024
                               : (side_speed(node, axis, 0) + side_speed(node, axis, 1)) / 2;
    if (!has(node, kSpray)) sum.y = max(sum.y, min(kOne, ROW(node, kGainRow) / 8));
    return sum;
}

// Throws up to `most` of a node's cells, from the top down. Gives their number.
int shed_drops(Node node, ivec3 first, int most) {
    uint64_t cells = mask_in(node, kCellsRow);
    ivec3 velocity = drop_velocity(node);
    int spread = (abs(velocity.x) + abs(velocity.y) + abs(velocity.z)) / 16 / 256 + 1;
    int order = int(hash_cell(first, tick_salt() + 6) & 15u);
    bool is_spray = has(node, kSpray);
    Fluids fluids = fluids_in(first);
    uint64_t chosen = 0;
    uint64_t wet = cells & fluids.liquid;
    for (int i = 63; wet != 0 && most > 0; --i) {
        while ((wet >> (i ^ order) & 1ul) == 0) --i;
        uint64_t bit = uint64_t(1) << (i ^ order);
        wet &= ~bit;
        if (!is_spray && (cells & ~(fluids.gas | chosen) & bit << 16) != 0) continue;
        chosen |= bit;
        --most;
    }
    if (chosen == 0) return 0;
    Drops drops = begin_drops(first, chosen);
    for (uint64_t rest = chosen; rest != 0; rest &= rest - 1) {
        ivec3 cell = first + place_of(lowest_bit(rest));
        uint random = hash_cell(cell, tick_salt() + 7);
        ivec3 jitter = ivec3(int(random & 255u), int(random >> 8 & 255u), int(random >> 16 & 255u)) * 2 -
                       ivec3(255, 255, 255);
        ivec3 own = velocity + jitter * (spread / 2);
        throw_drop(drops, cell, ivec3(own.x / 1024, own.y / 1024, own.z / 1024), mix32(random) >> 2);
    }
    return count_of(chosen);
}

bool is_restless(Node node) {
    int restless =
        int(wet_count(node) > 0) & int(ROW(node, kSupportRow) < kOne / 2) | int(has(node, kHasCovered));
    Links links = links_of(node);
    UNROLL(side, 6)
        restless |= int(abs(links.at[side].moved) > kCalmSpeed * max(area_of(links.at[side].face), 4));
    return restless != 0 || abs(head_of(node) - ROW(node, kDatumRow)) > kWakingHead;
}

// Runs the clock of a node's body, and gives the mass that brings the node nearer to the body's cells.
int follow_body(Node node) {
    Node root = root_of(node);
    int debt = (ROW(root, kBodyDebtRow) == -kNoDebt ? 0 : ROW(root, kBodyDebtRow)) - ROW(root, kDescentRow);
    int idle = ROW(root, kBodyIdleRow);
    ROW(node, kDebtRow) = debt < -kProgress || has(node, kHasCovered) ? 0 : min(debt, kNoDebt / 2);
    ROW(node, kIdleRow) = debt < -kProgress  ? 0
                          : idle == kNoClock ? kFreshIdleTicks
                                             : min(idle + 1, kExpiryTicks);
    int excess = ROW(root, kExcessRow);
    // Cells that a body covers must leave before it has passed over them, and only mass opens vacancies. So
    // where those are lacking, as when the surface lies between two blocks, the mass catches up at once.
    int tolerated = ROW(root, kBestTakeRow) == -2 * kForcedScore ? 0 : 256 * ROW(root, kRimsRow);
    if (ROW(root, kWorstGiveRow) == -kForcedScore && excess > tolerated && has(node, kExists) &&
        !has(node, kBuried))
        return 2 * kOne;
    if (!is_rim(node) || ROW(root, kRimsRow) == 0 || abs(excess) <= 128) return 0;
    return int(clamp(int64_t(excess) * (kOne / 256 / 64) / int64_t(ROW(root, kRimsRow)), int64_t(-kOne),
                     int64_t(kOne)));
}

void settle(Node node, ivec3 first, bool may_throw) {
    int mass = ROW(node, kMassRow);
    int drops = is_in_body(node) && may_throw ? drops_of(node, first) : 0;
    if (is_in_body(node)) {
        int relaxed = follow_body(node);
        if (relaxed != 0) mass = max(mass + relaxed, 0);
    } else {
        ROW(node, kIdleRow) = min(ROW(node, kIdleRow) + 1, kExpiryTicks);
        ROW(node, kDebtRow) = kNoDebt;
    }
    if (drops > 0) {
        int thrown = shed_drops(node, first, drops);
        ROW(node, kContentRow) -= thrown;
        mass = max(mass - thrown * kOne, 0);
    }
    set_group(node, kKickRow, 0, 0, 0, 0);
    bool is_trace = ROW(node, kSupportRow) < kOne / 2 && wet_count(node) == 0 && ROW(node, kGainRow) <= 0 &&
                    mass < (has(node, kSpray) ? kOne : kOne / 32);
    weigh(node, vessel_of(node), is_trace ? 0 : mass, 0);
    if (!has(node, kAtBorder)) ROW(node, kDatumRow) = head_of(node);

    ivec3 brick = brick_holding(first);
    uint entry = flow_entry(brick);
    if (ROW(node, kIdleRow) < kExpiryTicks && (HEADER(entry, kCalmWord) & 255) != 0 && is_restless(node))
        make_restless(brick);
    if (wet_count(node) == 0) return;
    atomicMin(HEADER(entry, kLeastIdleWord), ROW(node, kIdleRow));
    atomicMax(HEADER(entry, kLiquidWord), wet_count(node) << 8 | liquid_of(node));
}

#endif
