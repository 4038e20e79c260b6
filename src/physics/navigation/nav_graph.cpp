#include "physics/navigation/nav_graph.h"

namespace scree::physics {

/// A gap, or what the gaps of several columns have in common.
struct NavGraph::Span {
    uint16_t floor = 0;
    uint16_t ceiling = 0;
    uint16_t liquid_top = 0;
    uint16_t ground_cost = 0;  ///< Of the highest floor.
    uint16_t liquid_cost = 0;
};

namespace {

/// Keeps of `spans` what is also in `others`, and high enough. Both are sorted.
template <class Span>
void intersect_spans(std::vector<Span>& spans, std::span<const Span> others, int height,
                     std::vector<Span>& scratch) {
    scratch.clear();
    for (size_t i = 0, j = 0; i < spans.size() && j < others.size();) {
        const Span& a = spans[i];
        const Span& b = others[j];
        const Span both{std::max(a.floor, b.floor), std::min(a.ceiling, b.ceiling),
                        std::max(a.liquid_top, b.liquid_top),
                        std::max(std::pair(a.floor, a.ground_cost), std::pair(b.floor, b.ground_cost)).second,
                        std::max(a.liquid_cost, b.liquid_cost)};
        if (both.ceiling - both.floor >= height) scratch.push_back(both);
        ++(a.ceiling < b.ceiling ? i : j);
    }
    spans.swap(scratch);
}

/// For each of `columns` places in `rows` rows, the intersection of `width` columns of `from`. `stride` leads
/// from one of those to the next.
template <class Span>
ColumnLists<Span> eroded(const ColumnLists<Span>& from, int from_columns, Int3 size, int stride,
                         const NavProfile& profile) {
    ColumnLists<Span> lists;
    std::vector<Span> spans;
    std::vector<Span> scratch;
    for_each_in({{}, size}, [&](Int3 at) {
        const int first = at.x + from_columns * at.z;
        spans.assign(from[first].begin(), from[first].end());
        for (int i = 1; i < profile.width; ++i)
            intersect_spans(spans, from[first + i * stride], profile.height, scratch);
        lists.items.insert(lists.items.end(), spans.begin(), spans.end());
        lists.end_column();
    });
    return lists;
}

double default_cost(const Material& material) {
    const bool glows = material.look.emission > 0;
    if (material.phase == Phase::kLiquid) return glows || material.id == kAcid ? kImpassable : 3;
    return glows && material.decay.chance > 0 ? 20 : 1;
}

}  // namespace

NavProfile NavProfile::of(const CharacterDesc& desc, const MaterialTable& materials) {
    NavProfile profile{static_cast<int>(std::ceil(2 * desc.radius)), static_cast<int>(std::ceil(desc.height)),
                       static_cast<int>(desc.step), static_cast<int>(desc.jump),
                       static_cast<int>(std::max(desc.drop, desc.step))};
    profile.costs.fill(kCostUnit);
    for (const Material& material : materials.materials)
        profile.costs[material.id] = static_cast<uint16_t>(default_cost(material) * kCostUnit);
    for (const auto& [material, cost] : desc.costs)
        profile.costs[material] =
            cost < kImpassable ? static_cast<uint16_t>(std::max(cost * kCostUnit, 1.0)) : kNever;
    return profile;
}

void NavGraph::refresh() {
    const Int3 counts = floors_.plot_counts();
    plots_.resize(Box{{}, counts}.volume());
    for (int i = 0; i < std::ssize(plots_); ++i) {
        const uint64_t revision = floors_.revision_around(i % counts.x, i / counts.x);
        if (plots_[i].revision != revision) plots_[i] = {{}, revision};
    }
}

bool NavGraph::is_firm(Int3 at) const {
    return std::ranges::none_of(floors_.column(at.x, at.z),
                                [&](const Gap& gap) { return gap.floor <= at.y && at.y < gap.ceiling; });
}

void NavGraph::add_node(const Span& span, Int3 at, std::vector<NavNode>& nodes) const {
    const bool is_wet = span.liquid_top > span.floor && span.liquid_cost != 0;
    at.y = span.floor;
    // It floats with about 0.7 of its height under the surface.
    if (is_wet)
        at.y = std::clamp(span.liquid_top - profile_.height * 7 / 10, at.y, span.ceiling - profile_.height);
    NavNode node{at, span.ceiling, is_wet ? span.liquid_cost : span.ground_cost};
    if (node.cost >= NavProfile::kNever) return;
    if (at.y > span.floor) {
        node.bank = static_cast<uint8_t>(std::min(span.liquid_top - at.y + profile_.step, 255));
    } else if (!is_firm(at - Int3{0, 1, 0}) && !is_firm(at - Int3{0, 2, 0})) {
        // Only its rim rests on the floor. That is too steep to climb if the ground goes on rising.
        for (int way = 0; way < 4; ++way) {
            const int rim = way % 2 == 0 ? (profile_.width - 1) / 2 : profile_.width / 2;
            const Int3 ahead = at + kNavWays[way] * rim + Int3{0, profile_.step + 1, 0};
            if (is_firm(ahead + kNavWays[way]) || is_firm(ahead + kNavWays[way] * 2)) node.steep |= 1U << way;
        }
        // So paths keep away from edges, over which a crowd could push it.
        if (!is_firm(at - Int3{0, profile_.step + 2, 0})) node.cost += node.cost / 4;
    }
    nodes.push_back(node);
}

void NavGraph::build(Plot& plot, Int3 place) {
    const int edge = kPlotEdge + profile_.width - 1;
    const Int3 corner = place * kPlotEdge;
    ColumnLists<Span> spans;
    for_each_in({{}, {edge, 1, edge}}, [&](Int3 at) {
        for (const Gap& gap :
             floors_.column(corner.x + at.x - profile_.width / 2, corner.z + at.z - profile_.width / 2)) {
            if (gap.ceiling - gap.floor < profile_.height) continue;
            const bool is_wet = gap.liquid_top > gap.floor;
            spans.items.push_back({gap.floor, gap.ceiling, gap.liquid_top, profile_.costs[gap.ground],
                                   is_wet ? profile_.costs[gap.liquid] : uint16_t{0}});
        }
        spans.end_column();
    });
    spans = eroded(spans, edge, {kPlotEdge, 1, edge}, 1, profile_);
    spans = eroded(spans, kPlotEdge, {kPlotEdge, 1, kPlotEdge}, kPlotEdge, profile_);
    plot.nodes.items.reserve(spans.items.size());
    for (int i = 0; i < kPlotEdge * kPlotEdge; ++i) {
        for (const Span& span : spans[i])
            add_node(span, corner + Int3{i % kPlotEdge, 0, i / kPlotEdge}, plot.nodes.items);
        plot.nodes.end_column();
    }
}

NavMove NavGraph::straight_move(const NavNode& from, const NavNode& to, int way) const {
    const int rise = to.at.y - from.at.y;
    if (std::max(from.at.y, to.at.y) + profile_.height > std::min(from.ceiling, to.ceiling))
        return NavMove::kNone;
    if (rise > 0 && (to.steep >> way & 1) != 0) return NavMove::kNone;
    if (std::abs(rise) <= profile_.step) return NavMove::kWalk;
    if (rise < 0) return -rise <= profile_.drop ? NavMove::kDrop : NavMove::kNone;
    if (from.bank > 0) return rise <= from.bank ? NavMove::kClimb : NavMove::kNone;
    return rise <= profile_.jump ? NavMove::kJump : NavMove::kNone;
}

NavMove NavGraph::move(const NavNode& from, const NavNode& to, int way) {
    if (way < 4) return straight_move(from, to, way);
    if (std::abs(to.at.y - from.at.y) > profile_.step) return NavMove::kNone;
    // A diagonal cuts no corner: both ways around it are walks.
    const int along_x = kNavWays[way].x > 0 ? 0 : 1;
    const int along_z = kNavWays[way].z > 0 ? 2 : 3;
    const auto passes = [&](int first, int second) {
        return std::ranges::any_of(column(from.at + kNavWays[first]), [&](const NavNode& middle) {
            return straight_move(from, middle, first) == NavMove::kWalk &&
                   straight_move(middle, to, second) == NavMove::kWalk;
        });
    };
    return passes(along_x, along_z) && passes(along_z, along_x) ? NavMove::kWalk : NavMove::kNone;
}

uint32_t NavGraph::cost_of(NavMove move, const NavNode& to, int way) {
    const uint32_t extra = move == NavMove::kWalk ? 0 : (move == NavMove::kDrop ? 2 : 6);
    return (way < 4 ? 10 : 14) * to.cost + extra * kCellCost;
}

Vec3 NavGraph::position_of(const NavNode& node) const {
    const double half = profile_.width % 2 == 0 ? 0 : 0.5;
    return to_vec3(floors_.origin() + node.at) + Vec3{half, 0, half};
}

NavNode* NavGraph::node_at(Vec3 feet) {
    const Vec3 own = feet - to_vec3(floors_.origin());
    if (!is_finite(own) || length(own) > 1e6) return nullptr;
    // What is on the far side of a wall is farther than this.
    const int reach = profile_.width / 2 + 1;
    const Int3 middle = cell_of(level_part(own) + (profile_.width % 2 == 0 ? Vec3{0.5, 0, 0.5} : Vec3{}));
    NavNode* best = nullptr;
    double least = INFINITY;
    for_each_in({middle - Int3{reach, 0, reach}, middle + Int3{reach + 1, 1, reach + 1}}, [&](Int3 at) {
        for (NavNode& node : column(at)) {
            const Vec3 gap = position_of(node) - feet;
            if (gap.y > profile_.height || node.ceiling <= own.y) continue;
            // Feet above a floor land on it, and those under one are in the ground.
            const double distance =
                length(level_part(gap)) + (gap.y > 0 ? gap.y : std::min(-gap.y, 2.0 * reach) - gap.y / 1024);
            if (distance >= least) continue;
            least = distance;
            best = &node;
        }
    });
    return best;
}

}  // namespace scree::physics
