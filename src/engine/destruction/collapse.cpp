// The search for support runs on the host, on regions that it reads while the world's queue waits. That comes
// at the end of a tick, so in a game the round trips overlap the drawing of the frame.
#include "engine/destruction/collapse.h"

#include "core/for_each.h"
#include "core/try.h"
#include "sim/support/support_reader.h"
#include "voxel/query/jobs.h"

namespace scree {
namespace {

/// So that a fire, which cuts something in every tick, does not cost each its round trips.
constexpr uint64_t kTicksBetweenSearches = 4;

bool is_due(const PendingWork::Deferred& deferred, const Box& window) {
    return deferred.window != window && bricks_of(window).contains(deferred.cut.brick);
}

Ticket<bool> all_empty(std::vector<Ticket<SharedAftermath>> tickets) {
    for (const Ticket<SharedAftermath>& ticket : tickets) {
        SCREE_AWAIT_INTO(const SharedAftermath& aftermath, ticket);
        if (!aftermath->empty()) co_return false;
    }
    co_return true;
}

/// Writes back what the pieces leave of their bricks, which is mostly nothing.
Result<EditPlan> plan_remains(WorldStore& world, std::span<const Int3> places,
                              std::span<const Brick> bricks) {
    static constexpr std::array<uint32_t, 2> kEntries{0, stored_entry(0)};
    static constexpr Brick kEmpty{};
    SCREE_ASSIGN(
        gpu::Buffer kept,
        world.context().allocate((bricks.size() - std::ranges::count(bricks, kEmpty) + 1) * sizeof(Brick),
                                 gpu::Memory::kHost, "what is left of a collapse"));
    std::vector<CopiedBricks> copies;
    for (size_t i = 0, count = 0; i < places.size(); ++i) {
        const bool is_empty = bricks[i] == kEmpty;
        copies.push_back({{places[i], places[i] + Int3{1, 1, 1}},
                          &kEntries[is_empty ? 0 : 1],
                          kept.address() + count * sizeof(Brick)});
        if (!is_empty) kept.host<Brick>()[count++] = bricks[i];
    }
    SCREE_ASSIGN(EditPlan plan, plan_copied_bricks(world, copies, kCellChannel));
    plan.uploads.push_back(std::move(kept));
    return plan;
}

}  // namespace

void Collapse::expect(Ticket<SharedAftermath> aftermath, uint64_t wait) {
    // A world that is edited and never ticks must not gather these for ever.
    while (!expected_.empty() && impl_of(expected_.back().aftermath).outcome &&
           (*expected_.back().aftermath.wait())->empty())
        expected_.pop_back();
    expected_.push_back({static_cast<int64_t>(clock_ + wait), std::move(aftermath)});
}

Ticket<bool> Collapse::idle(const Box& window) const {
    if (clock_ < next_search_ ||
        std::ranges::any_of(deferred_, [&](const auto& one) { return is_due(one, window); }))
        return Result(false);
    std::vector<Ticket<SharedAftermath>> tickets;
    std::ranges::transform(expected_, std::back_inserter(tickets), &Expected::aftermath);
    return all_empty(std::move(tickets));
}

Ticket<bool> Collapse::end_tick(Turn& turn, Box window, std::function<void()> on_pieces) {
    const auto now = static_cast<int64_t>(clock_);
    for (size_t i = 0; i < expected_.size() && expected_[i].due <= now; ++i) {
        if (expected_[i].due < now) continue;
        SCREE_AWAIT_INTO(const SharedAftermath& aftermath, expected_[i].aftermath);
        bodies_.apply(aftermath->reactions);
        if (!aftermath->empty()) busy_until_ = std::max(busy_until_, clock_ + 1);
    }
    // Those that are due have all finished by now, in this tick or an earlier one.
    std::erase_if(expected_, [&](const Expected& one) {
        return one.due <= now && (*one.aftermath.wait())->cuts.empty();
    });
    const bool has_cuts =
        (!expected_.empty() && expected_.front().due <= now) ||
        std::ranges::any_of(deferred_, [&](const auto& one) { return is_due(one, window); });
    if (clock_++ < next_search_ || !has_cuts) co_return false;
    // The search sees the world as it is now, so it needs all cuts up to now. Otherwise it could not tell
    // what was held before.
    for (size_t i = expected_.size(); i-- > 0;) SCREE_AWAIT(expected_[i].aftermath);
    std::vector<Cut> cuts = take_cuts(window);
    busy_until_ = next_search_ = clock_ + kTicksBetweenSearches - 1;
    SupportReader reader(turn, window, world_.desc().endless);
    SCREE_AWAIT_INTO(std::vector<LoosePiece> pieces, reader.find_pieces(std::move(cuts)));
    for (const Cut& cut : reader.deferred()) deferred_.push_back({cut, window});
    if (pieces.empty()) co_return false;
    SCREE_AWAIT(extract(turn, std::move(pieces), std::move(on_pieces)));
    co_return true;
}

std::vector<Cut> Collapse::take_cuts(const Box& window) {
    std::vector<Cut> cuts;
    std::erase_if(deferred_, [&](const PendingWork::Deferred& one) {
        if (is_due(one, window)) cuts.push_back(one.cut);
        return is_due(one, window);
    });
    for (Expected& one : expected_) {
        const SharedAftermath aftermath = *one.aftermath.wait();
        for (const Cut& cut : aftermath->cuts) {
            if (bricks_of(window).contains(cut.brick)) {
                cuts.push_back(cut);
            } else if (world_.desc().endless) {
                deferred_.push_back({cut, window});
            }
        }
        one.aftermath = Result(std::make_shared<const Aftermath>(Aftermath{{}, aftermath->reactions}));
    }
    std::erase_if(expected_, [&](const Expected& one) { return one.due < static_cast<int64_t>(clock_); });
    return cuts;
}

Brick Collapse::take_solids(const BrickBits& cells, Brick& from, Model& model) const {
    Brick taken{};
    std::pair<Cell, Cell>
        last;  // Finding a color in the model's palette is slow, and neighbors are mostly alike.
    bitmask::for_each_cell(cells, [&](Int3 at) {
        const int index = at.x + kBrickEdge * (at.y + kBrickEdge * at.z);
        if (const Cell cell = from[index]; cell != last.first) {
            const bool solid = world_.desc().materials.find(cell.material())->phase == Phase::kSolid;
            last = {cell, solid ? bodies_.to_model_colors(cell, model) : Cell{}};
        }
        taken[index] = last.second;
        if (last.second != Cell{}) from[index] = {};
    });
    return taken;
}

void Collapse::hand_over(const LoosePiece& piece, Model model) {
    const Int3 origin = bricks_of(piece.box).min * kBrickEdge;
    std::optional<Model> with_struts;
    for (const auto& [brick, bits] : piece.bricks) {
        const Int3 first = brick * kBrickEdge - origin;
        const Brick* stored = model.cells.stored_brick(bitmask::brick_holding(first));
        if (stored != nullptr && kBrickCells - std::ranges::count(*stored, Cell{}) == bitmask::count(bits))
            continue;
        bitmask::for_each_cell(bits, [&](Int3 at) {
            if (model.cells.at(first + at) != Cell{}) return;
            if (!with_struts) with_struts = model;
            with_struts->cells.set(first + at, Cell::of(kStone));
        });
    }
    if (with_struts) {
        bodies_.add_pieces(*with_struts, std::move(model), origin);
    } else {
        bodies_.add_piece(std::move(model), origin);
    }
}

Ticket<> Collapse::extract(Turn& turn, std::vector<LoosePiece> pieces, std::function<void()> on_pieces) {
    std::map<Int3, size_t, bitmask::Order> places;
    std::vector<Int3> listed;
    for (const LoosePiece& piece : pieces) {
        for (const auto& [brick, bits] : piece.bricks) {
            if (places.try_emplace(brick, listed.size()).second) listed.push_back(brick);
        }
    }
    Ticket<std::vector<Brick>> reading = turn.push(bricks_job(listed));
    SCREE_AWAIT(reading);
    std::vector<Brick> bricks = *std::move(reading).wait();

    std::vector<Model> models;
    for (const LoosePiece& piece : pieces) {
        const Int3 first_brick = bricks_of(piece.box).min;
        Model& model = models.emplace_back(Model{*CellGrid::create(
            {piece.box.min - first_brick * kBrickEdge, piece.box.max - first_brick * kBrickEdge})});
        for (const auto& [brick, bits] : piece.bricks)
            model.cells.set_brick(brick - first_brick, take_solids(bits, bricks[places[brick]], model));
    }

    SCREE_CO_ASSIGN(EditPlan plan, plan_remains(world_, listed, bricks));
    // A brick with no storage is all one piece's, and becomes air or stays, so this needs no slot, and cannot
    // fail for the budget.
    turn.push(make_job(
        [erase = std::make_shared<const EditPlan>(std::move(plan))](Step& step) { erase->record(step); }));
    for (size_t i = 0; i < pieces.size(); ++i) hand_over(pieces[i], std::move(models[i]));
    on_pieces();
    // This submits the jobs, since nothing else is in flight.
    static_cast<void>(turn.reached()(false));
    co_return {};
}

std::deque<Ticket<>> Collapse::awaited() const {
    std::deque<Ticket<>> all;
    for (const Expected& one : expected_) all.push_back(without_value(one.aftermath));
    return all;
}

PendingWork Collapse::state() const {
    PendingWork work{.deferred = deferred_,
                     .cooldown = static_cast<int32_t>(next_search_ - std::min(clock_, next_search_))};
    for (const Expected& one : expected_) {
        const SharedAftermath& aftermath = *one.aftermath.wait();
        if (!aftermath->empty())
            work.items.push_back(
                {static_cast<int32_t>(std::max<int64_t>(one.due - static_cast<int64_t>(clock_), -1)),
                 aftermath});
    }
    return work;
}

void Collapse::restore(const PendingWork& work) {
    expected_.clear();
    for (const auto& [wait, aftermath] : work.items)
        expected_.push_back({static_cast<int64_t>(clock_) + wait, Result(aftermath)});
    deferred_ = work.deferred;
    busy_until_ = next_search_ = clock_ + work.cooldown;
}

}  // namespace scree
