// The solver: upwind advection of momentum, and then substeps in which pressure drives the links and the
// links carry mass. The liquid is weakly compressible, so no system of equations is solved. In each pass a
// node writes only rows that its neighbors do not read in that pass.
#ifndef SCREE_SIM_FLOW_MOMENTUM_GLSL
#define SCREE_SIM_FLOW_MOMENTUM_GLSL

// A pair of rows for each side: what has entered the half of the node on that side.
const int kInMassRow = kSharedRow;
const int kInMomentumRow = kSharedRow + 1;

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
    int sides[3];
    int flags = ROW(node, kFlagsRow);
    int content = ROW(node, kContentRow);
    int old_support = ROW(node, kSupportRow);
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
        if ((side & 1) != 0) sides[side >> 1] = packed_pair(low_speed, speed, 128);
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
    set_group(node, kSidesRow, sides[0], sides[1], sides[2], surface);
    set_group(node, kContentRow, content, int(sealed), old_support,
              flags | (buried ? kBuried : 0) | (is_spray ? kSpray : 0));
}

// The normal of the surface, by the neighbors' fill in flight and by their levels at rest.
void find_slope(Node node, ivec3 rise, ivec3 tilt, int flatness) {
    int sum = abs(rise.x) + abs(rise.y) + abs(rise.z);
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

// What `gather` needs of one side. A side with no link has a closed face, and the node's own rows.
struct Side {
    Node other;
    int face;
    int moved;
    int fill;
    int surface;
    int squeeze;
    int speeds[3];  // The other node's kSidesRow.
};

Side side_beyond(Node node, int side) {
    Link link = link_of(node, side);
    Side beyond;
    beyond.other = other_or_own(node, link);
    beyond.face = link.other != 0 ? link.face : 0;
    beyond.moved = link.other != 0 ? link.moved : 0;
    beyond.fill = ROW(beyond.other, kFillRow);
    beyond.surface = ROW(beyond.other, kSurfaceRow);
    beyond.squeeze = ROW(beyond.other, kSqueezeRow);
    UNROLL(axis, 3) beyond.speeds[axis] = ROW(beyond.other, kSidesRow + axis);
    return beyond;
}

// The axes, as bits, along which liquid under pressure comes through a hole into the open.
int jet_axes(Node node, Side sides[6]) {
    int pressed = 0;
    UNROLL(side, 6) {
        int entered = (side & 1) != 0 ? -sides[side].moved : sides[side].moved;
        pressed |= (int(entered > 0) & int(sides[side].squeeze > 2 * kGravity)) << side;
    }
    if (pressed * int(ROW(node, kSqueezeRow) == 0) == 0) return 0;
    int axes = 0;
    UNROLL(side, 6) {
        uint64_t open = mask_in(node, kCellsRow) & mask_in(sides[side].other, kCellsRow);
        axes |= (pressed >> side & int(open != ~uint64_t(0))) << (side >> 1);
    }
    return axes;
}

// The mass and momentum that have entered each half of a node. Viscosity counts as an exchange of mass.
void gather(Node node) {
    int fill = ROW(node, kFillRow);
    int level = ROW(node, kLevelRow);
    int surface = ROW(node, kSurfaceRow);
    int surveyed = ROW(node, kSurveyRow);
    int content = ROW(node, kContentRow);
    int viscosity = min(viscosity_of(liquid_of(node)), kMaxMixedViscosity);
    int own_speeds[3];
    int in_mass[6];
    int in_momentum[6];
    Side sides[6];
    UNROLL(side, 6) {
        own_speeds[side >> 1] = ROW(node, kSidesRow + (side >> 1));
        in_mass[side] = min(ROW(node, kLandedRow), 64) * (kOne / 2);
        in_momentum[side] = ROW(node, kKickRow + (side >> 1)) / 2;
    }
    UNROLL(side, 6) sides[side] = side_beyond(node, side);
    ivec3 rise = ivec3(0, 0, 0);
    ivec3 tilt = ivec3(0, 0, 0);
    int carried[3];  // Through the node, toward its high side if positive.
    UNROLL(axis, 3) {
        int tilts = 0;
        int entered[2];
        UNROLL(high, 2) {
            Side beyond = sides[2 * axis + high];
            int sill = sill_of(beyond.face);
            int inflow = max(0, high != 0 ? -beyond.moved : beyond.moved);
            entered[high] = beyond.other != node ? inflow : -1;
            rise[axis] += (2 * high - 1) * (beyond.fill - fill);
            int spills = int(axis != 1) & int(beyond.other != node) & int(level > sill);
            tilt[axis] += spills * ((2 * high - 1) * (max(beyond.surface, sill) - surface) / 4);
            tilts += spills;
            int mixed = (inflow + times(viscosity * area_of(beyond.face) / 4, min(fill, beyond.fill))) / 2;
            UNROLL(side, 6) {
                if (side >> 1 == axis) continue;
                in_mass[side] += mixed;
                in_momentum[side] += times(mixed, speed_in(beyond.speeds[side >> 1], side & 1));
            }
        }
        tilt[axis] = tilts == 2 ? tilt[axis] / 2 : tilt[axis];
        int through = sides[2 * axis].moved / 2 + sides[2 * axis + 1].moved / 2;
        int behind = through > 0 ? entered[0] : entered[1];
        carried[axis] = behind < 0 ? through : clamp(through, -4 * behind, 4 * behind);
    }
    int jets = jet_axes(node, sides);
    UNROLL(side, 6) {
        int mass = max((side & 1) != 0 ? carried[side >> 1] : -carried[side >> 1], 0);
        int pushed = mass + (jets >> (side >> 1) & 1) * (mass / kJetGain);
        in_mass[side] += mass;
        in_momentum[side] += times(pushed, speed_in(own_speeds[side >> 1], 1 - (side & 1)));
    }
    int support = surveyed & (1 << 22) - 1;
    set_group(node, kContentRow, content & 0xffff | surveyed >> 22 << 16, ROW(node, kSealedRow), support,
              ROW(node, kFlagsRow) | (jets != 0 ? kJet : 0));
    UNROLL(axis, 3)
        set_group(node, axis_row(kInMassRow, axis), in_mass[2 * axis], in_momentum[2 * axis],
                  in_mass[2 * axis + 1], in_momentum[2 * axis + 1]);
    // Under more liquid, a surface is a steep side.
    int cover = sides[3].other != node ? sides[3].fill : 0;
    find_slope(node, rise, tilt, times(support, unit(2 * kOne - 4 * cover)));
}

// What each substep needs of the node at one end of a link.
struct End {
    Node node;
    int mass;
    int fill;
    int level;
    int squeeze;
    int sealed;
    int support;
    int flags;
};
End end_of(Node node) {
    return End(node, ROW(node, kMassRow), ROW(node, kFillRow), ROW(node, kLevelRow), ROW(node, kSqueezeRow),
               ROW(node, kSealedRow), ROW(node, kSupportRow), ROW(node, kFlagsRow));
}

// What the first substep needs besides, of the half of that node which is on the link's side.
struct Half {
    int in_mass;
    int in_momentum;
    int far_speed;  // On the node's other side.
    int surface;
    int idle;
    int viscosity;
};
Half half_toward(Node node, int axis, int high) {
    return Half(ROW(node, axis_row(kInMassRow + 2 * high, axis)),
                ROW(node, axis_row(kInMomentumRow + 2 * high, axis)), side_speed(node, axis, 1 - high),
                ROW(node, kSurfaceRow), ROW(node, kIdleRow), viscosity_of(liquid_of(node)));
}

// A dry link takes the speed of the liquid that is about to reach it.
int speed_ahead(End ends[2], Half halves[2], int face, int axis) {
    bool is_low = ends[0].fill > ends[1].fill;
    End fuller = is_low ? ends[0] : ends[1];
    if (axis == 1 && ends[0].support > kOne / 2 && ends[0].fill >= ends[1].fill)
        return ROW(ends[0].node, kGainRow) /
               max(area_of(face), count_of(mask_in(ends[0].node, kCellsRow) & layer_of(1, 3)));
    bool under_sill = max(ends[0].level, ends[1].level) <= sill_of(face);
    if (axis != 1 && fuller.support > kOne / 2 && under_sill || (fuller.flags & kSpray) != 0) return 0;
    return is_low ? halves[0].far_speed : halves[1].far_speed;
}

// The share of its speed that a link loses to friction, before the division.
int drag_on(End ends[2], Half halves[2], int face, int axis, int speed) {
    int idle = min(halves[0].idle, halves[1].idle);
    int drag = max(idle - kDampingTicks, 0) * (kOne / 16 / (kExpiryTicks - kDampingTicks)) + kOne / 4096 +
               kSettling * 4096 / ((abs(speed) + kOne / 32) / 256);
    int viscosity = speed > 0 ? halves[0].viscosity : halves[1].viscosity;
    drag += times(max(viscosity - kThickViscosity, 0) / 12, min(ends[0].support, ends[1].support));
    viscosity = min(viscosity, kMaxMixedViscosity);
    // The walls of an opening that is narrower than a block.
    drag += viscosity / area_of(face) * (16 - area_of(face)) / 4;
    if (axis == 1 || ((ends[0].flags | ends[1].flags) & kOnFloor) == 0) return drag;
    int depth = max(kOne / 32, max(halves[0].surface, halves[1].surface) - sill_of(face));
    int shear = abs(speed) / 32 + ratio(min(3 * viscosity, 512 * min(depth, kOne)), depth);
    return drag + ratio(min(shear, 512 * min(depth, kOne)), depth);
}

// A link mixes in the momentum that has arrived.
int advected(End ends[2], Link link, int axis) {
    Half halves[2];
    UNROLL(high, 2) halves[high] = half_toward(ends[high].node, axis, 1 - high);
    bool is_dry = link.moved == 0 && min(ends[0].fill, ends[1].fill) < kOne;
    int speed = is_dry ? speed_ahead(ends, halves, link.face, axis) : link.speed;
    int mass = halves[0].in_mass + halves[1].in_mass;
    if (mass > 64) {
        int arriving = ratio(halves[0].in_momentum + halves[1].in_momentum, mass);
        int share = unit_ratio(mass, area_of(link.face) * 2 * (ends[0].fill + ends[1].fill));
        // Liquid that pressure speeds up keeps its energy, and not its momentum. This gives Bernoulli's jet.
        if ((speed > 0 ? ends[0].squeeze : ends[1].squeeze) > 0 && abs(arriving) < abs(speed))
            share = times(share, max(kOne / 2, ratio(speed + arriving, 2 * speed)));
        speed += times(share, arriving - speed);
    }
    return ratio(speed, kOne + drag_on(ends, halves, link.face, axis, speed));
}

// Liquid that rests on something adds its weight, and liquid in free fall does not.
int pressure_at(End end, int height) {
    int weight = times(times(end.support, kGravity), end.level - height);
    return max(end.sealed != 0 ? -kSuction : 0, end.squeeze + weight);
}

// The area through which a link carries liquid out of a node, forward (`sign` = 1) or back.
int wet_area(End from, int face, int axis, int sign) {
    int area = area_of(face);
    if (from.fill == kOne) return area * kOne;
    if (from.fill == 0 || (from.flags & kSpray) != 0) return 0;
    int flying = area * unit(clamp(from.fill + sign * bias_of(from.node, axis),
                                   kOne - (kOne - from.fill) * kSharpness, from.fill * kSharpness));
    int resting = 0;
    if (axis == 1) {
        resting = area * unit(sign > 0 ? kOne + (from.level - sill_of(face)) * kSharpness
                                       : (from.level - sill_of(face) % (4 * kOne)) * kSharpness / 4);
    } else {
        UNROLL(layer, 4) resting += area_in_layer(face, layer) * unit(from.level - layer * kOne);
    }
    return flying + times(from.support, resting - flying);
}

// The first half of a substep, for one of the three links that a node holds.
void drive_link(Node node, int axis, bool is_first) {
    Link link = link_of(node, 2 * axis + 1);
    if (link.other == 0) return;
    End ends[2];
    ends[0] = end_of(node);
    ends[1] = end_of(link.other);
    int speed = is_first ? advected(ends, link, axis) : link.speed;
    int sill = sill_of(link.face);
    int push = pressure_at(ends[0], sill) - pressure_at(ends[1], sill % (4 * kOne));
    if (axis == 1) push -= times(4 * kGravity, kOne - (ends[0].support + ends[1].support) / 2);
    speed = clamp(speed + push / (4 * kSubsteps), -kMaxFlowSpeed, kMaxFlowSpeed);
    End from = speed > 0 ? ends[0] : ends[1];
    int most = max(from.mass, 0) / 2;
    int flux =
        clamp(times(wet_area(from, link.face, axis, speed > 0 ? 1 : -1), speed) / kSubsteps, -most, most);
    set_group(node, axis_row(kFaceRow, axis), link.face, speed, (is_first ? 0 : link.moved) + flux, flux);
}

// The second half.
void carry_mass(Node node, bool is_first) {
    // Owed mass comes in over about eight ticks.
    int owed = ROW(node, kOwedRow);
    int change = abs(owed) < 1024 ? owed : owed / (8 * kSubsteps);
    int left = owed - change;
    int gain = is_first ? 0 : ROW(node, kGainRow);
    Vessel vessel = vessel_of(node);
    int mass = ROW(node, kMassRow);
    UNROLL(side, 6) {
        Link link = link_of(node, side);
        int flux = ROW(link.low, axis_row(kFluxRow, side >> 1));
        change += int(link.other != 0) * ((side & 1) != 0 ? -flux : flux);
    }
    if (owed != 0) ROW(node, kOwedRow) = left;
    ROW(node, kGainRow) = gain + change;
    weigh(node, vessel, clamp(mass + change, -64 * kOne, 256 * kOne), change);
}

#endif
