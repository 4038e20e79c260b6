// Direct light from emissive cells, by resampled importance sampling (Talbot and others 2005): picks one of a
// few random candidates in proportion to its unshadowed contribution. Bounce rays hit the same cells, so the
// two estimates are combined with weights that depend only on the distance. A flame is drawn with another
// shape than its cells have, so only the cells of a gas light anything.
#ifndef SCREE_RENDER_EMISSIVE_CELLS_GLSL
#define SCREE_RENDER_EMISSIVE_CELLS_GLSL

#include "render/lighting/lights/lamps.glsl"
#include "render/lighting/materials/bsdf.glsl"
#include "render/gas/flame.glsl"

const int kGlowTries = 6;
// A squared distance, which keeps the light of a flame beside a surface finite.
const float kFlameSoftness = 6;

uint emissive_grid_cells() { return Words(LIGHTING.glows).at[0]; }

// Whether sample_emissive can pick what a bounce ray has hit, if that glows.
bool is_listed(Outcome at) {
    if (at.end == kOnModel) return FRAME.emitters != 0 && is_opaque(at.value);
    return emissive_grid_cells() != 0 && (at.end == kOnCell && is_opaque(at.value) || is_gas_event(at));
}

float share_found_by_bouncing(float distance) {
    float count = emissive_grid_cells() + emissive_model_cells();
    return count / (count + 5 * kGlowTries * distance * distance);
}

// Gives a listed cell's coordinates and value: the grid's come first, and then those of posed models. `axes`
// are its edges, and `center` leads from the point to its center, along those axes.
uvec4 emissive_cell(uint number, ivec3 cell, vec3 offset, out vec3 center, out mat3 axes) {
    if (number < emissive_grid_cells()) {
        uvec4 other = Quads(LIGHTING.glows).at[1 + number];
        center = vec3(ivec3(other.xyz) - cell) + 0.5 - offset;
        axes = mat3(1);
        return other;
    }
    BvhNode node;
    ivec3 own = emissive_model_cell(number - emissive_grid_cells(), node);
    center =
        vec3(own - node.first) + 0.5 - into_model(node, vec3(cell - FRAME.eye_cell) + offset - node.origin);
    axes = mat3(node.axes.x, node.axes.y, node.axes.z);
    uint value = model_value(node, model_entry(node, own), own);
    return uvec4(own, is_opaque(value) ? value : 0);
}

// A normal of 0 takes light from all sides.
Lamplight sample_emissive(ivec3 cell, vec3 offset, vec3 normal, uint seed) {
    uint count = emissive_grid_cells() + emissive_model_cells();
    Lamplight light = Lamplight(vec3(0), vec3(0), vec3(0, 1, 0));
    if (count == 0) return light;
    uvec4 picked = uvec4(0);
    float total = 0, picked_power = 1;
    [[dont_unroll]] for (int i = 0; i < kGlowTries; ++i) {
        seed = mix32(seed + 0x9e3779b9u);
        vec3 center;
        mat3 axes;
        uvec4 other = emissive_cell(seed % count, cell, offset, center, axes);
        vec4 random = (unpackUnorm4x8(mix32(seed)) * 255 + 0.5) / 256;
        vec3 toward = center + random.xyz - 0.5;
        PackedLook look = look_of(other.w);
        bool is_gas = other.w != 0 && is_gas_cell(other.w);
        float size = 1;
        if (!is_gas) {
            // Pick one of the faces that the point sees, in proportion to its projected area.
            vec3 faces = max(abs(center) - 0.5, 0);
            float sum = faces.x + faces.y + faces.z, pick = random.w * sum;
            bvec3 axis =
                bvec3(pick < faces.x, pick >= faces.x && pick < faces.x + faces.y, pick >= faces.x + faces.y);
            toward = mix(toward, center - 0.5 * sign(center), axis);
            size = sum / max(length(toward), 1e-3);
        }
        toward = axes * toward;
        size *= other.w != 0 ? dot(axes[0], axes[0]) : 0;
        float squared = max(dot(toward, toward), 1e-6),
              power = look.emission * (peak_of(unpackUnorm4x8(look.color).rgb) + 0.01);
        float facing = normal == vec3(0) ? 0.25 : max(dot(normal, toward), 0) * inversesqrt(squared);
        float weight = power * size * facing / kPi *
                       (is_gas ? 1 / (squared + kFlameSoftness)
                               : (1 - share_found_by_bouncing(sqrt(squared))) / squared);
        total += weight;
        if (float(mix32(seed + 1) >> 8) / 16777216 * total < weight) {
            picked = other;
            picked_power = power;
            light.toward = toward * (1 - 0.01 * inversesqrt(squared));
        }
    }
    if (picked.w == 0) return light;
    vec3 color = gas_cell_light(picked.w) * (normal == vec3(0) ? kFlameShareOfSmoke : 1);
    if (!is_gas_cell(picked.w)) {
        SurfaceMaterial finish =
            material_of(Surface(0, picked.w, ivec3(picked.xyz), vec3(0), false, false, 0, 0), vec3(0), 1);
        color = finish.albedo * finish.emission;
    }
    light.picked = color / picked_power * total * count / kGlowTries;
    return light;
}

#endif
