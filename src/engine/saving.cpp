// Turns checkpoints into saves and into hashes.
#include <scree/engine.h>
#include <scree/files.h>

#include "core/hasher.h"
#include "engine/engine_impl.h"
#include "formats/bytes.h"
#include "platform/about.h"
#include "voxel/query/jobs.h"

namespace scree {
namespace {

/// Adds all of a checkpoint but its chunks.
void add_description(const Checkpoint& checkpoint, io::SavedWorld& saved) {
    saved.tick = checkpoint.tick;
    saved.wind = checkpoint.wind;
    for (const Emitters::Entry& entry : checkpoint.emitters) saved.emitters.push_back(entry.emitter);
    saved.movers = checkpoint.ticker.movers;
    saved.pending = checkpoint.ticker.pending.to_bytes(saved.movers.bodies);
    for (const physics::SharedReadback& readback : checkpoint.ticker.colliders)
        saved.colliders.push_back(readback->to_bytes());
    for (const physics::SharedReadback& readback : checkpoint.ticker.readbacks)
        saved.readbacks.push_back(readback->to_bytes());
    for (const stream::BacklogEntry& entry : checkpoint.backlog)
        saved.land.value().backlog.push_back(entry.firing);
}

/// `chunks` must outlive the result.
io::PackedGrid grid_of(const Box& box, const persist::ChunkMap& chunks) {
    return {box, chunks.size(), [&chunks](const io::TakeChunk& take) -> Result<> {
                for (const auto& [region, chunk] : chunks) {
                    SCREE_ASSIGN(io::PackedChunk packed, chunk->packed());
                    if (!packed.bytes.empty()) SCREE_TRY(take(std::move(packed)));
                }
                return {};
            }};
}

/// The checkpoint must outlive `saved`, and its chunks must be filled.
void add_chunks(const Checkpoint& checkpoint, io::SavedWorld& saved) {
    static const persist::ChunkMap none;
    for (const PackedFlyer& flyer : checkpoint.flying) io::append_bytes(saved.flying, flyer);
    for (const PackedNode& node : checkpoint.flow) io::append_bytes(saved.flow, node);
    const persist::ChunkMap& cells = checkpoint.chunks[kCellChannel];
    saved.packed.push_back(grid_of(checkpoint.window, saved.land ? none : cells));
    for (const auto& [region, chunk] : saved.land ? cells : none) {
        if (Result<io::PackedChunk> packed = chunk->packed())
            saved.land->regions.push_back(std::move(*packed));
    }
    const std::span layers = std::span(checkpoint.chunks).subspan(kFirstSmoothChannel, saved.smooth.size());
    if (std::ranges::all_of(layers, &persist::ChunkMap::empty)) return;
    for (const persist::ChunkMap& layer : layers) saved.packed.push_back(grid_of(checkpoint.window, layer));
}

/// It depends neither on their order nor on the palette's.
uint64_t hash_flyers(std::span<const PackedFlyer> flyers, const std::vector<Look>& palette) {
    uint64_t sum = 0;
    for (const PackedFlyer& flyer : flyers) {
        const Cell cell{flyer.value};
        const bool indexed = cell.color() > 0 && cell.color() <= palette.size();
        const Rgb rgb = indexed ? palette[cell.color() - 1].color : Rgb{};
        const uint32_t value = Cell::of(cell.material(), indexed ? 1 : cell.color(), cell.state()).bits;
        sum += Hasher()
                   .add(flyer.cell)
                   .add(flyer.velocity)
                   .add(flyer.fraction)
                   .add(value)
                   .add(Int3{rgb.r, rgb.g, rgb.b})
                   .value();
    }
    return sum;
}

}  // namespace

io::SavedWorld Engine::Impl::saved_settings() const {
    io::SavedWorld saved{.versions = kSaveVersions,
                         .seed = world.seed(),
                         .materials = world.materials(),
                         .camera = notes.camera,
                         .sky = notes.sky,
                         .camera_path = notes.camera_path,
                         .lamps = notes.lamps,
                         .smooth_materials = smooth.materials(),
                         .blades = notes.blades,
                         .cell_mm = notes.cell_mm,
                         .model_box = notes.model_box,
                         .collapse = ticker.collapses()};
    if (streamer) {
        const Land& own = streamer->land();
        saved.land = {own.additions, static_cast<bool>(own.generator.make), world.bounds().size(),
                      own.view_distance};
    }
    return saved;
}

Ticket<> Engine::Impl::write_save(std::filesystem::path path, Progress progress,
                                  std::optional<Ticket<>> previous) {
    io::SavedWorld saved = saved_settings();
    saved.data = notes.data;
    if (saved.land) saved.land->damage = damage;
    impl_of(physics).flush();
    const Ticket<Checkpoint> captured =
        timeline.add<Checkpoint>([this](Turn& turn) { return capture(turn); });
    if (previous) co_await *previous;
    SCREE_AWAIT_INTO(const Checkpoint& checkpoint, captured);
    SCREE_AWAIT(chunks.filled());
    saved.model.palette = world.palette();
    const std::function<Result<>()> write = [&] {
        add_description(checkpoint, saved);
        add_chunks(checkpoint, saved);
        return io::write_save(path, saved, progress);
    };
    SCREE_AWAIT(in_background(write));
    co_return {};
}

Result<> Engine::claim(const std::filesystem::path& path) {
    SCREE_ASSIGN(impl_->claim, claim_path(path));
    return {};
}

Result<> Engine::Impl::check_replaces(const std::filesystem::path& path) const {
    // A save of a box has no regions at all.
    const bool loses = damage.rows_hidden || (!streamer && !damage.regions.empty());
    if (std::error_code error; !loses || !std::filesystem::equivalent(path, opened_from, error)) return {};
    return fail("{}: it holds the only copy of some damaged regions; save under another name", path.string());
}

Result<> Engine::check_savable(const std::filesystem::path& path) {
    SCREE_TRY(impl_->check_replaces(path));
    io::SavedWorld saved = impl_->saved_settings();
    saved.model.palette = world().palette();
    saved.emitters = emitters();
    for (const Body& body : physics().bodies()) saved.movers.bodies.push_back({body});
    return io::about(path, [&] { return io::check_description(saved); });
}

Ticket<> Engine::save(const std::filesystem::path& path, const Progress& progress) {
    SCREE_TRY(impl_->check_replaces(path));
    SCREE_TRY(claim(path));
    return *(impl_->last_save = impl_->write_save(path, progress, impl_->last_save));
}

Ticket<uint64_t> Engine::Impl::hash_state(Turn& turn, bool collapses) {
    std::vector<Ticket<Census>> counts;
    counts.reserve(store.channel_count());
    for (uint32_t channel = 0; channel < store.channel_count(); ++channel)
        counts.push_back(turn.push(count_job(store.reach(), channel)));
    const Ticket<std::vector<PackedFlyer>> reading = turn.push(FlyingCells::read_job());
    const Ticket<std::vector<PackedNode>> reading_flow = turn.push(impl_of(simulation).read_flow_job());
    Hasher hasher;
    for (uint32_t channel = 0; channel < counts.size(); ++channel) {
        SCREE_AWAIT_INTO(const Census& census, counts[channel]);
        if (census.cells > 0) hasher.add(channel).add(census.hash);
    }
    SCREE_AWAIT_INTO(const std::vector<PackedFlyer>& flying, reading);
    SCREE_AWAIT_INTO(const std::vector<PackedNode>& flow, reading_flow);
    if (!flow.empty())
        hasher.add(
            std::string_view(reinterpret_cast<const char*>(flow.data()), flow.size() * sizeof(PackedNode)));
    SCREE_AWAIT(ticker.state_ready());
    SCREE_CO_ASSIGN(const Checkpoint now, describe_present(flying));
    hasher.add(hash_flyers(flying, world.palette()));
    hasher.add(now.window.min).add(now.window.max);
    if (streamer) {
        SCREE_AWAIT(chunks.filled());
        for (const auto& [region, chunk] : chunks.maps()[kCellChannel]) {
            if (!io::chunks_of(now.window).contains(region)) hasher.add(region).add(chunk->cell_hash());
        }
    }
    io::SavedWorld saved = saved_settings();
    saved.collapse = collapses;
    add_description(now, saved);
    SCREE_CO_ASSIGN(const uint64_t rest, io::hash_description(std::move(saved)));
    co_return hasher.add(rest).value();
}

Ticket<uint64_t> Engine::Impl::queue_hash() {
    impl_of(physics).flush();
    return timeline.add<uint64_t>(
        [this, collapses = ticker.collapses()](Turn& turn) { return hash_state(turn, collapses); });
}

Ticket<uint64_t> Engine::state_hash() { return impl_->queue_hash(); }

}  // namespace scree
