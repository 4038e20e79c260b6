// What shading needs besides the G-buffer: the light of the hour, and what surrounds the world.
#ifndef SCREE_RENDER_LIGHTING_CONSTANTS_H
#define SCREE_RENDER_LIGHTING_CONSTANTS_H

#include "render/visibility/rays.h"

SCREE_SHARED_BEGIN

/// Colors are linear. Light of 1 shows a matte surface that faces it in its own color.
struct Daylight {
    vec3 sun;  ///< Toward the sun, also when it has set.
    vec3 key;  ///< Toward what casts shadows: the sun or the moon.
    vec3 key_color;
    vec3 zenith;
    vec3 horizon;
    vec3 glow;     ///< Added to the sky around the sun.
    vec3 ambient;  ///< From the whole sky, on a level surface.
    float night;   ///< From 0 to 1.
};

struct PackedLamp {
    vec3 position;  ///< From FrameSetup::eye_cell.
    vec3 color;     ///< Its light at a distance of one cell.
};

/// How much of the light on its back a kThin surface shows.
SCREE_CONSTANT float kThinShare = 0.6F;

/// Texels on a side of the table of the air; see atmosphere.h.
SCREE_CONSTANT int kAirEdge = 32;
SCREE_CONSTANT float kCloudCover = 0.3F;

SCREE_CONSTANT uint kPathBytes = 48;

/// See paths.glsl.
struct PathSetup {
    Address rays;  ///< `sets` of `slots`.
    Address states;
    Address left;  ///< A word for the most samples that a pixel still lacks.
    uint slots;
    uint sets;
    uint bounces;
    int stride;  ///< Pixels across a texel; see shading_record.glsl.
    uint samples;
    uint from_mesh;
    float aperture;
    float focus;
    uint checkerboard;  ///< If not 0, only every other texel gathers light in this frame.
    uint padding;
};

struct LightingConstants {
    RayLists
        waiting;  ///< First, so that kernels which need no more of the LightingConstants can point at it.
    Address lamps;
    Address rays;      ///< Sets of them, each with one for every pixel. 0 if the picture needs none.
    Address coverage;  ///< A float for each pixel, or 0 unless the background is transparent.
    // From here to `paths`, the low preset needs nothing.
    Address air;    ///< 0 for a sky that is `ambient` all over.
    Address glows;  ///< See emissive_args.h.
    Address records;
    Address inscatters;  ///< A pair of colors for each ray of the first two sets; see cast_rays.comp.
    Address past_frame;
    Address past_texels;
    PathSetup paths;
    uint rounds;  ///< Of generate_rays.comp.
    uint shafts;
    float haze;    ///< As in Sky.
    uint endless;  ///< Whether liquids go on beyond the world's sides.
    Daylight daylight;
    float haze_start;  ///< A distance from the camera,
    float haze_reach;  ///< and how much farther it is to thick haze.
    int plain_level;   ///< Of the floor or sea that stretches from the world to the horizon.
    uint plain_value;  ///< The sea's cell value, or 0 for a floor.
    float seconds;     ///< Moves ripples. It wraps at kRipplePeriod.
    /// If not 0, there is no floor, and the state of a G-buffer cell has a bit for each `neighbor` that a
    /// distance function fills.
    uint has_functions;
    uint has_floor;  ///< Whether there is a floor around the world, or a sea with a bed.
    uint lamp_count;
};

SCREE_CONSTANT uint kRipplePeriod = 60;

/// Pixels across the square within which the rays of skylight.comp cover all directions.
SCREE_CONSTANT int kSkylightEdge = 4;

struct ShadeArgs {
    WorldRef world;
    Address frame;
    Address constants;
    Address skylight;  ///< A word for each pixel, or 0 to do without; see occlusion.glsl.
    Address light;     ///< The picture; see picture.h.
    uint number;       ///< Of this sample among those of its pixel.
    float weight;      ///< Of this sample against what `light` holds. 1 replaces that.
    uint view;         ///< A View.
    uint round;        ///< For a kernel that runs more than once.
};
SCREE_CHECK_SIZE(ShadeArgs, 128)

/// The push constants of the kernels that draw a distance function.
struct FunctionArgs {
    WorldRef world;
    Address frame;
    Address constants;
    Address skylight;
    Address function;  ///< A FunctionSetup.
    uint number;
    uint first;  ///< Not 0 for the first of a picture's functions.
};

SCREE_SHARED_END

#endif
