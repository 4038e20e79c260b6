// How a scan's samples lie in GPU memory.
#ifndef SCREE_MESH_VOLUME_REF_H
#define SCREE_MESH_VOLUME_REF_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

struct SlicePlace {
    vec3 origin;
    uint padding;
    vec3 step;  ///< The mean of the steps to the slices before and after.
    uint more_padding;
};
SCREE_CHECK_SIZE(SlicePlace, 32)

/// Samples as the scan stores them, and their places. Slices are numbered as in the whole scan.
struct VolumeRef {
    Address samples;  ///< From the start of `first_slice`, with no gaps.
    Address slices;   ///< A SlicePlace for each slice of the scan.
    ivec3 dims;
    int first_slice;
    vec3 x_step;
    vec3 y_step;
    uint sample_bits;  ///< 32 for floats.
    uint sample_mask;  ///< Undoes the sign extension of an unsigned sample.
};
SCREE_CHECK_SIZE(VolumeRef, 64)

/// Makes stone of the cells whose centers are above a level, and air of the rest.
struct VolumeSource {
    VolumeRef volume;
    vec3 first_center;  ///< Where in the scan's space cell (0, 0, 0) is.
    float cell_edge;
    float threshold;
    uint padding;
};

SCREE_SHARED_END

#endif
