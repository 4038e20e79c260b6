#include "engine/ticker.h"

#include "core/try.h"
#include "engine/mover_obstacles.h"
#include "sim/block/gas_flow.h"

namespace scree {
namespace {

/// A long run gives the thread back after this many ticks, even if the GPU is ahead.
constexpr uint64_t kTicksBetweenYields = 16;

}  // namespace

Ticker::Ticker(WorldStore& world, Automaton& automaton, SmoothStore& smooth, Physics& physics,
               const Emitters& emitters, Timeline& timeline, stream::Streamer* streamer)
    : world_(world),
      automaton_(automaton),
      smooth_(smooth),
      physics_(physics),
      front_(impl_of(physics)),
      emitters_(emitters),
      timeline_(timeline),
      streamer_(streamer),
      reader_(smooth) {
    automaton_.stepper() = this;
}

Ticker::~Ticker() { automaton_.stepper() = nullptr; }

Ticket<> Ticker::step(uint64_t ticks) {
    front_.flush();
    waiting_runs_.push_back(ticks);
    const Ticket<Queued<>> queued = timeline_.add<Queued<>>(
        [this, ticks, run = Run{collapses_}](Turn& turn) { return run_ticks(turn, run, ticks); });
    timeline_.then([this] { waiting_runs_.pop_front(); });
    if (step_listener_) step_listener_(ticks);
    return outcome_of(queued);
}

void Ticker::catch_up() {
    constexpr uint64_t kMaxTicksBehind = 12;
    constexpr int kMaxWaits = 16;
    const auto is_behind = [&] {
        // One long run is no backlog.
        uint64_t behind = 0;
        for (size_t i = 1; i < waiting_runs_.size() && behind <= kMaxTicksBehind; ++i)
            behind += waiting_runs_[i];
        return behind > kMaxTicksBehind;
    };
    for (int i = 0; i < kMaxWaits && is_behind() && world_.queue().has_batches(); ++i) {
        world_.queue().advance(true);
        timeline_.advance(false);
    }
}

Ticket<Queued<>> Ticker::run_ticks(Turn& turn, Run run, uint64_t ticks) {
    // Its ticket is ready only after all earlier work, even with no ticks.
    if (ticks == 0) run.cells.push_back(turn.push(make_job([](Step&) {})));
    while (run.done < ticks) SCREE_AWAIT(advance(turn, run, ticks - run.done));
    co_return Queued<>{all_of(std::move(run.cells))};
}

Ticket<bool> Ticker::is_dormant(Turn& turn) {
    const auto asleep = [&] {
        return front_.world().idle() && obstacles_.empty() && events_.desc().sensors.empty() &&
               world_.known_asleep();
    };
    if (!asleep() || !turn.reached()(false) || !asleep()) return Result(false);
    return collapse_.idle(planned_bounds());
}

Ticket<> Ticker::advance(Turn& turn, Run& run, uint64_t most) {
    SCREE_AWAIT_INTO(const bool dormant, is_dormant(turn));
    const uint64_t now = world_.queue().recorded_tick();
    const uint64_t skipped =
        dormant ? std::min(most, next_firing(emitters_.schedule(), now).value_or(UINT64_MAX) - now) : 0;
    if (skipped > 0) {
        forget_terrain();
        collapse_.skip(skipped);
        run.cells.push_back(turn.push(make_job([skipped](Step& step) {
            step.commands.pass("tick");
            step.tick += skipped;
        })));
        changes_.note_tick(turn);
        run.done += skipped;
        co_return {};
    }
    SCREE_AWAIT(tick(turn, run));
    changes_.note_tick(turn);
    for (; run.cells.size() > kReadbackLatency; run.cells.pop_front()) SCREE_AWAIT(run.cells.front());
    if (++run.done % kTicksBetweenYields == 0) {
        const Poll next_poll = [polls = 0](bool wait) mutable { return wait || ++polls > 2; };
        co_await next_poll;
    }
    co_return {};
}

Ticket<> Ticker::tick(Turn& turn, Run& run) {
    physics::PhysicsWorld& movers = front_.world();
    steer_window(turn);
    const Box bounds = planned_bounds();
    movers.set_window(bounds);
    SCREE_AWAIT(fire_at_bodies(turn));
    // Polling it later would record this tick's jobs, which is better done while the bodies move.
    if (!readbacks_.empty()) static_cast<void>(readbacks_.front().ready());

    std::vector<BodyId> bodies;
    TickScene scene = next_scene(bodies);
    scene.notes_cuts = run.collapses;
    scene.tallies = events_.desc().reactions;
    const Ticket<TickReport> cells =
        turn.push(tick_job(automaton_, obstacles_, emitters_.schedule(), scene, run.failure));
    world_.queue().without_recording([&] {
        run.cells.push_back(without_value(cells));
        collapse_.expect(aftermath_of(cells, scene.obstacles, std::move(bodies)), kReadbackLatency);
    });

    if (movers.idle()) {
        forget_terrain();
        world_.queue().advance(false);
    } else {
        SCREE_AWAIT(tick_movers(turn));
    }
    const uint64_t pieces_before = movers.state().pieces;
    const std::function<void()> show = [&] {
        launch_crumbs(turn);
        front_.publish();
    };
    // The game sees this tick's poses while the search for support is still reading.
    show();
    if (world_.has_turf() && !movers.idle()) trail_.tick(physics_.footprints());
    SCREE_AWAIT_INTO(const bool fell, collapse_.end_tick(turn, bounds, show));
    launch_crumbs(turn);
    if (fell && movers.state().pieces != pieces_before) SCREE_AWAIT(catch_up_terrain(turn));
    // A tick is not done before its events can be taken.
    if (const std::optional<Ticket<>> queries = events_.note_end(turn, cells))
        run.cells.back() = all_of({run.cells.back(), *queries});
    steer_window(turn);
    co_return {};
}

Ticket<> Ticker::fire_at_bodies(Turn& turn) {
    const auto matters = [&](const std::shared_ptr<ScheduledEdit>& edit) {
        return body_changes_.may_be_affected_by(edit->plan);
    };
    // The tick's number is certain only once the ticks before it have been recorded, but it never falls below
    // this.
    const auto may_fire = [&](const std::shared_ptr<ScheduledEdit>& edit) {
        return edit->next_firing(world_.queue().tick()) && matters(edit);
    };
    if (front_.world().idle() || std::ranges::none_of(emitters_.schedule(), may_fire)) co_return {};
    const Poll reached = turn.reached();
    if (!reached(false)) co_await reached;
    const uint64_t now = world_.queue().recorded_tick();
    for (const std::shared_ptr<ScheduledEdit>& edit : emitters_.schedule()) {
        if (edit->next_firing(now) == now) body_changes_.apply(edit->plan);
    }
    co_return {};
}

TickScene Ticker::next_scene(std::vector<BodyId>& bodies) {
    const physics::PhysicsWorld& movers = front_.world();
    bodies.resize(movers.state().bodies.size());
    std::ranges::transform(movers.state().bodies, bodies.begin(), &Body::id);
    return {obstacles_.next(obstacles_of(movers, planned_bounds()), movers.state().bodies), smooth_.extent(),
            false, wind_};
}

Ticket<> Ticker::tick_movers(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    readbacks_.push_back(world_.queue().without_recording([&] {
        return reader_.read(turn, movers.tiles_needed(kReadbackLatency + 1), movers.next_rays(),
                            planned_bounds());
    }));
    if (readbacks_.size() > kReadbackLatency) {
        const Ticket<physics::SharedReadback> oldest = readbacks_.front();
        readbacks_.pop_front();
        SCREE_AWAIT_INTO(const physics::SharedReadback& readback, oldest);
        movers.take(readback);
    }
    SCREE_AWAIT(read_missing_tiles(turn));
    SCREE_AWAIT(navigator_.tick(turn, planned_bounds()));
    events_.note_start();
    // The GPU starts on this tick's cells while the host moves the bodies.
    constexpr size_t kManyBodies = 128;
    if ((movers.bodies().at_rest() ? 0 : movers.state().bodies.size()) + movers.state().characters.size() >=
        kManyBodies) {
        world_.queue().submit_during([&] { movers.tick(); });
    } else {
        world_.queue().advance(false);
        movers.tick();
    }
    events_.note_moves();
    effects_.note_impacts(movers.impacts(), movers.state().bodies, world_.queue().recorded_tick());
    body_changes_.fracture();
    co_return {};
}

Ticket<> Ticker::catch_up_terrain(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    readbacks_.push_back(reader_.read(turn, movers.tiles_needed(kReadbackLatency + 1)));
    for (; !readbacks_.empty(); readbacks_.pop_front()) {
        SCREE_AWAIT_INTO(const physics::SharedReadback& readback, readbacks_.front());
        movers.take(readback);
    }
    co_return {};
}

void Ticker::launch_crumbs(Turn& turn) {
    std::vector<PackedFlyer> crumbs = body_changes_.take_crumbs();
    if (crumbs.empty()) return;
    const auto warn = [warnings = world_.warnings()](const Result<>& outcome) {
        if (!outcome) warnings->add("some crumbs are lost: " + outcome.error().message);
    };
    turn.push(FlyingCells::launch_job(std::move(crumbs), false, warn));
}

Ticket<> Ticker::read_missing_tiles(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    std::vector<Int3> missing = movers.colliders().unknown_among(movers.tiles_needed(1));
    if (missing.empty()) co_return {};
    SCREE_AWAIT_INTO(const physics::SharedReadback& readback, reader_.read(turn, std::move(missing)));
    movers.colliders().add(readback);
    co_return {};
}

void Ticker::forget_terrain() {
    readbacks_.clear();
    front_.world().colliders() = {};
}

Ticket<> Ticker::state_ready() const {
    std::deque<Ticket<>> parts = collapse_.awaited();
    for (const Ticket<physics::SharedReadback>& readback : readbacks_)
        parts.push_back(without_value(readback));
    parts.push_back(navigator_.finished());
    return all_of(std::move(parts));
}

Result<Ticker::State> Ticker::state() const {
    State state{front_.world().state(), front_.world().colliders().readbacks()};
    state.pending = collapse_.state();
    navigator_.describe(state.movers);
    for (const Ticket<physics::SharedReadback>& readback : readbacks_) {
        SCREE_TRY(readback.wait());
        state.readbacks.push_back(*readback.wait());
    }
    return state;
}

Result<> Ticker::restore(State state) {
    if (state.readbacks.size() > kReadbackLatency) return fail("there are too many readbacks");
    SCREE_TRY(front_.restore(std::move(state.movers)));
    forget_terrain();
    for (const physics::SharedReadback& readback : state.colliders) front_.world().colliders().add(readback);
    for (const physics::SharedReadback& readback : state.readbacks) readbacks_.emplace_back(Result(readback));
    collapse_.restore(state.pending);
    navigator_.restore();
    events_.restore();
    trail_ = {};
    effects_ = {};
    world_.blasts().clear();
    return {};
}

void Ticker::set_wind(Vec3 wind) {
    latest_wind_ = wind;
    timeline_.add<void>([this, wind](Turn& turn) -> Ticket<> {
        change_wind(turn, wind);
        return Result<>();
    });
}

void Ticker::change_wind(Turn& turn, Vec3 wind) {
    // Whether a gas at rest has a move depends only on the way that the wind blows.
    const auto way = [](double speed) { return static_cast<int32_t>(speed * kWindUnit) <=> 0; };
    if (way(wind.x) != way(wind_.x) || way(wind.z) != way(wind_.z))
        turn.push(make_job([&automaton = automaton_](Step& step) { automaton.record_waking(step); }));
    latest_wind_ = wind_ = wind;
}

bool Ticker::follows(const std::optional<PlayerState>& player) const {
    return player && (player->view != PlayerView::kScene || !followed_);
}

Vec3 Ticker::focus() const {
    if (const std::optional<PlayerState>& player = front_.world().state().player; player && follows(player))
        return player->position;
    return followed_.value_or(streamer_->planned_window().center());
}

void Ticker::steer_window(Turn& turn) {
    if (streamer_ != nullptr) streamer_->follow(turn, focus());
}

void Ticker::steer_window() {
    if (streamer_ == nullptr) return;
    front_.flush();
    timeline_.add<void>([this](Turn& turn) -> Ticket<> {
        steer_window(turn);
        return Result<>();
    });
}

void Ticker::follow(Vec3 point) {
    timeline_.then([this, point] { followed_ = point; });
    steer_window();
}

Ticket<> Ticker::free_player() {
    front_.flush();
    return timeline_.add<void>([this](Turn& turn) { return run_free_player(turn); });
}

Ticket<> Ticker::run_free_player(Turn& turn) {
    constexpr int kMaxAttempts = 16;
    steer_window(turn);
    front_.world().set_window(planned_bounds());
    for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
        SCREE_AWAIT(read_missing_tiles(turn));
        if (!front_.world().free_player()) break;
    }
    if (readbacks_.empty()) forget_terrain();
    front_.publish();
    co_return {};
}

Result<> Ticker::update_camera(bool wait) {
    if (camera_readback_ && camera_readback_->ready()) {
        SCREE_ASSIGN(const physics::SharedReadback readback,
                     std::move(*std::exchange(camera_readback_, std::nullopt)).wait());
        front_.camera_colliders().replace(readback);
    }
    if (camera_readback_ && !wait) return {};
    std::vector<Int3> tiles = front_.camera_tiles();
    if (tiles.empty()) return {};
    Turn turn(world_.queue());
    camera_readback_ = reader_.read(turn, std::move(tiles));
    turn.close();
    if (!wait) return {};
    SCREE_TRY(camera_readback_->wait());
    return update_camera(false);
}

}  // namespace scree
