#pragma once

#include "engine/emitters.h"
#include "engine/history.h"
#include "stream/streamer.h"

namespace scree {

/// What Keeper is to a bounded world. An endless one's state is its changed regions, which moments share.
class LandKeeper {
public:
    struct State {
        stream::Moment moment;
        std::vector<Emitter> emitters;
    };
    /// Runs on another thread.
    using Work = std::function<Result<>(const State& present, const std::vector<Look>& palette)>;

    /// All three must outlive the keeper.
    LandKeeper(World& world, stream::Streamer& streamer, Emitters& emitters)
        : world_(world), streamer_(streamer), emitters_(emitters) {}
    LandKeeper(const LandKeeper&) = delete;
    LandKeeper& operator=(const LandKeeper&) = delete;
    /// Finishes all errands.
    ~LandKeeper();

    Ticket<> save(Work write) { return add({.write = std::move(write)}); }
    Ticket<> checkpoint() { return add({}); }
    Ticket<> move(History::Way way);
    [[nodiscard]] bool can_move(History::Way way) const;
    /// Moves errands on. If told to wait, it finishes at least one.
    void advance(bool wait);

private:
    struct Errand {
        Work write;
        std::optional<History::Way> way;
        std::shared_ptr<Ticket<>::State> ticket;
        std::shared_ptr<stream::Moment> moment;
        std::vector<Emitter> emitters;
        std::optional<Ticket<>> captured;
        std::future<Result<>> writing;
        std::optional<Ticket<>> restored;
    };

    Ticket<> add(Errand errand);
    void capture();
    std::optional<Result<>> resume(Errand& errand, bool wait);
    Result<> begin(Errand& errand);
    std::deque<State>& side(History::Way way) { return sides_[static_cast<size_t>(way)]; }

    World& world_;
    stream::Streamer& streamer_;
    Emitters& emitters_;
    std::array<std::deque<State>, 2> sides_;  ///< By Way. The nearest step is last.
    std::deque<Errand> errands_;
};

}  // namespace scree
