// A sweep line moves toward +y. Each span of it that is inside the polygon keeps a front: the chain of
// corners behind the line, from the span's left edge to its right edge, whose triangles are still to come.
// This is the monotone triangulation of de Berg et al., "Computational Geometry", chapter 3, in one pass.
#include "core/polygon.h"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <numeric>
#include <utility>

namespace scree {
namespace {

class PolygonSweep {
public:
    explicit PolygonSweep(std::span<const PolygonCorner> corners)
        : corners_(corners), previous_(corners.size()), left_of_(corners.size()), right_of_(corners.size()) {
        for (uint32_t corner = 0; corner < corners.size(); ++corner) previous_[corners[corner].next] = corner;
    }

    std::vector<IndexTriple> run() {
        std::vector<uint32_t> order(corners_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, [&](uint32_t a, uint32_t b) { return is_before(a, b); });
        for (const uint32_t corner : order) pass(corner);
        return std::move(triangles_);
    }

private:
    using Front = std::deque<uint32_t>;
    using Span = std::list<Front>::iterator;

    [[nodiscard]] bool is_before(uint32_t a, uint32_t b) const {
        return std::tuple(corners_[a].y, corners_[a].x, a) < std::tuple(corners_[b].y, corners_[b].x, b);
    }

    /// Above 0 if the three run counterclockwise.
    [[nodiscard]] double turn(uint32_t a, uint32_t b, uint32_t c) const {
        const PolygonCorner& from = corners_[a];
        return (corners_[b].x - from.x) * (corners_[c].y - from.y) -
               (corners_[b].y - from.y) * (corners_[c].x - from.x);
    }

    /// A loop runs down the left edges and up the right ones.
    void pass(uint32_t corner) {
        const uint32_t next = corners_[corner].next;
        const uint32_t previous = previous_[corner];
        if (next == corner || next == previous) return;
        const bool ends_left_edge = is_before(next, corner);
        const bool ends_right_edge = is_before(previous, corner);
        if (ends_left_edge && ends_right_edge) {
            join(right_of_[previous], left_of_[next], corner);
        } else if (ends_left_edge) {
            add_left(left_of_[next], corner);
        } else if (ends_right_edge) {
            add_right(right_of_[previous], corner);
        } else {
            start(corner);
        }
    }

    /// With `closes`, the corner sees all of the front.
    void add_left(Span span, uint32_t corner, bool closes = false) {
        Front& front = *span;
        for (; front.size() > 1 && (closes || turn(corner, front[0], front[1]) > 0); front.pop_front())
            triangles_.push_back({corner, front[0], front[1]});
        front.push_front(corner);
        left_of_[corner] = span;
    }

    void add_right(Span span, uint32_t corner) {
        Front& front = *span;
        for (; front.size() > 1 && turn(front[front.size() - 2], front.back(), corner) > 0; front.pop_back())
            triangles_.push_back({front[front.size() - 2], front.back(), corner});
        front.push_back(corner);
        right_of_[corner] = span;
    }

    /// Two edges end: a span closes, or two become one.
    void join(Span left, Span right, uint32_t corner) {
        add_left(right, corner, left == right);
        if (left != right) {
            add_right(left, corner);
            left->insert(left->end(), right->begin() + 1, right->end());
            right_of_[left->back()] = left;
        }
        spans_.erase(right);
    }

    /// Two edges begin: a new span, or a notch that splits the one around it.
    void start(uint32_t corner) {
        const auto holds = [&](const Front& front) {
            return turn(previous_[front.front()], front.front(), corner) > 0 &&
                   turn(front.back(), corners_[front.back()].next, corner) > 0;
        };
        const bool notch = turn(previous_[corner], corner, corners_[corner].next) < 0;
        const auto left = notch ? std::ranges::find_if(spans_, holds) : spans_.end();
        if (left == spans_.end()) {
            left_of_[corner] = right_of_[corner] = spans_.insert(spans_.end(), Front{corner});
            return;
        }
        // The corner that was passed last is always in sight.
        const auto last =
            std::ranges::max_element(*left, [&](uint32_t a, uint32_t b) { return is_before(a, b); });
        const auto right = spans_.insert(spans_.end(), Front(last, left->end()));
        left->erase(last + 1, left->end());
        right_of_[right->back()] = right;
        add_right(left, corner);
        add_left(right, corner);
    }

    std::span<const PolygonCorner> corners_;
    std::vector<uint32_t> previous_;
    std::list<Front> spans_;
    // For a corner, the span whose left or right edge starts there.
    std::vector<Span> left_of_;
    std::vector<Span> right_of_;
    std::vector<IndexTriple> triangles_;
};

/// A face with a hole is written as one loop that runs to the hole and back along the same line. Takes those
/// lines out, and corners that repeat the one before, by making their corners follow themselves.
void remove_bridges(std::vector<PolygonCorner>& corners) {
    using Edge = std::array<double, 4>;
    const auto skip_next = [&](uint32_t corner, uint32_t then) {
        const uint32_t skipped = std::exchange(corners[corner].next, then);
        corners[skipped].next = skipped;
    };
    for (uint32_t i = 0; i < corners.size(); ++i) {
        const auto repeats = [&](uint32_t next) {
            return next != i && corners[next].x == corners[i].x && corners[next].y == corners[i].y;
        };
        while (repeats(corners[i].next)) skip_next(i, corners[corners[i].next].next);
    }
    std::map<Edge, uint32_t> starts;
    std::vector<std::pair<uint32_t, uint32_t>> bridges;
    for (uint32_t i = 0; i < corners.size(); ++i) {
        const PolygonCorner& to = corners[corners[i].next];
        if (corners[i].next == i) continue;
        const auto back = starts.extract({to.x, to.y, corners[i].x, corners[i].y});
        if (back) bridges.emplace_back(back.mapped(), i);
        if (!back) starts[{corners[i].x, corners[i].y, to.x, to.y}] = i;
    }
    for (const auto& [out, back] : bridges) {
        const uint32_t far_end = corners[out].next;
        const uint32_t near_end = corners[back].next;
        if (far_end == out || near_end == back || far_end == back || near_end == out) continue;
        const uint32_t after_far = corners[far_end].next;
        skip_next(out, corners[near_end].next);
        skip_next(back, after_far);
    }
}

}  // namespace

std::vector<IndexTriple> triangulate(std::span<const PolygonCorner> corners) {
    return PolygonSweep(corners).run();
}

std::vector<IndexTriple> triangulate_face(std::span<const Vec3> corners) {
    const auto count = static_cast<uint32_t>(corners.size());
    std::vector<IndexTriple> fan;
    Vec3 normal;
    const auto normal_of = [&](const IndexTriple& t) {
        return cross(corners[t[1]] - corners[0], corners[t[2]] - corners[0]);
    };
    for (uint32_t i = 2; i < count; ++i)
        normal = normal + normal_of(fan.emplace_back(IndexTriple{0, i - 1, i}));
    const auto folds_back = [&](const IndexTriple& t) { return dot(normal_of(t), normal) < 0; };
    if (!is_finite(normal) || std::ranges::none_of(fan, folds_back)) return fan;

    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int one) { return std::abs(normal[one]); });
    const double mirror = normal[axis] > 0 ? 1 : -1;
    std::vector<PolygonCorner> flat(count);
    for (uint32_t i = 0; i < count; ++i)
        flat[i] = {corners[i][(axis + 1) % 3] * mirror, corners[i][(axis + 2) % 3], (i + 1) % count};
    remove_bridges(flat);
    return triangulate(flat);
}

}  // namespace scree
