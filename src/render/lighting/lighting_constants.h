// What shading needs besides the G-buffer: the daylight, and the world's surroundings.
#ifndef SCREE_RENDER_LIGHTING_CONSTANTS_H
#define SCREE_RENDER_LIGHTING_CONSTANTS_H

#include "render/visibility/rays.h"

SCREE_SHARED_BEGIN

/// Colors are linear. Under a light of 1, a diffuse surface that faces the light shows its albedo.
struct Daylight {
    vec3 sun;  ///< Toward the sun, also when it has set.
    vec3 key;  ///< Toward the key light, which casts shadows: the sun or the moon.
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

/// Translucency: the fraction of the light on its back that a kThin surface shows.
SCREE_CONSTANT float kThinShare = 0.6F;

/// The side of the atmosphere lookup table, in texels; see atmosphere.h.
SCREE_CONSTANT int kAirEdge = 32;
SCREE_CONSTANT float kCloudCover = 0.3F;

SCREE_CONSTANT uint kPathBytes = 48;

/// See paths.glsl.
struct PathSetup {
    Address rays;  ///< `sets` arrays of `slots` rays each.
    Address states;
    Address left;  ///< One word: the most samples that any pixel still needs.
    uint slots;
    uint sets;
    uint bounces;
    int texel_shift;  ///< A GI texel is 1 << this pixels across; see shading_record.glsl.
    uint samples;
    uint from_mesh;
    float aperture;
    float focus;
    uint checkerboard;  ///< If not 0, only every other GI texel is traced in this frame.
    uint padding;
};

struct LightingConstants {
    RayEntries waiting;
    Address lamps;
    Address rays;      ///< Sets of rays, each with one slot per pixel. 0 if the picture needs none.
    Address coverage;  ///< A float for each pixel, or 0 unless the background is transparent.
    // The low preset uses none of the fields from here to `paths`.
    Address air;    ///< The atmosphere table, or 0 for a uniform sky of color `ambient`.
    Address glows;  ///< The list of emissive cells; see emissive_args.h.
    Address records;
    Address inscatters;  ///< A pair of colors for each ray of the first two sets; see cast_rays.glsl.
    Address past_texels;
    PathSetup paths;
    uint rounds;  ///< How many times generate_rays.comp runs.
    uint shafts;
    float haze;    ///< As in Sky.
    uint endless;  ///< Whether liquids go on beyond the world's sides.
    Daylight daylight;
    float haze_start;  ///< The distance from the camera at which haze begins.
    float haze_reach;  ///< The distance from there to thick haze.
    int plain_level;   ///< The height of the floor or sea that stretches from the world to the horizon.
    uint plain_value;  ///< The sea's cell value, or 0 for a floor.
    float seconds;     ///< Animates ripples. It wraps at kRipplePeriod.
    /// If not 0, there is no floor, and the state of a G-buffer cell has a bit for each `neighbor` that a
    /// distance function fills.
    uint has_functions;
    uint has_floor;  ///< Whether there is a floor around the world, or a sea with a bed.
    uint lamp_count;
    /// If not 0, shadow and bounce rays use the same clipmap rings as camera rays, not coarser ones.
    uint exact;
};

SCREE_CONSTANT uint kRipplePeriod = 60;

/// Pixels across the square within which the rays of skylight.comp cover all directions.
SCREE_CONSTANT int kSkylightEdge = 4;

struct ShadeArgs {
    WorldRef world;
    Address lists;
    Address skylight;  ///< A word for each pixel, or 0 to do without; see occlusion.glsl.
    Address light;     ///< The picture; see picture.h.
    uint number;       ///< This sample's index within its pixel.
    float weight;      ///< This sample's blend weight against `light`. 1 replaces the old value.
    uint view;         ///< A View.
    uint round;        ///< For a kernel that runs more than once.
};
SCREE_CHECK_SIZE(ShadeArgs, 120)

/// The push constants of the kernels that draw a distance function.
struct FunctionArgs {
    WorldRef world;
    Address lists;
    Address skylight;
    Address function;  ///< A FunctionSetup.
    uint number;
    uint first;  ///< Not 0 for the first of a picture's functions.
};

SCREE_SHARED_END

#endif
