#pragma once

#include "physics/navigation/path_search.h"
#include "physics/physics_world.h"

namespace scree::physics {

/// Finds paths on another thread, in the world as it was when they were asked for.
///
/// One search at a time serves all characters. It is *due* after a number of ticks that follows from the
/// nodes that it has visited, and a tick that could be that one waits for it. So timing never changes a
/// result.
class Navigator {
public:
    /// Both must outlive this.
    Navigator(WorldStore& world, PhysicsWorld& movers);
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator();

    // These are for an operation of the timeline. The world has `bounds` at this point of `turn`.

    /// Hands out the paths that are due, and starts the next search if it is time to.
    Ticket<> tick(Turn& turn, Box bounds);
    Ticket<Queued<std::optional<Path>>> find_path(Turn& turn, Box bounds, Vec3 from, Vec3 to,
                                                  CharacterDesc desc);
    /// Whether any character that waits for a way would find one now.
    Ticket<bool> has_new_way(Turn& turn, Box bounds);

    /// The search for the characters, if one is under way.
    [[nodiscard]] Ticket<> finished() const;
    /// Writes what that has found into a copy of the movers' state, for a checkpoint.
    void describe(MoverState& state) const;
    /// Takes it back out of the movers' state, which has just been restored.
    void restore();

private:
    struct Request {
        CharacterId character = 0;
        NavProfile profile;
        Vec3 from;
        Vec3 to;

        friend bool operator==(const Request&, const Request&) = default;
    };
    struct Answer {
        std::vector<std::optional<Path>> paths;
        uint64_t nodes = 0;
    };
    struct Search {
        std::vector<CharacterId> characters;
        std::shared_ptr<SearchWork> work;
        Ticket<Answer> answer;
        uint64_t age = 0;
        std::optional<uint64_t> due;  ///< Of a search that was restored.

        [[nodiscard]] uint64_t due_age() const;
    };
    class Worker;

    [[nodiscard]] std::vector<Request> requests(
        const std::function<bool(const CharacterState&)>& wants) const;
    Ticket<Queued<Answer>> start(Turn& turn, Box bounds, std::vector<Request> requests,
                                 std::shared_ptr<SearchWork> work);
    Ticket<Answer> answer(Ticket<FloorReading> reading, std::vector<Rubble> rubble,
                          std::vector<Request> requests, std::shared_ptr<SearchWork> work,
                          std::optional<Ticket<Answer>> previous);
    Ticket<> deliver_if_due();
    static Ticket<std::optional<Path>> first_path(Ticket<Answer> answer);

    WorldStore& world_;
    PhysicsWorld& movers_;
    FloorReader reader_;
    std::shared_ptr<Worker> worker_;
    std::optional<Ticket<Answer>> last_;  ///< Each search keeps the one before it going.
    std::optional<Search> search_;
    uint64_t failures_ = 0;  ///< Of readings.
};

}  // namespace scree::physics
