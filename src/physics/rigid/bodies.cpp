#include "physics/rigid/bodies.h"

#include <scree/limits.h>

#include "core/try.h"

namespace scree::physics {
namespace {

constexpr double kPlayerKilograms = 70;
constexpr double kWaterDensity = 1000;
/// In cells: the longest move between two tests for contact.
constexpr double kLongestSubstep = 0.4;
constexpr double kFarFromOrigin = 4096;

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

Aabb Bodies::Item::extent() const {
    Aabb local = shape->boxes.front();
    for (const Aabb& box : shape->boxes) local = {min(local.low, box.low), max(local.high, box.high)};
    Aabb all{mass_center(), mass_center()};
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner = mass_center() + body.rotation * corner_of(local, i);
        all = {min(all.low, corner), max(all.high, corner)};
    }
    return all;
}

Aabb Bodies::Item::reach(int ticks) const {
    const double seconds = body.asleep ? 0 : ticks * kTickSeconds;
    const double turning = std::min(length(body.spin) * seconds, 1.0) * shape->radius;
    return extent().swept(body.velocity * seconds).grown(2 + turning + kGravity * seconds * seconds);
}

Result<BodyId> Bodies::add(Body body, const MaterialTable& materials) {
    SCREE_TRY(check_body(body));
    if (items_.size() >= kMaxBodies) return fail("a world holds at most {} bodies", kMaxBodies);
    if (!shapes_.contains(body.model)) {
        SCREE_ASSIGN(shapes_[body.model], BodyShape::of(*body.model, materials));
    }
    const auto has_id = [&](const Item& item) { return item.body.id == body.id; };
    if (body.id == 0 || std::ranges::any_of(items_, has_id)) body.id = last_id_ + 1;
    last_id_ = std::max(last_id_, body.id);
    body.velocity = at_most(body.velocity, kMaxSpeed);
    body.spin = at_most(body.spin, 50);
    items_.push_back({body, &shapes_.at(body.model)});
    return body.id;
}

Result<> Bodies::remove(BodyId id) {
    const auto found = std::ranges::find(items_, id, [](const Item& item) { return item.body.id; });
    if (found == items_.end()) return fail("this world has no body {}", id);
    const Box cells = found->reach(0).cells();
    const std::shared_ptr<const Model> model = found->body.model;
    items_.erase(found);
    if (dynamics_) dynamics_->remove(id);
    if (std::ranges::none_of(items_, [&](const Item& item) { return item.body.model == model; })) {
        dynamics_.reset();
        shapes_.erase(model);
    }
    wake_near(cells);
    return {};
}

std::vector<Body> Bodies::list() const {
    std::vector<Body> all;
    all.reserve(items_.size());
    for (const Item& item : items_) all.push_back(item.body);
    return all;
}

bool Bodies::at_rest() const {
    return std::ranges::all_of(items_, [](const Item& item) { return item.body.asleep || item.outside; });
}

void Bodies::add_needs(int ticks, const Box& world, std::vector<Box>& boxes) const {
    for (const Item& item : items_) {
        if (item.outside && !world.contains(cell_of(item.body.position))) continue;
        boxes.push_back(item.reach(ticks).cells());
        if (item.depenetration.under_way()) boxes.push_back(item.depenetration.needs(item.extent()));
    }
}

void Bodies::wake_near(const Box& cells) {
    for (Item& item : items_) {
        if (!item.body.asleep || intersect(item.reach(0).cells(), cells).empty()) continue;
        item.body.asleep = false;
        if (dynamics_ && dynamics_->has(item.body.id)) dynamics_->wake(item.body.id);
    }
}

void Bodies::add_faces(const Aabb& extent, Surroundings& around) const {
    // Each side's corners, counterclockwise from outside.
    constexpr std::array<std::array<int, 4>, 6> kSides{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    for (const Item& item : items_) {
        if (!extent.grown(item.shape->radius).touches({item.mass_center(), item.mass_center()})) continue;
        for (const Aabb& box : item.shape->boxes) {
            const auto at = [&](int i) {
                return item.mass_center() + item.body.rotation * corner_of(box, i);
            };
            for (const auto& [a, b, c, d] : kSides) {
                for (const Triangle& half : {Triangle{at(a), at(b), at(c)}, Triangle{at(a), at(c), at(d)}}) {
                    if (extent.touches(Aabb::of(half))) around.add(half, item.body.id);
                }
            }
        }
    }
}

void Bodies::add_models(std::vector<PosedModel>& models) const {
    for (const Item& item : items_) {
        models.push_back({.model = item.body.model,
                          .position = item.body.position,
                          .rotation = item.body.rotation,
                          .pivot = item.shape->center,
                          .outlined = item.body.outlined});
    }
}

void Bodies::add_footprints(std::vector<Sphere>& prints) const {
    for (const Item& item : items_) {
        const Aabb extent = item.extent();
        const Vec3 middle = (extent.low + extent.high) * 0.5;
        prints.push_back(
            {{middle.x, extent.low.y, middle.z}, 0.4 * length(level_part(extent.high - extent.low))});
    }
}

void Bodies::push(const Push& push) {
    if (dynamics_ && dynamics_->has(push.body))
        dynamics_->push(push.body, push.point, push.velocity * kPlayerKilograms);
}

/// A new body must be wholly free. A later one is left to its contacts until rock has most of it.
bool Bodies::is_buried(const Item& item) const {
    double inside = 0;
    for (const Aabb& box : item.shape->boxes) {
        const Aabb core = box.grown(-0.45);
        const Vec3 size = box.high - box.low;
        for (int i = 0; i < 8; ++i) {
            if (colliders_.is_solid(cell_of(item.mass_center() + item.body.rotation * corner_of(core, i)))) {
                inside += size.x * size.y * size.z / 8;
            }
        }
    }
    return inside > (item.fresh ? 0 : 0.9 * item.shape->volume);
}

bool Bodies::make_ready(Item& item, const Box& world, bool endless) {
    const Box reach = item.reach(1).cells();
    item.outside = endless && intersect(reach, world) != reach;
    if (item.outside || !colliders_.knows(reach)) return false;
    if (item.body.asleep) {
        item.fresh = false;
    } else if (item.depenetration.under_way() || is_buried(item)) {
        item.body.position =
            item.body.position + item.depenetration.attempt(colliders_, world, item.extent(), false);
        item.body.velocity = item.fresh ? item.body.velocity : Vec3{};
        return false;
    }
    item.fresh = false;
    return true;
}

void Bodies::buoy(const Item& item) {
    const Aabb extent = item.extent();
    const Vec3 bottom{item.mass_center().x, extent.low.y, item.mass_center().z};
    const double wet = colliders_.wet_share(bottom, extent.high.y - extent.low.y);
    const double density = item.body.density > 0 ? item.body.density : item.shape->density;
    dynamics_->buoy(item.body.id, std::min(wet * kWaterDensity / density, 4.0), wet);
}

void Bodies::tick(const Box& world, bool endless) {
    if (items_.empty()) return;
    if (!dynamics_ || length(dynamics_->origin() - world.center()) > kFarFromOrigin) {
        dynamics_ = std::make_unique<Dynamics>(colliders_, world.center());
    }
    double fastest = 0;
    for (Item& item : items_) {
        if (!make_ready(item, world, endless)) {
            dynamics_->remove(item.body.id);
            continue;
        }
        if (!dynamics_->has(item.body.id)) dynamics_->add(item.body, *item.shape);
        if (item.body.asleep) continue;
        buoy(item);
        fastest = std::max(fastest, length(item.body.velocity) + length(item.body.spin) * item.shape->radius);
    }
    dynamics_->tick(std::clamp(static_cast<int>(std::ceil(fastest * kTickSeconds / kLongestSubstep)), 2, 24));
    for (Item& item : items_) {
        if (dynamics_->has(item.body.id)) dynamics_->read(item.body, *item.shape);
    }
}

}  // namespace scree::physics
