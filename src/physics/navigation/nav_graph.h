// Where a character of one build can stand, and how it gets from one such *node* to the next. Its cylinder
// counts as a square of whole columns, and it stands on the highest floor under that.
#pragma once

#include "physics/navigation/floor_map.h"

namespace scree::physics {

/// What paths need of a CharacterDesc, in whole cells.
struct NavProfile {
    /// A cost of 1.
    static constexpr uint16_t kCostUnit = 8;
    static constexpr auto kNever = static_cast<uint16_t>(kImpassable * kCostUnit);

    int width = 0;
    int height = 0;
    int step = 0;
    int jump = 0;
    int drop = 0;
    std::array<uint16_t, kMaterialIdCount> costs{};

    [[nodiscard]] static NavProfile of(const CharacterDesc& desc, const MaterialTable& materials);
    friend auto operator<=>(const NavProfile&, const NavProfile&) = default;
};

/// +x, -x, +z and -z, and then the diagonals. Each way's opposite is its number ^ 1.
inline constexpr std::array<Int3, 8> kNavWays{
    {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}}};
/// What one cell of level ground costs.
inline constexpr uint32_t kCellCost = 10 * NavProfile::kCostUnit;

struct NavNode {
    Int3 at;  ///< From FloorMap::origin.
    uint16_t ceiling = 0;
    uint16_t cost = 0;
    uint8_t bank = 0;   ///< If it floats here: the highest ledge that it can pull itself onto.
    uint8_t steep = 0;  ///< A bit for each way along which this is too steep to climb onto.

    // These belong to the search whose number is in `visit`.
    bool settled = false;
    uint32_t visit = 0;
    uint32_t probe = 0;
    uint64_t distance = 0;  ///< To the goal.
    NavNode* next = nullptr;
};

enum class NavMove : uint8_t { kNone, kWalk, kClimb, kJump, kDrop };

class NavGraph {
public:
    /// `floors` must outlive this.
    NavGraph(const FloorMap& floors, const NavProfile& profile) : floors_(floors), profile_(profile) {}

    /// Call it after the floors have changed. It drops the nodes that those may have changed.
    void refresh();

    /// A plot's nodes are made when they are first wanted.
    [[nodiscard]] std::span<NavNode> column(Int3 at) {
        const Int3 plot{at.x >> kPlotShift, 0, at.z >> kPlotShift};
        if (!Box{{}, floors_.plot_counts()}.contains(plot)) return {};
        Plot& own = plots_[plot.x + floors_.plot_counts().x * plot.z];
        if (own.nodes.ends.empty()) build(own, plot);
        return own.nodes[at.x % kPlotEdge + at.z % kPlotEdge * kPlotEdge];
    }
    /// How it gets to a node in the next column along a way.
    [[nodiscard]] NavMove move(const NavNode& from, const NavNode& to, int way);
    [[nodiscard]] static uint32_t cost_of(NavMove move, const NavNode& to, int way);

    /// The node that feet at this point of the world stand on or will land on. Null if there is none near.
    [[nodiscard]] NavNode* node_at(Vec3 feet);
    [[nodiscard]] Vec3 position_of(const NavNode& node) const;

    [[nodiscard]] const NavProfile& profile() const { return profile_; }
    /// A number that no node's `visit` or `probe` has had.
    [[nodiscard]] uint32_t new_mark() { return ++marks_; }

private:
    struct Plot {
        ColumnLists<NavNode> nodes;
        uint64_t revision = 0;
    };
    struct Span;

    void build(Plot& plot, Int3 place);
    void add_node(const Span& span, Int3 at, std::vector<NavNode>& nodes) const;
    [[nodiscard]] NavMove straight_move(const NavNode& from, const NavNode& to, int way) const;
    [[nodiscard]] bool is_firm(Int3 at) const;

    const FloorMap& floors_;
    NavProfile profile_;
    std::vector<Plot> plots_;
    uint32_t marks_ = 0;
};

}  // namespace scree::physics
