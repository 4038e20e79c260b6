#version 460
// Temporal GI accumulation. Each invocation blends its own texel of `args.skylight` with the reprojected
// history of that surface, and writes `args.light`. The history is first clamped to the range of the new
// neighborhood, so a change shows at once.
#include "gpu/kernel.glsl"
#include "render/lighting/lighting_constants.h"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { ShadeArgs args; };
#include "render/lighting/shading_record.glsl"
#include "render/post/reproject.glsl"

vec4 blended(ivec2 texel, Texel own) {
    Reprojection last = reproject(point_on(pixel_of(texel), own.distance), pixel_of(texel));
    // The last frame may have had another size.
    ivec2 past_size = ivec2(PAST.width, PAST.height), past_counts = texel_of(past_size - 1) + 1;
    vec2 was = (last.place * PAST.height + vec2(past_size) * 0.5) / texel_edge() - 0.5;
    if (!(last.ahead && all(lessThan(abs(was), vec2(1e5))))) return own.light;
    float expected = last.distance;

    vec4 old = vec4(0), low = own.light, high = own.light;
    float total = 0;
    UNROLL(i, 4) {
        ivec2 at = ivec2(floor(was)) + corner(i).xy;
        Texel past = load_texel(LIGHTING.past_texels, clamp(at, ivec2(0), past_counts - 1), past_counts.x);
        vec2 near = 1.01 - abs(was - vec2(at));
        float off = (past.distance - expected) / (slack_at(expected) + 0.03 * expected);
        float weight = all(lessThan(uvec2(at), uvec2(past_counts))) && past.distance != 0
                           ? near.x * near.y * likeness(own.normal, past.normal, off)
                           : 0;
        old += past.light * weight;
        total += weight;
        Texel other =
            load_texel(args.skylight, clamp(texel + corner(i).xy * 8 - 4, ivec2(0), texel_counts() - 1));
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
