// The built-in inputs of shader sites, and the replacements that webgl.cpp substitutes for fragment-only
// functions.
#ifndef SCREE_SDF_BROWSER_GLSL
#define SCREE_SDF_BROWSER_GLSL

// Only the time varies, so that cells do not depend on the picture.
float iTime = function_time;
float iGlobalTime = function_time, uTime = function_time, u_time = function_time, time = function_time;
int iFrame = int(function_time * 60 + 0.5);
float iTimeDelta = 1.0 / 60;
float iFrameRate = 60;
float iSampleRate = 44100;
vec3 iResolution = vec3(1920, 1080, 1);
vec4 iMouse = vec4(0);
vec4 iDate = vec4(2000, 0, 1, function_time);
float iChannelTime[4] = float[](function_time, function_time, function_time, function_time);
vec3 iChannelResolution[4] =
    vec3[](vec3(256, 256, 1), vec3(256, 256, 1), vec3(256, 256, 1), vec3(256, 256, 1));

vec4 site_pixel = vec4(960.5, 540.5, 0, 1);
vec4 site_color = vec4(0);

float no_derivative(float value) { return 0; }
vec2 no_derivative(vec2 value) { return vec2(0); }
vec3 no_derivative(vec3 value) { return vec3(0); }
vec4 no_derivative(vec4 value) { return vec4(0); }

// Every texture is repeating noise: 256 texels a side, or 32 in three dimensions.
struct NoiseTexture {
    int unused;
};
const NoiseTexture iChannel0 = NoiseTexture(0), iChannel1 = iChannel0, iChannel2 = iChannel0,
                   iChannel3 = iChannel0;

ivec2 noise_texture_size(NoiseTexture channel, int level) { return ivec2(256); }

// Green and alpha are red and blue, shifted. Shaders count on that to get noise in three dimensions from one
// lookup.
vec4 noise_texel(NoiseTexture channel, ivec2 at, int level) {
    vec4 own = unpackUnorm4x8(hash_cell(ivec3(at & 255, 0), 1));
    vec4 shifted = unpackUnorm4x8(hash_cell(ivec3(at - ivec2(37, 17) & 255, 0), 1));
    return vec4(own.x, shifted.x, own.y, shifted.y);
}
vec4 noise_texel(NoiseTexture channel, ivec2 at, int level, ivec2 by) {
    return noise_texel(channel, at + by, level);
}
vec4 noise_texel(NoiseTexture channel, ivec3 at, int level) { return unpackUnorm4x8(hash_cell(at & 31, 2)); }

vec4 noise_texture(NoiseTexture channel, vec2 uv) {
    ivec2 at = ivec2(floor(uv * 256 - 0.5));
    vec2 part = fract(uv * 256 - 0.5);
    return mix(mix(noise_texel(channel, at, 0), noise_texel(channel, at + ivec2(1, 0), 0), part.x),
               mix(noise_texel(channel, at + ivec2(0, 1), 0), noise_texel(channel, at + 1, 0), part.x),
               part.y);
}

vec4 noise_texture(NoiseTexture channel, vec3 uvw) {
    ivec3 at = ivec3(floor(uvw * 32 - 0.5));
    vec3 part = fract(uvw * 32 - 0.5);
    vec4 sum = vec4(0);
    UNROLL(i, 8) {
        vec3 weight = mix(1 - part, part, bvec3(corner(i)));
        sum += weight.x * weight.y * weight.z * noise_texel(channel, at + corner(i), 0);
    }
    return sum;
}

// There is one level of detail.
vec4 noise_texture(NoiseTexture channel, vec2 uv, float level) { return noise_texture(channel, uv); }
vec4 noise_texture(NoiseTexture channel, vec3 uvw, float level) { return noise_texture(channel, uvw); }
vec4 noise_texture(NoiseTexture channel, vec2 uv, vec2 dx, vec2 dy) { return noise_texture(channel, uv); }
vec4 noise_texture(NoiseTexture channel, vec3 uvw, vec3 dx, vec3 dy) { return noise_texture(channel, uvw); }
vec4 noise_texture(NoiseTexture channel, vec2 uv, ivec2 by) {
    return noise_texture(channel, uv + by / 256.0);
}
vec4 noise_texture(NoiseTexture channel, vec2 uv, float level, ivec2 by) {
    return noise_texture(channel, uv, by);
}

#endif
