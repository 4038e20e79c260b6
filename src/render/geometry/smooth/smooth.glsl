// Ray traversal of smooth terrain: intersects the mesher's triangles, and textures them by triplanar mapping.
#include "render/geometry/layer.glsl"
#include "smooth/field_trace.glsl"
#include "render/post/picture.glsl"
#include "render/geometry/smooth/smooth_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer SmoothRef { SmoothSetup at; };
FieldMeshRef MESH = SmoothRef(args.data).at.mesh;

// Colors are blended as their squares, which is close to linear.
vec3 bilinear(TextureRef map, vec2 point, int level) {
    int edge = map.edge >> level;
    Words texels = Words(map.texels + uint64_t(map.edge * map.edge - edge * edge) / 3 * 16);
    point = fract(point) * edge - 0.5;
    vec3 sum = vec3(0);
    UNROLL(i, 4) {
        ivec2 at = ivec2(floor(point)) + corner(i).xy;
        vec2 near = 1 - abs(point - vec2(at));
        vec3 color = unpackUnorm4x8(texels.at[(at.x & edge - 1) + (at.y & edge - 1) * edge]).rgb;
        sum += color * color * near.x * near.y;
    }
    return sum;
}

// Triplanar mapping. Each projection is weighted by the square of the normal's component along its axis.
// `blur` is the pixel footprint, in cells.
vec3 triplanar(uint value, vec3 point, vec3 normal, float blur) {
    if ((value >> 8) != 0) {
        vec3 paint = vec3(uvec3(value >> 18, value >> 13, value >> 8) & 31u) / 31;
        return paint * paint;
    }
    TextureRef map = SmoothRef(args.data).at.textures[value];
    float level = clamp(log2(blur * map.repeats * map.edge), 0, findMSB(map.edge));
    vec3 sum = vec3(0), shares = normal * normal;
    [[dont_unroll]] for (int i = 0; i < 6; ++i) {
        vec2 at = i < 2 ? vec2(point.z, -point.y) : i < 4 ? point.xz : vec2(point.x, -point.y);
        float share = (i < 2   ? shares.x
                       : i < 4 ? shares.y
                               : shares.z) *
                      ((i & 1) != 0 ? fract(level) : 1 - fract(level));
        if (share > 0.002)
            sum += share * bilinear(map, at * map.repeats * vec2(1, map.aspect), int(level) + (i & 1));
    }
    return sum;
}

bool meet(Ray ray, out LayerHit hit) {
    FieldHit found;
    if (!trace_field(MESH, ray.cell, ray.offset, ray.direction, ray.reach, found)) return false;
    vec3 normal = field_normal(found);
    hit = LayerHit(found.t, normal, nearest_field_value(found) & 255, 0, 0);
    if (ray.kind == kShadowRay) return true;

    vec3 along = ray.offset + ray.direction * found.t;
    float blur = pixel_width(length(vec3(ray.cell - FRAME.eye_cell) + along));
    blur = ray.kind == kBounceRay ? 8 : blur * inversesqrt(max(abs(dot(normal, ray.direction)), 0.05));
    uvec3 values = uvec3(field_value(found, 0), field_value(found, 1), field_value(found, 2));
    // Materials meet in a narrow band.
    vec3 shares = field_shares(found), color = vec3(0);
    shares *= shares;
    shares /= shares.x + shares.y + shares.z;
    for (int i = 0; i < 3; ++i) {
        vec3 same = vec3(equal(values, values.xxx));
        if (dot(shares, same) > 0)
            color +=
                dot(shares, same) * triplanar(values.x, vec3(ray.cell - MESH.origin) + along, normal, blur);
        shares = (shares * (1 - same)).yzx;
        values = values.yzx;
    }
    hit.color = packUnorm4x8(vec4(sqrt(color), 0)) | 1;
    hit.normal = normalize(normal - ray.direction * max(dot(normal, ray.direction) + 0.02, 0));
    return true;
}
