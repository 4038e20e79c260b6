// What a game calls in each frame.
#include <scree/engine.h>

#include <cmath>

#include "core/access.h"
#include "engine/engine_impl.h"
#include "persist/shaders.h"
#include "physics/shaders.h"
#include "sim/shaders.h"
#include "smooth/shaders.h"
#include "stream/shaders.h"
#include "voxel/shaders.h"

namespace scree {
namespace {

/// Starts on the kernels of all that a game may do later, so that no frame has to wait for them.
void compile_game_kernels(gpu::Context& context, bool endless) {
    context.compile_ahead(voxel_shaders::kAll);
    context.compile_ahead(sim_shaders::kAll);
    context.compile_ahead(physics_shaders::kAll);
    context.compile_ahead(persist_shaders::kAll);
    context.compile_ahead(endless ? std::span<const gpu::Shader* const>(stream_shaders::kAll)
                                  : smooth_shaders::kAll);
}

}  // namespace

void Engine::follow(Vec3 point) {
    if (impl_->streamer) impl_->editor.note(command::Follow{point});
    impl_->ticker.follow(point);
}

Result<> Engine::arrive() {
    Impl& own = *impl_;
    if (own.streamer) static_cast<void>(own.streamer->finish_moves());
    own.ticker.steer_window();
    while (!own.timeline.empty()) own.timeline.advance(true);
    if (own.streamer) {
        SCREE_TRY(own.streamer->finish_moves());
        SCREE_TRY(own.streamer->arrive(own.ticker.focus()));
    }
    return own.ticker.update_camera(true);
}

void Engine::poll() {
    Impl& own = *impl_;
    // The first picture has the compilers to itself.
    if (++own.polls == 2) compile_game_kernels(own.store.context(), world().endless());
    impl_of(own.physics).flush();
    world().poll();
    own.timeline.advance(false);
    own.ticker.catch_up();
    if (own.last_save && own.last_save->ready()) own.last_save.reset();
    own.write_replay();
    const std::vector<Int3> filled = own.chunks.poll();
    if (own.streamer) {
        if (own.timeline.empty()) own.ticker.steer_window();
        own.streamer->poll(own.ticker.focus(), filled);
    }
    // The camera keeps its last colliders if there is no memory for new ones.
    static_cast<void>(own.ticker.update_camera(false));
}

Ticket<> Engine::step(uint64_t ticks) {
    Ticket<> stepped = impl_->step(ticks);
    static_cast<void>(impl_->ticker.update_camera(false));
    return stepped;
}

Result<> Engine::run(uint64_t ticks) {
    SCREE_TRY(impl_->step(ticks).wait());
    impl_->write_replay();
    if (impl_->streamer) SCREE_TRY(impl_->streamer->finish_moves());
    return impl_->ticker.update_camera(true);
}

Result<bool> Engine::run_until_rest(uint64_t limit) {
    if (recording()) SCREE_TRY(run(0));
    const uint64_t before = world().tick();
    SCREE_ASSIGN(const bool at_rest, impl_->ticker.step_until_rest(limit).wait());
    impl_->note_ticks(world().tick() - std::min(before, world().tick()));
    SCREE_TRY(run(0));
    return at_rest;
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
    if (!impl_of(physics()).world().idle())
        made.footprints = impl_->ticker.trail().footprints(physics().footprints());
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
    impl_->ticker.effects().add_to(made, impl_->store.blasts(), world().tick());
    return made;
}

}  // namespace scree
