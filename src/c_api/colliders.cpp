// Triangles for a game's own physics engine.
#include <functional>
#include <string_view>

#include "c_api/objects.h"
#include "c_api/tickets.h"

using namespace scree;
using namespace scree::c_api;

namespace {

/// The colliders point into `vertices`, which is shared so that a copy's pointers stay valid.
struct ColliderList {
    void add(const Box& box, uint64_t hash, std::vector<ScreeVec3> corners) {
        const std::vector<ScreeVec3>& kept = vertices->emplace_back(std::move(corners));
        colliders.push_back(
            {.box = to_c(box), .hash = hash, .vertices = kept.data(), .triangle_count = kept.size() / 3});
    }

    std::vector<ScreeCollider> colliders;
    std::shared_ptr<std::deque<std::vector<ScreeVec3>>> vertices =
        std::make_shared<std::deque<std::vector<ScreeVec3>>>();
};

ColliderList list_of_tiles(const std::vector<Collider>& tiles) {
    ColliderList list;
    for (const Collider& tile : tiles) {
        std::vector<ScreeVec3> corners;
        corners.reserve(3 * tile.triangles.size());
        for (const Triangle& triangle : tile.triangles) {
            for (const Vec3& corner : triangle) corners.push_back(to_c(corner));
        }
        list.add(tile.box, tile.hash, std::move(corners));
    }
    return list;
}

ColliderList list_of_patch(const Box& box, const SmoothPatch& patch) {
    const std::string_view bytes(reinterpret_cast<const char*>(patch.corners.data()),
                                 patch.corners.size() * sizeof(Float3));
    const Vec3 origin = to_vec3(box.min);
    ColliderList list;
    list.add(box, std::hash<std::string_view>()(bytes), converted(patch.corners, [&](const Float3& corner) {
                 return to_c(origin + Vec3{corner[0], corner[1], corner[2]});
             }));
    return list;
}

}  // namespace

ScreeStatus scree_world_read_colliders(ScreeWorldId world, ScreeBox box, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        issue(own, read_colliders(own.engine.world(), to_box(box, "box")), ticket, list_of_tiles);
    });
}

ScreeStatus scree_world_read_smooth_collider(ScreeWorldId world, ScreeBox box, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        const Box wanted = to_box(box, "box");
        issue(own, own.engine.smooth().patch(wanted), ticket,
              [wanted](const SmoothPatch& patch) { return list_of_patch(wanted, patch); });
    });
}

ScreeStatus scree_ticket_get_colliders(ScreeTicketId ticket, const ScreeCollider** colliders, size_t* count) {
    return with<TicketObject>(ticket, [&](TicketObject& own) {
        const ArrayOutput output(colliders, count, "colliders");
        output.set(own.result<ColliderList>("colliders").colliders);
    });
}
