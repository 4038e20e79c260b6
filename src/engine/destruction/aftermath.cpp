#include "engine/destruction/aftermath.h"

#include <scree/limits.h>

#include "core/try.h"
#include "formats/bytes.h"
#include "sim/support/support_jobs.h"

namespace scree {
namespace {

void append_cut(std::string& bytes, const Cut& cut) {
    io::append_bytes(bytes, cut.brick);
    io::append_bytes(bytes, cut.removed);
    io::append_bytes(bytes, cut.undermined);
}

Result<Cut> read_cut(io::ByteReader& in) {
    constexpr int32_t kFarthest = kMaxCoordinate / kBrickEdge;
    const Cut cut{in.read<Int3>(), in.read<BrickBits>(), in.read<BrickBits>()};
    if (!Box{{-kFarthest, -kFarthest, -kFarthest}, {kFarthest, kFarthest, kFarthest}}.contains(cut.brick))
        return fail("a cut is out of place");
    return cut;
}

}  // namespace

uint64_t PendingWork::size_bytes() const {
    uint64_t bytes = deferred.size() * sizeof(Deferred);
    for (const Item& item : items)
        bytes +=
            sizeof(Item) + (item.wait >= 0 ? item.aftermath->reactions.size() * sizeof(BodyReaction) : 0);
    return bytes;
}

std::string PendingWork::to_bytes(std::span<const BodyState> bodies) const {
    if (items.empty() && deferred.empty() && cooldown == 0) return {};
    std::map<BodyId, uint32_t> places;
    for (const BodyState& body : bodies) places.emplace(body.id, static_cast<uint32_t>(places.size()));
    std::string listed;
    uint32_t count = 0;
    for (const auto& [wait, aftermath] : items) {
        std::string reactions;
        uint32_t reaction_count = 0;
        for (const BodyReaction& reaction : aftermath->reactions) {
            if (wait < 0 || !places.contains(reaction.body)) continue;
            io::append_bytes(reactions, places[reaction.body]);
            io::append_bytes(reactions, reaction.cell);
            io::append_bytes(reactions, std::array{reaction.from, reaction.to});
            ++reaction_count;
        }
        if (reaction_count == 0 && aftermath->cuts.empty()) continue;
        io::append_bytes(listed, wait);
        io::append_bytes(listed, std::array{static_cast<uint32_t>(aftermath->cuts.size()), reaction_count});
        for (const Cut& cut : aftermath->cuts) append_cut(listed, cut);
        listed += reactions;
        ++count;
    }
    for (const Deferred& one : deferred) {
        append_cut(listed, one.cut);
        io::append_bytes(listed, one.window);
    }
    if (listed.empty() && cooldown == 0) return {};
    std::string bytes;
    io::append_bytes(
        bytes, std::array{static_cast<uint32_t>(cooldown), count, static_cast<uint32_t>(deferred.size())});
    return bytes + listed;
}

Result<PendingWork> PendingWork::from_bytes(std::string_view bytes, std::span<const BodyState> bodies) {
    constexpr int32_t kLongestWait = 16;
    if (bytes.empty()) return PendingWork();
    io::ByteReader in(bytes);
    PendingWork work{.cooldown = std::clamp(in.read<int32_t>(), 0, kLongestWait)};
    const auto [item_count, deferred_count] = in.read<std::array<uint32_t, 2>>();
    for (uint32_t item = 0; item < item_count && !in.overran(); ++item) {
        const int32_t wait =
            std::clamp(in.read<int32_t>(), work.items.empty() ? -1 : work.items.back().wait, kLongestWait);
        const auto [cut_count, reaction_count] = in.read<std::array<uint32_t, 2>>();
        Aftermath aftermath;
        for (uint32_t i = 0; i < cut_count && !in.overran(); ++i) {
            SCREE_ASSIGN(aftermath.cuts.emplace_back(), read_cut(in));
        }
        for (uint32_t i = 0; i < reaction_count && !in.overran(); ++i) {
            const auto place = in.read<uint32_t>();
            if (place >= bodies.size()) return fail("a reaction names no body");
            if (aftermath.reactions
                    .emplace_back(BodyReaction{bodies[place].id, in.read<Int3>(), in.read<MaterialId>(),
                                               in.read<MaterialId>()})
                    .from == kAir)
                return fail("a reaction is of air");
        }
        work.items.push_back({wait, std::make_shared<const Aftermath>(std::move(aftermath))});
    }
    for (uint32_t i = 0; i < deferred_count && !in.overran(); ++i) {
        SCREE_ASSIGN(const Cut cut, read_cut(in));
        work.deferred.push_back({cut, in.read<Box>()});
    }
    if (in.overran() || in.left() > 0) return fail("its length is wrong");
    return work;
}

Ticket<SharedAftermath> aftermath_of(Ticket<TickReport> tick, std::shared_ptr<const ObstacleSet> obstacles,
                                     std::vector<BodyId> bodies) {
    const auto aftermath = std::make_shared<Aftermath>();
    if (const Result<TickReport>& report = co_await tick) {
        aftermath->cuts = report->cuts;
        for (const ObstacleReaction& reaction : report->reactions) {
            if (reaction.obstacle >= bodies.size()) continue;
            for (const Int3 cell : obstacles->model_cells(reaction.obstacle, reaction.cell))
                aftermath->reactions.push_back({bodies[reaction.obstacle], cell, reaction.from, reaction.to});
        }
    }
    co_return SharedAftermath(aftermath);
}

Ticket<SharedAftermath> aftermath_of(Ticket<> change, std::shared_ptr<const CutRecords> cuts) {
    co_await change;
    const auto aftermath = std::make_shared<Aftermath>();
    add_cuts(*cuts, aftermath->cuts);
    normalize_cuts(aftermath->cuts);
    co_return SharedAftermath(aftermath);
}

}  // namespace scree
