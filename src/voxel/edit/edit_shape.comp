#version 460
// The source of an edit with a sphere or a box.
#include "voxel/edit/edit_begin.glsl"
SOURCE_STRUCT(SphereSource)

// From the sphere's center to a cell's.
i64vec3 offset_to(ivec3 cell) {
    return ((i64vec3(cell) * 2 + 1) << SOURCE.fraction_bits - 1) -
           i64vec3(SOURCE.center_x, SOURCE.center_y, SOURCE.center_z);
}

bool in_sphere(i64vec3 offset) {
    // Past the radius one axis decides, and clamping there keeps the squares from overflowing.
    i64vec3 d = min(abs(offset), i64vec3(SOURCE.radius + 1));
    return d.x * d.x + d.y * d.y + d.z * d.z <= SOURCE.radius * SOURCE.radius;
}

uint source_cell(ivec3 cell) {
    return SOURCE.whole_box != 0 || in_sphere(offset_to(cell)) ? EDIT.value : kNoCell;
}

uint source_brick(ivec3 low) {
    if (SOURCE.whole_box != 0) return EDIT.value;
    i64vec3 first = offset_to(low);
    i64vec3 last = offset_to(low + 7);
    if (in_sphere(max(abs(first), abs(last)))) return EDIT.value;
    return in_sphere(max(first, min(last, i64vec3(0)))) ? kMixed : kNoCell;
}

#include "voxel/edit/edit_end.glsl"
