#pragma once

#include <map>

#include "voxel/turn.h"

namespace scree {

/// Tells which regions have changed since a tick, from their versions. It costs nothing until it is first
/// asked.
class ChangeLog {
public:
    /// `world` must outlive this.
    explicit ChangeLog(WorldStore& world) : world_(world) {}

    /// Call it after each tick, or run of ticks in which nothing happens.
    void note_tick(Turn& turn);
    /// See Engine::changed_regions.
    Ticket<std::vector<Box>> changed_since(Turn& turn, uint64_t tick);

private:
    WorldStore& world_;
    /// The sequence number at which the world first had each tick.
    std::shared_ptr<std::map<uint64_t, uint32_t>> sequences_;
};

}  // namespace scree
