#version 460
// The source of a scan's cells, head up. The volume holds all of the scan's slices.
#include "voxel/edit/edit_begin.glsl"
#include "mesh/marching_cubes/volume_ref.h"
SOURCE_STRUCT(VolumeSource)

VolumeSource SCAN = SOURCE;
#define VOLUME SCAN.volume
#define FLOAT_SAMPLES (VOLUME.sample_bits == 32)
#include "scan/volume.glsl"

const uint kStone = 1;

// The sample indices at a place. They are out of range where it is outside the scan.
vec3 indices_at(vec3 place) {
    vec3 across = normalize(cross(normalize(VOLUME.x_step), normalize(VOLUME.y_step)));
    across *= sign(dot(across, slice_place(0).step));
    int slice = 0;
    for (int reach = 1 << findMSB(VOLUME.dims.z); reach > 0; reach >>= 1) {
        int next = min(slice + reach, VOLUME.dims.z - 2);
        if (dot(place - slice_place(next).origin, across) >= 0) slice = next;
    }
    vec3 origin = slice_place(slice).origin;
    mat3 axes = mat3(VOLUME.x_step, VOLUME.y_step, slice_place(slice + 1).origin - origin) / SCAN.cell_edge;
    return inverse(axes) * ((place - origin) / SCAN.cell_edge) + vec3(0, 0, slice);
}

uint source_cell(ivec3 cell) {
    ivec3 last = VOLUME.dims - 1;
    if (any(equal(last, ivec3(0)))) return 0;
    vec3 at = indices_at(SCAN.first_center + vec3(cell.x, -cell.z, cell.y) * SCAN.cell_edge);
    if (!all(greaterThanEqual(at, vec3(0))) || any(greaterThan(at, vec3(last)))) return 0;
    ivec3 low = min(ivec3(at), last - 1);
    float value = 0;
    UNROLL(i, 8) {
        vec3 weight = mix(1 - (at - low), at - low, bvec3(corner(i)));
        value += weight.x * weight.y * weight.z * sample_at(sample_index(low + corner(i)));
    }
    return is_above(value, SCAN.threshold) ? kStone : 0;
}

uint source_brick(ivec3 low) { return kMixed; }

#include "voxel/edit/edit_end.glsl"
