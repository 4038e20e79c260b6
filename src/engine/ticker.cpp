#include "engine/ticker.h"

#include "core/try.h"

namespace scree {
namespace {

/// A long run gives the thread back after this many ticks, even if the GPU is ahead.
constexpr uint64_t kTicksBetweenYields = 16;

Ticket<> all_of(std::deque<Ticket<>> tickets) {
    for (const Ticket<>& ticket : tickets) SCREE_AWAIT(ticket);
    co_return {};
}

}  // namespace

Ticker::Ticker(WorldStore& world, Automaton& automaton, SmoothStore& smooth, Physics& physics,
               Timeline& timeline, stream::Streamer* streamer)
    : world_(world),
      automaton_(automaton),
      physics_(physics),
      front_(impl_of(physics)),
      timeline_(timeline),
      streamer_(streamer),
      reader_(smooth) {
    automaton_.stepper() = this;
}

Ticker::~Ticker() { automaton_.stepper() = nullptr; }

Ticket<> Ticker::step(uint64_t ticks) {
    front_.flush();
    return outcome_of(timeline_.add<Queued<>>([this, ticks](Turn& turn) { return run(turn, ticks); }));
}

Ticket<bool> Ticker::step_until_rest(uint64_t limit) {
    front_.flush();
    return outcome_of(
        timeline_.add<Queued<bool>>([this, limit](Turn& turn) { return run_until_rest(turn, limit); }));
}

Ticket<Activity> Ticker::activity() {
    return outcome_of(timeline_.add<Queued<Activity>>([this](Turn& turn) -> Ticket<Queued<Activity>> {
        SCREE_ASSIGN(auto job, automaton_.activity_job(world_.context()));
        return Result(Queued<Activity>{turn.push(std::move(job))});
    }));
}

Ticket<Queued<>> Ticker::run(Turn& turn, uint64_t ticks) {
    std::deque<Ticket<>> cells;
    uint64_t done = 0;
    while (done < ticks && !front_.world().idle()) {
        SCREE_AWAIT_INTO(const Queued<>& queued, tick(turn));
        cells.push_back(queued.done);
        if (cells.size() > kReadbackLatency) {
            SCREE_AWAIT(cells.front());
            cells.pop_front();
        }
        if (++done % kTicksBetweenYields == 0) {
            const Poll next_poll = [polls = 0](bool wait) mutable { return wait || ++polls > 2; };
            co_await next_poll;
        }
    }
    // With nothing for physics to do, ticks are their cells alone, and need no round trips.
    if (done < ticks) forget_terrain();
    if (done < ticks || ticks == 0) cells.push_back(turn.push(automaton_.ticks_job(ticks - done)));
    co_return Queued<>{all_of(std::move(cells))};
}

Ticket<Queued<>> Ticker::tick(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    steer_window(turn);
    const Box bounds = streamer_ != nullptr ? streamer_->planned_window() : world_.desc().bounds;
    movers.set_window(bounds);
    const Ticket<> cells = turn.push(automaton_.ticks_job(1));
    readbacks_.push_back(
        reader_.read(turn, movers.tiles_needed(kReadbackLatency + 1), movers.next_rays(), bounds));
    if (readbacks_.size() > kReadbackLatency) {
        const Ticket<physics::SharedReadback> oldest = readbacks_.front();
        readbacks_.pop_front();
        SCREE_AWAIT_INTO(const physics::SharedReadback& readback, oldest);
        movers.take(readback);
    }
    SCREE_AWAIT(read_missing_tiles(turn));
    movers.tick();
    front_.publish();
    if (world_.has_turf()) trail_.tick(physics_.footprints());
    steer_window(turn);
    co_return Queued<>{cells};
}

Ticket<> Ticker::read_missing_tiles(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    const auto is_known = [&](Int3 tile) { return movers.colliders().knows(tile); };
    std::vector<Int3> missing = movers.tiles_needed(1);
    std::erase_if(missing, is_known);
    if (missing.empty()) co_return {};
    SCREE_AWAIT_INTO(const physics::SharedReadback& readback, reader_.read(turn, std::move(missing)));
    movers.colliders().add(readback);
    co_return {};
}

void Ticker::forget_terrain() {
    readbacks_.clear();
    front_.world().colliders() = {};
}

Ticket<bool> Ticker::is_at_rest(Turn& turn) {
    physics::PhysicsWorld& movers = front_.world();
    if (!movers.at_rest()) co_return false;
    SCREE_CO_ASSIGN(auto job, automaton_.activity_job(world_.context()));
    SCREE_AWAIT_INTO(const Activity activity, turn.push(std::move(job)));
    if (!activity.at_rest) co_return false;
    // The ground may have changed under something that has not learned of it yet. Animals never rest, and do
    // not count.
    if (!movers.state().player && movers.state().bodies.empty()) co_return true;
    SCREE_AWAIT_INTO(const physics::SharedReadback& now, reader_.read(turn, movers.tiles_needed(1)));
    co_return !movers.colliders().differ_from(*now);
}

Ticket<Queued<bool>> Ticker::run_until_rest(Turn& turn, uint64_t limit) {
    uint64_t done = 0;
    for (; !front_.world().idle(); ++done) {
        SCREE_AWAIT_INTO(const bool at_rest, is_at_rest(turn));
        if (at_rest || done == limit) co_return Queued<bool>{Result(at_rest)};
        SCREE_AWAIT(outcome_of(tick(turn)));
    }
    forget_terrain();
    SCREE_CO_ASSIGN(auto job, automaton_.until_rest_job(world_.context(), limit - done));
    co_return Queued<bool>{turn.push(std::move(job))};
}

Result<Ticker::State> Ticker::state() const {
    State state{front_.world().state(), front_.world().colliders().readbacks()};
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
    trail_ = {};
    return {};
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
    if (streamer_ != nullptr) front_.world().set_window(streamer_->planned_window());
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
