// The user's file, and the cells that it makes. The includer declares push constants `args` that have the
// Address `function` of a FunctionSetup. The file sees all that is declared before it, so include this early.
#ifndef SCREE_SDF_FUNCTION_GLSL
#define SCREE_SDF_FUNCTION_GLSL

#include "core/hash.h"
#include "sdf/function_setup.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FunctionRef {
    FunctionSetup at;
};
#define FUNCTION FunctionRef(args.function).at

// Before the first branch, lavapipe loads these once, not for each invocation.
ivec3 function_origin = FUNCTION.origin;
float function_cell_size = FUNCTION.cell_size;
float function_trust = FUNCTION.trusted_cells;
float function_time = FUNCTION.time;

#include "sdf/browser.glsl"
#include "sdf/prelude.glsl"

// FunctionProgram puts the file here, with user_distance, user_color, user_material and kUserPaints.
USER_FILE

// A cell's center, split into coarse and fine floats that hold it exactly. Their sum rounds only once, so a
// cell gets the same sample point however a kernel reached it.
struct Center {
    vec3 coarse;
    vec3 fine;
};

Center center_of(ivec3 cell) {
    cell -= function_origin;
    return Center(vec3(cell & ~4095), vec3(cell & 4095) + 0.5);
}

// The function-space sample point of the cell at the whole offset `cells` from `center`.
vec3 point_at(Center center, vec3 cells) {
    precise vec3 point = (center.coarse + (center.fine + cells)) * function_cell_size;
    return point;
}

// NaN counts as air. It is detected by its bits, because a driver may assume that floats are finite.
bool is_solid_distance(float distance) {
    return distance <= 0 && (floatBitsToUint(distance) & 0x7fffffffu) <= 0x7f800000u;
}

bool is_solid(ivec3 cell) { return is_solid_distance(user_distance(point_at(center_of(cell), vec3(0)))); }

// Of a solid cell.
uint value_of(ivec3 cell) {
    vec3 point = point_at(center_of(cell), vec3(0));
    uint material = FUNCTION.material;
    if (material == 0) material = user_material(point);
    if (material > 255 || (FUNCTION.known[material >> 5 & 7] >> (material & 31) & 1) == 0) material = STONE;
    uint color = FUNCTION.color;
    if (kUserPaints && color == 0) {
        uvec3 rgb = uvec3(clamp(user_color(point), 0, 1) * 31 + 0.5) & 31u;
        color = 0x8000u | rgb.r << 10 | rgb.g << 5 | rgb.b;
    }
    return material | color << 8;
}

#endif
