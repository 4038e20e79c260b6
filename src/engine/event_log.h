#pragma once

#include <scree/events.h>

#include <deque>

#include "physics/physics_world.h"
#include "sim/tick_job.h"
#include "voxel/turn.h"

namespace scree {

/// Collects the events that a game has asked for. A tick calls its three notes in their order.
class EventLog {
public:
    /// `movers` must outlive this.
    explicit EventLog(const physics::PhysicsWorld& movers) : movers_(movers) {}

    [[nodiscard]] static Result<> check(const EventDesc& desc);
    void set(EventDesc desc) {
        desc_ = std::move(desc);
        restore();
    }
    /// The bodies that there are now are no new pieces.
    void restore() { pieces_ = movers_.state().pieces; }
    [[nodiscard]] const EventDesc& desc() const { return desc_; }

    void note_start();
    /// After the movers' tick, and before any body breaks.
    void note_moves();
    /// Gives the queries that this tick's events still wait for, if there are any.
    [[nodiscard]] std::optional<Ticket<>> note_end(Turn& turn, const Ticket<TickReport>& cells);

    /// Drops the events of later ticks that have not been taken. Those ticks must have finished.
    void forget_after(uint64_t tick);
    /// See Engine::take_events.
    [[nodiscard]] std::vector<TickEvents> take();

private:
    struct Pending {
        TickEvents events;  ///< Its touches have no materials yet.
        Ticket<TickReport> cells;
        Ticket<std::vector<MaterialSet>> materials;
    };

    [[nodiscard]] bool is_on() const;
    void note_bodies();
    void collect();

    const physics::PhysicsWorld& movers_;
    EventDesc desc_;
    TickEvents present_;
    uint64_t pieces_ = 0;        ///< MoverState::pieces, at the end of the last tick.
    std::vector<double> falls_;  ///< For each body, its speed before this tick if it was dry, or else 0.
    std::deque<Pending> pending_;
    std::deque<TickEvents> finished_;
};

}  // namespace scree
