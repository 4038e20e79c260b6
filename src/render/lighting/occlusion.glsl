// Ambient occlusion: how much of the sky a surface point sees, from 0 to 1. One term comes from the adjacent
// cells, and a wider one from short rays.
#ifndef SCREE_RENDER_OCCLUSION_GLSL
#define SCREE_RENDER_OCCLUSION_GLSL

#include "render/lighting/materials/surface_point.glsl"

// One of the eight cells around the cell in front of a face: 0 to 3 share a side with it, and 4 to 7 are the
// diagonals.
ivec3 neighbor(Surface surface, int i) {
    ivec3 normal = ivec3(surface.normal);
    ivec2 side = corner(i).xy * 2 - 1;
    if (i < 4) side = i < 2 ? ivec2(side.x, 0) : ivec2(0, side.x);
    return surface.cell + normal + abs(normal.yzx) * side.x + abs(normal.zxy) * side.y;
}

// Has bit i for each `neighbor` that is filled, as the floor under the world is. It does not branch on what
// it reads, as is_filled does, so the loads for all eight are in flight together.
uint filled_neighbors(Surface surface) {
    uint stored = 0, under = 0;
    UNROLL(i, 8) {
        ivec3 cell = neighbor(surface, i);
        uint entry = entry_at(cell >> 3);
        // A uniform brick has no masks, and reads any word in their place.
        Address masks =
            is_stored(entry) ? args.world.masks + slot_of(entry) * (4 * kMaskWords) : args.world.table;
        uint bit = WorldWords(masks).at[mask_word(cell)] >> mask_bit(cell) & 1;
        stored |= (uint(in_world(cell)) & (is_stored(entry) ? bit : uint(entry != 0))) << i;
        under |= uint(cell.y < args.world.min.y) << i;
    }
    for (uint rest = FRAME.gas_pixels != 0 ? stored : 0; rest != 0; rest &= rest - 1) {
        if (is_gas_cell(cell_at(neighbor(surface, findLSB(rest))))) stored ^= 1u << findLSB(rest);
    }
    return stored | (LIGHTING.has_functions != 0 ? surface.value >> 24 : under);
}

// Per-vertex voxel ambient occlusion: each corner of the face is darkened by the three cells that touch it,
// and the corners are interpolated bilinearly. `filled` has a bit for each `neighbor`.
float face_openness(uint filled, vec3 normal, vec3 within) {
    vec4 sides = vec4(uvec4(filled) >> uvec4(0, 1, 2, 3) & 1),
         across = vec4(uvec4(filled) >> uvec4(4, 5, 6, 7) & 1);
    vec4 along_u = sides.xyxy, along_v = sides.zzww;
    vec4 open = 1 - 0.2 * (along_u + along_v + max(across, along_u * along_v));
    vec2 rows = mix(open.xz, open.yw, dot(within, abs(normal.yzx)));
    return mix(rows.x, rows.y, dot(within, abs(normal.zxy)));
}

// Only the model's own cells darken it.
float model_openness(ModelFace face) {
    Surface surface = Surface(0, 0, face.cell, face.normal, false, false, 0, 0);
    uint bits = 0;
    [[dont_unroll]] for (int i = 0; i < 8; ++i) {
        ivec3 cell = neighbor(surface, i);
        if (in_model(face.node, cell) && model_value(face.node, model_entry(face.node, cell), cell) != 0)
            bits |= 1u << i;
    }
    return face_openness(bits, face.normal, face.within);
}

float corner_openness(SurfacePoint surface_point) {
    if (is_on_model(surface_point)) return model_openness(model_face_of(surface_point));
    ivec3 normal = ivec3(surface_point.surface.normal);
    Surface face = surface_point.surface;
    if (face.curved || normal.y < 0 && face.cell.y == args.world.min.y && LIGHTING.has_functions == 0)
        return 1;
    // Cells removed by the clipping plane would still darken the floor.
    if (FRAME.clip_normal != vec3(0)) return 1;
    return face_openness(filled_neighbors(face), vec3(normal), surface_point.within);
}

// The length of occlusion rays, in cells. Occlusion fades with distance, so that this cutoff is invisible.
const float kSkylightReach = 28;

// Cosine-weighted directions on a Fibonacci spiral, which each sample shifts and rotates.
vec3 direction_for(ivec2 pixel, Surface surface) {
    const int kCount = kSkylightEdge * kSkylightEdge;
    int index = (pixel.x % kSkylightEdge + pixel.y % kSkylightEdge * kSkylightEdge) * 7 % kCount;
    vec2 shift = fract(0.5 + args.number * vec2(0.7548777, 0.5698403));
    float spread = (index + shift.x) / kCount;
    float angle = 6.2831853 * fract(index * 0.618034 + shift.y);
    mat3 basis = surface.curved ? basis_around(surface.normal)
                                : mat3(abs(surface.normal.yzx), abs(surface.normal.zxy), surface.normal);
    return basis * vec3(vec2(cos(angle), sin(angle)) * sqrt(spread), sqrt(max(1 - spread, 1e-4)));
}

float openness_at(float distance) { return distance * distance / (kSkylightReach * kSkylightReach); }

// A word of the skylight buffer holds one ray's openness in its low 8 bits, and this plane key above them.
// The key has the face's direction from bit 20 up and the coordinate of its plane in the low 16 bits, so
// nearby parallel faces have close keys. Curved surfaces use their distance as the key.
int plane_of(SurfacePoint surface_point) {
    if (surface_point.surface.curved) return int(surface_point.surface.distance) & 0xfffff;
    ivec3 normal = ivec3(surface_point.surface.normal);
    ivec3 along = (surface_point.surface.cell - args.world.min) * abs(normal);
    return (normal.x + 2 * normal.y + 3 * normal.z + 4) << 20 | along.x + along.y + along.z + 1 & 0xffff;
}

// Averages the rays of the pixels around that lie on about the same plane: the interleaved sampling of Keller
// and Heidrich (2001).
float wide_openness(ivec2 pixel, SurfacePoint surface_point) {
    if (args.skylight == 0) return 1;
    int plane = plane_of(surface_point);
    int slack = 1 + int(min(footprint(surface_point) / FRAME.detail * kSkylightEdge, 1000));
    ivec2 last = ivec2(FRAME.width, FRAME.height) - 1;
    // The square has no center pixel, so its offset changes from sample to sample.
    ivec2 first = clamp(pixel - 1 - corner(args.number).xy, ivec2(0), max(last + 1 - kSkylightEdge, 0));
    uvec2 sum = uvec2(0);
    UNROLL(i, kSkylightEdge * kSkylightEdge) {
        uint word = Words(args.skylight)
                        .at[pixel_index(min(first + ivec2(i % kSkylightEdge, i / kSkylightEdge), last))];
        if (abs(int(word >> 8) - plane) <= slack) sum += uvec2(word & 255, 255);
    }
    return float(sum.x) / max(sum.y, 1);
}

#endif
