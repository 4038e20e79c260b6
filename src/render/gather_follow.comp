#version 460
// Each invocation blends its own texel, from `args.skylight`, with what the last frame had for that surface, into
// `args.light`. The old light is first held to the range of the new light around, so a change shows at once.
#include "gpu/kernel.glsl"
#include "render/stage.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#define FRAME_UP_FRONT
#include "render/glimpse.glsl"

FrameSetup PAST = FrameRef(STAGE.past_frame).at;

vec4 blended(ivec2 texel, Texel own) {
    vec3 point = point_on(pixel_of(texel), own.distance) - PAST.eye_offset - vec3(PAST.eye_cell - FRAME.eye_cell);
    float depth = dot(point, PAST.forward), expected = PAST.orthographic != 0 ? depth : length(point);
    vec2 across = vec2(dot(point, PAST.right), dot(point, PAST.down)) / dot(PAST.right, PAST.right);
    vec2 was = (across / (PAST.orthographic != 0 ? 1 : max(depth, 1e-6)) + vec2(FRAME.width, FRAME.height) * 0.5) / STAGE.paths.stride - 0.5;
    if (!(depth > 0 && all(lessThan(abs(was), vec2(1e5))))) return own.light;

    vec4 old = vec4(0), low = own.light, high = own.light;
    float total = 0;
    UNROLL(i, 4) {
        ivec2 at = ivec2(floor(was)) + corner(i).xy;
        Texel past = load_texel(STAGE.past_texels, clamp(at, ivec2(0), texel_counts() - 1));
        vec2 near = 1.01 - abs(was - vec2(at));
        float off = (past.distance - expected) / (slack_at(expected) + 0.03 * expected);
        float weight = has_texel(at) && past.distance != 0 ? near.x * near.y * likeness(own.normal, past.normal, off) : 0;
        old += past.light * weight;
        total += weight;
        Texel other = load_texel(args.skylight, clamp(texel + corner(i).xy * 8 - 4, ivec2(0), texel_counts() - 1));
        low = min(low, other.distance != 0 ? other.light : low);
        high = max(high, other.distance != 0 ? other.light : high);
    }
    if (total < 0.02) return own.light;
    return mix(clamp(old / total, low * 0.7, high * 1.4), own.light, args.weight);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (!has_texel(texel)) return;
    Texel own = load_texel(args.skylight, texel);
    if (own.distance != 0 && args.weight < 1) own.light = blended(texel, own);
    store_texel(args.light, texel, own);
}
