// The search has four steps:
//  1. Label the *gaps*: the connected components of the removed cells.
//  2. Find the solids that touch each gap, and drop the gaps that cannot have loosened anything.
//  3. Explore the parts that touch the other gaps, or are undermined. This may take several rounds.
//  4. Group parts and gaps into wholes, and apply the rules to each.
// A part is explored until it is held or complete, and both are facts about the world. That is why the order
// of exploration cannot show in the result.
#include "sim/support/support_search.h"

#include <cassert>
#include <numeric>

#include "sim/support/part_graph.h"
#include "sim/support/region_cache.h"

namespace scree {

class SupportSearch::Impl {
public:
    Impl(std::vector<Cut> cuts, const Box& bounds, bool endless);
    std::vector<Int3> advance();

    support::RegionCache regions;
    std::vector<LoosePiece> pieces;
    std::vector<Cut> deferred;

private:
    using Id = ComponentForest::Id;
    using BrickRef = support::BrickRef;
    enum class Stage : uint8_t { kReadingCuts, kExploring, kDone };

    /// A node of a gap and a node of a part that share a face.
    struct Contact {
        Id gap;
        Id part;
    };

    struct Whole {
        Box box;
        uint32_t part_count = 0;
        bool lost_hold = false;  ///< The change took away something that held it.
        bool has_held_part = false;
        uint64_t largest_count = 0;  ///< The cells of its largest part.
        bool has_kept_part = false;
    };

    void list_regions_of_cuts();
    void label_gaps();
    void find_contacts(Id gap);
    void drop_harmless_gaps();
    [[nodiscard]] bool touches_side(const Box& box) const;
    [[nodiscard]] std::vector<Id> group_into_wholes();
    void apply_rules();

    Box bounds_;
    bool endless_;
    Stage stage_ = Stage::kReadingCuts;
    std::vector<Cut> cuts_;
    std::vector<BrickRef> cut_bricks_;  ///< Each once, in an order that follows from their positions.
    std::vector<Int3> cut_regions_;     ///< All that steps 1 and 2 read.
    ComponentForest gaps_;
    std::vector<support::Region*> region_of_gap_;
    std::vector<bool> gap_was_held_;  ///< For each root.
    support::PartGraph parts_;
    std::vector<Contact> contacts_;
    std::vector<Id> undermined_;
    std::vector<Id> seeds_;
};

SupportSearch::Impl::Impl(std::vector<Cut> cuts, const Box& bounds, bool endless)
    : regions(bounds),
      bounds_(bounds),
      endless_(endless),
      cuts_(std::move(cuts)),
      parts_(regions, bounds.min.y) {
    // Merges the cuts of each brick into the first. The bricks are then listed by region, which needs only
    // the regions to be sorted.
    std::vector<BrickRef> corners;
    for (Cut& cut : cuts_) {
        if (!bricks_of(bounds).contains(cut.brick)) continue;
        const BrickBits inside = bitmask::inside(cut.brick, bounds);
        cut.removed = bitmask::intersection(cut.removed, inside);
        cut.undermined = bitmask::intersection(cut.undermined, inside);
        if (!bitmask::any(cut.removed) && !bitmask::any(cut.undermined)) continue;
        const BrickRef place = regions.find(cut.brick);
        if (!place.region->notes) corners.push_back({place.region, place.region_position() * 4});
        Cut*& merged = place.notes().cut;
        if (merged == nullptr) merged = &cut;
        bitmask::add(merged->removed, cut.removed);
        bitmask::add(merged->undermined, cut.undermined);
    }
    std::ranges::sort(corners, bitmask::precedes, &BrickRef::brick);
    for (const BrickRef& corner : corners) {
        for (const support::BrickNotes& notes : *corner.region->notes) {
            if (notes.cut != nullptr) cut_bricks_.push_back({corner.region, notes.cut->brick});
        }
    }
    list_regions_of_cuts();
}

void SupportSearch::Impl::list_regions_of_cuts() {
    for (const BrickRef& place : cut_bricks_) {
        const auto list = [&](const BrickRef& brick) {
            if (!std::exchange(brick.region->is_at_cut, true))
                cut_regions_.push_back(brick.region_position());
        };
        list(place);
        for (int face = 0; face < bitmask::kFaces; ++face) {
            const BrickRef beyond = regions.neighbor(place, face);
            if (beyond.region == nullptr || beyond.region->is_at_cut) continue;
            if (bitmask::any(bitmask::across(place.notes().cut->removed, face))) list(beyond);
        }
    }
}

bool SupportSearch::Impl::touches_side(const Box& box) const {
    return endless_ &&
           (box.min.x <= bounds_.min.x || box.max.x >= bounds_.max.x || box.min.z <= bounds_.min.z ||
            box.max.z >= bounds_.max.z || box.max.y >= bounds_.max.y);
}

void SupportSearch::Impl::label_gaps() {
    gaps_.reserve(cut_bricks_.size());
    for (const BrickRef& place : cut_bricks_) {
        support::BrickNotes& notes = place.notes();
        bitmask::remove(notes.cut->removed, place.cells().solid);
        gaps_.add_components(notes.removed, place.brick, notes.cut->removed);
        region_of_gap_.resize(gaps_.size(), place.region);
        for (const Id part : parts_.nodes_at(place, notes.cut->undermined)) undermined_.push_back(part);
    }
    gap_was_held_.resize(gaps_.size());
    for (Id gap = 0; gap < gaps_.size(); ++gap) find_contacts(gap);
    for (Id gap = 0; gap < gaps_.size(); ++gap) {
        const Id root = gaps_.root(gap);
        const Box& box = gaps_[root].box;
        if (gap_was_held_[gap] || box.min.y <= bounds_.min.y || touches_side(box)) gap_was_held_[root] = true;
    }
}

/// Joins a node of a gap to those that it touches, and notes the solids and bearing cells that it touches.
void SupportSearch::Impl::find_contacts(Id gap) {
    const BrickRef place{region_of_gap_[gap], gaps_[gap].brick};
    const BrickBits& cells = gaps_[gap].cells;
    if (bitmask::overlap(cells, place.notes().cut->undermined) ||
        support::rests_on_bearing(cells, place.cells()))
        gap_was_held_[gap] = true;
    if (bitmask::any(place.cells().solid)) {
        for (const Id part : parts_.nodes_at(place, bitmask::dilate(cells))) contacts_.push_back({gap, part});
    }
    for (int face = 0; face < bitmask::kFaces; ++face) {
        const BrickBits touched = bitmask::across(cells, face);
        const BrickRef beyond = bitmask::any(touched) ? regions.neighbor(place, face) : BrickRef{};
        if (beyond.region == nullptr) continue;
        if (face == bitmask::kBottomFace && bitmask::overlap(touched, beyond.cells().bearing))
            gap_was_held_[gap] = true;
        if (face < bitmask::kPositiveFaces)
            gaps_.for_each_overlapping(beyond.notes().removed, touched,
                                       [&](Id other) { gaps_.join(gap, other); });
        for (const Id part : parts_.nodes_at(beyond, touched)) contacts_.push_back({gap, part});
    }
}

/// A gap is harmless if the solids around it are still connected, it took no hold away, and it did not make
/// its part shorter. Most digs and burnt cells are, and need no search at all.
void SupportSearch::Impl::drop_harmless_gaps() {
    parts_.join_touching_nodes();
    ComponentForest& forest = parts_.forest();
    std::vector<Id> first_part(gaps_.size(), ComponentForest::kNone);
    std::vector<bool> matters = gap_was_held_;
    for (Contact& contact : contacts_) {
        contact = {gaps_.root(contact.gap), forest.root(contact.part)};
        if (first_part[contact.gap] == ComponentForest::kNone) first_part[contact.gap] = contact.part;
        const Box& box = forest[contact.part].box;
        if (first_part[contact.gap] != contact.part || unite(box, gaps_[contact.gap].box) != box)
            matters[contact.gap] = true;
    }
    std::erase_if(contacts_, [&](const Contact& contact) { return !matters[contact.gap]; });
    seeds_ = undermined_;
    for (const Contact& contact : contacts_) seeds_.push_back(contact.part);
}

/// Union-find over parts and gaps. For each root of a part, and after those for each root of a gap, gives the
/// index of one member of its whole.
std::vector<ComponentForest::Id> SupportSearch::Impl::group_into_wholes() {
    ComponentForest& forest = parts_.forest();
    std::vector<Id> parent(forest.size() + gaps_.size());
    std::iota(parent.begin(), parent.end(), Id{0});
    const auto root = [&](Id id) {
        while (parent[id] != id) id = parent[id] = parent[parent[id]];
        return id;
    };
    for (const Contact& contact : contacts_) {
        const Id of_part = root(forest.root(contact.part));
        parent[root(forest.size() + contact.gap)] = of_part;
    }
    for (Id id = 0; id < parent.size(); ++id) parent[id] = root(id);
    return parent;
}

void SupportSearch::Impl::apply_rules() {
    ComponentForest& forest = parts_.forest();
    if (std::ranges::all_of(seeds_, [&](Id seed) { return parts_.is_held(seed); })) return;
    for (Id& seed : seeds_) seed = forest.root(seed);
    std::ranges::sort(seeds_);
    seeds_.erase(std::ranges::unique(seeds_).begin(), seeds_.end());

    const std::vector<Id> whole_of = group_into_wholes();
    std::unordered_map<Id, Whole> wholes;
    for (const Contact& contact : contacts_) {
        Whole& whole = wholes[whole_of[forest.size() + contact.gap]];
        whole.box = unite(whole.box, gaps_[contact.gap].box);
        if (gap_was_held_[contact.gap]) whole.lost_hold = true;
    }
    for (const Id node : undermined_) wholes[whole_of[forest.root(node)]].lost_hold = true;
    std::vector<std::pair<Int3, Id>> complete;  // Each with its first cell.
    for (const Id part : seeds_) {
        Whole& whole = wholes[whole_of[part]];
        whole.box = unite(whole.box, forest[part].box);
        ++whole.part_count;
        whole.largest_count = std::max(whole.largest_count, forest[part].count);
        if (parts_.is_held(part) || touches_side(forest[part].box)) whole.has_held_part = true;
        if (!parts_.is_held(part)) complete.emplace_back(forest.first_cell(part), part);
    }

    std::ranges::sort(complete, bitmask::precedes, &std::pair<Int3, Id>::first);
    for (const auto& [first_cell, part] : complete) {
        Whole& whole = wholes[whole_of[part]];
        const bool had_other_hold = whole.lost_hold || support::exceeds_body_size(whole.box);
        if (touches_side(forest[part].box)) {
            if (whole.part_count == 1 && !had_other_hold) continue;
            deferred.push_back({bitmask::brick_holding(first_cell)});
            bitmask::set(deferred.back().undermined, first_cell);
        } else if (!had_other_hold && !whole.has_held_part && !whole.has_kept_part &&
                   forest[part].count == whole.largest_count) {
            whole.has_kept_part = true;
        } else {
            pieces.push_back({forest[part].box, forest[part].count, forest.bricks(part)});
        }
    }
}

std::vector<Int3> SupportSearch::Impl::advance() {
    if (stage_ == Stage::kReadingCuts) {
        for (const Int3 region : cut_regions_) regions.request(region);
        if (regions.has_requests()) {
            regions.prefetch_around_cuts(cut_regions_);
            return regions.take_requests();
        }
        label_gaps();
        drop_harmless_gaps();
        stage_ = Stage::kExploring;
    }
    if (stage_ == Stage::kExploring) {
        parts_.explore(seeds_);
        if (regions.has_requests()) return regions.take_requests();
        apply_rules();
        stage_ = Stage::kDone;
    }
    return {};
}

SupportSearch::SupportSearch(std::vector<Cut> cuts, const Box& bounds, bool endless)
    : impl_(std::make_unique<Impl>(std::move(cuts), bounds, endless)) {}
SupportSearch::SupportSearch(SupportSearch&&) noexcept = default;
SupportSearch& SupportSearch::operator=(SupportSearch&&) noexcept = default;
SupportSearch::~SupportSearch() = default;

std::vector<Int3> SupportSearch::advance() { return impl_->advance(); }

void SupportSearch::supply(Int3 region, std::span<const SupportBrick> bricks) {
    assert(bricks.size() == support::kRegionBricks);
    impl_->regions.supply(region, bricks.data());
}

std::vector<LoosePiece> SupportSearch::take_pieces() { return std::exchange(impl_->pieces, {}); }
std::vector<Cut> SupportSearch::take_deferred() { return std::exchange(impl_->deferred, {}); }

}  // namespace scree
