// Primary rays and the G-buffer's encoding. The includer declares push constants `args` that have a WorldRef
// `world`.
#ifndef SCREE_RENDER_GBUFFER_GLSL
#define SCREE_RENDER_GBUFFER_GLSL

#include "mesh/normals.glsl"
#include "render/floats.glsl"
#include "render/uniforms.glsl"

bool in_picture(ivec2 pixel) { return all(lessThan(uvec2(pixel), uvec2(FRAME.width, FRAME.height))); }
uint pixel_index(ivec2 pixel) { return pixel.x + pixel.y * FRAME.width; }
ivec2 in_whole(ivec2 pixel) { return pixel + ivec2(FRAME.first_x, FRAME.first_y); }
// From 0 at the bottom of the whole picture to 1 at its top.
float height_share(ivec2 pixel) { return 1 - (in_whole(pixel).y + 0.5) / FRAME.whole_height; }
int tiles_across() { return (FRAME.width + int(kTileEdge) - 1) / int(kTileEdge); }

struct ViewRay {
    vec3 origin;     // From FRAME.eye_cell.
    vec3 direction;  // Scaled so that the ray's parameter is view depth.
};

// The ray through a point of the picture, given in pixels from its top left corner.
ViewRay ray_through(vec2 point) {
    point += vec2(FRAME.first_x, FRAME.first_y) - vec2(FRAME.whole_width, FRAME.whole_height) * 0.5;
    vec3 across = FRAME.right * point.x + FRAME.down * point.y;
    if (FRAME.orthographic != 0) return ViewRay(FRAME.eye_offset + across, FRAME.forward);
    return ViewRay(FRAME.eye_offset, FRAME.forward + across);
}
ViewRay pixel_ray(ivec2 pixel) { return ray_through(vec2(pixel) + vec2(FRAME.jitter_x, FRAME.jitter_y)); }

// Converts a point of the output picture of `size`, which may be upscaled, to this frame's pixels.
vec2 point_in_frame(vec2 point, ivec2 size) {
    return (point - vec2(size) * 0.5) * (float(FRAME.height) / size.y) +
           vec2(FRAME.width, FRAME.height) * 0.5;
}
ivec2 pixel_in_frame(ivec2 pixel, ivec2 size) {
    return clamp(ivec2(point_in_frame(vec2(pixel) + 0.5, size)), ivec2(0),
                 ivec2(FRAME.width, FRAME.height) - 1);
}

// The width of a finished pixel at a distance, in cells.
float pixel_width(float distance) {
    return length(FRAME.right) * FRAME.detail * (FRAME.orthographic != 0 ? 1 : distance);
}

struct Surface {
    float distance;  // Along the pixel's ray, in cells. Infinite for sky.
    uint value;      // The cell's. 0 for sky.
    ivec3 cell;
    vec3 normal;  // 0 if the camera is inside the cell.
    // Not a cell's face. `cell` is then the one just under the surface, which may be air or outside the
    // world.
    bool curved;
    bool live;  // The cell belongs to a distance function, and may be anywhere.
    // A layer's flags plus kOfLayer, or 0 for other surfaces. A layer's surface is also `curved`.
    uint marks;
    uint color;  // As in a LayerHit.
};
const uint kOfLayer = 128;

struct LayerHit {
    float distance;  // Along the ray, in cells.
    vec3 normal;     // Of length 1, on the ray's side of the surface.
    uint value;      // A cell value other than air, which gives the material.
    uint color;  // 0, or sRGB bytes (red lowest) that replace the material's color and its per-cell noise.
    uint marks;  // kMoving, kThin, kOutlined.
};

uint pack_short_normal(vec3 normal) {
    uvec2 square = uvec2(ivec2(round(square_from_direction(normal) * 2047))) & 4095u;
    return square.x | square.y << 12;
}
vec3 unpack_short_normal(uint word) {
    return normal_from_square(vec2(ivec2(word << 20, word << 8) >> 20) / 2047);
}

// A G-buffer pixel is four words:
//     0: the distance, as a float
//     1: the cell's value
//     2: the cell's x and z, 16 bits each, relative to the world's low corner
//     3: the cell's y in the low 16 bits, and the normal in the high 16
// A face's normal has five signed bits for each axis. A curved surface sets bit 31 of word 3 and has a 22-bit
// octahedral normal: 15 bits there, and 7 in the top byte of word 1, in place of the cell's state. A distance
// function's cell (`live`) sets bit 15 of y. Its coordinates wrap at 15 bits, and read_surface recovers the
// high bits from the distance.
void write_surface(ivec2 pixel, Surface surface) {
    uvec3 cell = uvec3(surface.cell - args.world.min) & 0xffffu;
    uvec3 face = uvec3(ivec3(surface.normal * 15)) & 31u;
    uint normal = face.x | face.y << 5 | face.z << 10;
    if (surface.live) cell.y |= 0x8000u;
    if (surface.curved) {
        uvec2 square = uvec2(square_from_direction(surface.normal) * 1023 + 1023.5);
        normal = 0x8000u | square.x | square.y >> 7 << 11;
        surface.value = surface.value & 0xffffffu | (square.y & 127) << 24;
    }
    Quads(FRAME.gbuffer).at[pixel_index(pixel)] =
        uvec4(floatBitsToUint(surface.distance), surface.value, cell.x | cell.z << 16, cell.y | normal << 16);
}

void write_sky(ivec2 pixel) { Quads(FRAME.gbuffer).at[pixel_index(pixel)] = uvec4(kInfinityBits, 0, 0, 0); }

// A layer's surface has no cell. Word 2 holds a 24-bit normal instead, and the usual normal field is 1, which
// no face has. The color's bytes go to the top of words 1 and 2 and the bottom of word 3, followed by the
// marks.
void write_layer(ivec2 pixel, LayerHit hit) {
    Quads(FRAME.gbuffer).at[pixel_index(pixel)] =
        uvec4(floatBitsToUint(hit.distance), hit.value & 0xffffffu | hit.color << 24,
              pack_short_normal(hit.normal) | hit.color >> 8 << 24,
              hit.color >> 16 & 255 | (hit.marks & 127) << 8 | 1u << 16);
}

float distance_at(ivec2 pixel) { return Floats(FRAME.gbuffer).at[pixel_index(pixel) * 4]; }
uint marks_in(uint last_word) { return last_word >> 16 == 1 ? last_word >> 8 & 127 | kOfLayer : 0; }
uint marks_at(ivec2 pixel) { return marks_in(Words(FRAME.gbuffer).at[pixel_index(pixel) * 4 + 3]); }
uint color_in(uvec4 words) { return words.y >> 24 | words.z >> 24 << 8 | (words.w & 255) << 16; }

Surface read_surface(ivec2 pixel) {
    uvec4 words = Quads(FRAME.gbuffer).at[pixel_index(pixel)];
    ivec3 cell = args.world.min + (ivec3(words.zwz) << ivec3(16, 16, 0) >> 16);
    ivec3 face = ivec3(words.w) << ivec3(11, 6, 1) >> 27;
    Surface surface =
        Surface(uintBitsToFloat(words.x), words.y, cell, vec3(face) / 15, words.w >= 0x80000000u,
                (words.w & 0x80008000u) == 0x8000u, marks_in(words.w), 0);
    if (surface.marks != 0) {
        ViewRay ray = pixel_ray(pixel);
        vec3 normal = unpack_short_normal(words.z);
        vec3 under = ray.origin + normalize(ray.direction) * surface.distance - 0.5 * normal;
        return Surface(surface.distance, words.y & 0xffffffu, FRAME.eye_cell + ivec3(floor(under)), normal,
                       true, false, surface.marks, (surface.marks & kInstance) != 0 ? 0 : color_in(words));
    }
    if (surface.live) {
        ViewRay ray = pixel_ray(pixel);
        ivec3 near = FRAME.eye_cell + ivec3(ray.origin + normalize(ray.direction) * surface.distance);
        surface.cell = near + (cell - near << 17 >> 17);
    }
    if (surface.curved) {
        surface.normal =
            normal_from_square(vec2(words.w >> 16 & 2047, words.w >> 20 & 0x780 | words.y >> 24) / 1023 - 1);
        surface.value &= 0xffffffu;
    }
    return surface;
}

// The hit point of the pixel's ray, relative to the surface's cell. On a face, each coordinate is from 0 to
// 1.
vec3 point_in_cell(ivec2 pixel, Surface surface) {
    ViewRay ray = pixel_ray(pixel);
    vec3 point =
        ray.origin + normalize(ray.direction) * surface.distance - vec3(surface.cell - FRAME.eye_cell);
    return surface.curved
               ? point
               : mix(clamp(point, 0, 1), step(0, surface.normal), notEqual(surface.normal, vec3(0)));
}

#endif
