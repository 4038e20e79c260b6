// Ray traversal of a height field with maximum mipmaps: skips squares of 4, 16 or 64 columns whose peak the
// ray passes above. Positions are relative to the ray's origin cell. The includer must define
//     float peak_over(ivec2 cell, int mip)
//     bool meet_column(ivec2 cell, float from, float to, vec3 normal, inout LayerHit hit)
// where `cell` is in world coordinates, and `normal` belongs to the side through which the ray entered. With
// WALK_STOPS_AT_PEAKS, traversal ends just before the first square that the ray does not clear; see
// clipmap_beam.comp.

// Columns are 1 << shift cells wide, and lie from `low` up to `high`. The ray is over them from `t` to `end`.
bool walk_heights(Ray ray, int shift, ivec2 low, ivec2 high, float t, float end, vec3 normal, int mip,
                  inout LayerHit hit) {
    const int kMaxSteps = 700;
    vec3 origin = ray.offset, direction = ray.direction;
    bvec2 rising = greaterThanEqual(direction.xz, vec2(0));
    vec2 inverse = mix(vec2(-1), vec2(1), rising) / max(abs(direction.xz), 1e-9);
    ivec2 cell = clamp(ray.cell.xz + ivec2(floor(origin.xz + direction.xz * t)), low, high - 1);
    for (int steps = 0; steps < kMaxSteps; ++steps) {
        int size = 1 << shift + 2 * mip;
        ivec2 first = cell & -size, last = first + size - 1;
        vec2 exits = (vec2(mix(first, last + 1, rising) - ray.cell.xz) - origin.xz) * inverse;
        float exit = max(min(min(exits.x, exits.y), end), t);
        if (mip == 0) {
            if (meet_column(cell, t, exit, normal, hit)) return true;
        } else {
            float over = origin.y + direction.y * t - peak_over(cell, mip);
            if (min(over, over + direction.y * (exit - t)) < 0) {
                if (over > 0) {
                    t -= over / direction.y;
                    normal = vec3(0, 1, 0);
                    cell = clamp(ray.cell.xz + ivec2(floor(origin.xz + direction.xz * t)),
                                 mix(first, cell, rising), mix(cell, last, rising));
                }
#ifdef WALK_STOPS_AT_PEAKS
                if (mip == 1 || float(size) < 4 * kClipmapBeamEdge * length(FRAME.right) * t) {
                    hit.distance = t - 1.5 * float(size);
                    return true;
                }
#endif
                --mip;
                continue;
            }
        }
        if (exit >= end) return false;
        t = exit;
        bvec2 by = bvec2(exits.x <= exits.y, exits.x > exits.y);
        ivec2 along = clamp(ray.cell.xz + ivec2(floor(origin.xz + direction.xz * t)),
                            mix(first, cell, rising), mix(cell, last, rising));
        ivec2 next = mix(along, mix(first - 1, last + 1, rising), by), changed = next ^ cell;
        if (any(lessThan(next, low)) || any(greaterThanEqual(next, high))) return false;
        normal = vec3(mix(vec2(0), -sign(inverse), by), 0).xzy;
        if (uint(changed.x | changed.y) >= 4 * size) mip = min(mip + 1, 3);
        cell = next;
    }
    return false;
}

// Where the ray enters and leaves a square of cells.
vec2 span_over(Ray ray, ivec2 low, ivec2 high) {
    vec2 inverse = mix(vec2(-1), vec2(1), greaterThanEqual(ray.direction.xz, vec2(0))) /
                   max(abs(ray.direction.xz), 1e-9);
    vec2 one = (vec2(low - ray.cell.xz) - ray.offset.xz) * inverse,
         other = (vec2(high - ray.cell.xz) - ray.offset.xz) * inverse;
    return vec2(max(min(one.x, other.x), min(one.y, other.y)), min(max(one.x, other.x), max(one.y, other.y)));
}

vec3 rgb_of(uint direct) { return vec3(uvec3(direct >> 10, direct >> 5, direct) & 31u) / 31; }
