#include "stream/clipmap/clipmap.h"

#include <scree/limits.h>

#include "core/try.h"
#include "stream/shaders.h"

namespace scree::stream {
namespace {

/// A ring moves by this many columns at a time.
constexpr int32_t kRingStride = 16;

Box columns_over(const Box& cells, int ring) {
    const int shift = ring + 1;
    return {{cells.min.x >> shift, 0, cells.min.z >> shift},
            {((cells.max.x - 1) >> shift) + 1, 1, ((cells.max.z - 1) >> shift) + 1}};
}

Box cells_under(const Box& columns, int ring) {
    constexpr int32_t kTallest = 32767;
    const int32_t width = 2 << ring;
    return {{columns.min.x * width, -kTallest, columns.min.z * width},
            {columns.max.x * width, kTallest, columns.max.z * width}};
}

}  // namespace

Result<std::shared_ptr<Clipmap>> Clipmap::create(std::shared_ptr<gpu::Context> context,
                                                 std::shared_ptr<ValleyGenerator> generator, int edge,
                                                 double distance) {
    auto clipmap = std::make_shared<Clipmap>();
    int rings = 1;
    while (rings < kMaxRings && (edge << (rings - 1)) < distance) ++rings;
    constexpr const char* kPurpose = "the distant land";
    SCREE_ASSIGN(clipmap->columns_, context->allocate(uint64_t{kClipmapColumnBytes} * edge * edge * rings,
                                                      gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(clipmap->peaks_, context->allocate(sizeof(int32_t) * first_peak(edge, rings, 1),
                                                    gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context->begin());
    commands->fill(clipmap->columns_, 0x80008000);
    SCREE_TRY(context->submit(*commands));
    clipmap->context_ = std::move(context);
    clipmap->generator_ = std::move(generator);
    clipmap->edge_ = edge;
    clipmap->distance_ = distance;
    clipmap->held_.resize(rings);
    return clipmap;
}

void Clipmap::forget(const Box& cells) {
    // A ring's peaks cover the next ring's columns too, so those come first.
    for (int ring = static_cast<int>(held_.size()) - 1; ring >= 0; --ring) {
        const Box columns = intersect(columns_over(cells, ring), held_[ring]);
        if (!columns.empty()) stale_.push_back({ring, columns});
    }
}

std::optional<Clipmap::Strip> Clipmap::grow(int ring, const Box& target, int64_t budget) {
    Box& held = held_[ring];
    Box strip = held.empty() ? target : held;
    int axis = 0;
    if (!held.empty() && held.size().x == target.size().x) axis = 2;
    if (held.empty()) held = {target.min, {target.min.x, 1, target.max.z}};
    const auto thickness = static_cast<int32_t>(std::clamp<int64_t>(budget / edge_, kRingStride, edge_));
    if (held.min[axis] > target.min[axis]) {
        strip.max[axis] = held.min[axis];
        strip.min[axis] = held.min[axis] = std::max(target.min[axis], held.min[axis] - thickness);
    } else {
        strip.min[axis] = held.max[axis];
        strip.max[axis] = held.max[axis] = std::min(target.max[axis], held.max[axis] + thickness);
    }
    return strip.empty() ? std::nullopt : std::optional(Strip{ring, strip});
}

Result<bool> Clipmap::update(Int3 center, const persist::ChunkMap& regions, int64_t budget) {
    std::vector<Strip> strips;
    // The coarsest come first, so that there is soon something everywhere.
    for (int ring = static_cast<int>(held_.size()) - 1; ring >= 0; --ring) {
        const auto low = [&](int32_t cell) {
            return (((cell >> (ring + 1)) + kRingStride / 2) & -kRingStride) - edge_ / 2;
        };
        const Box target{{low(center.x), 0, low(center.z)},
                         {low(center.x) + edge_, 1, low(center.z) + edge_}};
        held_[ring] = intersect(held_[ring], target);
        while (budget > 0 && held_[ring] != target) {
            const std::optional<Strip> strip = grow(ring, target, budget);
            if (!strip) break;
            budget -= static_cast<int64_t>(strips.emplace_back(*strip).columns.volume());
        }
    }
    // A strip costs a few dispatches, however small it is.
    constexpr int64_t kMinCost = 8192;
    for (; budget > 0 && !stale_.empty(); stale_.pop_front()) {
        const Strip strip{stale_.front().ring, intersect(stale_.front().columns, held_[stale_.front().ring])};
        if (!strip.columns.empty())
            budget -= std::max<int64_t>(static_cast<int64_t>(strips.emplace_back(strip).columns.volume()),
                                        kMinCost);
    }
    if (strips.empty()) return true;
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin(gpu::Scope::kWorlds));
    Result<> recorded;
    for (const Strip& strip : strips) recorded = recorded ? record(*commands, strip, regions) : recorded;
    SCREE_TRY(context_->submit(*commands));
    SCREE_TRY(recorded);
    return budget > 0;
}

Result<> Clipmap::record(gpu::Commands& commands, const Strip& strip,
                         const persist::ChunkMap& regions) const {
    const int ring = strip.ring;
    const Box& box = strip.columns;
    const int32_t step = 2 << ring;
    const int32_t piece = ValleyGenerator::max_columns(step);
    const uint64_t ring_bytes = uint64_t{kClipmapColumnBytes} * edge_ * edge_;
    const Address columns = columns_.address() + ring_bytes * ring;
    ClipmapArgs args{.columns = columns,
                     .peaks = peaks_.address() + sizeof(int32_t) * first_peak(edge_, ring, 1),
                     .coarser = ring + 1 < std::ssize(held_) ? columns + ring_bytes : 0,
                     .from = generator_->columns().address(),
                     .edge = edge_,
                     .ring = ring};
    for (args.first.z = box.min.z; args.first.z < box.max.z; args.first.z += piece) {
        for (args.first.x = box.min.x; args.first.x < box.max.x; args.first.x += piece) {
            args.counts = min(box.max - args.first, Int3{piece, 1, piece});
            generator_->record(commands,
                               {args.first.x * step + step / 2, args.first.z * step + step / 2, args.counts.x,
                                args.counts.z, step},
                               false);
            commands.dispatch(stream_shaders::kClipmapFill, args,
                              {gpu::divide_up(args.counts.x, 8), gpu::divide_up(args.counts.z, 8)});
        }
    }
    args.first = box.min;
    args.counts = box.size();

    auto changed = persist::chunks_in(regions, cells_under(box, ring));
    std::erase_if(changed,
                  [](const auto& region) { return !region->filled() || region->summary() == nullptr; });
    if (!changed.empty()) {
        SCREE_ASSIGN(const gpu::Buffer upload, context_->allocate(changed.size() * sizeof(RegionSummary),
                                                                  gpu::Memory::kHost, "distant changes"));
        auto* summaries = upload.host<RegionSummary>();
        for (size_t i = changed.size(); i-- > 0;) {
            summaries[i] = *changed[i]->summary();
            const bool stacked = i + 1 < changed.size() &&
                                 summaries[i + 1].region.x == summaries[i].region.x &&
                                 summaries[i + 1].region.z == summaries[i].region.z;
            summaries[i].below = stacked ? summaries[i + 1].below + 1 : 0;
        }
        args.from = upload.address();
        args.counts.y = static_cast<int32_t>(changed.size());
        commands.dispatch(stream_shaders::kClipmapPatch, args, gpu::linear_groups(args.counts.y));
    }
    const auto squares = [&](int axis) {
        return gpu::divide_up((box.min[axis] & 63) + box.size()[axis], 64);
    };
    commands.dispatch(stream_shaders::kClipmapPeaks, args, {squares(0), squares(2)});
    return {};
}

ClipmapSetup Clipmap::setup() const {
    ClipmapSetup made{
        columns_.address(), peaks_.address(), 0, edge_, static_cast<int>(held_.size()), kNoWater};
    for (int ring = 0; ring < made.ring_count; ++ring) {
        const Box cells = cells_under(held_[ring], ring);
        made.rings[ring] = {cells.min, cells.max};
    }
    return made;
}

}  // namespace scree::stream
