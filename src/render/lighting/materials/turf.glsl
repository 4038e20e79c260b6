// How a cell of turf looks under its blades: in voxels, with its soil showing on its sides and between its
// tufts.
#include "core/turf.h"

vec3 turf_albedo(vec3 green, ivec3 cell, vec3 within, vec3 normal, float detail) {
    uint code = cell_at(cell) >> 24, under = value_at(cell - ivec3(0, 1, 0));
    if (code == 0) return green;
    vec3 soil = (under & kMaterialBits) == kTurfMaterial || !is_opaque(under) ? vec3(0.15, 0.08, 0.035)
                                                                              : albedo_of(look_of(under));
    ivec3 voxel = ivec3(clamp(within, 0, 0.99) * 4) * ivec3(equal(normal, vec3(0)));
    vec4 roll = random(cell * 4 + voxel, 9);
    // In the distance, an endless world's turf fades to the clipmap's appearance.
    float near = LIGHTING.endless != 0 ? 1 - smoothstep(90, 380, length(vec3(cell - FRAME.eye_cell))) : 1;
    float bare = float(voxel.y < (roll.y > 0.3 ? 2 : 3) && normal.y > -0.5 || normal.y < -0.5);
    if (normal.y > 0.5) {
        float gaps = mottle(vec2(cell.xz & 4095) * 0.4 + vec2(voxel.xz) * 0.1, 6).x + 0.35 * roll.y;
        bare = float(gaps < (turf_density(code) == 0 ? 0.05 : turf_density(code) == 1 ? -0.4 : -9));
    }
    float shade = roll.x < -0.2 ? 0.78 : roll.x < 0.7 ? 0.9 : 1.15;
    return mix(green * mix(0.87, shade, near * detail), soil * (1 + 0.12 * roll.z), bare * near);
}
