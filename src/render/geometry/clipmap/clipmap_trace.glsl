// Ray traversal of the clipmap, the distant terrain outside the streamed window. At each point, a camera ray
// uses the finest ring that contains that point.
#include "render/geometry/layer.glsl"
#include "stream/clipmap/clipmap.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer ClipmapRef { ClipmapSetup at; };
#define FAR ClipmapRef(args.data).at

Ray far_ray;
int ring, edge;
Address ring_columns, ring_peaks;
ClipmapColumn met;
int met_part;  // 0 for its ground, 1 for its water and 2 for its span.

float peak_over(ivec2 cell, int mip) {
    return float(
        int(Words(ring_peaks)
                .at[first_peak(edge, 0, mip) + far_index(cell >> ring + 1 + 2 * mip, edge >> 2 * mip)]) -
        far_ray.cell.y);
}

// Dithered LOD transition. Toward a ring's outer edge, more and more of its columns are replaced by the next
// coarser ring's, each at its own hashed distance. So detail appears column by column as the camera moves,
// which hides that a ring scrolls in whole strips.
ClipmapColumn column_at(ivec2 cell) {
    const int kMaxOffCenter = 24;  // In columns.
    ivec2 coarse = cell >> ring + 2, away = abs((coarse << ring + 2) - FRAME.eye_cell.xz);
    uint own_share = uint(coarse.x) * 0xc13fa9a9u + uint(coarse.y) * 0x91e10da6u >> 24;
    int reach = (edge / 2 - kMaxOffCenter) * 256 - edge / 16 * int(own_share) << ring + 1 >> 8;
    bool yields = max(away.x, away.y) > reach && ring + 1 < FAR.ring_count;
    return load_far(ring_columns,
                    yields ? edge * edge + far_index(coarse, edge) : far_index(cell >> ring + 1, edge));
}

bool meet_column(ivec2 cell, float from, float to, vec3 normal, inout LayerHit hit) {
    ClipmapColumn column = column_at(cell);
    float rise = far_ray.direction.y, first = far_ray.offset.y + rise * from,
          last = far_ray.offset.y + rise * to;
    vec4 levels = vec4(ivec4(column.ground, column.water, column.span) - far_ray.cell.y);
    // A ray that is under water already goes on to the bed, and water casts no shadow.
    bool wet = levels.y > levels.x && first >= levels.y && far_ray.kind != kShadowRay;
    float t = to + 1, top = wet ? levels.y : levels.x;
    if (min(first, last) < top) t = first < top ? from : (top - far_ray.offset.y) / rise;
    int part = wet ? 1 : 0;
    if (min(first, last) < levels.w && max(first, last) > levels.z) {
        float enters = first < levels.z   ? (levels.z - far_ray.offset.y) / rise
                       : first > levels.w ? (levels.w - far_ray.offset.y) / rise
                                          : from;
        if (enters < t) part = 2;
        t = min(t, enters);
    }
    if (t > to || t <= 0) return false;
    hit.distance = t;
    hit.normal = t > from ? vec3(0, -sign(rise), 0) : normal;
    met = column;
    met_part = part;
    return true;
}

#include "render/geometry/clipmap/height_walk.glsl"

void paint(inout LayerHit hit) {
    int level = far_ray.cell.y + int(floor(far_ray.offset.y + far_ray.direction.y * hit.distance));
    vec3 color = rgb_of(met.top);
    hit.value = 5;
    hit.marks = kMoving;
    if (met_part == 1) {
        vec3 through = exp(-float(met.water - met.ground) * vec3(0.26, 0.14, 0.11));
        color = mix(vec3(0.17, 0.36, 0.5), color, through);
        hit.value = 2;
    } else if (met_part == 2) {
        bool trunk = met.span_color >> 16 != 0 && (level - met.span.x) * 5 < (met.span.y - met.span.x) * 2;
        color = rgb_of(trunk ? met.span_color >> 16 : met.span_color) * 0.94;
    } else {
        // Where a slope is gentle, a coarse column's side stands for many small steps of the same ground.
        float steepness = float(met.ground - level) / float(2 << ring);
        vec3 rock = rgb_of(met.rock) + float(stratum_at(level)) / 31;
        color = mix(color * 0.94, rock, smoothstep(1.4, 2.6, steepness));
        if (ring > 0) hit.normal = normalize(hit.normal + vec3(0, 1.2 / max(steepness, 0.8), 0));
    }
    hit.color = packUnorm4x8(vec4(color, 0)) | 1;
}

// The distance after which a ray stays above `level`.
float clears(Ray ray, int level) {
    return ray.direction.y > 0 ? (float(level - ray.cell.y) - ray.offset.y) / ray.direction.y : kRayReach;
}

// Traces a ray through the current ring, from `t` to `end` or until it is above the ring's highest peak.
bool walk_ring(Ray ray, float t, float end, vec3 normal, int mip, inout LayerHit hit) {
    ring_columns = FAR.columns + uint64_t(edge * edge * ring) * kClipmapColumnBytes;
    ring_peaks = FAR.peaks + first_peak(edge, ring, 1) * 4;
    end = min(end, clears(ray, FAR.rings[ring].max.y));
    return t < end && walk_heights(ray, ring + 1, FAR.rings[ring].min.xz, FAR.rings[ring].max.xz, t, end,
                                   normal, mip, hit);
}

// The real-time presets' approximation for shadow and bounce rays, which never return to a finer ring. A
// bounce ray is traced as a cone: it moves to the next coarser ring after kConeColumns columns of the current
// one.
bool meet_for_light(Ray ray, vec2 window, vec3 side, inout LayerHit hit) {
    const int kConeColumns = 16;
    float t = 0;
    for (ring = 0; ring < FAR.ring_count; ++ring) {
        if (t >= window.x && t < window.y) t = window.y;
        if (t >= ray.reach) break;
        vec2 span = span_over(ray, FAR.rings[ring].min.xz, FAR.rings[ring].max.xz);
        float end = min(span.y, ray.reach);
        if (ray.kind == kBounceRay && ring + 1 < FAR.ring_count)
            end = min(end, float(kConeColumns * 2 << ring));
        if (t < span.x || t >= end) continue;
        bool cut = t < window.x && window.x < end;
        if (cut) end = window.x;
        if (walk_ring(ray, t, end, side, t == 0 ? 1 : 2, hit)) return true;
        t = end;
        // The same ring goes on beyond the window.
        if (cut) --ring;
    }
    return false;
}

// The distance before which the ray hits nothing; see clipmap_beam.comp.
float far_start() {
#ifdef CLIPMAP_FROM_BEAM
    float t = kRayReach;
    UNROLL(i, 4) {
        ivec2 at = ivec2(gl_GlobalInvocationID.xy) / kClipmapBeamEdge + corner(i).xy;
        t = min(t, Floats(FAR.starts).at[at.x + at.y * clipmap_beam_corners(FRAME.width)]);
    }
    return max(t, 0);
#else
    return 0;
#endif
}

bool meet(Ray ray, out LayerHit hit) {
    ray.reach = min(ray.reach, clears(ray, FAR.top));
    far_ray = ray;
    edge = FAR.edge;
    vec2 window = span_over(ray, args.world.min.xz, args.world.max.xz), across = window;
    float rise = ray.direction.y + (abs(ray.direction.y) < 1e-9 ? 2e-9 : 0);
    vec2 upright = (vec2(args.world.min.y - ray.cell.y, args.world.max.y - ray.cell.y) - ray.offset.y) / rise;
    window = vec2(max(window.x, min(upright.x, upright.y)), min(window.y, max(upright.x, upright.y)));
    if (window.x >= window.y || args.world.min == args.world.max) window = vec2(-1);

    hit = LayerHit(0, vec3(0, 1, 0), 0, 0, 0);
    vec3 side = abs(ray.direction.x) > abs(ray.direction.z) ? vec3(-sign(ray.direction.x), 0, 0)
                                                            : vec3(0, 0, -sign(ray.direction.z));
    if (ray.kind < kSightRay && LIGHTING.exact == 0) {
        if (!meet_for_light(ray, window, side, hit)) return false;
        if (ray.kind != kShadowRay) paint(hit);
        return true;
    }
    float t = far_start();
    for (int leg = 0; leg < 2 * kMaxRings + 2 && t < ray.reach; ++leg) {
        vec3 normal = side;
        if (t >= window.x && t < window.y) {
            t = window.y;
            if (t < across.y) normal = vec3(0, -sign(rise), 0);
        }
        float end = window.x > t ? min(window.x, ray.reach) : ray.reach;
        bool held = false;
        for (ring = 0; ring < FAR.ring_count && !held; ++ring) {
            vec2 span = span_over(ray, FAR.rings[ring].min.xz, FAR.rings[ring].max.xz);
            held = span.x <= t && t < span.y;
            if (span.x < span.y && t < span.y) end = min(end, held ? span.y : span.x);
        }
        --ring;
        if (held && walk_ring(ray, t, end, normal, t == 0 ? 1 : 3, hit)) {
            if (ray.kind != kShadowRay) paint(hit);
            return true;
        }
        t = max(t, end);
    }
    return false;
}
