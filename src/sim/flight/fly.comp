#version 460
// Moves each flying cell by one tick into a second list, and bids for the cell in which it wants to land. It
// changes nothing else, so that the tick can still stall. The invocations share the flyers out.
#include "sim/tick.glsl"
#include "sim/flight/media.glsl"
#include "sim/obstacles/sweeping.glsl"
layout(local_size_x = kFlightGroup) in;

// A flyer that hits the ground faster than this may bounce.
const int kBounceSpeed = kFlightUnit * 3 / 4;
// The speed at which it leaves an obstacle.
const int kEscapeSpeed = kFlightUnit / 2;

// A buried flyer rises until it is free. From the ceiling it goes to the floor of another column.
ivec3 risen(ivec3 cell, uint random) {
    if (++cell.y < args.world.max.y) return cell;
    uvec2 size = uvec2(args.world.max.xz - args.world.min.xz),
          column = (uvec2(cell.xz - args.world.min.xz) + (uvec2(random, random >> 8) & 3)) % size;
    return args.world.min + ivec3(column.x, 0, column.y);
}

// Whether a drop that seeps cannot enter the cell.
bool is_sealed(ivec3 cell) {
    uint value = cell_or_wall(cell);
    return is_solid(rule_of(value)) || is_covered_liquid(value);
}

bool is_seepable(ivec3 cell) {
    uint rule = rule_of(cell_or_wall(cell));
    return is_liquid(rule) || is_powder(rule);
}

ivec3 any_way(uint random) { return corner(1u << (random >> 8) % 3) * (int(random & 2) - 1); }

// A drop that liquid or powder has closed over goes up through it, and along a roof, but never through one.
ivec3 seeped(ivec3 cell, uint random) {
    ivec3 up = cell + ivec3(0, 1, 0), aside = cell + any_way(random);
    if ((random & 28) != 0 && !is_sealed(up)) return up;
    return is_sealed(aside) ? cell : aside;
}

// A drop that a body has swept up comes out at the surface at once, before the body can overtake it. So the
// liquid piles up in front of the body.
PackedFlyer surfaced(PackedFlyer flyer, uint random) {
    const int kMaxSteps = 192;
    ivec3 cell = flyer.cell, way = any_way(random);
    for (int i = 0; i < kMaxSteps && is_seepable(cell); ++i) {
        if (!is_sealed(cell + ivec3(0, 1, 0))) {
            ++cell.y;
        } else if (way.y == 0 && !is_sealed(cell + way)) {
            cell += way;
        } else {
            way = any_way(random = mix32(random));
        }
    }
    return PackedFlyer(cell, flyer.value & ~kCovered, flyer.velocity, kCenterFraction);
}

// Puts a drop that a sweeping body has overtaken in front of that, and gives whether it has.
bool is_swept_up(inout PackedFlyer flyer) {
    uint value = cell_or_wall(flyer.cell), number = is_obstacle(value)         ? value >> 8 & 0xffffu
                                                    : is_covered_liquid(value) ? last_sweeper(flyer.cell, 0)
                                                                               : 0;
    ivec3 ahead = flyer.cell;
    if (number == 0 || !move_ahead(ahead, number, 1)) return false;
    // It bounces off, a little faster than the body.
    flyer.velocity = clamp(velocity_at(Obstacles(EXTRAS.obstacles).at[number - 1], flyer.cell) * 5 / 4,
                           -kMaxFlightSpeed, kMaxFlightSpeed);
    flyer.cell = ahead;
    return true;
}

uint medium_for(PackedFlyer flyer, ivec3 cell) {
    uint rule = rule_of(flyer.value);
    bool pierces =
        is_liquid(rule) && flyer.velocity.y > kPiercingSpeed && is_liquid(rule_of(cell_or_wall(cell)));
    return pierces ? kOpen : medium_at(cell, rule);
}

bool is_buried_drop(PackedFlyer flyer) {
    uint rule = rule_of(flyer.value);
    return is_liquid(rule) && medium_for(flyer, flyer.cell) == kBlocked && cell_at(flyer.cell) != 0 &&
           !is_solid(rule_of(cell_at(flyer.cell)));
}

// A buried drop's state counts how often it has met a roof. In the end its cavity must be sealed and full, so
// it waits there until its cell opens, and lets the world rest.
bool is_trapped(PackedFlyer flyer) {
    const uint kMaxRoofs = 32;
    return (flyer.value & ~kCovered) >> 24 >= kMaxRoofs && is_buried_drop(flyer);
}

PackedFlyer moved(PackedFlyer flyer) {
    uint rule = rule_of(flyer.value), medium = medium_for(flyer, flyer.cell),
         random = hash_cell(flyer.cell + flyer.velocity, args.salt + flyer.fraction);
    ivec3 cell = flyer.cell, velocity = flyer.velocity,
          fraction = ivec3(uvec3(flyer.fraction) >> uvec3(0, 10, 20) & 1023u);
    if (is_liquid(rule) && (is_swept_up(flyer) || (flyer.value & kCovered) != 0))
        return surfaced(flyer, random);
    if (is_buried_drop(flyer)) {
        if ((args.tick & 7) == 0 && is_solid(rule_of(cell_or_wall(cell + ivec3(0, 1, 0)))))
            flyer.value += 1u << 24;
        // A body may have pressed it far under its bottom, and a random walk would not get out in time.
        uint roof = cell_or_wall(cell + ivec3(0, 1, 0));
        if (is_obstacle(roof) && (roof & kColorBits) != 0) return surfaced(flyer, random);
        return PackedFlyer(seeped(cell, random), flyer.value, ivec3(velocity.x, 0, velocity.z),
                           flyer.fraction);
    }
    if (is_liquid(rule)) flyer.value &= kMaterialBits | kColorBits;
    if (medium == kBlocked)
        return PackedFlyer(risen(cell, random), flyer.value, ivec3(velocity.x, 0, velocity.z),
                           flyer.fraction);
    if (medium == kOpen && (rule & kGas) != 0)
        return PackedFlyer(cell, flyer.value, velocity, flyer.fraction | kLands);

    // A solid would hang in the air once a body moved on from under it, so it falls through bodies.
    bool solid = is_solid(rule), inside = medium == kInObstacle;
    if (medium == kThick) velocity = velocity * 7 / 8;
    velocity.y = max(velocity.y - kFlightGravity, inside && !solid ? 0 : -kMaxFlightSpeed);
    ivec3 speeds = abs(velocity);
    int steps = (max(speeds.x, max(speeds.y, speeds.z)) >> kFlightBits) + 1;
    bool grounded = false, sliding = false;
    for (int i = 0; i < 3 * steps && !grounded; ++i) {
        ivec3 axis = ivec3(equal(ivec3(i % 3), ivec3(1, 0, 2))), reached = fraction + velocity / steps * axis,
              next = cell + (reached >> kFlightBits);
        uint met = next == cell ? medium : medium_for(flyer, next);
        // An obstacle that lies under water or sand has no open side, so the flyer is buried there, and
        // rises.
        bool escapes = inside && !solid && met == kBlocked && in_world(next) && next.y >= cell.y &&
                       (next.y > cell.y || cell_at(next) != 0 && !is_solid(rule_of(cell_at(next))));
        if (escapes) return PackedFlyer(next, flyer.value, ivec3(0), kCenterFraction);
        if (met == kBlocked || met == kInObstacle && !solid && !inside) {
            bool falls = axis.y == 1 && velocity.y < 0;
            // It cannot land in an obstacle, and so slides on along the ground.
            // A drop joins any liquid that it runs into.
            grounded =
                (falls || is_liquid(rule) && is_liquid(rule_of(cell_or_wall(next)))) && medium != kInObstacle;
            sliding = sliding || falls;
            if (!grounded) velocity -= (velocity + (falls ? ivec3(0) : velocity / 4)) * axis;
        } else {
            cell = next;
            fraction = reached & kFlightUnit - 1;
            medium = met;
        }
    }

    bool lands = grounded;
    if (medium == kInObstacle && (sliding || !solid) &&
        abs(velocity.x) + abs(velocity.z) < kEscapeSpeed / 2) {
        // It hops, in case walls hem it in.
        velocity = ivec3(int(random & 255) - 128, random >> 16 & 255, int(random >> 8 & 255) - 128) *
                   kEscapeSpeed / 128;
    } else if (grounded && velocity.y < -kBounceSpeed && rule >= kWallRule && random >> 31 != 0) {
        velocity = velocity / ivec3(2, -3, 2);
        lands = false;
    } else if (grounded && !is_liquid(rule)) {
        velocity.y = 0;
    }
    return PackedFlyer(cell, flyer.value, velocity,
                       fraction.x | fraction.y << 10 | fraction.z << 20 | (lands ? kLands : 0));
}

void main() {
    if (is_stalled()) return;
    uint count = STATE.status.flying_cells, in_window = 0;
    if (gl_GlobalInvocationID.x == 0) EXTRAS.moved_count = count;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kFlightGroup) {
        PackedFlyer flyer = Flyers(STATE.flight).at[i];
        // Beyond an endless world's window it waits.
        if (in_world(flyer.cell) && !is_trapped(flyer)) {
            ++in_window;
            if (!has_flag(kProbeOnly)) flyer = moved(flyer);
        }
        Flyers(EXTRAS.moved_flyers).at[i] = flyer;
        if ((flyer.fraction & kLands) == 0) continue;
        atomicMin(CLAIM(flyer.cell), landing_tag(flyer));
        if (!is_stored(entry_at(flyer.cell >> 3))) claim_brick(coord_of(flyer.cell >> 3));
    }
    if (in_window == 0) return;
    STATE.status.awake_sequence = args.world.sequence;
    if (has_flag(kProbeOnly)) atomicAdd(STATE.lists[0].groups.y, in_window);
}
