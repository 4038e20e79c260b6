// The light of a *flame*: a gas that glows and decays.
#ifndef SCREE_RENDER_FLAME_GLSL
#define SCREE_RENDER_FLAME_GLSL

#include "render/lighting/materials/media.glsl"

// `heat` is 0 at its tips and 1 in its core. A power of a color takes it toward its strongest channel or
// toward white, and the weakest channel lags. So an orange flame goes through red and yellow to white, as a
// hot body does, and one of another color does likewise.
vec3 flame_light(vec3 color, float heat) {
    float peak = max(peak_of(color), 1e-6);
    vec3 hue = pow(max(color / peak, 1e-4), vec3(mix(1.45, 0.2, sqrt(heat))));
    float weakest = min(hue.r, min(hue.g, hue.b));
    hue = mix(hue, hue * mix(weakest, 1, heat * heat), equal(hue, vec3(weakest)));
    return hue * peak * (0.3 + 0.5 * heat + 1.8 * heat * heat);
}

// The light that a cell of glowing gas casts on its surroundings, as that of a face of a glowing solid.
vec3 gas_cell_light(uint value) {
    // A flame is drawn larger and hotter than its cells are.
    const float kFlameGain = 4;
    PackedLook look = look_of(value);
    vec3 color = albedo_of(look) * look.emission;
    return (decays(value) ? flame_light(color, 0.25) * kFlameGain : color) *
           -log(clamp(transparency_of(look), 0.05, 0.99));
}

// The share of that light which smoke takes. Smoke lies among the flames, and with all of it would look like
// one.
const float kFlameShareOfSmoke = 0.3;

#endif
