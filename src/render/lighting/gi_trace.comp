#version 460
// Traces indirect light (global illumination, GI). Each invocation advances its own texel's path by one
// bounce. The last round writes the result to `args.skylight`.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/path_tracer/paths.glsl"
#include "render/lighting/shading_record.glsl"

// Firefly clamp: a single brighter path would show as a blotch.
const float kBrightest = 12;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    // Which half of the checkerboard traces in this frame. The alternation slips once every 4 frames;
    // otherwise a texel would never be sampled at two of its four pixels.
    uint parity = args.number + (args.number >> 2) & 1;
    // With the checkerboard, a workgroup takes the active texels of two tiles. The last round visits all
    // texels, to mark the inactive ones.
    if (PATHS.checkerboard != 0 && args.round <= PATHS.bounces)
        texel.x = 2 * texel.x + int(texel.y + parity & 1);
    if (!has_texel(texel)) return;
    uint slot = slot_of_pixel(texel, texel_counts().x);
    ray_list = kFirstGiList + args.round;
    uvec4 guide = guide_words(pixel_of(texel));
    bool guided = (guide.z & kGuided) != 0;
    bool rests = PATHS.checkerboard != 0 && (texel.x + texel.y + parity & 1) != 0;
    Path path = Path(vec3(1), vec3(0), uvec3(0), guided ? kAlive : 0, 0, 0);
    if (args.round != 0 && guided && !rests) path = load_path(slot);
    take_shadows(slot, path);
    if (args.round > PATHS.bounces) {
        vec3 light = any(is_nan(path.light)) ? vec3(0) : min(path.light, 1e4);
        light *= min(kBrightest / max(peak_of(light), 1e-6), 1);
        store_texel(args.skylight, texel,
                    Texel(vec4(light, rests ? -1 : float((path.flags & kSawSky) != 0)),
                          unpackSnorm4x8(guide.z).xyz, guided ? max(uintBitsToFloat(guide.w), 1e-3) : 0));
        return;
    }
    // The texels of each 4 x 4 block share one low-discrepancy sequence.
    path_seed = hash_cell(ivec3(texel + texel_of(in_whole(ivec2(0))) >> 2, args.round), 3);
    path_number = uint(ordered_random(texel, 0) * 16) + 16 * args.number;
    if ((path.flags & kAlive) != 0) extend_path(slot, path, read_outcome(PATHS.rays, slot), args.round == 0);
    if (guided) store_path(slot, path);
}
