// A capture has two halves. The *survey* reads the brick entries of the regions that have changed, which
// takes one round trip. The *transfers* then copy just the stored bricks of those, and the queue goes on
// while other threads compress them.
#include "persist/chunk_store.h"

#include <set>

#include "core/for_each.h"
#include "core/parallel.h"
#include "core/try.h"
#include "persist/shaders.h"

namespace scree::persist {
namespace {

constexpr const char* kChunkPurpose = "a copy of the world";
constexpr uint64_t kEntriesBytes = kRegionBricks * sizeof(uint32_t);
constexpr uint64_t kMaxTransferBricks = gpu::kHostBlockBytes / (kBrickBytes + sizeof(uint32_t));
/// An endless world's chunks all go to the disk, since nothing bounds their number.
constexpr uint64_t kBoundedMemoryLimit = uint64_t{256} << 20;

/// `bricks` are the stored ones, in the order of the entries.
CellGrid region_of(Int3 region, const uint32_t* entries, const Brick* bricks) {
    CellGrid cells = *CellGrid::create(cells_of_region(region));
    for_each_in(bricks_of(cells.box()), [&](Int3 brick) {
        if (const uint32_t entry = *entries++; is_stored(entry)) {
            cells.set_brick(brick, *bricks++);
        } else {
            cells.fill_brick(brick, Cell{entry});
        }
    });
    return cells;
}

}  // namespace

struct ChunkStore::Survey {
    std::vector<Box> regions;
    uint32_t channels = 1;
    gpu::Buffer versions;
    gpu::Buffer seen;
    gpu::Buffer entries;  ///< By channel, then by box, then by region.
};

struct ChunkStore::Transfer {
    struct Part {
        std::shared_ptr<Chunk> chunk;  ///< Until it is filled.
        uint32_t channel = 0;
        std::array<uint32_t, kRegionBricks> entries{};
        size_t first_brick = 0;
        Int3 region = chunk->region();
        std::weak_ptr<Chunk> source = chunk;
    };
    std::vector<Part> parts;
    std::vector<uint32_t> slots;
    gpu::Buffer buffer;  ///< The bricks, and then their slots.
};

ChunkStore::ChunkStore(WorldStore& world) : world_(world) {
    heap_->memory_limit = world.desc().endless ? 0 : kBoundedMemoryLimit;
    heap_->warnings = world.warnings();
}

Result<> ChunkStore::watch() {
    SCREE_TRY(world_.watch_changes());
    // This is one less than a version of 0.
    seen_.resize(world_.versions().regions_bytes() / sizeof(uint32_t), UINT32_MAX);
    return {};
}

void ChunkStore::mark_captured(const Step& step, const Box& cells, uint32_t channel) {
    for_each_in(io::chunks_of(cells), [&](Int3 region) {
        seen_[world_.versions().index_of(region, channel)] = static_cast<uint32_t>(step.world.sequence);
    });
}

bool ChunkStore::has_changed(Int3 region, uint32_t channel, const uint32_t* versions) const {
    const size_t index = world_.versions().index_of(region, channel);
    const auto holds = [&](const Box& box) { return box.contains(cells_of_region(region).min); };
    return static_cast<int32_t>(versions[index] - seen_[index]) > 0 && std::ranges::none_of(unfilled_, holds);
}

Box ChunkStore::changed_box(const uint32_t* versions) const {
    Box all;
    for_each_in(io::chunks_of(world_.desc().bounds), [&](Int3 region) {
        if (has_changed(region, kCellChannel, versions)) all = unite(all, cells_of_region(region));
    });
    for (const auto& chunk : chunks_in(maps_[kCellChannel], world_.desc().bounds))
        all = unite(all, cells_of_region(chunk->region()));
    return all;
}

void ChunkStore::record_survey(Step& step, const Survey& survey) const {
    const Versions& versions = world_.versions();
    std::ranges::copy(seen_, survey.seen.host<uint32_t>());
    step.commands.pass("checkpoint");
    step.commands.overlap([&] {
        step.commands.copy(versions.buffer, versions.regions_offset(), survey.versions, 0,
                           versions.regions_bytes());
        Address entries = survey.entries.address();
        for (uint32_t channel = 0; channel < survey.channels; ++channel) {
            const uint64_t offset = versions.index_of({}, channel) * sizeof(uint32_t);
            for (const Box& box : survey.regions) {
                const ReadEntriesArgs args{world_.in_channel(step.world, channel),
                                           versions.buffer.address() + versions.regions_offset() + offset,
                                           survey.seen.address() + offset, entries, box.min};
                step.commands.dispatch(persist_shaders::kReadEntries, args, gpu::groups_over(box));
                entries += box.volume() * kEntriesBytes;
            }
        }
    });
}

std::vector<ChunkStore::Changed> ChunkStore::changes_in(const Survey& survey) const {
    std::vector<Changed> changes;
    const uint32_t* versions = survey.versions.host<uint32_t>();
    const uint32_t* entries = survey.entries.host<uint32_t>();
    for (uint32_t channel = 0; channel < survey.channels; ++channel) {
        for (const Box& box : survey.regions) {
            for_each_in(box, [&](Int3 region) {
                if (has_changed(region, channel, versions))
                    changes.push_back(
                        {region, channel, versions[world_.versions().index_of(region, channel)], entries});
                entries += kRegionBricks;
            });
        }
    }
    return changes;
}

Result<std::vector<std::shared_ptr<ChunkStore::Transfer>>> ChunkStore::plan_transfers(
    std::span<const Changed> changes) {
    std::vector<std::shared_ptr<Transfer>> transfers;
    for (const Changed& changed : changes) {
        const std::span entries(changed.entries, kRegionBricks);
        if (!world_.desc().endless && std::ranges::count(entries, 0U) == kRegionBricks) continue;
        if (transfers.empty() || transfers.back()->slots.size() + kRegionBricks > kMaxTransferBricks)
            transfers.push_back(std::make_shared<Transfer>());
        Transfer& transfer = *transfers.back();
        transfer.parts.push_back(
            {std::make_shared<Chunk>(heap_, changed.region), changed.channel, {}, transfer.slots.size()});
        std::ranges::copy(entries, transfer.parts.back().entries.begin());
        for (const uint32_t entry : entries) {
            if (is_stored(entry)) transfer.slots.push_back(slot_of(entry));
        }
    }
    for (const auto& transfer : transfers) {
        const uint64_t count = transfer->slots.size();
        SCREE_ASSIGN(transfer->buffer, world_.context().allocate(count * (kBrickBytes + sizeof(uint32_t)),
                                                                 gpu::Memory::kHost, kChunkPurpose));
        std::ranges::copy(transfer->slots, transfer->buffer.host<uint32_t>(count * kBrickBytes));
    }
    return transfers;
}

Ticket<> ChunkStore::capture(Turn& turn, std::optional<std::vector<Box>> boxes) {
    SCREE_CO_TRY(watch());
    // A program that never polls must not gather transfers for ever.
    if (!world_.desc().endless) poll();
    // The window is where it will be, once all before this turn has been recorded.
    const Poll reached = turn.reached();
    if (!reached(false)) co_await reached;
    const auto survey = std::make_shared<Survey>();
    survey->channels = world_.channel_count();
    uint64_t regions = 0;
    for (const Box& box : boxes.value_or(std::vector(1, world_.desc().bounds)))
        regions += survey->regions.emplace_back(io::chunks_of(box)).volume();
    gpu::Context& context = world_.context();
    const uint64_t version_bytes = world_.versions().regions_bytes();
    SCREE_CO_ASSIGN(survey->versions, context.allocate(version_bytes, gpu::Memory::kHost, kChunkPurpose));
    SCREE_CO_ASSIGN(survey->seen, context.allocate(version_bytes, gpu::Memory::kHost, kChunkPurpose));
    SCREE_CO_ASSIGN(survey->entries, context.allocate(survey->channels * regions * kEntriesBytes,
                                                      gpu::Memory::kHost, kChunkPurpose));
    SCREE_AWAIT(turn.push(make_job([this, survey](Step& step) { record_survey(step, *survey); })));

    const std::vector<Changed> changes = changes_in(*survey);
    SCREE_CO_ASSIGN(const auto transfers, plan_transfers(changes));
    for (const Changed& changed : changes) {
        seen_[world_.versions().index_of(changed.region, changed.channel)] = changed.version;
        maps_[changed.channel].erase(changed.region);
    }
    std::vector<Ticket<>> copies;
    for (const auto& transfer : transfers) {
        for (const Transfer::Part& part : transfer->parts)
            maps_[part.channel][part.chunk->region()] = part.chunk;
        copies.push_back(turn.push(make_job([transfer](Step& step) {
            const auto count = static_cast<uint32_t>(transfer->slots.size());
            const Address bricks = transfer->buffer.address();
            step.commands.pass("checkpoint");
            step.commands.in_parts(count, gpu::kBusPartBytes / kBrickBytes, [&](uint32_t, uint32_t) {
                step.commands.dispatch(
                    persist_shaders::kReadSlots,
                    ReadSlotsArgs{step.world, bricks + uint64_t{count} * kBrickBytes, bricks, count},
                    gpu::linear_groups(count));
            });
        })));
    }
    for (size_t i = 0; i < transfers.size(); ++i) filling_.push_back(fill(copies[i], transfers[i]));
    keep_recent(transfers);
    co_return {};
}

void ChunkStore::keep_recent(std::span<const std::shared_ptr<Transfer>> transfers) {
    constexpr uint64_t kMaxRecentBytes = uint64_t{40} << 20;
    const auto too_large = [](const auto& some) {
        uint64_t bytes = 0;
        for (const auto& transfer : some)
            bytes += transfer->buffer.bytes() + transfer->parts.size() * sizeof(Transfer::Part);
        return bytes > kMaxRecentBytes;
    };
    if (world_.desc().endless || too_large(transfers)) return;
    recent_.insert(recent_.end(), transfers.begin(), transfers.end());
    while (too_large(recent_)) recent_.pop_front();
}

Result<std::shared_ptr<const EditPlan>> ChunkStore::plan_from_recent(const Chunks& chunks,
                                                                     std::span<const Int3> cleared,
                                                                     uint32_t channel) {
    static constexpr std::array<uint32_t, kRegionBricks> kAirEntries{};
    const std::set<std::shared_ptr<const Chunk>> wanted(chunks.begin(), chunks.end());
    std::vector<CopiedBricks> copies;
    for (const auto& transfer : recent_) {
        for (const Transfer::Part& part : transfer->parts) {
            if (!wanted.contains(part.source.lock())) continue;
            copies.push_back({bricks_of(cells_of_region(part.region)), part.entries.data(),
                              transfer->buffer.address() + part.first_brick * kBrickBytes});
        }
    }
    if (copies.size() < chunks.size()) return std::shared_ptr<const EditPlan>();
    for (const Int3 region : cleared)
        copies.push_back({bricks_of(cells_of_region(region)), kAirEntries.data()});
    SCREE_ASSIGN(EditPlan plan, plan_copied_bricks(world_, copies, channel));
    const auto owner = std::make_shared<std::pair<EditPlan, decltype(recent_)>>(std::move(plan), recent_);
    return std::shared_ptr<const EditPlan>(owner, &owner->first);
}

Ticket<> ChunkStore::fill(Ticket<> copied, std::shared_ptr<Transfer> transfer) {
    const Result<> outcome = co_await copied;
    std::optional<std::pair<std::vector<Look>, MaterialTable>> looks;
    if (world_.desc().endless) looks.emplace(world_.palette().entries(), world_.desc().materials);
    const auto fill_part = [&](size_t index) {
        const Transfer::Part& part = transfer->parts[index];
        if (!outcome) {
            part.chunk->fill(outcome.error());
            return;
        }
        const CellGrid cells = region_of(part.chunk->region(), part.entries.data(),
                                         transfer->buffer.host<Brick>() + part.first_brick);
        if (looks) part.chunk->summarize(cells, looks->first, looks->second);
        part.chunk->fill(pack_region(cells));
    };
    const Ticket<> packed = in_background<void>([&] {
        in_parallel(transfer->parts.size(), fill_part);
        return Result<>();
    });
    const Result<> finished = co_await packed;
    if (!outcome) std::erase(recent_, transfer);
    for (Transfer::Part& part : transfer->parts) {
        if (!part.chunk->filled()) part.chunk->fill(finished.error());
        if (looks) newly_filled_.push_back(part.region);
        part.chunk.reset();
    }
    co_return {};
}

Ticket<> ChunkStore::filled() {
    const std::deque<Ticket<>> filling = filling_;
    // Polling all first lets them compress at the same time.
    for (const Ticket<>& ticket : filling) static_cast<void>(ticket.ready());
    for (const Ticket<>& ticket : filling) SCREE_AWAIT(ticket);
    co_return {};
}

std::vector<Int3> ChunkStore::poll() {
    // Polling one may start another capture.
    for (const Ticket<>& ticket : std::deque(filling_)) static_cast<void>(ticket.ready());
    std::erase_if(filling_, [](const Ticket<>& ticket) { return impl_of(ticket).outcome.has_value(); });
    return std::exchange(newly_filled_, {});
}

Ticket<std::shared_ptr<const EditPlan>> ChunkStore::plan_writing(Chunks chunks, std::vector<Int3> cleared,
                                                                 uint32_t channel) {
    SCREE_CO_ASSIGN(const auto recent, plan_from_recent(chunks, cleared, channel));
    if (recent) co_return recent;
    if (!std::ranges::all_of(chunks, &Chunk::filled)) SCREE_AWAIT(filled());
    std::vector<CellGrid> grids(chunks.size());
    const bool endless = world_.desc().endless;
    const auto unpack = [&](size_t index) -> Result<> {
        Result<CellGrid> cells = chunks[index]->cells();
        if (cells) grids[index] = std::move(*cells);
        return cells || endless ? Result<>() : cells.error();
    };
    if (!chunks.empty())
        SCREE_AWAIT(in_background<void>([&] { return try_in_parallel(chunks.size(), unpack); }));
    for (const Int3 region : cleared) grids.push_back(*CellGrid::create(cells_of_region(region)));
    SCREE_CO_ASSIGN(EditPlan plan, plan_bricks(world_, grids, channel));
    co_return std::make_shared<const EditPlan>(std::move(plan));
}

Result<> ChunkStore::adopt(const io::PackedChunk& packed) {
    SCREE_ASSIGN(const CellGrid cells, unpack_region(packed));
    const auto chunk = std::make_shared<Chunk>(heap_, packed.position);
    chunk->summarize(cells, world_.palette().entries(), world_.desc().materials);
    chunk->fill(packed.bytes);
    maps_[kCellChannel][packed.position] = chunk;
    return {};
}

uint64_t ChunkStore::retired_bytes() const {
    uint64_t present = 0;
    for (const ChunkMap& map : maps_) {
        for (const auto& [region, chunk] : map) present += chunk->filled() ? chunk->size_bytes() : 0;
    }
    return heap_->bytes - present;
}

}  // namespace scree::persist
