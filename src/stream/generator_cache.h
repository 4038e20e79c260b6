#pragma once

#include <scree/endless.h>

#include <list>
#include <mutex>

#include "core/operation.h"

namespace scree::stream {

/// Calls a game's Generator, prefetching where that is allowed, so that ticks seldom wait for it.
class GeneratorCache {
public:
    explicit GeneratorCache(Generator generator) : generator_(std::move(generator)) {}

    /// Starts on a box that may soon be taken.
    void prefetch(const Box& box);
    /// Models that together fill the box. None if there is no generator.
    Ticket<std::vector<Model>> take(const Box& box);
    /// Forgets the boxes that are finished, and do not border on `window`.
    void trim(const Box& window);

private:
    Result<std::vector<Model>> generate(const Box& box);

    Generator generator_;
    std::mutex generating_;
    std::list<std::pair<Box, Ticket<std::vector<Model>>>> prefetched_;
};

}  // namespace scree::stream
