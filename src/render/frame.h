#ifndef SCREE_RENDER_FRAME_H
#define SCREE_RENDER_FRAME_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kTileEdge = 8;  ///< Pixels across a tile of the beam pass.
SCREE_CONSTANT uint kBeamTilesInGroup = 16;
/// The guard band: pixels drawn around a section of a picture and then discarded. It covers the denoiser's
/// radius, and is a multiple of the period of every dither pattern.
SCREE_CONSTANT int kSectionMargin = 32;

/// The camera and the buffers of one picture. Positions on the GPU are relative to `eye_cell`.
struct FrameSetup {
    Address gbuffer;    ///< Four words for each pixel; see gbuffer.glsl.
    Address sunlight;   ///< A float for each pixel: how much of the sun its surface sees, from 0 to 1.
    Address starts;     ///< A float for each tile: the view depth up to which all its rays are in air.
    Address instances;  ///< The BvhNodes of the posed models, or 0 if there are none.
    Address motions;   ///< A Motion for each of those nodes, or 0 if no model has moved since the last frame.
    Address emitters;  ///< The EmissiveLeafs among those nodes, or 0 if none is listed.
    Address gas_pixels;      ///< See GasGrid::pixels. 0 if the picture has no gas.
    Address surface_bricks;  ///< These two are set where liquid moves; see surface_bricks.glsl.
    Address surface_numbers;
    ivec3 eye_cell;
    vec3 eye_offset;
    vec3 forward;  ///< Of length 1.
    vec3 right;    ///< What one pixel adds to a ray's direction, or to its origin if orthographic.
    vec3 down;
    vec3 sun;  ///< Of length 1, toward the sun.
    uint orthographic;
    int width;
    int height;
    int first_x;  ///< Where pixel (0, 0) lies in the whole picture, if this is a section of one.
    int first_y;
    int whole_width;
    int whole_height;
    float jitter_x;  ///< Where in its pixel each ray lies, from 0 to 1.
    float jitter_y;
    /// Points p are kept where dot(clip_normal, p) <= clip_offset. Both are 0 to keep all.
    vec3 clip_normal;
    float clip_offset;
    /// The width of an output pixel, in this frame's pixels. It is below 1 if the frame will be upscaled, so
    /// that textures keep the detail which the upscaler can show.
    float detail;
    uint hides_gas;  ///< If not 0, rays pass through the cells of gases, which are drawn as volumes instead.
    /// Not 0 if a ray may meet such a cell. The GPU sets it to the number of bricks with gas, so that rays
    /// need not look in a world with none.
    uint meets_gas;
};
SCREE_CHECK_SIZE(FrameSetup, 208)

/// The affine transform from a point on a posed model to its position in the previous frame. x, y and z are
/// the matrix columns.
struct Motion {
    vec3 x;
    vec3 y;
    vec3 z;
    vec3 shift;
};
SCREE_CHECK_SIZE(Motion, 48)

/// The push constants of the visibility kernels.
struct FrameArgs {
    WorldRef world;
};

SCREE_SHARED_END

#endif
