// A surface's material: its Look, plus the procedural variation of natural materials and liquids.
#ifndef SCREE_RENDER_SURFACE_MATERIAL_GLSL
#define SCREE_RENDER_SURFACE_MATERIAL_GLSL

#include "render/lighting/materials/media.glsl"
#include "render/lighting/materials/mottle.glsl"
#include "render/lighting/materials/turf.glsl"

struct SurfaceMaterial {
    vec3 albedo;
    vec3 normal;  // For highlights and reflections.
    float roughness;
    float metal;
    float emission;
    bool falling;
};

// A cell's position for procedural patterns, wrapped before floats lose too much precision.
vec3 place_of(ivec3 cell) { return vec3((cell + 32768 & 65535) - 32768); }

// The slope of a liquid's surface: four noise fields that fade in and out in turn.
vec2 ripples(vec2 point) {
    float turn = LIGHTING.seconds * (6.2831853 * 12 / kRipplePeriod);
    vec4 field = mottle(mat2(0.11, -0.17, 0.05, 0.3) * point, 1) + 0.7 * mottle(point * 0.47, 2);
    return field.xy * cos(turn) + field.zw * sin(turn);
}

// Gives the varied albedo, and then a factor for the emission. `grain` is the cell's own noise, from -1 to 1.
vec4 speckled(vec3 albedo, float speckle, vec3 place, float grain) {
    if (speckle == 0) return vec4(albedo, 1);
    // A power varies dark channels most, so grass goes from deep green to yellowish, and lava from red to
    // gold.
    vec4 patches = mottle((place.xz + place.y * vec2(0.9, 1.7)) / 13, 0);
    float shift = speckle * (0.55 * grain + 0.6 * patches.x);
    albedo = pow(max(albedo, 1e-4), 1 - shift * vec3(1, 1, 0.6)) * (1 + 0.3 * speckle * grain);
    return vec4(min(albedo, 1), max(1 + 1.6 * shift, 0.1));
}

// What burns glows and fades, each cell at its own pace. The mean is 1.
float ember_glow(uint value, ivec3 cell, float detail) {
    if (look_of(value).emission == 0 || !decays(value)) return 1;
    vec2 grain = random(cell, 0).yz;
    float turns = round(30 + 18 * grain.x) * LIGHTING.seconds / kRipplePeriod + 3 * grain.y;
    float pulse = 0.5 + 0.5 * sin(6.2831853 * turns);
    return mix(1, 0.25 + 2 * pulse * pulse, detail);
}

// The top byte of a kMoving surface's color, unless it is 0, scales the emission. This value stands for 1.
const float kEmissionUnit = 80;

// The color of a posed model's cell, as in a LayerHit and with that top byte, or 0 if it has no speckle. The
// noise is fixed to the model's coordinates, so a piece of the world keeps the pattern that it had in the
// grid.
uint model_cell_color(uint value, ivec3 cell, float pixel_cells) {
    PackedLook look = look_of(value);
    if (look.color >> 24 == 0) return 0;
    vec4 varied = speckled(albedo_of(look), unpackUnorm4x8(look.color).a, place_of(cell),
                           random(cell, 0).x / max(pixel_cells, 1));
    float glow = varied.a * ember_glow(value, cell, 1 / max(pixel_cells, 1));
    return packUnorm4x8(vec4(srgb_from_linear(varied.rgb), glow * kEmissionUnit / 255));
}

// `within` is relative to the surface's cell. `detail` falls from 1 as cells shrink below a pixel, where
// their per-cell color noise would only flicker.
SurfaceMaterial material_of(Surface surface, vec3 within, float detail) {
    if (surface.value == 0) {
        return SurfaceMaterial(LIGHTING.plain_value != 0 ? vec3(0.5, 0.4, 0.2) : vec3(0.55, 0.56, 0.58),
                               surface.normal, 1, 0, 0, false);
    }
    PackedLook look = look_of(surface.value);
    if (surface.color != 0) look.color = surface.color;
    if ((surface.marks & kMoving) != 0) look.color &= 0xffffffu;
    vec3 traits = unpackUnorm4x8(look.surface).xyz;
    SurfaceMaterial finish =
        SurfaceMaterial(albedo_of(look), surface.normal, traits.x, traits.y, look.emission, false);
    vec3 place = place_of(surface.cell);
    vec4 grain = random(surface.cell, 0) * detail;
    // Lava's pattern runs across its cells.
    bool is_molten = look.emission > 0 && phase_in_look(surface.value) == kLiquidPhase;
    if (surface.curved || is_molten) {
        place += within;
        grain = 0.6 * mottle(place.xz + place.y * vec2(0.9, 1.7), 3) * detail;
    }
    if ((surface.value & kMaterialBits) == kTurfMaterial && !surface.curved && in_world(surface.cell)) {
        finish.albedo = turf_albedo(finish.albedo, surface.cell, within, surface.normal, detail);
    }
    vec4 varied = speckled(finish.albedo, unpackUnorm4x8(look.color).a, place, grain.x);
    finish.albedo = varied.rgb;
    finish.emission *= surface.color >> 24 != 0 ? float(surface.color >> 24) / kEmissionUnit
                                                : varied.a * ember_glow(surface.value, surface.cell, detail);
    if (is_molten) {
        float vein = exp(-5 * abs(mottle((place.xz + place.y * vec2(1, 0.75)) / 4, 6).y));
        finish.emission *= mix(1, 0.15 + 2.4 * vein, detail);
    }
    if (surface.normal != vec3(0)) finish.normal = normalize(surface.normal + grain.yzw * 0.04 * traits.x);
    return finish;
}

#endif
