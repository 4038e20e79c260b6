#include "physics/navigation/path_search.h"

#include "physics/navigation/bucket_queue.h"

namespace scree::physics {
namespace {

/// After this many nodes, the search checks whether a start is shut in. Else it would go on through all the
/// world.
constexpr uint64_t kNodesBeforeProbe = 1 << 15;
/// The longest straight line of a path, in nodes.
constexpr size_t kLongestLine = 32;

int way_between(Int3 from, Int3 to) {
    return static_cast<int>(std::ranges::find(kNavWays, Int3{to.x - from.x, 0, to.z - from.z}) -
                            kNavWays.begin());
}

class PathSearch {
public:
    PathSearch(NavGraph& graph, std::vector<NavNode*> starts, SearchWork& work)
        : graph_(graph),
          work_(work),
          visit_(graph.new_mark()),
          least_cost_(std::ranges::min(graph.profile().costs)),
          waiting_(std::move(starts)) {
        std::erase(waiting_, nullptr);
        for (const NavNode* start : waiting_)
            around_starts_ = unite(around_starts_, {start->at, start->at + Int3{1, 1, 1}});
    }

    void run(NavNode& goal) {
        reach(goal, nullptr, 0);
        for (uint64_t settled = 0; !open_.empty() && !work_.cancelled;) {
            while (!waiting_.empty() && is_settled(*waiting_.back())) waiting_.pop_back();
            if (waiting_.empty()) return;
            NavNode& node = *open_.pop();
            if (std::exchange(node.settled, true)) continue;
            expand(node);
            work_.nodes.fetch_add(1, std::memory_order_relaxed);
            if (++settled == kNodesBeforeProbe) drop_enclosed_starts();
        }
    }

    [[nodiscard]] bool is_settled(const NavNode& node) const { return node.visit == visit_ && node.settled; }

    /// Each line is as long as it can be without costing more than the nodes that it stands for.
    Path path_from(NavNode& start) {
        std::vector<NavNode*> nodes;
        for (NavNode* node = &start; node != nullptr; node = node->next) nodes.push_back(node);
        Path path{{{graph_.position_of(start)}}, static_cast<double>(start.distance) / kCellCost};
        for (size_t at = 0; at + 1 < nodes.size();) {
            size_t count = std::min(kLongestLine, nodes.size() - 1 - at);
            while (count > 1 && !is_straight(*nodes[at], *nodes[at + count])) count = count * 2 / 3;
            const NavNode& from = *nodes[at];
            const NavNode& to = *nodes[at += count];
            path.points.push_back(
                {graph_.position_of(to),
                 count == 1 && graph_.move(from, to, way_between(from.at, to.at)) == NavMove::kJump});
        }
        return path;
    }

private:
    void reach(NavNode& node, NavNode* next, uint64_t distance) {
        if (node.visit == visit_ && node.distance <= distance) return;
        node.visit = visit_;
        node.settled = false;
        node.distance = distance;
        node.next = next;
        const Int3 away =
            max(max(around_starts_.min - node.at, node.at - around_starts_.max + Int3{1, 1, 1}), Int3{});
        const uint64_t left = 10 * std::max(away.x, away.z) + 4 * std::min(away.x, away.z);
        open_.push(distance + left * least_cost_, &node);
    }

    void expand(NavNode& node) {
        for (int way = 0; way < 8; ++way) {
            for (NavNode& from : graph_.column(node.at - kNavWays[way])) {
                if (from.visit == visit_ &&
                    from.distance <= node.distance + NavGraph::cost_of(NavMove::kWalk, node, way))
                    continue;
                const NavMove move = graph_.move(from, node, way);
                if (move != NavMove::kNone)
                    reach(from, &node, node.distance + NavGraph::cost_of(move, node, way));
            }
        }
    }

    /// Floods from a start, and tells whether that ends without a way out. `marks` has the answer of each
    /// earlier flood.
    bool is_enclosed(NavNode& start, std::map<uint32_t, bool>& marks) {
        if (marks.contains(start.probe)) return marks[start.probe];
        const uint32_t mark = start.probe = graph_.new_mark();
        marks[mark] = false;
        std::vector<NavNode*> flooded{&start};
        for (size_t i = 0; i < 4 * flooded.size(); ++i) {
            const NavNode& from = *flooded[i / 4];
            const int way = static_cast<int>(i % 4);
            if (from.visit == visit_ || flooded.size() > kNodesBeforeProbe) return false;
            for (NavNode& to : graph_.column(from.at + kNavWays[way])) {
                if (to.probe == mark || graph_.move(from, to, way) == NavMove::kNone) continue;
                if (marks.contains(to.probe) && !marks[to.probe]) return false;
                to.probe = mark;
                flooded.push_back(&to);
                work_.nodes.fetch_add(1, std::memory_order_relaxed);
            }
        }
        return marks[mark] = true;
    }

    void drop_enclosed_starts() {
        std::map<uint32_t, bool> marks;
        std::erase_if(waiting_, [&](NavNode* start) { return is_enclosed(*start, marks); });
    }

    bool is_straight(const NavNode& first, const NavNode& last) {
        const Int3 along = last.at - first.at;
        const int count = std::max(std::abs(along.x), std::abs(along.z));
        const auto share = [&](int whole, int i) {
            return (2 * whole * i + (whole < 0 ? -count : count)) / (2 * count);
        };
        const NavNode* node = &first;
        uint64_t cost = 0;
        for (int i = 1; i <= count; ++i) {
            const Int3 at = first.at + Int3{share(along.x, i), 0, share(along.z, i)};
            const int way = way_between(node->at, at);
            const std::span<NavNode> column = graph_.column(at);
            const auto next = std::ranges::find_if(
                column, [&](const NavNode& to) { return graph_.move(*node, to, way) == NavMove::kWalk; });
            if (next == column.end()) return false;
            node = &*next;
            cost += NavGraph::cost_of(NavMove::kWalk, *node, way);
        }
        return node == &last && cost <= first.distance - last.distance;
    }

    NavGraph& graph_;
    SearchWork& work_;
    uint32_t visit_;
    uint64_t least_cost_;
    std::vector<NavNode*> waiting_;  ///< The starts that may still be reached.
    Box around_starts_;
    /// By estimate. Taking the latest among equals keeps a search over open ground narrow.
    BucketQueue<NavNode*> open_;
    // One move adds its cost, with a quarter more along an edge, and at most as much to what is left.
    static_assert(14 * NavProfile::kNever * 9 / 4 + 6 * kCellCost < BucketQueue<NavNode*>::kSpan);
};

}  // namespace

std::vector<std::optional<Path>> find_paths(NavGraph& graph, std::span<const Vec3> starts, Vec3 goal,
                                            SearchWork& work) {
    std::vector<std::optional<Path>> paths(starts.size());
    NavNode* const last = graph.node_at(goal);
    if (last == nullptr) return paths;
    std::vector<NavNode*> firsts(starts.size());
    std::ranges::transform(starts, firsts.begin(), [&](Vec3 start) { return graph.node_at(start); });
    PathSearch search(graph, firsts, work);
    search.run(*last);
    for (size_t i = 0; i < starts.size(); ++i) {
        if (firsts[i] == nullptr || !search.is_settled(*firsts[i])) continue;
        Path& path = paths[i].emplace(search.path_from(*firsts[i]));
        // The goal itself, unless its cylinder might not fit there.
        const Vec3 off = level_part(goal - path.points.back().position);
        const auto is_free = [&](int way) {
            return std::ranges::any_of(graph.column(last->at + kNavWays[way]), [&](const NavNode& to) {
                return graph.move(*last, to, way) == NavMove::kWalk;
            });
        };
        if (length(off) < 1 && std::ranges::all_of(std::array{4, 5, 6, 7}, is_free))
            path.points.back().position = path.points.back().position + off;
    }
    return paths;
}

}  // namespace scree::physics
