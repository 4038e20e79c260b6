// The solver: upwind advection of momentum, and then substeps in which pressure drives the links and the
// links carry mass. The liquid is weakly compressible, so no system of equations is solved. In each pass a
// node writes only rows that its neighbors do not read in that pass.
#ifndef SCREE_SIM_FLOW_MOMENTUM_GLSL
#define SCREE_SIM_FLOW_MOMENTUM_GLSL

const int kInMassRow = kSharedRow;  // Six rows each: what has entered the half of the node on each side.
const int kInMomentumRow = kSharedRow + 6;
const int kFluxRow = kSharedRow + 12;  // Three rows: what its high links carry in a substep.

const int kSharpness = 8;              // A face opens over the last 1 / kSharpness of its node's filling.
const int kSettling = kGravity / 160;  // Dry friction, which ends slow currents.
// Neighbors cannot mix their momentum faster than this and stay stable. So a thick liquid also has a drag in
// its bulk, which begins at kThickViscosity.
const int kMaxMixedViscosity = 2 * kOne;
const int kThickViscosity = kOne / 8;
const int kThrownSpeed = kOne / 5;  // Support fades between this rising speed and twice it.

// What a node learns of its neighbors: its support, its surface, and whether it is buried, sealed or spray.
void survey(Node node) {
    int fill = ROW(node, kFillRow);
    int level = ROW(node, kLevelRow);
    int support = has(node, kOnFloor) ? kOne : 0;
    int surface = level + (has(node, kUnderLid) ? 4 * kOne : 0);
    int backing = fill * 16;
    int liquid = liquid_of(node);
    int fullest = wet_count(node) + covered_count(node) > 0 ? 2 * kOne : 0;
    // Mass does not tell liquids apart. A node that lacks cells takes them from another liquid that lies on
    // it or feeds it, since its own may have none to give.
    bool lacks =
        fullest != 0 && !has(node, kHasCovered) &&
        min(ROW(node, kMassRow), count_of(mask_in(node, kCellsRow)) * kOne) > (wet_count(node) + 2) * kOne;
    int low_speed = 0;
    bool buried = fill > kOne * 3 / 4;
    bool sealed = fill == kOne && ROW(node, kSqueezeRow) > -kSuction;
    Link links[6];
    int fills[6];
    int contents[6];
    UNROLL(side, 6) links[side] = link_of(node, side);
    UNROLL(side, 6) {
        fills[side] = ROW(other_or_own(node, links[side]), kFillRow);
        contents[side] = ROW(other_or_own(node, links[side]), kContentRow);
    }
    int level_below = ROW(other_or_own(node, links[2]), kLevelRow);
    int support_below = ROW(other_or_own(node, links[2]), kSupportRow);
    int level_above = ROW(other_or_own(node, links[3]), kLevelRow);
    int own_liquid = liquid;
    UNROLL(side, 6) {
        Link link = links[side];
        int speed = link.other != 0 ? link.speed : 0;
        if ((side & 1) != 0) ROW(node, kSidesRow + (side >> 1)) = packed_pair(low_speed, speed, 128);
        low_speed = speed;
        if (link.other == 0) continue;
        int other_fill = fills[side];
        int other_liquid = contents[side] >> 16 & 255;
        bool is_level = side >> 1 != 1;
        backing += other_fill * area_of(link.face);
        if (other_fill > fullest && other_liquid != 0) {
            fullest = other_fill;
            liquid = other_liquid;
        }
        bool feeds = side == 3 || ((side & 1) != 0 ? -link.moved : link.moved) > 0;
        if (lacks && feeds && (contents[side] & 255) > 0 && other_liquid != own_liquid) {
            liquid = other_liquid;
            set_mask(node, kOwnRow, 0ul);
        }
        // A steep side that has moved on into the next node leaves no surface behind.
        bool passed = is_level && other_fill > kOne / 16 && ((side & 1) != 0 ? link.moved : -link.moved) > 0;
        buried = buried && (other_fill > kOne * 5 / 8 || passed);
        sealed = sealed && other_fill > (is_level ? kOne * 3 / 4 : side == 3 ? kOne / 4 : kOne * 7 / 8);
        if (side == 2) {
            // Liquid rests on resting liquid that reaches it, unless it is being thrown up.
            int reached = unit(kOne - (sill_of(link.face) - level_below) * kSharpness / 4);
            int unthrown = unit(2 * kOne - speed * (kOne / kThrownSpeed));
            support = max(support, times(support_below, min(reached, unthrown)));
        }
        if (side == 3 && fill > kOne - kOne / kSharpness && other_fill > 0)
            surface = max(surface, level + level_above - sill_of(link.face) % (4 * kOne));
    }
    bool is_spray = may_spray() && support < kOne / 2 && backing < kOne * 10;
    ROW(node, kSurveyRow) = support | liquid << 22;
    ROW(node, kSurfaceRow) = surface;
    ROW(node, kSealedRow) = int(sealed);
    ROW(node, kFlagsRow) |= (buried ? kBuried : 0) | (is_spray ? kSpray : 0);
}

// The normal of the surface, by the neighbors' fill in flight and by their levels at rest.
void find_slope(Node node, ivec3 rise, ivec3 tilt, int cover) {
    int sum = abs(rise.x) + abs(rise.y) + abs(rise.z);
    // Under more liquid, a surface is a steep side.
    int flatness = times(ROW(node, kSupportRow), unit(2 * kOne - 4 * cover));
    UNROLL(axis, 3) {
        int skew =
            sum == 0 ? 0 : clamp(ratio(rise[axis], sum - abs(rise[axis]) + kOne / 16), -2 * kOne, 2 * kOne);
        int flying = sum == 0 ? (axis == 1 ? -kOne : 0)
                              : ratio(rise[axis] - (axis == 1 ? kOne / 16 : 0), sum + kOne / 16);
        int resting = axis == 1 ? -kOne : tilt[axis];
        ROW(node, kSlopeRow + axis) =
            packed_pair(flying + times(flatness, resting - flying), (skew + times(skew, abs(skew))) / 4, 256);
    }
}

// Whether a link brings liquid under pressure through a hole, into the open.
bool leaves_hole(Node node, Link link) {
    return ROW(node, kSqueezeRow) == 0 && ROW(link.other, kSqueezeRow) > 2 * kGravity &&
           (mask_in(node, kCellsRow) & mask_in(link.other, kCellsRow)) != ~uint64_t(0);
}

// The mass and momentum that have entered each half of a node. Viscosity counts as an exchange of mass.
void gather(Node node) {
    int fill = ROW(node, kFillRow);
    int surface = ROW(node, kSurfaceRow);
    int viscosity = min(viscosity_of(liquid_of(node)), kMaxMixedViscosity);
    int in_mass[6];
    int in_momentum[6];
    UNROLL(side, 6) {
        in_mass[side] = min(ROW(node, kLandedRow), 64) * (kOne / 2);
        in_momentum[side] = ROW(node, kKickRow + (side >> 1)) / 2;
    }
    ivec3 rise = ivec3(0, 0, 0);
    ivec3 tilt = ivec3(0, 0, 0);
    int cover = 0;
    UNROLL(axis, 3) {
        int through = 0;
        int tilts = 0;
        int entered[2];
        bool is_jet = false;
        UNROLL(high, 2) {
            Link link = link_of(node, 2 * axis + high);
            entered[high] = -1;
            if (link.other == 0) continue;
            int other_fill = ROW(link.other, kFillRow);
            int sill = sill_of(link.face);
            entered[high] = max(0, high != 0 ? -link.moved : link.moved);
            through += link.moved / 2;
            is_jet = is_jet || entered[high] > 0 && leaves_hole(node, link);
            rise[axis] += (2 * high - 1) * (other_fill - fill);
            if (axis == 1 && high != 0) cover = other_fill;
            if (axis != 1 && ROW(node, kLevelRow) > sill) {
                tilt[axis] += (2 * high - 1) * (max(ROW(link.other, kSurfaceRow), sill) - surface) / 4;
                ++tilts;
            }
            int mixed =
                (entered[high] + times(viscosity * area_of(link.face) / 4, min(fill, other_fill))) / 2;
            UNROLL(side, 6) {
                if (side >> 1 == axis || mixed == 0) continue;
                in_mass[side] += mixed;
                in_momentum[side] += times(mixed, side_speed(link.other, side >> 1, side & 1));
            }
        }
        if (is_jet) ROW(node, kFlagsRow) |= kJet;
        tilt[axis] /= max(tilts, 1);
        int behind = through > 0 ? entered[0] : entered[1];
        int carried = behind < 0 ? abs(through) : min(abs(through), 4 * behind);
        UNROLL(high, 2) {
            if (high != int(through > 0)) continue;
            in_mass[2 * axis + high] += carried;
            in_momentum[2 * axis + high] +=
                times(carried + (is_jet ? carried / kJetGain : 0), side_speed(node, axis, 1 - high));
        }
    }
    UNROLL(side, 6) {
        ROW(node, kInMassRow + side) = in_mass[side];
        ROW(node, kInMomentumRow + side) = in_momentum[side];
    }
    int surveyed = ROW(node, kSurveyRow);
    ROW(node, kSupportRow) = surveyed & (1 << 22) - 1;
    ROW(node, kContentRow) = ROW(node, kContentRow) & 0xffff | surveyed >> 22 << 16;
    find_slope(node, rise, tilt, cover);
}

// A dry link takes the speed of the liquid that is about to reach it.
int speed_ahead(Node low, Link link, int axis) {
    bool is_low = ROW(low, kFillRow) > ROW(link.other, kFillRow);
    Node fuller = is_low ? low : link.other;
    if (axis == 1 && ROW(low, kSupportRow) > kOne / 2 && ROW(low, kFillRow) >= ROW(link.other, kFillRow))
        return ROW(low, kGainRow) /
               max(area_of(link.face), count_of(mask_in(low, kCellsRow) & layer_of(1, 3)));
    bool under_sill = max(ROW(low, kLevelRow), ROW(link.other, kLevelRow)) <= sill_of(link.face);
    if (axis != 1 && ROW(fuller, kSupportRow) > kOne / 2 && under_sill || has(fuller, kSpray)) return 0;
    return side_speed(fuller, axis, int(!is_low));
}

// The share of its speed that a link loses to friction, before the division.
int drag_on(Node low, Link link, int axis, int speed) {
    int idle = min(ROW(low, kIdleRow), ROW(link.other, kIdleRow));
    int drag = max(idle - kDampingTicks, 0) * (kOne / 16 / (kExpiryTicks - kDampingTicks)) + kOne / 4096 +
               kSettling * 4096 / ((abs(speed) + kOne / 32) / 256);
    int viscosity = viscosity_of(liquid_of(speed > 0 ? low : link.other));
    drag += times(max(viscosity - kThickViscosity, 0) / 12,
                  min(ROW(low, kSupportRow), ROW(link.other, kSupportRow)));
    viscosity = min(viscosity, kMaxMixedViscosity);
    // The walls of an opening that is narrower than a block.
    drag += viscosity / area_of(link.face) * (16 - area_of(link.face)) / 4;
    if (axis == 1 || !has(low, kOnFloor) && !has(link.other, kOnFloor)) return drag;
    int depth = max(kOne / 32, max(ROW(low, kSurfaceRow), ROW(link.other, kSurfaceRow)) - sill_of(link.face));
    int shear = abs(speed) / 32 + ratio(min(3 * viscosity, 512 * min(depth, kOne)), depth);
    return drag + ratio(min(shear, 512 * min(depth, kOne)), depth);
}

// A link mixes in the momentum that has arrived.
int advected(Node low, Link link, int axis) {
    int low_fill = ROW(low, kFillRow);
    int high_fill = ROW(link.other, kFillRow);
    int speed =
        link.moved == 0 && min(low_fill, high_fill) < kOne ? speed_ahead(low, link, axis) : link.speed;
    int mass = ROW(low, kInMassRow + 2 * axis + 1) + ROW(link.other, kInMassRow + 2 * axis);
    if (mass > 64) {
        int arriving =
            ratio(ROW(low, kInMomentumRow + 2 * axis + 1) + ROW(link.other, kInMomentumRow + 2 * axis), mass);
        int share = unit_ratio(mass, area_of(link.face) * 2 * (low_fill + high_fill));
        // Liquid that pressure speeds up keeps its energy, and not its momentum. This gives Bernoulli's jet.
        if (ROW(speed > 0 ? low : link.other, kSqueezeRow) > 0 && abs(arriving) < abs(speed))
            share = times(share, max(kOne / 2, ratio(speed + arriving, 2 * speed)));
        speed += times(share, arriving - speed);
    }
    return ratio(speed, kOne + drag_on(low, link, axis, speed));
}

// Liquid that rests on something adds its weight, and liquid in free fall does not.
int pressure_at(Node node, int height) {
    int weight = times(times(ROW(node, kSupportRow), kGravity), ROW(node, kLevelRow) - height);
    return max(ROW(node, kSealedRow) != 0 ? -kSuction : 0, ROW(node, kSqueezeRow) + weight);
}

// The area through which a link carries liquid out of a node, forward (`sign` = 1) or back.
int wet_area(Node from, int face, int axis, int sign) {
    int fill = ROW(from, kFillRow);
    int area = area_of(face);
    if (fill == kOne) return area * kOne;
    if (fill == 0 || has(from, kSpray)) return 0;
    int flying = area * unit(clamp(fill + sign * bias_of(from, axis), kOne - (kOne - fill) * kSharpness,
                                   fill * kSharpness));
    int level = ROW(from, kLevelRow);
    int resting = 0;
    if (axis == 1) {
        resting = area * unit(sign > 0 ? kOne + (level - sill_of(face)) * kSharpness
                                       : (level - sill_of(face) % (4 * kOne)) * kSharpness / 4);
    } else {
        UNROLL(layer, 4) resting += area_in_layer(face, layer) * unit(level - layer * kOne);
    }
    return flying + times(ROW(from, kSupportRow), resting - flying);
}

// The first half of a substep, for one of the three links that a node holds.
void drive_link(Node node, int axis, bool is_first) {
    Link link = link_of(node, 2 * axis + 1);
    if (link.other == 0) return;
    int sill = sill_of(link.face);
    int push = pressure_at(node, sill) - pressure_at(link.other, sill % (4 * kOne));
    if (axis == 1)
        push -= times(4 * kGravity, kOne - (ROW(node, kSupportRow) + ROW(link.other, kSupportRow)) / 2);
    int speed = is_first ? advected(node, link, axis) : link.speed;
    speed = clamp(speed + push / (4 * kSubsteps), -kMaxFlowSpeed, kMaxFlowSpeed);
    Node from = speed > 0 ? node : link.other;
    int most = max(ROW(from, kMassRow), 0) / 2;
    int flux =
        clamp(times(wet_area(from, link.face, axis, speed > 0 ? 1 : -1), speed) / kSubsteps, -most, most);
    ROW(node, kSpeedRow + axis) = speed;
    ROW(node, kFluxRow + axis) = flux;
    ROW(node, kMovedRow + axis) = (is_first ? 0 : link.moved) + flux;
}

// The second half.
void carry_mass(Node node, bool is_first) {
    // Owed mass comes in over about eight ticks.
    int owed = ROW(node, kOwedRow);
    int change = abs(owed) < 1024 ? owed : owed / (8 * kSubsteps);
    if (owed != 0) ROW(node, kOwedRow) = owed - change;
    UNROLL(side, 6) {
        uint id = uint(ROW(node, kLinkRow + side));
        if (id == kNoNode) continue;
        change +=
            (side & 1) != 0 ? -ROW(node, kFluxRow + (side >> 1)) : ROW(node_of(id), kFluxRow + (side >> 1));
    }
    ROW(node, kGainRow) = (is_first ? 0 : ROW(node, kGainRow)) + change;
    weigh(node, clamp(ROW(node, kMassRow) + change, -64 * kOne, 256 * kOne), change);
}

#endif
