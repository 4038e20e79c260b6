// What others ask about bodies.
#include "core/work_sharing.h"
#include "physics/depenetration.h"
#include "physics/rigid/bodies.h"

namespace scree::physics {
namespace {

/// Whether a body has a cell whose center is within `distance` of a box.
bool has_cell_near(const BodyFrame& body, const Aabb& box, double distance) {
    const Aabb reach = box.grown(distance);
    if (!reach.touches(body.bounds)) return false;
    const Hull& hull = body.hull();
    if (hull.cells().covers(body.grid_from_world((box.low + box.high) * 0.5))) return true;
    return hull.cells().any_in(body.grid_cells_in(reach), [&](Int3 cell) {
        const Vec3 center = body.position + to_vec3(body.turn * (middle_of(cell) - hull.middle()));
        const Vec3 apart = center - min(max(center, box.low), box.high);
        return dot(apart, apart) < distance * distance;
    });
}

/// A body that rests on something is not in it.
constexpr double kOverlapDistance = 0.4;

}  // namespace

bool overlaps(const BodyFrame& body, const Aabb& box) { return has_cell_near(body, box, kOverlapDistance); }

bool overlaps(const BodyFrame& body, const Sphere& sphere) {
    return has_cell_near(body, {sphere.center, sphere.center}, sphere.radius + kOverlapDistance);
}

bool Bodies::at_rest() const {
    return std::ranges::all_of(state_.bodies,
                               [](const BodyState& body) { return body.asleep || body.outside; });
}

int32_t Bodies::index_of(BodyId id) const {
    const auto found = std::ranges::find(state_.bodies, id, &Body::id);
    return found == state_.bodies.end() ? kNoBody : static_cast<int32_t>(found - state_.bodies.begin());
}

Vec3 Bodies::velocity_at(int32_t index, Vec3 point) const {
    const Body& body = state_.bodies[index];
    return body.velocity + cross(body.spin, point - frames_[index].mass_center());
}

void Bodies::add_needs(int ticks, const Box& world, bool with_sleepers, std::vector<Box>& boxes) const {
    // What is slower cannot drive a sleeper into the terrain in the one tick for which that is blind.
    constexpr double kFastSpeed = 30;
    constexpr size_t kReachesPerChunk = 64;
    std::vector<Box> reaches(frames_.size());
    for_each_chunk(frames_.size(), kReachesPerChunk, sharing_threads(),
                   [&](size_t, size_t first, size_t end) {
                       for (size_t i = first; i < end; ++i)
                           reaches[i] = frames_[i].reach(state_.bodies[i], ticks).cells();
                   });
    std::vector<Box> fast;
    Box all_fast;
    for (size_t i = 0; i < frames_.size(); ++i) {
        const BodyState& body = state_.bodies[i];
        if (body.asleep || (body.outside && !world.contains(cell_of(body.position)))) continue;
        const Box& reach = reaches[i];
        if (dot(body.velocity, body.velocity) > kFastSpeed * kFastSpeed)
            all_fast = unite(all_fast, fast.emplace_back(reach));
        if (body.kinematic && body.bailing_ticks == 0) continue;
        boxes.push_back(reach);
        if (body.search_radius > 0) boxes.push_back(search_box(frames_[i].bounds, body.search_radius));
    }
    for (size_t i = 0; i < frames_.size(); ++i) {
        const BodyState& body = state_.bodies[i];
        if (!body.asleep || body.kinematic) continue;
        const auto meets = [&](const Box& cells) { return !intersect(frames_[i].cells, cells).empty(); };
        if (meets(all_fast) && std::ranges::any_of(fast, meets)) {
            boxes.push_back(frames_[i].bounds.grown(2 + kMaxSpeed * kTickSeconds).cells());
        } else if (with_sleepers || body.wet) {
            boxes.push_back(reaches[i]);
        }
    }
}

void Bodies::add_faces(const Aabb& extent, bool only_sleepers, Surroundings& around) const {
    for (size_t i = 0; i < frames_.size(); ++i) {
        const BodyFrame& frame = frames_[i];
        const Body& body = state_.bodies[i];
        if (!extent.touches(frame.bounds) || (only_sleepers && !body.asleep)) continue;
        const Vec3 middle = to_vec3(frame.hull().middle());
        for_each_in(tiles_of(frame.grid_cells_in(extent)), [&](Int3 tile) {
            for (const Face& face : frame.hull().faces(tile)) {
                for (Triangle triangle : face.triangles(tile)) {
                    for (Vec3& corner : triangle) corner = body.position + body.rotation * (corner - middle);
                    if (extent.touches(Aabb::of(triangle))) around.add(triangle, body.id);
                }
            }
        });
    }
}

PosedModel Bodies::posed(const Body& body) const {
    return {.model = body.model,
            .position = body.position,
            .rotation = body.rotation,
            .pivot = shape_of(body)->tight.center(),
            .outlined = body.outlined};
}

void Bodies::add_footprints(std::vector<Sphere>& prints) const {
    for (const BodyFrame& frame : frames_) {
        const Vec3 size = level_part(frame.bounds.high - frame.bounds.low);
        prints.push_back(
            {{frame.position.x, frame.bounds.low.y, frame.position.z}, 0.4 * std::sqrt(dot(size, size))});
    }
}

}  // namespace scree::physics
