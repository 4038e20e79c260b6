#version 460
// Resolves quads into the G-buffer. Rasterisation is unreliable for a ray that passes very close to a quad's
// edge, or that starts in or against a cell. Those few rays are traced, so that the picture matches the
// ray-traced one.
#include "render/geometry/mesh/resolve.glsl"

bool starts_in_cell(ViewRay ray) {
    return is_filled(FRAME.eye_cell + ivec3(floor(ray.origin))) ||
           is_filled(FRAME.eye_cell + ivec3(floor(ray.origin + ray.direction * 2 * kNear)));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!in_picture(pixel)) return;
    ViewRay ray = pixel_ray(pixel);
    uint seen = Numbers(DRAW.seen).at[pixel_index(pixel)];
    bool found = seen != 0, in_doubt = false, wire = false;
    TraceHit hit;
    uint value = 0;
    float start = 0;
    if (found) {
        MeshQuad quad = DrawnQuads(DRAW.faces).at[seen - 1];
        uint axis = quad_side(quad) >> 1;
        Patch face = Patch(quad_point(quad, 0), vec3(from_axis(axis, 0, quad_width(quad), 0)),
                           vec3(from_axis(axis, 0, 0, quad_height(quad))));
        vec3 at = crossing(face, ray);
        wire = on_wire(pixel, face, at.xy);
        in_doubt = !all(greaterThan(to_edges(at.xy), vec4(1e-4)));
        vec2 reach = min(vec2(dot(face.first, FRAME.forward), dot(face.second, FRAME.forward)), 0);
        start = max(dot(face.corner, FRAME.forward) + reach.x + reach.y - 2, 0);

        uvec2 within = uvec2(clamp(at.xy, 0, 1) * vec2(quad_width(quad), quad_height(quad)));
        hit.cell = args.world.min + ivec3(quad_cell(quad) + from_axis(axis, 0, within.x, within.y));
        hit.normal = ivec3(from_axis(axis, 1, 0, 0)) * ((quad_side(quad) & 1) != 0 ? 1 : -1);
        hit.t = at.z;
        value = quad.value;
    }
    if (starts_in_cell(ray)) {
        in_doubt = true;
        start = 0;
    }
    if (in_doubt) {
        found = trace(FRAME.eye_cell, ray.origin, ray.direction, start, kFar, hit);
        if (found) value = cell_in(hit.entry, hit.cell);
    }

    if (found) {
        write_surface(pixel, Surface(hit.t * length(ray.direction), wire ? kWireValue : value, hit.cell,
                                     hit.normal, false, false, 0, 0));
    } else {
        write_sky(pixel);
    }
    if (args.with_sun != 0)
        Floats(FRAME.sunlight).at[pixel_index(pixel)] = found && sees_sun(ray, hit) ? 1 : 0;
}
