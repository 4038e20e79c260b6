// Surface materials for the low preset, where liquids are opaque.
#ifndef SCREE_RENDER_LOW_MATERIAL_GLSL
#define SCREE_RENDER_LOW_MATERIAL_GLSL

#include "render/lighting/materials/surface_material.glsl"
#include "render/lighting/materials/surface_point.glsl"

// A liquid that is this many cells deep hides its bed.
const int kDeep = 12;

// The sea beyond the world has no bed, so the one inside fades toward the world's sides.
float bed_visibility(ivec3 cell) {
    ivec2 inside = min(cell.xz - args.world.min.xz, args.world.max.xz - cell.xz);
    return LIGHTING.plain_value == 0 ? 1 : smoothstep(0, 24, float(min(inside.x, inside.y)));
}

// Liquids are opaque, but take on the color of a bed that is close below.
vec3 tinted_by_bed(SurfacePoint surface_point, vec3 albedo, float transparency) {
    vec3 deep = albedo * mix(1, 0.5, transparency);
    ivec3 cell = surface_point.surface.cell;
    if (surface_point.surface.normal.y == 0) deep = albedo;
    if (surface_point.surface.curved) cell = clamp(cell, args.world.min, args.world.max - 1);
    bool stored = !surface_point.on_plain && !surface_point.surface.live && surface_point.surface.marks == 0;
    for (int depth = 1; depth < kDeep && stored && --cell.y >= args.world.min.y; ++depth) {
        uint below = cell_at(cell);
        if (((below ^ surface_point.surface.value) & kMaterialBits) == 0) continue;
        if (below == 0)
            return mix(albedo * 1.6, vec3(0.8, 0.9, 0.95), (0.4 + 0.25 * random(cell, 1).x) * transparency);
        float shallow = 1 - float(depth) / kDeep;
        vec3 passed = pow(max(albedo / max(peak_of(albedo), 1e-4), 1e-4), vec3(0.25 + 0.04 * depth));
        vec3 shoal = albedo * 0.55 + albedo_of(look_of(below)) * passed * vec3(0.8, 1.25, 1.1);
        return mix(deep, shoal, shallow * sqrt(shallow) * transparency * bed_visibility(cell));
    }
    return deep;
}

SurfaceMaterial material_at(SurfacePoint surface_point) {
    Surface surface = surface_point.surface;
    if (is_on_model(surface_point))
        surface.color =
            model_cell_color(surface.value, model_face_of(surface_point).cell, footprint(surface_point));
    float detail = 1 / max(footprint(surface_point), 1);
    SurfaceMaterial finish = material_of(surface, surface_point.within, detail);
    if (surface.value == 0) return finish;
    uint phase = phase_of(surface.value);
    if ((phase == kPowder || phase == kLiquid) && !surface_point.on_plain && !surface.curved &&
        !surface.live) {
        finish.falling = surface.cell.y > args.world.min.y && !is_filled(surface.cell - ivec3(0, 1, 0));
    }
    if ((surface.marks & kFlying) != 0) finish.falling = true;
    if (phase == kLiquid && !is_opaque(surface.value)) {
        vec3 place = place_of(surface.cell) + (surface.curved ? surface_point.within : vec3(0));
        vec2 slope = ripples(place.xz + place.y) * detail;
        if (surface.marks == 0)
            finish.albedo =
                tinted_by_bed(surface_point, finish.albedo, transparency_of(look_of(surface.value)));
        finish.albedo *= 1 + 0.07 * slope.x;
        if (surface.normal != vec3(0)) finish.normal = normalize(surface.normal + vec3(slope, 0).xzy * 0.055);
    }
    return finish;
}

#endif
