// The passes between shading and the screen.
#ifndef SCREE_RENDER_PICTURE_H
#define SCREE_RENDER_PICTURE_H

#include "render/frame.h"
#include "world/query_args.h"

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

struct TemporalArgs {
    WorldRef world;
    Address frame;
    Address past_frame;  ///< The FrameSetup of `history`.
    Address fresh;       ///< The pixels of three pictures.
    Address history;
    Address blended;
    float weight;  ///< The least share of `fresh` in `blended`.
    uint padding;
};
SCREE_CHECK_SIZE(TemporalArgs, 128)

/// Pixels across a texel of the first level of bloom.
SCREE_CONSTANT int kBloomScale = 4;

struct BloomArgs {
    Picture from;
    Picture to;
    float gain;
    uint padding;
};

struct DevelopArgs {
    Picture light;
    Picture bloom;
    Address bytes;
    Address coverage;  ///< As in Stage.
    Address stops;     ///< A float of more exposure, or 0.
    uint view;
    float gain;      ///< The exposure, as a factor.
    float nearest;   ///< The distances that the depth view shows as white,
    float farthest;  ///< and as nearly black.
};

struct Brush {
    MaterialBits hits;
    PackedRay ray;
    PackedHit hit;
    int offset;
    vec3 center;  ///< From the cell that the brush is aimed at.
    vec3 reach;   ///< From the center to the shape's ends.
    uint sphere;
    vec3 color;  ///< sRGB.
};

struct BrushArgs {
    WorldRef world;
    Address frame;
    Address brush;
    Address bytes;
};

SCREE_SHARED_END

#endif
