// The passes between shading and the screen.
#ifndef SCREE_RENDER_PICTURE_H
#define SCREE_RENDER_PICTURE_H

#include "render/frame.h"
#include "voxel/query/query_args.h"

SCREE_SHARED_BEGIN

/// The values of View.
SCREE_CONSTANT uint kViewLit = 0;
SCREE_CONSTANT uint kViewAlbedo = 1;
SCREE_CONSTANT uint kViewNormal = 2;
SCREE_CONSTANT uint kViewDepth = 3;

/// Four floats a pixel, top row first: linear RGB, then the distance along the pixel's ray. That is infinite
/// for sky, and negative on falling matter.
struct Picture {
    Address pixels;
    int width;
    int height;
};

/// A rectangle of pixels.
struct PixelRect {
    int x;
    int y;
    int width;
    int height;
};

/// See temporal_aa.comp.
struct TemporalSetup {
    FrameSetup past;  ///< The frame that `history` was made from.
    Picture history;  ///< Its `pixels` address is 0 in the first frame.
    Picture blended;
    Address fresh;  ///< The pixels of this frame.
    /// The maximum weight of the history for static and for moving pixels. A sample at a pixel's center has
    /// weight 1.
    float still_weight;
    float moving_weight;
};

/// Pixels across a texel of the first level of bloom.
SCREE_CONSTANT int kBloomScale = 4;

struct BloomArgs {
    Picture from;
    Picture to;
    float gain;
    uint padding;
};

/// For a kernel that fills one rectangle of a whole picture from a section of another.
struct SectionArgs {
    Picture from;
    Picture to;
    PixelRect filled;  ///< In `to`.
    int first_x;       ///< Where `from` lies in its own whole picture.
    int first_y;
    float step_x;  ///< Pixels of `from` for each one of `to`, for upscale.comp.
    float step_y;
    float gain;  ///< The exposure, for bloom_gather.comp.
    uint padding;
};

struct TonemapArgs {
    Picture light;
    Picture bloom;
    Address bytes;
    Address coverage;  ///< As in LightingConstants.
    Address stops;     ///< Points to a float of extra exposure, in stops, or is 0.
    uint view;
    float gain;      ///< The exposure, as a factor.
    float nearest;   ///< The distances that the depth view shows as white,
    float farthest;  ///< and as nearly black.
    int first_x;     ///< Where `light` lies in the whole picture, which `bloom` covers.
    int first_y;
};

struct Brush {
    MaterialBits hits;
    PackedRay ray;
    PackedHit hit;
    int offset;
    vec3 center;  ///< From the cell that the brush is aimed at.
    vec3 reach;   ///< The shape's half extents.
    uint sphere;
    vec3 color;  ///< sRGB.
};

struct BrushArgs {
    WorldRef world;
    Address brush;
    Picture bytes;  ///< It has one word for each pixel.
};

SCREE_SHARED_END

#endif
