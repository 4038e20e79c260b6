#include "physics/rigid/bodies.h"

#include <scree/limits.h>

#include "core/try.h"
#include "physics/depenetration.h"

namespace scree::physics {
namespace {

constexpr double kPlayerKilograms = 70;
constexpr double kWaterDensity = 1000;
/// In cells: the longest move between two tests for contact.
constexpr double kLongestSubstep = 0.4;

Vec3 corner_of(const Aabb& box, int number) {
    return {(number & 1) != 0 ? box.high.x : box.low.x, (number & 2) != 0 ? box.high.y : box.low.y,
            (number & 4) != 0 ? box.high.z : box.low.z};
}

Result<> check_body(const Body& body) {
    const double size = std::hypot(length(body.rotation.xyz), body.rotation.w);
    if (!body.model) return fail("a body needs a model");
    if (!is_finite(body.position) || length(body.position) > 2.0 * kMaxCoordinate ||
        !is_finite(body.velocity) || !is_finite(body.spin)) {
        return fail("a body needs a finite position, velocity and spin");
    }
    if (std::isnan(size) || std::abs(size - 1) > 1e-3) return fail("a body's rotation must have length 1");
    if (std::isnan(body.density) || body.density < 0 || body.density > 1e6) {
        return fail("a body's density must be from 0 to 1,000,000");
    }
    return {};
}

}  // namespace

Aabb Bodies::bounds_of(const Body& body) const {
    const BodyShape& shape = shape_of(body);
    const Vec3 center = mass_center(body);
    Aabb local = shape.boxes.front();
    for (const Aabb& box : shape.boxes) local = {min(local.low, box.low), max(local.high, box.high)};
    Aabb all{center, center};
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = center + body.rotation * corner_of(local, i);
        all = {min(all.low, corner), max(all.high, corner)};
    }
    return all;
}

Aabb Bodies::swept_bounds(const Body& body, int ticks) const {
    const double seconds = body.asleep ? 0 : ticks * kTickSeconds;
    const double turning = std::min(length(body.spin) * seconds, 1.0) * shape_of(body).radius;
    return bounds_of(body)
        .swept(at_most(body.velocity, kMaxSpeed) * seconds)
        .grown(2 + turning + kGravity * seconds * seconds);
}

Result<> Bodies::check(const Body& body) {
    SCREE_TRY(check_body(body));
    if (forms_.contains(body.model)) return {};
    std::erase_if(forms_, [](const auto& entry) { return entry.first.expired(); });
    SCREE_ASSIGN(BodyShape shape, BodyShape::of(*body.model, materials_));
    forms_[body.model].shape = std::move(shape);
    return {};
}

void Bodies::add(Body body) {
    body.velocity = at_most(body.velocity, kMaxSpeed);
    body.spin = at_most(body.spin, 50);
    bodies_.push_back({std::move(body), {}});
}

void Bodies::remove(BodyId id) {
    const auto found = std::ranges::find(bodies_, id, &Body::id);
    if (found == bodies_.end()) return;
    const Box cells = swept_bounds(*found, 0).cells();
    bodies_.erase(found);
    wake_near(cells);
}

bool Bodies::at_rest() const {
    return std::ranges::all_of(bodies_, [](const BodyState& body) { return body.asleep || body.outside; });
}

void Bodies::add_needs(int ticks, const Box& world, std::vector<Box>& boxes) const {
    for (const BodyState& body : bodies_) {
        if (body.outside && !world.contains(cell_of(body.position))) continue;
        boxes.push_back(swept_bounds(body, ticks).cells());
        if (body.search_radius > 0) boxes.push_back(search_box(bounds_of(body), body.search_radius));
    }
}

void Bodies::wake_near(const Box& cells) {
    for (BodyState& body : bodies_) {
        if (!body.asleep || intersect(swept_bounds(body, 0).cells(), cells).empty()) continue;
        body.asleep = false;
        body.calm_seconds = 0;
    }
}

void Bodies::add_faces(const Aabb& extent, Surroundings& around) const {
    // Each side's corners, counterclockwise from outside.
    constexpr std::array<std::array<int, 4>, 6> kSides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const Body& body : bodies_) {
        const BodyShape& shape = shape_of(body);
        const Vec3 center = mass_center(body);
        if (!extent.grown(shape.radius).touches({center, center})) continue;
        for (const Aabb& box : shape.boxes) {
            const auto at = [&](int i) { return center + body.rotation * corner_of(box, i); };
            for (const auto& [a, b, c, d] : kSides) {
                for (const Triangle& half : {Triangle{at(a), at(b), at(c)}, Triangle{at(a), at(c), at(d)}}) {
                    if (extent.touches(Aabb::of(half))) around.add(half, body.id);
                }
            }
        }
    }
}

PosedModel Bodies::posed(const Body& body) const {
    return {.model = body.model,
            .position = body.position,
            .rotation = body.rotation,
            .pivot = shape_of(body).center,
            .outlined = body.outlined};
}

void Bodies::add_footprints(std::vector<Sphere>& prints) const {
    for (const Body& body : bodies_) {
        const Aabb extent = bounds_of(body);
        const Vec3 middle = (extent.low + extent.high) * 0.5;
        prints.push_back(
            {{middle.x, extent.low.y, middle.z}, 0.4 * length(level_part(extent.high - extent.low))});
    }
}

/// A new body must be wholly free. A later one is left to its contacts until rock has most of it.
bool Bodies::is_buried(const BodyState& body) const {
    const BodyShape& shape = shape_of(body);
    const Vec3 center = mass_center(body);
    double inside = 0;
    for (const Aabb& box : shape.boxes) {
        const Aabb core = box.grown(-0.45);
        const Vec3 size = box.high - box.low;
        for (int i = 0; i < 8; ++i) {
            if (colliders_.is_solid(cell_of(center + body.rotation * corner_of(core, i))))
                inside += size.x * size.y * size.z / 8;
        }
    }
    return inside > (body.fresh ? 0 : 0.9 * shape.volume);
}

bool Bodies::make_ready(BodyState& body, const Box& world, bool endless) const {
    const Box reach = swept_bounds(body, 1).cells();
    body.outside = endless && intersect(reach, world) != reach;
    if (body.outside || !colliders_.knows(reach)) return false;
    if (!body.asleep && (body.search_radius > 0 || is_buried(body))) {
        body.position =
            body.position + depenetrate(body.search_radius, colliders_, world, bounds_of(body), false);
        body.velocity = body.fresh ? body.velocity : Vec3{};
        return false;
    }
    body.fresh = false;
    return true;
}

DynamicBody Bodies::dynamic_body(BodyState& body) {
    Form& form = forms_.find(body.model)->second;
    if (!form.collision) form.collision = make_collision_shape(form.shape);
    DynamicBody made{&body, &form.shape, form.collision.get()};
    for (const Push& push : pushes_) {
        if (push.body != body.id) continue;
        made.impulses.push_back({push.point, push.velocity * kPlayerKilograms});
        body.asleep = false;
        body.calm_seconds = 0;
    }
    if (body.asleep) return made;
    const Aabb extent = bounds_of(body);
    const Vec3 center = mass_center(body);
    made.wet = colliders_.wet_share({center.x, extent.low.y, center.z}, extent.high.y - extent.low.y);
    made.lift =
        std::min(made.wet * kWaterDensity / (body.density > 0 ? body.density : form.shape.density), 4.0);
    return made;
}

void Bodies::tick(const Box& world, bool endless) {
    std::vector<DynamicBody> ready;
    std::optional<double> fastest;
    for (BodyState& body : bodies_) {
        if (!make_ready(body, world, endless)) continue;
        ready.push_back(dynamic_body(body));
        if (!body.asleep)
            fastest = std::max(fastest.value_or(0),
                               length(body.velocity) + length(body.spin) * shape_of(body).radius);
    }
    pushes_.clear();
    if (!fastest) return;
    const double substeps = std::clamp(std::ceil(*fastest * kTickSeconds / kLongestSubstep), 2.0, 24.0);
    dynamics_.tick(ready, colliders_, world.center(), static_cast<int>(substeps));
}

}  // namespace scree::physics
