#pragma once

#include "engine/emitters.h"
#include "engine/ticker.h"
#include "persist/chunk_store.h"

namespace scree {

/// All of an engine's state at one point of its timeline. Saves and undo are both made from it. It shares the
/// chunks that have not changed with the checkpoints before it, and so costs only what has.
struct Checkpoint {
    uint64_t tick = 0;
    Box window;  ///< A bounded world's bounds.
    persist::ChunkStore::Maps chunks;
    std::vector<Emitters::Entry> emitters;
    stream::Backlog backlog;
    Ticker::State ticker;
    std::vector<PackedFlyer> flying;
    std::vector<PackedNode> flow;
    Vec3 wind;
    bool collapses = false;                 ///< Only for a roll back: an undo leaves this setting as it is.
    std::weak_ptr<const WorldStore> world;  ///< Whose it is. Its cells have the colors of that one's palette.

    /// Roughly, and without its chunks.
    [[nodiscard]] uint64_t size_bytes() const;
};

}  // namespace scree
