#include "physics/terrain/readback.h"

#include <scree/limits.h>

#include "core/try.h"
#include "formats/bytes.h"
#include "physics/shaders.h"
#include "voxel/query/jobs.h"

namespace scree::physics {
namespace {

using SampleList = std::vector<std::shared_ptr<const TileSamples>>;

Ticket<SharedReadback> assemble(std::vector<Int3> tiles, Ticket<std::vector<SharedTileBits>> bits,
                                Ticket<SampleList> samples, Ticket<RayHits> hits) {
    const auto made = std::make_shared<Readback>();
    made->tiles = std::move(tiles);
    SCREE_AWAIT_INTO(made->bits, bits);
    SCREE_AWAIT_INTO(made->samples, samples);
    SCREE_AWAIT_INTO(const RayHits& found, hits);
    for (std::shared_ptr<const TileSamples>& own : made->samples) {
        if (own && *own == TileSamples{}) own.reset();
    }
    for (const std::optional<Hit>& hit : found) {
        if (hit && hit->material == kGrass && hit->normal.y == 1) made->meadows.push_back(hit->cell);
    }
    co_return SharedReadback(made);
}

}  // namespace

class TerrainReader::SampleJob final : public JobFor<SampleList> {
public:
    SampleJob(std::vector<Int3> tiles, const Field& field, std::shared_ptr<SampleCache> cache)
        : tiles_(std::move(tiles)),
          field_(field.ref()),
          origin_(field.origin()),
          changes_(field.changes()),
          cache_(std::move(cache)) {}

    Result<> record(Step& step) override {
        // A step that is recorded again reads the same point of the queue, so it keeps its choice.
        if (samples_.empty()) SCREE_TRY(choose(step.store.context()));
        if (unread_.empty()) return {};
        const auto count = static_cast<uint32_t>(unread_.size());
        step.commands.pass("colliders");
        step.commands.dispatch(
            physics_shaders::kSmoothSamples,
            TileSampleArgs{field_, buffer_.address() + count * sizeof(TileSamples), buffer_.address(), count},
            gpu::linear_groups(gpu::divide_up(uint64_t{count} * kTileSampleWords, kSampleGroup)));
        return {};
    }

private:
    Result<> choose(gpu::Context& context) {
        constexpr size_t kSpareTiles = 1024;
        if (std::exchange(cache_->revision, changes_->revision) != changes_->revision ||
            cache_->tiles.size() > 2 * tiles_.size() + kSpareTiles)
            cache_->tiles.clear();
        const auto count = static_cast<uint64_t>(
            std::ranges::count_if(tiles_, [&](Int3 tile) { return !cache_->tiles.contains(tile); }));
        SCREE_ASSIGN(buffer_, context.allocate(count * (sizeof(TileSamples) + sizeof(Int3)),
                                               gpu::Memory::kHost, "colliders"));
        for (const Int3 tile : tiles_) {
            std::shared_ptr<TileSamples>& cached = cache_->tiles[tile];
            if (!cached) {
                buffer_.host<Int3>(count * sizeof(TileSamples))[unread_.size()] =
                    cells_of(tile).min - origin_;
                cached = unread_.emplace_back(std::make_shared<TileSamples>());
            }
            samples_.push_back(cached);
        }
        return {};
    }

    Result<SampleList> yield() override {
        for (size_t i = 0; i < unread_.size(); ++i) *unread_[i] = buffer_.host<TileSamples>()[i];
        return std::move(samples_);
    }

    std::vector<Int3> tiles_;
    FieldRef field_;
    Int3 origin_;
    std::shared_ptr<const Field::Changes> changes_;
    std::shared_ptr<SampleCache> cache_;
    SampleList samples_;
    std::vector<std::shared_ptr<TileSamples>> unread_;  ///< Those that this job fills.
    gpu::Buffer buffer_;
};

Ticket<SharedReadback> TerrainReader::read(Turn& turn, std::vector<Int3> tiles, std::span<const Ray> rays,
                                           const Box& bounds) {
    Ticket<std::vector<SharedTileBits>> bits =
        Result<std::vector<SharedTileBits>>(std::vector<SharedTileBits>());
    Ticket<SampleList> samples = Result<SampleList>(SampleList(tiles.size()));
    Ticket<RayHits> hits = Result<RayHits>(RayHits());
    if (!tiles.empty()) bits = turn.push(tile_job(tiles));
    if (FieldMesh* mesh = smooth_.mesh(); mesh != nullptr && !tiles.empty())
        samples = turn.push<SampleList>(std::make_shared<SampleJob>(tiles, mesh->field(), cache_));
    if (!rays.empty()) {
        SCREE_ASSIGN(auto job, cast_job(rays, bounds, MaterialSet::all()));
        hits = turn.push(std::move(job));
    }
    return assemble(std::move(tiles), std::move(bits), std::move(samples), std::move(hits));
}

std::string Readback::to_bytes() const {
    std::string bytes;
    io::append_bytes(bytes,
                     std::array{static_cast<uint32_t>(tiles.size()), static_cast<uint32_t>(meadows.size())});
    for (size_t i = 0; i < tiles.size(); ++i) {
        io::append_bytes(bytes, tiles[i]);
        io::append_bytes(bytes, *bits[i]);
        io::append_bytes(bytes, samples[i] ? 1U : 0U);
        if (samples[i]) io::append_bytes(bytes, *samples[i]);
    }
    for (const Int3 cell : meadows) io::append_bytes(bytes, cell);
    return bytes;
}

Result<Readback> Readback::from_bytes(std::string_view bytes) {
    constexpr int32_t kFarthest = kMaxCoordinate / kTileCells;
    constexpr Box kAllTiles{{-kFarthest, -kFarthest, -kFarthest}, {kFarthest, kFarthest, kFarthest}};
    io::ByteReader in(bytes);
    const auto counts = in.read<std::array<uint32_t, 2>>();
    Readback read;
    for (uint32_t i = 0; i < counts[0] && !in.overran(); ++i) {
        if (!kAllTiles.contains(read.tiles.emplace_back(in.read<Int3>())))
            return fail("a tile is out of place");
        const auto bits = in.read<TileBits>();
        const auto is_empty = [](const TileColumn& column) { return (column.firm | column.loose) == 0; };
        read.bits.push_back(std::ranges::all_of(bits, is_empty) ? empty_tile_bits()
                                                                : std::make_shared<const TileBits>(bits));
        read.samples.push_back(
            in.read<uint32_t>() != 0 ? std::make_shared<const TileSamples>(in.read<TileSamples>()) : nullptr);
    }
    const auto order = [](Int3 tile) { return std::tuple(tile.z, tile.y, tile.x); };
    if (!in.overran() &&
        std::ranges::adjacent_find(read.tiles, std::greater_equal(), order) != read.tiles.end())
        return fail("its tiles are out of order");
    for (uint32_t i = 0; i < counts[1] && !in.overran(); ++i) read.meadows.push_back(in.read<Int3>());
    if (in.overran() || in.left() > 0) return fail("its length is wrong");
    return read;
}

}  // namespace scree::physics
