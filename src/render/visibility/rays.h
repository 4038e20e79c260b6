// Wavefront ray tracing: secondary rays are queued in a buffer. Each layer shortens the rays that hit it, and
// then cast_rays.glsl traces them through the cells. So each kind of geometry needs one kernel, which serves
// shadows, bounces and paths alike.
#ifndef SCREE_RENDER_RAYS_H
#define SCREE_RENDER_RAYS_H

#include "render/frame.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kRayBytes = 32;
SCREE_CONSTANT uint kRaysInGroup = kTileEdge * kTileEdge;

/// The number of slots in a set with one ray for each pixel, rounded up to whole tiles.
SCREE_FUNCTION uint ray_slots(int width, int height) {
    return uint((width + 7) / 8) * uint((height + 7) / 8) * kRaysInGroup;
}

/// The kinds of ray. For kSightRay and later kinds, the hit is visible to the camera.
SCREE_CONSTANT uint kNoRay = 0;
SCREE_CONSTANT uint kShadowRay = 1;  ///< Finds the transmittance. Any hit ends it.
SCREE_CONSTANT uint kBounceRay = 2;  ///< The nearest hit, straight through glass and water.
SCREE_CONSTANT uint kSightRay = 3;   ///< The nearest hit, or interface between clear media.
/// Like kSightRay, but participating media attenuate the ray and add in-scattered light instead of scattering
/// it.
SCREE_CONSTANT uint kSpecularRay = 4;
SCREE_CONSTANT uint kLastSpecularRay = 5;  ///< Like kSpecularRay, but straight through interfaces.

/// Flags ("marks") of a layer's surface.
SCREE_CONSTANT uint kMoving = 1;  ///< Gets none of the per-cell color noise that is fixed in world space.
SCREE_CONSTANT uint kThin = 2;    ///< Like a leaf, it is also lit from behind.
/// On an interface between clear media, this flag means instead that the ray leaves the surface's own.
SCREE_CONSTANT uint kLeaving = kThin;
SCREE_CONSTANT uint kOutlined = 4;  ///< A line is drawn around it.
/// In the G-buffer, the index of its BvhNode replaces its color.
SCREE_CONSTANT uint kInstance = 8;
/// A flying cell. It has no motion vector, so temporal antialiasing keeps no history of it.
SCREE_CONSTANT uint kFlying = 16;
/// An interface between a clear cell and air, at which a ray is refracted. It must be kMoving too.
SCREE_CONSTANT uint kClear = 32;

/// The compacted queue of rays for one cast, so that its indirect dispatch has no idle workgroups. A list has
/// one of two forms. Coherent rays, such as view rays, are listed as whole tiles. Bounces are sparse, so they
/// are listed one by one: shadow rays from the end of RayEntries::slots and the others from its start, which
/// keeps the two kinds in separate workgroups.
struct RayList {
    uvec3 groups;  ///< The arguments of the indirect dispatch.
    uint opened;   ///< How many of those workgroups have rays.
    uint others;   ///< The rays that are listed one by one. Both counts are 0 in a list of tiles.
    uint shadows;
};
SCREE_CHECK_SIZE(RayList, 24)

// Each cast of a sample has a list of its own, so that one fill empties them all.
// Those from 0 are for the rounds of generate_rays.comp, or for the steps of the path tracer.

/// The first list for the rounds of gi_trace.comp.
SCREE_CONSTANT uint kFirstGiList = 5;
/// The first list of the tiles that a round of generate_rays.comp still has to work on.
SCREE_CONSTANT uint kFirstTileList = 10;
/// The first list of the tiles to which generate_rays.comp has given shadow rays. A cast of bounces mostly
/// waits for its slowest rays, so the rows of tiles are dealt out among those casts, and are cast beside
/// them.
SCREE_CONSTANT uint kFirstShadowList = 16;
SCREE_CONSTANT uint kRayLists = 22;

/// Where the entries of the lists lie.
struct RayEntries {
    Address slots;  ///< The entries of the current list: indices into the buffer of rays.
    uint capacity;  ///< The size of `slots`, in words. The shadow lists follow, each `shadow_capacity` long.
    uint shadow_capacity;
};

/// The push constants of a layer's kernels.
struct LayerArgs {
    WorldRef world;
    Address lists;  ///< kRayLists of RayList.
    Address rays;
    Address data;  ///< Layer-specific data.
    uint list;     ///< Which of `lists` to follow.
    uint number;   ///< The sample's index.
};
SCREE_CHECK_SIZE(LayerArgs, 112)

SCREE_SHARED_END

#endif
