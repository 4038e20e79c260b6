#pragma once

#include <atomic>

#include "physics/navigation/nav_graph.h"

namespace scree::physics {

/// How far a search has got, in nodes. The count follows from the world and the requests alone.
struct SearchWork {
    std::atomic<uint64_t> nodes = 0;
    std::atomic<bool> cancelled = false;
};

/// The cheapest path from each start to one goal, or none where there is no way. It is one A* search from the
/// goal, which goes on until it has reached every start.
[[nodiscard]] std::vector<std::optional<Path>> find_paths(NavGraph& graph, std::span<const Vec3> starts,
                                                          Vec3 goal, SearchWork& work);

}  // namespace scree::physics
