// The BSDF that the path tracer and the real-time presets share:
// - a diffuse lobe, and a GGX lobe (Walter and others 2007) whose samples are folded back above the surface,
//   so that neither loses energy;
// - at a glass or liquid interface, Fresnel reflection and Snell refraction, plus a diffuse film for cloudy
//   media.
#ifndef SCREE_RENDER_BSDF_GLSL
#define SCREE_RENDER_BSDF_GLSL

#include "render/gas/gas_event.glsl"
#include "render/lighting/materials/surface_material.glsl"
#include "render/lighting/materials/surface_point.glsl"
#include "render/lighting/materials/liquid_surface.glsl"

const float kPi = 3.14159265;
// In radians: three times the real sun's.
const float kSunRadius = 0.014;

// The lobe weights (diffuse, glossy, transmitted) and the emission at a surface point.
struct Bsdf {
    vec3 matte;
    vec3 gloss;
    vec3 through;
    vec3 glow;
    vec3 normal;  // The shading normal for reflection and refraction.
    float roughness;
    float bend;  // The ratio of the indices of refraction.
    bool falling;
    vec3 matte_normal;  // Other than the surface's own only on moving liquid.
};

// Converts a pixel's primary hit to an Outcome. A ray that starts in a clear cell ends in that medium.
Outcome outcome_of(SurfacePoint surface_point) {
    Surface surface = surface_point.surface;
    Outcome outcome = Outcome(surface.cell, vec3(0), surface_point.view, surface.distance, kOnCell,
                              surface.value & kLookBits, surface.normal, surface.marks & 3, vec3(1));
    start_from(surface_point, surface.normal, outcome.cell, outcome.offset);
    vec3 whole = floor(outcome.offset);
    outcome.cell += ivec3(whole);
    outcome.offset -= whole;
    if (surface.curved || surface.live) {
        outcome.end = surface.marks != 0 ? kOnLayer : surface.live ? kOnLive : kOnMesh;
        if ((surface.marks & kClear) != 0) outcome.end = kOnBorder;
    } else if (surface.value == 0) {
        outcome.end = surface_point.on_plain ? kOnFloor : kInSky;
    } else if (!is_opaque(surface.value)) {
        outcome.end = surface.normal == vec3(0) ? kInMedium : kOnBorder;
    }
    if (surface.normal == vec3(0)) {
        outcome.normal = -surface_point.view;
        if (outcome.end != kInSky && outcome.end != kInMedium) outcome.passed = vec3(0);
    }
    return outcome;
}

// Whether it is an interface of a layer, which need not lie on the grid.
bool is_layer_border(Outcome at) { return at.end == kOnBorder && at.marks != 0; }
bool is_thin(Outcome at) { return at.end != kOnBorder && (at.marks & kThin) != 0; }

// Estimates a liquid's normal from the surrounding cells, so that its steps and drops look like one surface.
vec3 liquid_normal(Outcome at, ivec3 cell) {
    if (at.end != kOnBorder || is_layer_border(at) || at.normal.y > 0.5 && is_filled(cell - ivec3(0, 1, 0)) ||
        !in_world(cell))
        return at.normal;
    vec3 point = vec3(at.cell - cell) + at.offset - 0.5, away = at.normal * 0.05;
    [[dont_unroll]] for (int i = 0; i < 27; ++i) {
        ivec3 other = ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        vec3 from = point - vec3(other);
        if (is_filled(cell + other)) away += from * vec3(0.4, 1, 0.4) * max(3.2 - dot(from, from), 0);
    }
    return normalize(normalize(away) + at.normal * 0.15);
}

float fresnel(float facing, float bend) {
    float inner = 1 - bend * bend * (1 - facing * facing);
    if (inner <= 0) return 1;
    vec2 ends = vec2(facing, sqrt(inner));
    vec2 waves = (bend * ends - ends.yx) / (bend * ends + ends.yx);
    return dot(waves, waves) / 2;
}

// `color` is as in a LayerHit, and `pixel_cells` is the width of a pixel there.
Bsdf bsdf_at(Outcome at, uint color, float pixel_cells) {
    if (is_gas_event(at)) {
        float emits = float((at.value & kGasEmits) != 0);
        vec3 own = gas_event_color(at.value);
        return Bsdf(own * (1 - emits), vec3(0), vec3(0), own * emits, at.normal, 1, 1, false, at.normal);
    }
    bool border = at.end == kOnBorder,
         curved = at.end == kOnLayer || at.end == kOnMesh || is_layer_border(at);
    ivec3 cell = curved || at.end == kInMedium ? at.cell : at.cell - ivec3(round(at.normal));
    bool leaves_layer = border && (at.marks & kLeaving) != 0;
    uint near = leaves_layer ? at.value : border && !curved ? value_at(at.cell) : 0;
    Medium before = medium_of(near),
           beyond = medium_of(border && !leaves_layer || at.end == kInMedium ? at.value : 0);
    bool leaves = border && beyond.index == 1;
    Surface surface = Surface(0, leaves ? near : at.value, cell, at.normal, curved, false, at.marks, color);
    SurfaceMaterial finish = material_of(surface, at.offset, 1 / max(pixel_cells, 1));
    Bsdf scatter =
        Bsdf(finish.albedo / (1 + finish.emission), vec3(0), vec3(0), finish.albedo * finish.emission,
             finish.normal, finish.roughness, 1, false, at.normal);
    if (at.end == kInMedium) {
        scatter.matte = beyond.albedo;
        scatter.glow = beyond.glow;
        return scatter;
    }

    uint phase = surface.value == 0 ? 0 : phase_of(surface.value);
    bool wet = phase == kLiquid && !is_opaque(surface.value);
    if ((phase == kPowder || phase == kLiquid) && !leaves && !curved && (border || at.end == kOnCell) &&
        in_world(cell)) {
        scatter.falling =
            cell.y > args.world.min.y && (!is_filled(cell - ivec3(0, 1, 0)) || cell_at(cell) >> 24 == 31);
    }
    if (border) scatter.normal = at.normal;
    vec3 place = place_of(at.cell) + at.offset;
    LiquidSurface sheet = LiquidSurface(false, at.normal, 0);
    // An opaque liquid with marks is a drop or part of a model, of which the field knows nothing.
    if (phase == kLiquid && !leaves && at.end != kOnMesh && (border || at.marks == 0))
        sheet = liquid_surface(cell, vec3(at.cell - cell) + at.offset, place, curved ? at.normal : vec3(0));
    if (sheet.moves) {
        scatter.normal = scatter.matte_normal = sheet.normal;
        scatter.falling = scatter.falling || sheet.foam > 0.2;
    }
    float foam = sheet.moves ? sheet.foam : scatter.falling ? 0.4 : 0;
    if (wet) {
        vec2 slope = ripples(place.xz * 0.6 + place.y) / max(sqrt(pixel_cells), 1) * 0.045;
        vec3 normal = leaves ? at.normal : sheet.moves ? sheet.normal : liquid_normal(at, cell);
        scatter.normal = normalize(normal + vec3(slope.x, 0, slope.y));
        scatter.roughness *= 0.6;
    }
    // Keep the shading normal facing the incoming ray.
    scatter.normal =
        normalize(scatter.normal - at.direction * max(dot(scatter.normal, at.direction) + 0.02, 0));
    float facing = clamp(-dot(at.direction, scatter.normal), 1e-4, 1);
    if (border || wet) {
        scatter.bend = border ? before.index / beyond.index : 1 / 1.33;
        float mirrored = fresnel(facing, scatter.bend), film = border ? beyond.film : 1;
        // Falling and churning liquid is aerated, and so white.
        if (foam > 0 && wet) {
            scatter.matte =
                mix(scatter.matte, vec3(0.85), min(2.5 * foam, 1) * transparency_of(look_of(surface.value)));
            film = max(film, 0.9 * foam);
        }
        scatter.gloss = vec3(mirrored);
        scatter.through = vec3((1 - mirrored) * (1 - film));
        scatter.matte *= (1 - mirrored) * film;
        if (leaves) scatter.glow = vec3(0);
        return scatter;
    }
    // Schlick's (1994) Fresnel approximation, damped for roughness.
    float polish = 1 - finish.roughness;
    float coat = mix(0.04 * polish, 1, pow(1 - facing + 1e-6, 5) * polish * polish * 0.8);
    scatter.gloss = mix(vec3(coat), mix(finish.albedo, vec3(1), coat - 0.04 * polish), finish.metal);
    scatter.matte *= (1 - coat) * (1 - finish.metal);
    return scatter;
}

vec3 around(vec3 axis, float spread, float turn) {
    return basis_around(axis) * vec3(vec2(cos(2 * kPi * turn), sin(2 * kPi * turn)) * spread,
                                     sqrt(max(1 - spread * spread, 1e-6)));
}
vec3 toward_sun(vec2 random) { return around(FRAME.sun, kSunRadius * sqrt(random.x), random.y); }
vec3 matte_direction(vec3 normal, vec2 random) { return around(normal, sqrt(random.x), random.y); }

// Folds a direction back to the side of the surface that `normal` points to.
vec3 kept_above(vec3 direction, vec3 normal) {
    float height = dot(direction, normal);
    return normalize(direction + normal * (max(abs(height), 0.004) - height));
}

float lobe_width(float roughness) { return max(roughness * roughness, 1e-3); }

// Samples the GGX distribution of visible normals, after Dupuy and Benyoub (2023).
vec3 gloss_direction(Outcome at, Bsdf scatter, vec2 random) {
    mat3 basis = basis_around(scatter.normal);
    vec3 stretch = vec3(vec2(lobe_width(scatter.roughness)), 1);
    vec3 eye = normalize(-at.direction * basis * stretch);
    float z = (1 - random.x) * (1 + eye.z) - eye.z;
    vec3 cap = vec3(vec2(cos(2 * kPi * random.y), sin(2 * kPi * random.y)) * sqrt(max(1 - z * z, 0)), z);
    return kept_above(reflect(at.direction, normalize(basis * ((cap + eye) * stretch))), at.normal);
}

// Evaluates the BSDF times the cosine for a light in direction `toward`, scaled so that a white diffuse
// surface facing the light gives 1.
vec3 share_of_light(Outcome at, Bsdf scatter, vec3 toward) {
    if (at.end == kInMedium) return scatter.matte / 4;
    float facing = dot(scatter.matte_normal, toward);
    if (is_thin(at)) return scatter.matte * (max(facing, 0) + kThinShare * max(-facing, 0));
    if (facing <= 0) return vec3(0);
    // No highlight is smaller than the sun.
    float width = max(lobe_width(scatter.roughness), kSunRadius);
    width *= width;
    float eye = max(-dot(at.direction, scatter.normal), 1e-4);
    vec3 halfway = toward - at.direction;
    float tilt = dot(scatter.normal, halfway);
    float spread = 1 - tilt * tilt / max(dot(halfway, halfway), 1e-9) * (1 - width);
    float lobe = width / max(spread * spread, 1e-12) / (2 * (eye + sqrt(width + (1 - width) * eye * eye)));
    return scatter.matte * facing + scatter.gloss * lobe * min(facing * 8, 1);
}

// The ray that continues through an interface between media.
Ray refracted(Outcome at, Bsdf scatter, uint kind) {
    vec3 direction = refract(at.direction, scatter.normal, scatter.bend);
    if (direction == vec3(0)) direction = at.direction;
    direction = kept_above(direction, -at.normal);
    if (is_layer_border(at)) {
        // The point was lifted off the surface. Go back, and a little way through.
        float lift = lift_at(length(vec3(at.cell - FRAME.eye_cell) + at.offset));
        return Ray(at.cell, at.offset - at.normal * 1.25 * lift, direction, kRayReach, kind);
    }
    ivec3 beyond = at.cell - ivec3(round(at.normal));
    return Ray(beyond, offset_in(beyond, at.cell, at.offset), direction, kRayReach, kind);
}

// A ray from a thin surface may have to start on its other side.
Ray ray_from(Outcome at, vec3 direction, float reach, uint kind) {
    bool behind = is_thin(at) && dot(direction, at.normal) < 0;
    return Ray(at.cell, behind ? at.offset - at.normal * 0.3 : at.offset, direction, reach, kind);
}

#endif
