#version 460
// Each invocation turns one pixel of the picture into sRGB bytes.
#include "gpu/kernel.glsl"
#include "render/post/picture.glsl"

layout(local_size_x = kTileEdge, local_size_y = kTileEdge) in;
layout(push_constant, scalar) uniform Push { TonemapArgs args; };

const float kBloomStrength = 1;
// Tone mapping leaves light below this alone, so that an artist's colors come through.
const float kKnee = 0.7;

// Bends toward 1 above the knee, with no kink.
vec3 shoulder(vec3 light) {
    vec3 over = max(light - kKnee, 0);
    return min(light, kKnee) + over * (1 - kKnee) / (over + (1 - kKnee));
}

// Scaling all channels alike keeps the hue. Far above white, each channel is compressed on its own, so that
// embers turn gold and the sun white.
vec3 tone_map(vec3 light) {
    float peak = max(peak_of(light), 1e-6);
    return mix(light * (shoulder(vec3(peak)) / peak), shoulder(light), smoothstep(0.5, 6, peak));
}

vec3 shown(ivec2 pixel, float alpha) {
    vec4 light = load(args.light, pixel);
    if (args.view == kViewLit) {
        if (alpha == 0) return vec3(0);
        light.rgb /= alpha;
        if (args.stops != 0) light.rgb *= exp2(Floats(args.stops).at[0]);
        vec3 bloom =
            color_at(args.bloom, (vec2(pixel + ivec2(args.first_x, args.first_y)) + 0.5) / kBloomScale);
        // What glows gets little of its own bloom, which would bleach a wide pool of lava.
        bloom /= 1 + peak_of(light.rgb) * args.gain;
        // An ordered dither of under one step keeps the sky from banding.
        float dither = ((pixel.x ^ pixel.y) & 1) * 0.5 + (pixel.y & 1) * 0.25 - 0.375;
        return srgb_from_linear(tone_map(light.rgb * args.gain + bloom * kBloomStrength)) + dither / 255;
    }
    if (is_infinite(light.w)) return vec3(0);
    if (args.view == kViewAlbedo) return srgb_from_linear(light.rgb);
    if (args.view == kViewNormal) return light.rgb * 0.5 + 0.5;
    return vec3(1 - 0.9 * clamp((light.w - args.nearest) / (args.farthest - args.nearest), 0, 1));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!holds(args.light, pixel)) return;
    uint index = pixel.x + pixel.y * args.light.width;
    float alpha = args.coverage != 0 ? clamp(Floats(args.coverage).at[index], 0, 1) : 1;
    Words(args.bytes).at[index] = packUnorm4x8(vec4(shown(pixel, alpha), alpha));
}
