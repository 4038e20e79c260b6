#include "sim/support/events.h"

#include "core/for_each.h"

namespace scree {
namespace {

uint32_t kind_of(const TickEvent& event) { return event.z_kind_product >> 16 & 255; }

Int3 cell_of(const TickEvent& event, const WorldRef& world) {
    return world.min + Int3{static_cast<uint16_t>(event.xy), static_cast<uint16_t>(event.xy >> 16),
                            static_cast<uint16_t>(event.z_kind_product)};
}

/// Which cuts found room in a full list is a matter of timing, but the bricks of all of them are not. So the
/// whole of each such brick counts as changed. One that has lost solids does not count as undermined too,
/// since report_events.comp could not check those cells.
void add_whole_bricks(std::span<const TickEvent> events, const uint32_t* planes, const WorldRef& world,
                      std::vector<Cut>& cuts) {
    const Box bricks = bricks_of({world.min, world.max});
    const Int3 coords = bricks.size() + Int3{2, 2, 2};
    const size_t plane_words = size_t{world.row_words} * coords.y * coords.z;
    std::vector<uint32_t> marks(planes, planes + 2 * plane_words);
    const auto mark_of = [&](Int3 brick, uint32_t kind) {
        const Int3 coord = brick - bricks.min + Int3{1, 1, 1};
        const size_t word = coord.x / 32 + size_t{world.row_words} * (coord.y + coords.y * coord.z);
        return std::pair(&marks[(kind - kSolidRemoved) * plane_words + word], 1U << coord.x % 32);
    };
    for (const TickEvent& event : events) {
        if (kind_of(event) == kNoEvent) continue;
        const auto [word, bit] = mark_of(bitmask::brick_holding(cell_of(event, world)), kind_of(event));
        *word |= bit;
    }
    for_each_in(bricks, [&](Int3 brick) {
        const auto is_marked = [&](uint32_t kind) {
            const auto [word, bit] = mark_of(brick, kind);
            return (*word & bit) != 0;
        };
        if (!is_marked(kSolidRemoved) && !is_marked(kSolidUndermined)) return;
        Cut& cut = cuts.emplace_back(Cut{brick});
        (is_marked(kSolidRemoved) ? cut.removed : cut.undermined) =
            bitmask::inside(brick, {world.min, world.max});
    });
}

}  // namespace

std::optional<std::vector<ReactionTally>> read_tallies(const gpu::Buffer& buffer, const WorldRef& world) {
    if (*buffer.host<uint32_t>() > kMaxTallies) return std::nullopt;
    using Slot = std::array<uint32_t, kTallyWords>;
    std::vector<Slot> slots;
    std::ranges::copy_if(
        std::span(buffer.host<Slot>(sizeof(uint32_t)), *buffer.host<uint32_t>() == 0 ? 0 : kTallySlots),
        std::back_inserter(slots), [](const Slot& slot) { return slot[0] != 0; });
    std::ranges::sort(slots);
    const Box regions = bricks_of(bricks_of({world.min, world.max}));
    const Int3 counts = regions.size();
    std::vector<ReactionTally> tallies;
    tallies.reserve(slots.size());
    for (const auto& [key, count, x, y, z] : slots) {
        const auto number = static_cast<int32_t>(key >> 16);
        const Int3 region =
            regions.min + Int3{number % counts.x, number / counts.x % counts.y, number / counts.x / counts.y};
        const Vec3 mean = Vec3{1.0 * x, 1.0 * y, 1.0 * z} * (1.0 / count) + Vec3{0.5, 0.5, 0.5};
        tallies.push_back({static_cast<MaterialId>(key >> 8), static_cast<MaterialId>(key), count,
                           to_vec3(region) * 64 + mean});
    }
    return tallies;
}

bool read_events(const gpu::Buffer& buffer, uint32_t capacity, const WorldRef& world, TickReport& report) {
    const uint32_t* counts = buffer.host<uint32_t>();
    const TickEvent* events = buffer.host<TickEvent>(kEventHeadBytes);
    const std::span cuts(events, std::min(counts[kCutEvents], capacity));
    if (counts[kCutEvents] > capacity) {
        add_whole_bricks(cuts, buffer.host<uint32_t>(kEventHeadBytes) + overflow_planes_at(capacity), world,
                         report.cuts);
    } else {
        for (const TickEvent& event : cuts) {
            if (kind_of(event) == kNoEvent) continue;
            const Int3 cell = cell_of(event, world);
            Cut& cut = report.cuts.emplace_back(Cut{bitmask::brick_holding(cell)});
            bitmask::set(kind_of(event) == kSolidRemoved ? cut.removed : cut.undermined, cell);
        }
    }
    if (counts[kReactionEvents] > capacity) return false;
    for (const TickEvent& event : std::span(events + capacity, counts[kReactionEvents])) {
        report.reactions.push_back({Cell{event.old}.color() - 1U, cell_of(event, world),
                                    Cell{event.old}.material(),
                                    static_cast<MaterialId>(event.z_kind_product >> 24)});
    }
    return true;
}

}  // namespace scree
