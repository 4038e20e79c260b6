// The ray buffer's encoding; see rays.h. A ray takes eight words, which its outcome overwrites:
//     0 to 2: its origin or end point, in 1024ths of a cell from FRAME.eye_cell
//     3: its maximum distance, or the distance that it travelled
//     4 and 5, low 24 bits: its octahedral direction
//     6 and 7, low 24 bits: the cell value and the normal of the hit
//     4 to 6, high 8 bits: the square roots of the red, green and blue transmittance
//     7, high 8 bits: from the top, 3 for its kind, 3 for how it ended, and 2 for marks
#ifndef SCREE_RENDER_RAYS_GLSL
#define SCREE_RENDER_RAYS_GLSL

#include "render/visibility/gbuffer.glsl"

// The maximum ray length, in cells. It keeps every point within the fixed-point range above.
const float kRayReach = 900000;

struct Ray {
    ivec3 cell;      // Where it starts, in the world's coordinates. It may be outside the world.
    vec3 offset;     // From that cell's low corner: 0 to 1.
    vec3 direction;  // Of length 1.
    float reach;
    uint kind;
};

// Where a ray ends.
const uint kInSky = 0;  // Or at its reach.
const uint kOnCell = 1;
// At an interface between two clear media. The value is that of the far one. A layer's interface has marks,
// and the value of its own medium; see kLeaving.
const uint kOnBorder = 2;
const uint kInMedium = 3;  // It is scattered by a liquid, or else see gas_event.glsl.
const uint kOnLayer = 4;
const uint kOnFloor = 5;
const uint kOnLive = 6;  // On a cell of a distance function.
const uint kOnMesh = 7;  // On a curved surface that stands for cells.
// On a posed model. Queued rays never meet a mesh, so they share its number, but have marks.
const uint kOnModel = kOnMesh;

// The self-intersection bias, in cells, for rays that leave a layer's surface at `distance` from the camera.
float lift_at(float distance) { return 0.03 + 2e-5 * distance; }

struct Outcome {
    ivec3 cell;  // With `offset`, a point just before the hit, where secondary rays can start.
    vec3 offset;
    vec3 direction;
    float distance;
    uint end;
    uint value;
    vec3 normal;  // It faces the ray.
    uint marks;
    vec3 passed;
};

// The rays of a tile of pixels are contiguous, so that a workgroup's rays are coherent.
uint slot_of_pixel(ivec2 pixel, int width) {
    uvec2 tile = uvec2(pixel) / kTileEdge, within = uvec2(pixel) % kTileEdge;
    return (tile.x + tile.y * ((width + kTileEdge - 1) / kTileEdge)) * kRaysInGroup + within.x +
           within.y * kTileEdge;
}

// A ray is stored as two halves of four words. A workgroup's first halves are contiguous, followed by its
// second halves. A shadow ray's outcome needs only the second.
uint first_half(uint index) { return index + (index & ~(kRaysInGroup - 1)); }
uint second_half(uint index) { return first_half(index) + kRaysInGroup; }

uvec4 pack_point(ivec3 cell, vec3 offset, float distance) {
    return uvec4((cell - FRAME.eye_cell) * 1024 + ivec3(floor(offset * 1024)), floatBitsToUint(distance));
}
uvec2 pack_direction(vec3 direction) {
    return uvec2(ivec2(round(square_from_direction(direction) * 8388607))) & 0xffffffu;
}
vec3 unpack_direction(uvec2 words) { return normal_from_square(vec2(ivec2(words << 8) >> 8) / 8388607); }

// Packs a transmittance into the top bytes of three words. `dither` is from 0 to 1.
uvec3 pack_passed(vec3 passed, float dither) {
    return min(uvec3(sqrt(clamp(passed, 0, 1)) * 255 + dither), 255u) << 24;
}

// `share` is the ray's initial throughput.
void write_ray(Address rays, uint index, Ray ray, vec3 share, float dither) {
    Quads(rays).at[first_half(index)] = pack_point(ray.cell, ray.offset, ray.reach);
    Quads(rays).at[second_half(index)] =
        uvec4(uvec3(pack_direction(ray.direction), 0) | pack_passed(share, dither), ray.kind << 29);
}
void write_ray(Address rays, uint index, Ray ray) { write_ray(rays, index, ray, vec3(1), 0.5); }

// Writes only the transmittance, which is all that a shadow ray's outcome needs.
void write_passed(Address rays, uint index, vec3 passed, float dither) {
    Quads(rays).at[second_half(index)] = uvec4(pack_passed(passed, dither), 0);
}

// Marks the slot as idle, with a transmittance of 0.
void write_no_ray(Address rays, uint index) { Quads(rays).at[second_half(index)] = uvec4(0); }

uint kind_of_ray(Address rays, uint index) { return Quads(rays).at[second_half(index)].w >> 29; }

// Whether a ray still needs tracing. An idle slot does not, nor does a shadow ray that has hit something.
bool is_open(Address rays, uint index) {
    uint bits = Quads(rays).at[second_half(index)].w >> 26;
    return bits >> 3 > kShadowRay || bits == kShadowRay << 3;
}

vec3 passed_by(Address rays, uint index) {
    vec3 roots = vec3(Quads(rays).at[second_half(index)].xyz >> 24) / 255;
    return roots * roots;
}

Outcome read_outcome(Address rays, uint index) {
    uvec4 first = Quads(rays).at[first_half(index)];
    uvec4 second = Quads(rays).at[second_half(index)];
    vec3 roots = vec3(second.xyz >> 24) / 255;
    return Outcome(FRAME.eye_cell + (ivec3(first.xyz) >> 10), (vec3(first.xyz & 1023) + 0.5) / 1024,
                   unpack_direction(second.xy), uintBitsToFloat(first.w), second.w >> 26 & 7,
                   second.z & 0xffffffu, unpack_short_normal(second.w), second.w >> 24 & 3, roots * roots);
}

Ray read_ray(Address rays, uint index) {
    Outcome held = read_outcome(rays, index);
    // Not kind_of_ray: lavapipe would take the word from the vector that has just been read, and get its x.
    uvec4 second = Quads(rays).at[second_half(index)];
    return Ray(held.cell, held.offset, held.direction, held.distance, second.w >> 29);
}

void write_outcome(Address rays, uint index, Outcome outcome, float dither) {
    uvec3 roots = pack_passed(outcome.passed, dither);
    Quads(rays).at[first_half(index)] = pack_point(outcome.cell, outcome.offset, outcome.distance);
    Quads(rays).at[second_half(index)] =
        uvec4(uvec3(pack_direction(outcome.direction), outcome.value & 0xffffffu) | roots,
              pack_short_normal(outcome.normal) | (outcome.marks & 3) << 24 | outcome.end << 26);
}

// Puts a layer's sRGB color into a cell value as a direct color, at five bits a channel. A `color` of 0 keeps
// the value's own.
uint painted(uint value, uint color) {
    if (color == 0) return value & 0xffffffu;
    return value & 0xffu | (0x8000u | (color >> 3 & 31) << 10 | (color >> 11 & 31) << 5 | color >> 19 & 31)
                               << 8;
}

// Multiplies a ray's transmittance by `tint`.
void tint_ray(Address rays, uint index, vec3 tint, float dither) {
    uvec4 second = Quads(rays).at[second_half(index)];
    Quads(rays).at[second_half(index)] =
        uvec4(second.xyz & 0xffffffu | pack_passed(passed_by(rays, index) * tint, dither), second.w);
}

void shorten_ray(Address rays, uint index, LayerHit hit, uint end) {
    Words words = Words(rays);
    words.at[first_half(index) * 4 + 3] = floatBitsToUint(hit.distance);
    uint last = second_half(index) * 4 + 3;
    words.at[last - 1] = words.at[last - 1] & 0xff000000u | painted(hit.value, hit.color);
    words.at[last] =
        words.at[last] & 7u << 29 | end << 26 | (hit.marks & 3) << 24 | pack_short_normal(hit.normal);
}

#endif
