#include "collider_tiles.h"

#include <vector>

#include "checked.h"
#include "conversions.h"
#include "open_sides.h"

namespace scree_godot {
namespace {

constexpr int32_t kTileCells = 16;

/// Waits for the colliders, which last as long as the ticket.
std::span<const ScreeCollider> colliders_of(const Ticket& ticket) {
    const ScreeCollider* colliders = nullptr;
    size_t count = 0;
    check(scree_ticket_get_colliders(ticket.id(), &colliders, &count));
    return {colliders, count};
}

Vector3 relative(ScreeVec3 point, ScreeInt3 origin) {
    return to_godot(ScreeVec3{point.x - origin.x, point.y - origin.y, point.z - origin.z});
}

CellBox relative(const ScreeBox& box, ScreeInt3 origin) {
    return {{box.min.x - origin.x, box.min.y - origin.y, box.min.z - origin.z},
            {box.max.x - origin.x, box.max.y - origin.y, box.max.z - origin.z}};
}

void add_corners(std::vector<Vector3>& corners, const ScreeCollider& collider, ScreeInt3 origin) {
    for (const ScreeVec3& corner : std::span(collider.vertices, collider.triangle_count * 3)) {
        corners.push_back(relative(corner, origin));
    }
}

}  // namespace

Variant read_collider_tiles(ScreeWorldId world, Vector3i first, Vector3i last, bool walls) {
    const ScreeBox box{{first[0] * kTileCells, first[1] * kTileCells, first[2] * kTileCells},
                       {(last[0] + 1) * kTileCells, (last[1] + 1) * kTileCells, (last[2] + 1) * kTileCells}};
    Ticket cells;
    check(scree_world_read_colliders(world, box, cells.out()));
    const std::span<const ScreeCollider> tiles = colliders_of(cells);
    // All are queued before the first is waited for, so that they share a trip to the GPU.
    std::vector<Ticket> smooth(tiles.size());
    for (size_t i = 0; i < tiles.size(); ++i) {
        check(scree_world_read_smooth_collider(world, tiles[i].box, smooth[i].out()));
    }
    ScreeWorldInfo info{};
    check(scree_world_get_info(world, &info));

    Variant faces = Variant::dictionary({});
    for (size_t i = 0; i < tiles.size(); ++i) {
        const ScreeInt3 origin = tiles[i].box.min;
        std::vector<Vector3> corners;
        add_corners(corners, tiles[i], origin);
        if (!walls) open_sides(corners, relative(tiles[i].box, origin), relative(info.bounds, origin));
        for (const ScreeCollider& patch : colliders_of(smooth[i])) add_corners(corners, patch, origin);
        if (corners.empty()) continue;
        for (size_t corner = 0; corner < corners.size(); corner += 3) {
            std::swap(corners[corner], corners[corner + 1]);
        }
        faces.set(Vector3i{origin.x / kTileCells, origin.y / kTileCells, origin.z / kTileCells},
                  Variant::packed_vectors(corners));
    }
    return faces;
}

}  // namespace scree_godot
