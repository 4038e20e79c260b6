// Fracture on impact. A blow sorts a model's materials into three kinds:
//  - tough ones withstand it, and their cells stay joined;
//  - yielding ones crack along a Voronoi pattern;
//  - brittle ones are far weaker than the strongest that yields, as glass is beside stone. They break out of
//    their surroundings, along a pattern of their own.
// The face-connected chunks become the fragments, once slivers and any surplus are merged into neighbors.
#include <limits>
#include <queue>

#include "physics/rigid/fracture/body_cells.h"
#include "physics/rigid/fracture/fracture_pattern.h"
#include "physics/rigid/fracture/model_components.h"

namespace scree::physics {
namespace {

// Speeds are in cells a second. The *span* of a model is the sum of its three sides. The numbers are tuned so
// that a small house breaks when it drops by a storey, and a ring 24 cells wide survives a throw.

constexpr double kHarmlessSpeed = 6;      ///< Nothing breaks at this speed, so that piles come to rest.
constexpr double kSpeedOfToughness = 32;  ///< What a toughness of 1 adds to that, in a large model.
constexpr double kLargeSpan = 76;         ///< Smaller models are tougher, with the sixth power of the ratio.
constexpr double kMaxSmallnessFactor = 8;
constexpr int kMaxUnbreakableSpan = 12;  ///< Ends the shattering of shards.
constexpr double kBrittleStrengthRatio = 0.5;
constexpr double kSliverCrumblingRadius = 6;  ///< Slivers this near the blow crumble; the others are merged.

// The labels of chunks: one for each site of the yielding cells, and after those for the brittle ones.
constexpr int kFirstBrittleLabel = FracturePattern::kMaxSites;
constexpr int kChunkLabels = 2 * FracturePattern::kMaxSites;

using StrengthTable = std::array<std::optional<double>, kMaterialIdCount>;

StrengthTable strengths_in(std::span<const MaterialCells> cells, const StrengthOf& strength) {
    StrengthTable table;
    for (const MaterialCells& some : cells) {
        if (!table[some.material]) table[some.material] = strength(some.material);
    }
    return table;
}

/// The breaking of one model by one blow.
class Fracture {
public:
    Fracture(const Model& model, const Blow& blow)
        : model_(model), blow_(blow), cells_(cells_by_material(model.cells)), chunks_(model.cells.box()) {}

    /// `severity` is the speed that is compared with least_breaking_speed.
    std::optional<Parts> run(double severity, const StrengthOf& strength);

private:
    using Id = ModelComponents::Id;
    enum class Kind : uint8_t { kTough, kYielding, kBrittle };

    [[nodiscard]] double sort_materials(double severity, const StrengthOf& strength);
    [[nodiscard]] std::optional<FracturePattern> pattern_for(Kind kind, int near_count,
                                                             int spread_count) const;
    [[nodiscard]] double tough_share() const;
    void crush(Int3 brick, BrickBits& cells, double radius);
    void label_chunks(double overload);
    [[nodiscard]] Id best_neighbor(Id root);
    void merge_slivers_and_surplus();

    const Model& model_;
    const Blow& blow_;
    std::vector<MaterialCells> cells_;
    std::array<Kind, kMaterialIdCount> kinds_{};
    ModelComponents chunks_;
    std::vector<Crumb> crushed_;
};

/// Gives the *overload*: by what factor the blow exceeds what the strongest yielding material withstands. It
/// is 0 if none yields.
double Fracture::sort_materials(double severity, const StrengthOf& strength) {
    const Int3 size = model_.cells.box().size();
    const StrengthTable strengths = strengths_in(cells_, strength);
    const auto breaks = [&](const std::optional<double>& of_material) {
        return of_material && severity > least_breaking_speed(*of_material, size);
    };
    std::optional<double> strongest;
    for (const std::optional<double>& of_material : strengths) {
        if (breaks(of_material)) strongest = std::max(strongest, of_material);
    }
    if (!strongest) return 0;
    for (int id = 0; id < kMaterialIdCount; ++id) {
        if (!breaks(strengths[id])) continue;
        const bool is_brittle = *strongest > 0 && *strengths[id] < *strongest * kBrittleStrengthRatio;
        kinds_[id] = is_brittle ? Kind::kBrittle : Kind::kYielding;
    }
    return severity / least_breaking_speed(*strongest, size);
}

std::optional<FracturePattern> Fracture::pattern_for(Kind kind, int near_count, int spread_count) const {
    std::vector<MaterialCells> of_kind;
    for (const MaterialCells& some : cells_) {
        if (kinds_[some.material] == kind) of_kind.push_back(some);
    }
    if (of_kind.empty()) return std::nullopt;
    return FracturePattern(of_kind, blow_, near_count, spread_count);
}

double Fracture::tough_share() const {
    double all = 0;
    double tough = 0;
    for (const MaterialCells& some : cells_) {
        all += bitmask::count(some.cells);
        if (kinds_[some.material] == Kind::kTough) tough += bitmask::count(some.cells);
    }
    return tough / all;
}

/// Takes the cells within `radius` of the blow out of `cells`, as crumbs.
void Fracture::crush(Int3 brick, BrickBits& cells, double radius) {
    const Vec3 first = to_vec3(brick * kBrickEdge) + Vec3{0.5, 0.5, 0.5} - blow_.point;
    const Vec3 gap = max(Vec3{}, max(first, -first - Vec3{7, 7, 7}));
    if (dot(gap, gap) > radius * radius) return;
    BrickBits crushed{};
    bitmask::for_each_cell(cells, [&](Int3 at) {
        const Vec3 offset = first + to_vec3(at);
        if (dot(offset, offset) <= radius * radius) bitmask::set(crushed, at);
    });
    add_crumbs(model_.cells, brick, crushed, crushed_);
    bitmask::remove(cells, crushed);
}

void Fracture::label_chunks(double overload) {
    // A harder blow and a larger model give more chunks.
    const Int3 size = model_.cells.box().size();
    const double excess = std::min(overload - 1, 4.0);
    const int near_count = 4 + static_cast<int>(excess);
    const int spread_count =
        std::min(2 + static_cast<int>(1.5 * excess) + std::max(size.x + size.y + size.z - 50, 0) / 3, 16);
    const double crush_radius = 2 + excess / 2;
    // Tough cells get no sites, so a thin trunk in a large crown is not cut into as many chunks as a whole
    // tree.
    const int own_count = spread_count - static_cast<int>((spread_count - 1) * tough_share());
    const std::optional<FracturePattern> yielding = pattern_for(Kind::kYielding, near_count, own_count);
    const std::optional<FracturePattern> brittle = pattern_for(Kind::kBrittle, 4, 12);

    std::array<BrickBits, kChunkLabels> by_label{};
    const auto of_yielding = std::span(by_label).first<FracturePattern::kMaxSites>();
    const auto of_brittle = std::span(by_label).subspan<kFirstBrittleLabel>();
    for (size_t i = 0; i < cells_.size(); ++i) {
        auto [brick, material, cells] = cells_[i];
        if (kinds_[material] == Kind::kTough) {
            // One label keeps them joined. It is that of the chunk which the blow is least likely to shed.
            bitmask::add(of_yielding[yielding->farthest_site()], cells);
        } else {
            crush(brick, cells, crush_radius);
            if (kinds_[material] == Kind::kYielding) yielding->divide(brick, cells, of_yielding);
            if (kinds_[material] == Kind::kBrittle) brittle->divide(brick, cells, of_brittle);
        }
        if (i + 1 < cells_.size() && cells_[i + 1].brick == brick) continue;
        for (uint8_t label = 0; label < kChunkLabels; ++label) {
            if (bitmask::any(by_label[label])) chunks_.add(brick, std::exchange(by_label[label], {}), label);
        }
    }
    chunks_.connect();
}

/// The node of another set with which a node of this set shares the most faces, or none.
Fracture::Id Fracture::best_neighbor(Id root) {
    ComponentForest& forest = chunks_.forest();
    Id best = ComponentForest::kNone;
    int most = 0;
    const auto look_at = [&](Int3 brick, const BrickBits& touched) {
        if (!bitmask::any(touched)) return;
        forest.for_each_overlapping(chunks_.first_node(brick), touched, [&](Id other) {
            if (forest.root(other) == root) return;
            const int shared = bitmask::count(bitmask::intersection(forest[other].cells, touched));
            if (shared > most) best = other;
            most = std::max(most, shared);
        });
    };
    forest.for_each_in_set(root, [&](Id id) {
        const ComponentForest::Node& node = forest[id];
        look_at(node.brick, bitmask::dilate(node.cells));
        for (int face = 0; face < bitmask::kFaces; ++face)
            look_at(node.brick + bitmask::kFaceSteps[face], bitmask::across(node.cells, face));
    });
    return best;
}

/// Takes the sets from the smallest up. One that should merge but touches no other is left to crumble.
void Fracture::merge_slivers_and_surplus() {
    ComponentForest& forest = chunks_.forest();
    using Entry = std::pair<uint64_t, Id>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (const Id root : chunks_.roots()) queue.emplace(forest[root].count, root);
    size_t set_count = queue.size();  // Of those that have been neither merged nor left to crumble.
    std::vector<bool> crumbles(forest.size());
    while (!queue.empty()) {
        const auto [count, root] = queue.top();
        queue.pop();
        if (forest.root(root) != root || forest[root].count != count) continue;  // It has been merged since.
        if (count > kMaxCrumbCells && set_count <= kMaxFragments) return;
        --set_count;
        const Vec3 offset = forest[root].box.center() - blow_.point;
        const bool is_dust =
            count <= kMaxCrumbCells && dot(offset, offset) < kSliverCrumblingRadius * kSliverCrumblingRadius;
        const Id neighbor = is_dust ? ComponentForest::kNone : best_neighbor(root);
        crumbles[root] = neighbor == ComponentForest::kNone;
        if (crumbles[root]) continue;
        if (crumbles[forest.root(neighbor)]) ++set_count;
        const Id merged = forest.join(root, neighbor);
        crumbles[merged] = false;
        queue.emplace(forest[merged].count, merged);
    }
}

std::optional<Parts> Fracture::run(double severity, const StrengthOf& strength) {
    const double overload = sort_materials(severity, strength);
    if (overload == 0) return std::nullopt;
    label_chunks(overload);
    merge_slivers_and_surplus();
    if (crushed_.empty() && chunks_.roots().size() == 1) return std::nullopt;
    Parts parts = chunks_.extract(model_, kMaxFragments);
    parts.crumbs.insert(parts.crumbs.end(), crushed_.begin(), crushed_.end());
    return parts;
}

}  // namespace

double least_breaking_speed(double strength, Int3 size) {
    const int span = size.x + size.y + size.z;
    if (strength >= 1 || span <= kMaxUnbreakableSpan) return std::numeric_limits<double>::infinity();
    // Toughness is about the strength for weak materials, and grows without bound as that nears 1.
    const double toughness = strength > 0 ? strength / std::sqrt(1 - strength) : 0;
    const double smallness = kLargeSpan * kLargeSpan / (span * span);
    return kHarmlessSpeed + kSpeedOfToughness * toughness *
                                std::clamp(smallness * smallness * smallness, 1.0, kMaxSmallnessFactor);
}

double weakest_strength(const Model& model, const StrengthOf& strength) {
    double weakest = 1;
    for (const std::optional<double>& of_material : strengths_in(cells_by_material(model.cells), strength))
        weakest = std::min(weakest, of_material.value_or(1));
    return weakest;
}

std::optional<Parts> fracture_model(const Model& model, const Blow& blow, const StrengthOf& strength) {
    // The energy that the impact takes from each unit of mass is mass_share * speed² / 2. This is the speed
    // at which a dead stop would take as much.
    const double severity = blow.speed * std::sqrt(std::clamp(blow.mass_share, 0.0, 1.0));
    if (!is_finite(blow.point) || !is_finite(blow.normal) || !std::isfinite(severity)) return std::nullopt;
    if (severity <= least_breaking_speed(0, model.cells.box().size())) return std::nullopt;
    return Fracture(model, blow).run(severity, strength);
}

}  // namespace scree::physics
