// The order of a tick and of a frame: cells, then colliders, then what moves among them, then the picture.
#include <scree/engine.h>

#include <cmath>

#include "core/access.h"
#include "engine/engine_impl.h"
#include "physics/physics_world.h"

namespace scree {
namespace {

/// Colliders are asked for this many ticks ahead, beyond twice a frame's.
constexpr int kTicksAhead = 6;
constexpr uint64_t kMaxTicksAtOnce = 60;

}  // namespace

Vec3 Engine::Impl::focus() const {
    const std::optional<Player>& player = physics.player();
    if (player && (player->view != PlayerView::kScene || !followed)) return player->position;
    return followed.value_or(world.bounds().center());
}

void Engine::Impl::move_all() {
    impl_of(physics).tick();
    if (store_of(world)->has_turf()) trail.tick(physics.footprints());
}

void Engine::follow(Vec3 point) { impl_->followed = point; }

Result<> Engine::arrive() { return impl_->streamer ? impl_->streamer->arrive(impl_->focus()) : Result<>(); }

void Engine::poll() {
    world().poll();
    impl_->keep([](auto& keeper) { keeper.advance(false); });
    if (impl_->streamer) impl_->streamer->approach(impl_->focus());
}

Ticket<> Engine::step(uint64_t ticks) {
    physics::PhysicsWorld& mechanics = impl_of(physics());
    if (mechanics.idle()) return simulation().step(ticks);
    SCREE_TRY(mechanics.collect(false));
    const auto moves = static_cast<int>(std::min(ticks, kMaxTicksAtOnce));
    for (int i = 0; i < moves; ++i) impl_->move_all();
    Ticket<> cells = simulation().step(ticks);
    mechanics.request(kTicksAhead + 2 * moves);
    return cells;
}

Result<> Engine::run(uint64_t ticks) {
    physics::PhysicsWorld& mechanics = impl_of(physics());
    if (mechanics.idle()) return simulation().step(ticks).wait();
    SCREE_TRY(mechanics.collect(true));
    for (uint64_t done = 0; done < ticks; ++done) {
        const Ticket<> cells = simulation().step();
        mechanics.request(1);
        SCREE_TRY(cells.wait());
        SCREE_TRY(mechanics.collect(true));
        impl_->move_all();
        if (impl_->streamer) SCREE_TRY(impl_->streamer->move_to(impl_->focus()));
    }
    return {};
}

Result<bool> Engine::run_until_rest(uint64_t limit) {
    if (!physics().player() && physics().bodies().empty()) return simulation().step_until_rest(limit).wait();
    for (uint64_t done = 0;; ++done) {
        if (physics().at_rest()) {
            SCREE_ASSIGN(const Activity activity, simulation().activity().wait());
            if (activity.at_rest) return true;
        }
        if (done == limit) return false;
        SCREE_TRY(run(1));
    }
}

Result<Vec3> Engine::ground_below(Vec3 point) {
    MaterialSet bearing;
    for (const Material& material : world().materials().materials) {
        if (material.phase != Phase::kGas && material.id != kLeaves) bearing.add(material.id);
    }
    const Ray down{point, {0, -1, 0}};
    SCREE_ASSIGN(const auto cell, world().cast(std::span(&down, 1), bearing).wait());
    SCREE_ASSIGN(const std::optional<SmoothHit> surface, smooth().cast(down).wait());
    point.y = cell.front() ? cell.front()->cell.y + 1 : world().bounds().min.y;
    if (surface) point.y = std::max(point.y, surface->point.y);
    return point;
}

Shot Engine::shot() {
    Shot made{.camera = notes().camera.value_or(Camera{}), .sky = notes().sky};
    made.sky = notes().sky.after(static_cast<double>(world().tick()) / 60);
    made.lamps = notes().lamps;
    made.models = physics().models();
    made.smooth = &smooth();
    made.blades = &notes().blades;
    if (!impl_of(physics()).idle()) made.footprints = impl_->trail.footprints(physics().footprints());
    const std::optional<Player>& player = physics().player();
    if (player && player->view != PlayerView::kScene) made.camera = physics().camera();
    if (player && player->lamp) {
        // Held to the side, it shows the ground's relief. It stays within the player's cylinder, and out of
        // walls.
        const Vec3 ahead{std::sin(player->yaw), 0, -std::cos(player->yaw)};
        const Vec3 hand = ahead * 1.2 + cross(ahead, {0, 1, 0}) * 1.4;
        const bool above = player->view != PlayerView::kFirstPerson;
        made.lamps.push_back(
            {.position = player->eye() + (above ? Vec3{0, 1.4, 0} + hand : hand - Vec3{0, 2, 0}),
             .color = {255, 226, 186},
             .range = 8});
    }
    return made;
}

}  // namespace scree
