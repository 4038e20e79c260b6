// Each invocation traces one queued ray through the world's cells, up to any hit that the layers found, and
// overwrites the ray with its outcome. A specular ray also adds the light in-scattered along its way to its
// own pair of words at `args.data`. The includer sets kHasFreeSurface, so that a world where no liquid moves
// does not pay for that.
#include "render/geometry/layer.glsl"
#include "render/lighting/materials/media.glsl"
#include "render/rgb.glsl"
#include "render/visibility/free_surface/free_surface_rays.glsl"

// A ray that changes its medium more often is lost.
const int kMaxCrossings = 96;
const float kWidestGap = 2.5;

uint index;  // Of the ray's slot.
Ray ray;     // It moves on from one crossing to the next, and its reach shrinks.
vec3 passed;
float depth;       // The optical depth at which it is scattered.
vec3 free_normal;  // Of the free surface if the last crossing is on that, and otherwise 0.

uint rng_state;
float roll() {
    rng_state = mix32(rng_state + 0x9e3779b9u);
    return (float(rng_state >> 8) + 0.5) / 16777216;
}

bool glances() { return ray.kind >= kSpecularRay; }
bool scatters() { return ray.kind == kBounceRay || ray.kind == kSightRay; }

// Sums in memory, since registers limit this kernel: six more would cost a tenth of its occupancy.
void gather_light(vec3 inscatter, vec3 glow) {
    if (inscatter + glow == vec3(0)) return;
    // Written through `args`, this would count as a source of `precise` values, and glslang would never
    // finish.
    Pairs sums = Pairs(args.data);
    uvec2 old = sums.at[index];
    sums.at[index] = uvec2(pack_rgb(unpack_rgb(old.x) + inscatter), pack_rgb(unpack_rgb(old.y) + glow));
}

// Traverses one medium, until the medium or the ray ends. `ends` is set if the ray scatters, or has faded too
// far to matter.
Crossing pass_through(uint medium, out bool ends) {
    Medium inside = medium_of(medium);
    float faint = min(inside.absorbs.r, min(inside.absorbs.g, inside.absorbs.b)) + inside.scatters;
    float end =
        scatters() ? depth / max(inside.scatters, 1e-9) : (ray.kind == kShadowRay ? 5 : 4) / max(faint, 1e-9);
    Crossing next = leave_medium(ray.cell, ray.offset, ray.direction, min(ray.reach, end), medium);
    // Working the medium out again frees its registers during the traversal. The condition always holds, and
    // keeps a compiler from reusing the first result.
    inside = medium_of(next.t >= 0 ? medium : 0);
    vec3 dims = inside.absorbs + (scatters() ? 0 : inside.scatters);
    if (glances()) {
        // Approximation: light reaches a point in a liquid over the same distance as the view ray, which
        // doubles the attenuation.
        vec3 both = max(dims, 1e-6) * (inside.index == 1 ? 1 : 2);
        vec3 share = passed * (1 - exp(-both * next.t)) * inside.scatters / both;
        gather_light(share * inside.albedo, share * inside.glow);
    }
    depth -= inside.scatters * next.t;
    ends = !next.found && end < ray.reach;
    passed *= ends && !scatters() ? vec3(0) : exp(-dims * next.t);
    return next;
}

// How the ray ends at a crossing, or kInSky if it goes on.
uint meet(Crossing next, uint medium) {
    if (is_opaque(next.value)) return kOnCell;
    Medium beyond = medium_of(next.value);
    // A body leaves a ragged gap of air in the liquid that it displaces, which must not show.
    if (next.value == 0 && ray.reach < kWidestGap && phase_of(medium) == kLiquid) return kInSky;
    if (next.normal == ivec3(0) || beyond.index == medium_of(medium).index) return kInSky;
    if (ray.kind == kSightRay || ray.kind == kSpecularRay) return kOnBorder;
    if (ray.kind == kBounceRay) return roll() < beyond.film ? kOnCell : kInSky;
    if (glances()) gather_light(passed * beyond.film * beyond.albedo, vec3(0));
    passed *= 1 - beyond.film;
    return kInSky;
}

// Moves the outcome's point over the last `distance` to a surface that is not a stored cell's.
void arrive(inout Outcome outcome, float distance) {
    vec3 point = outcome.offset + outcome.direction * distance;
    if (outcome.end == kOnLayer || outcome.end == kOnModel || outcome.end == kOnBorder)
        point += outcome.normal * lift_at(length(vec3(outcome.cell - FRAME.eye_cell) + point));
    bool on_grid = outcome.end == kOnFloor || outcome.end == kOnLive;
    ivec3 cell = outcome.cell + ivec3(floor(on_grid ? point + 0.5 * outcome.normal : point));
    outcome.offset = offset_in(cell, outcome.cell, point);
    if (on_grid)
        outcome.offset =
            mix(outcome.offset, 0.5 - 0.499 * outcome.normal, greaterThan(abs(outcome.normal), vec3(0.99)));
    outcome.cell = cell;
}

// Turns an outcome on the free surface into one on a layer.
void note_free_surface(inout Outcome outcome) {
    if (free_normal == vec3(0) || outcome.end == kInMedium) return;
    outcome.normal = free_normal;
    outcome.marks = free_surface_marks(outcome.value);
    // A bounce counts as having met the cell, which is what the sampling of its glow assumes.
    if (outcome.end == kOnCell && ray.kind != kBounceRay) outcome.end = kOnLayer;
    arrive(outcome, 0);
}

void follow() {
    ray = read_ray(args.rays, index);
    passed = passed_by(args.rays, index);
    rng_state = hash_cell(floatBitsToInt(ray.direction + ray.offset), index + args.number * 0x3779b1u);
    depth = -log(roll());
    float to_floor = distance_to_floor(ray.cell, ray.offset, ray.direction);
    bool floored = to_floor < ray.reach;
    // The lowest cells' own faces must not win against the floor that they stand on.
    if (floored) ray.reach = to_floor * (1 - 1e-6) - 1e-4;

    uint medium = in_world(ray.cell) ? 0 : value_at(ray.cell), end = kInSky;
    float distance = 0;
    Crossing next;
    next.found = true;
    for (int crossings = 0; end == kInSky && next.found; ++crossings) {
        bool ends = false;
        free_normal = vec3(0);
        if (medium == 0) {
            next = kHasFreeSurface ? leave_air_in_flow(ray, ivec3(0), free_normal)
                                   : leave_air(ray.cell, ray.offset, ray.direction, ray.reach);
        } else {
            next = pass_through(medium, ends);
        }
        distance += next.t;
        ray.reach -= next.t;
        if (ends || crossings == kMaxCrossings) {
            end = kInMedium;
            next.found = false;
            if (!ends) passed = vec3(0);
        }
        if (next.found) {
            end = meet(next, medium);
            medium = next.value;
            ivec3 cell = end != kInSky ? next.cell + next.normal : next.cell;
            if (kHasFreeSurface) cell = free_normal != vec3(0) ? next.cell : cell;
            ray.offset = offset_in(cell, ray.cell, ray.offset + ray.direction * next.t);
            ray.cell = cell;
        }
    }
    if (ray.kind == kShadowRay) {
        write_passed(args.rays, index, end == kInSky && !floored ? passed : vec3(0), roll());
        return;
    }

    Outcome outcome =
        Outcome(ray.cell, ray.offset, ray.direction, distance, end, medium, -ray.direction, 0, passed);
    if (next.found) {
        // A ray that begins inside an opaque cell carries no light.
        if (next.normal != ivec3(0)) outcome.normal = vec3(next.normal);
        if (next.normal == ivec3(0)) outcome.passed = vec3(0);
    } else if (end == kInSky) {
        Outcome layer = read_outcome(args.rays, index);
        outcome.end = floored ? kOnFloor : layer.end;
        outcome.value = floored ? 0 : layer.value;
        outcome.normal = floored ? vec3(0, 1, 0) : layer.normal;
        outcome.marks = floored ? 0 : layer.marks;
    }
    if (!next.found && outcome.end != kInSky) arrive(outcome, next.t);
    if (kHasFreeSurface) note_free_surface(outcome);
    write_outcome(args.rays, index, outcome, roll());
}

void main() {
    if (!take_ray(args.list, index) || kind_of_ray(args.rays, index) == kNoRay) return;
    if (is_open(args.rays, index)) {
        follow();
    } else {
        write_no_ray(args.rays, index);
    }
}
