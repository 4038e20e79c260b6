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
    MainRows own = main_rows_of(node);
    Links links = links_of(node);
    MainRows others[6];
    UNROLL(side, 6) others[side] = main_rows_of(links.at[side].other);
    int fill = own.fill;
    int support = (own.flags & kOnFloor) != 0 ? kOne : 0;
    int surface = own.level + ((own.flags & kUnderLid) != 0 ? 4 * kOne : 0);
    int backing = fill * 16;
    int liquid = liquid_in(own.content);
    int fullest = wet_in(own.content) + covered_in(own.content) > 0 ? 2 * kOne : 0;
    // Mass does not tell liquids apart. A node that lacks cells takes them from another liquid that lies on
    // it or feeds it, since its own may have none to give.
    bool lacks =
        min(own.mass, count_of(mask_in(node, kCellsRow)) * kOne) > (wet_in(own.content) + 2) * kOne &&
        fullest != 0 && (own.flags & kHasCovered) == 0;
    int sides[3];
    UNROLL(axis, 3) sides[axis] = packed_pair(links.at[2 * axis].speed, links.at[2 * axis + 1].speed, 128);
    bool buried = fill > kOne * 3 / 4;
    bool sealed = fill == kOne && own.squeeze > -kSuction;
    UNROLL(side, 6) {
        Link link = links.at[side];
        MainRows other = others[side];
        if (!link.exists) continue;
        int other_liquid = liquid_in(other.content);
        bool is_level = side >> 1 != 1;
        backing += other.fill * area_of(link.face);
        if (other.fill > fullest && other_liquid != 0) {
            fullest = other.fill;
            liquid = other_liquid;
        }
        bool feeds = side == 3 || entered_by(link, side) > 0;
        if (lacks && feeds && wet_in(other.content) > 0 && other_liquid != liquid_in(own.content)) {
            liquid = other_liquid;
            set_mask(node, kOwnRow, 0ul);
        }
        // A steep side that has moved on into the next node leaves no surface behind.
        bool passed = is_level && other.fill > kOne / 16 && entered_by(link, side) < 0;
        buried = buried && (other.fill > kOne * 5 / 8 || passed);
        sealed = sealed && other.fill > (is_level ? kOne * 3 / 4 : side == 3 ? kOne / 4 : kOne * 7 / 8);
        if (side == 2) {
            // Liquid rests on resting liquid that reaches it, unless it is being thrown up.
            int reached = unit(kOne - (sill_of(link.face) - other.level) * kSharpness / 4);
            int unthrown = unit(2 * kOne - link.speed * (kOne / kThrownSpeed));
            support = max(support, times(other.support, min(reached, unthrown)));
        }
        if (side == 3 && fill > kOne - kOne / kSharpness && other.fill > 0)
            surface = max(surface, own.level + other.level - sill_of(link.face) % (4 * kOne));
    }
    bool is_spray = may_spray() && support < kOne / 2 && backing < kOne * 10;
    ROW(node, kSurveyRow) = support | liquid << 22;
    set_group(node, kSidesRow, sides[0], sides[1], sides[2], surface);
    set_group(node, kContentRow, own.content, int(sealed), own.support,
              own.flags | (buried ? kBuried : 0) | (is_spray ? kSpray : 0));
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

// What `gather` needs of one side, and of the node there.
struct Side {
    Link link;
    int fill;
    int squeeze;
    ivec4 speeds;  // The group at kSidesRow, which ends with the surface.
};

Side side_beyond(Link link) {
    ivec4 rows = group_in(link.other, kMassRow);
    return Side(link, rows.y, rows.w, group_in(link.other, kSidesRow));
}

// The axes, as bits, along which liquid under pressure comes through a hole into the open.
int jet_axes(Node node, int squeeze, Side sides[6]) {
    int pressed = 0;
    UNROLL(side, 6)
        pressed |= (int(entered_by(sides[side].link, side) > 0) & int(sides[side].squeeze > 2 * kGravity))
                   << side;
    if (pressed == 0 || squeeze != 0) return 0;
    uint64_t cells = mask_in(node, kCellsRow);
    int axes = 0;
    UNROLL(side, 6) {
        uint64_t open = cells & mask_in(sides[side].link.other, kCellsRow);
        axes |= (pressed >> side & int(open != ~uint64_t(0))) << (side >> 1);
    }
    return axes;
}

// The mass and momentum that have entered each half of a node. Viscosity counts as an exchange of mass.
void gather(Node node) {
    MainRows own = main_rows_of(node);
    ivec4 own_speeds = group_in(node, kSidesRow);
    ivec4 kick = group_in(node, kKickRow);
    int surveyed = ROW(node, kSurveyRow);
    Links links = links_of(node);
    int fill = own.fill;
    int surface = own_speeds.w;
    int viscosity = min(viscosity_of(liquid_in(own.content)), kMaxMixedViscosity);
    int in_mass[6];
    int in_momentum[6];
    Side sides[6];
    UNROLL(side, 6) {
        in_mass[side] = min(kick.w, 64) * (kOne / 2);
        in_momentum[side] = kick[side >> 1] / 2;
    }
    UNROLL(side, 6) sides[side] = side_beyond(links.at[side]);
    ivec3 rise = ivec3(0, 0, 0);
    ivec3 tilt = ivec3(0, 0, 0);
    int carried[3];  // Through the node, toward its high side if positive.
    UNROLL(axis, 3) {
        int tilts = 0;
        int entered[2];
        UNROLL(high, 2) {
            Side beyond = sides[2 * axis + high];
            int sill = sill_of(beyond.link.face);
            int inflow = max(0, entered_by(beyond.link, high));
            entered[high] = beyond.link.exists ? inflow : -1;
            rise[axis] += (2 * high - 1) * (beyond.fill - fill);
            int spills = int(axis != 1) & int(beyond.link.exists) & int(own.level > sill);
            tilt[axis] += spills * ((2 * high - 1) * (max(beyond.speeds.w, sill) - surface) / 4);
            tilts += spills;
            int mixed =
                (inflow + times(viscosity * area_of(beyond.link.face) / 4, min(fill, beyond.fill))) / 2;
            UNROLL(side, 6) {
                if (side >> 1 == axis) continue;
                in_mass[side] += mixed;
                in_momentum[side] += times(mixed, speed_in(beyond.speeds[side >> 1], side & 1));
            }
        }
        tilt[axis] = tilts == 2 ? tilt[axis] / 2 : tilt[axis];
        int through = links.at[2 * axis].moved / 2 + links.at[2 * axis + 1].moved / 2;
        int behind = through > 0 ? entered[0] : entered[1];
        carried[axis] = behind < 0 ? through : clamp(through, -4 * behind, 4 * behind);
    }
    int jets = jet_axes(node, own.squeeze, sides);
    UNROLL(side, 6) {
        int mass = max((side & 1) != 0 ? carried[side >> 1] : -carried[side >> 1], 0);
        int pushed = mass + (jets >> (side >> 1) & 1) * (mass / kJetGain);
        in_mass[side] += mass;
        in_momentum[side] += times(pushed, speed_in(own_speeds[side >> 1], 1 - (side & 1)));
    }
    int support = surveyed & (1 << 22) - 1;
    set_group(node, kContentRow, own.content & 0xffff | surveyed >> 22 << 16, own.sealed, support,
              own.flags | (jets != 0 ? kJet : 0));
    UNROLL(axis, 3)
        set_group(node, axis_row(kInMassRow, axis), in_mass[2 * axis], in_momentum[2 * axis],
                  in_mass[2 * axis + 1], in_momentum[2 * axis + 1]);
    // Under more liquid, a surface is a steep side.
    int cover = links.at[3].exists ? sides[3].fill : 0;
    find_slope(node, rise, tilt, times(support, unit(2 * kOne - 4 * cover)));
}

// What the first substep needs of the half of a node that is on a link's side, besides its MainRows.
struct Half {
    Node node;
    int in_mass;
    int in_momentum;
    int far_speed;  // On the node's other side.
    int surface;
    int idle;
    int viscosity;
};
Half half_toward(Node node, int content, int axis, int high) {
    ivec4 entered = group_in(node, axis_row(kInMassRow, axis));
    ivec4 speeds = group_in(node, kSidesRow);
    return Half(node, entered[2 * high], entered[2 * high + 1], speed_in(speeds[axis], 1 - high), speeds.w,
                ROW(node, kIdleRow), viscosity_of(liquid_in(content)));
}

// A dry link takes the speed of the liquid that is about to reach it.
int speed_ahead(MainRows ends[2], Half halves[2], int face, int axis) {
    bool is_low = ends[0].fill > ends[1].fill;
    MainRows fuller = is_low ? ends[0] : ends[1];
    if (axis == 1 && ends[0].support > kOne / 2 && ends[0].fill >= ends[1].fill)
        return ROW(halves[0].node, kGainRow) /
               max(area_of(face), count_of(mask_in(halves[0].node, kCellsRow) & layer_of(1, 3)));
    bool under_sill = max(ends[0].level, ends[1].level) <= sill_of(face);
    if (axis != 1 && fuller.support > kOne / 2 && under_sill || (fuller.flags & kSpray) != 0) return 0;
    return is_low ? halves[0].far_speed : halves[1].far_speed;
}

// The share of its speed that a link loses to friction, before the division.
int drag_on(MainRows ends[2], Half halves[2], int face, int axis, int speed) {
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
int advected(Node node, MainRows ends[2], Link link, int axis) {
    Half halves[2];
    UNROLL(high, 2)
        halves[high] = half_toward(high == 0 ? node : link.other, ends[high].content, axis, 1 - high);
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
int pressure_at(MainRows end, int height) {
    int weight = times(times(end.support, kGravity), end.level - height);
    return max(end.sealed != 0 ? -kSuction : 0, end.squeeze + weight);
}

// The area through which a link carries liquid out of a node, forward (`sign` = 1) or back. `slope` is the
// node's row for this axis.
int wet_area(MainRows from, int slope, int face, int axis, int sign) {
    int area = area_of(face);
    if (from.fill == kOne) return area * kOne;
    if (from.fill == 0 || (from.flags & kSpray) != 0) return 0;
    int flying = area * unit(clamp(from.fill + sign * half_of(slope, 1, 256),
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

// `slopes` has the rows of both ends for this axis.
void drive_link(Node node, Link link, MainRows ends[2], int slopes[2], int axis, bool is_first) {
    int speed = is_first ? advected(node, ends, link, axis) : link.speed;
    int sill = sill_of(link.face);
    int push = pressure_at(ends[0], sill) - pressure_at(ends[1], sill % (4 * kOne));
    if (axis == 1) push -= times(4 * kGravity, kOne - (ends[0].support + ends[1].support) / 2);
    speed = clamp(speed + push / (4 * kSubsteps), -kMaxFlowSpeed, kMaxFlowSpeed);
    MainRows from = speed > 0 ? ends[0] : ends[1];
    int area = wet_area(from, speed > 0 ? slopes[0] : slopes[1], link.face, axis, speed > 0 ? 1 : -1);
    int most = max(from.mass, 0) / 2;
    int flux = clamp(times(area, speed) / kSubsteps, -most, most);
    set_group(node, axis_row(kFaceRow, axis), link.face, speed, (is_first ? 0 : link.moved) + flux, flux);
}

// The first half of a substep, for the three links that a node holds.
void drive_links(Node node, bool is_first) {
    MainRows ends[2];
    ends[0] = main_rows_of(node);
    ivec4 own_slopes = group_in(node, kSlopeRow);
    Links links = links_of(node);
    MainRows others[3];
    int other_slopes[3];
    UNROLL(axis, 3) {
        others[axis] = main_rows_of(links.at[2 * axis + 1].other);
        other_slopes[axis] = ROW(links.at[2 * axis + 1].other, kSlopeRow + axis);
    }
    UNROLL(axis, 3) {
        int slopes[2];
        slopes[0] = own_slopes[axis];
        slopes[1] = other_slopes[axis];
        ends[1] = others[axis];
        if (links.at[2 * axis + 1].exists)
            drive_link(node, links.at[2 * axis + 1], ends, slopes, axis, is_first);
    }
}

// The second half.
void carry_mass(Node node, bool is_first) {
    ivec4 rows = group_in(node, kCellsRow);
    MainRows own = main_rows_of(node);
    Links links = links_of(node);
    // Owed mass comes in over about eight ticks.
    int owed = rows.z;
    int paid = abs(owed) < 1024 ? owed : owed / (8 * kSubsteps);
    int change = paid;
    UNROLL(side, 6) change += (side & 1) != 0 ? -links.at[side].flux : links.at[side].flux;
    set_group(node, kCellsRow, rows.x, rows.y, owed - paid, (is_first ? 0 : rows.w) + change);
    weigh(node, Vessel(mask_of(rows.x, rows.y), own.sealed != 0),
          clamp(own.mass + change, -64 * kOne, 256 * kOne), change);
}

#endif
