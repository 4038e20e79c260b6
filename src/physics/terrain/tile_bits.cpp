#include "physics/terrain/tile_bits.h"

#include <scree/limits.h>

#include <bit>
#include <span>

#include "core/access.h"
#include "core/hash.h"
#include "core/try.h"
#include "core/work_sharing.h"
#include "physics/shaders.h"
#include "voxel/store.h"

namespace scree::physics {
namespace {

/// Reads tiles, and gives each with its bits to `convert`, or with null if it is empty.
template <class T>
class TileJob final : public JobFor<std::vector<T>> {
public:
    using Convert = T (*)(Int3 tile, const TileBits* bits);
    TileJob(std::vector<Int3> tiles, Convert convert) : tiles_(std::move(tiles)), convert_(convert) {}

    Result<> record(Step& step) override {
        const uint64_t bit_bytes = tiles_.size() * sizeof(TileBits);
        SCREE_ASSIGN(buffer_, step.store.context().allocate(flags_offset() + tiles_.size() * sizeof(uint32_t),
                                                            gpu::Memory::kHost, "colliders"));
        std::ranges::transform(tiles_, buffer_.host<Int3>(bit_bytes),
                               [](Int3 tile) { return cells_of(tile).min; });
        std::fill_n(buffer_.host<uint32_t>(flags_offset()), tiles_.size(), 0);
        const auto count = static_cast<uint32_t>(tiles_.size());
        step.commands.pass("colliders");
        step.commands.dispatch(physics_shaders::kSolidBits,
                               TileArgs{step.world, buffer_.address() + bit_bytes, buffer_.address(),
                                        buffer_.address() + flags_offset(), count},
                               gpu::linear_groups(count * (kTileColumns / kTileGroup)));
        return {};
    }

private:
    [[nodiscard]] uint64_t flags_offset() const { return tiles_.size() * (sizeof(TileBits) + sizeof(Int3)); }

    Result<std::vector<T>> yield() override {
        std::vector<T> all(tiles_.size());
        for_each_chunk(tiles_.size(), kTilesPerChunk, sharing_threads(),
                       [&](size_t, size_t first, size_t end) {
                           for (size_t i = first; i < end; ++i) {
                               const bool filled = buffer_.host<uint32_t>(flags_offset())[i] != 0;
                               all[i] = convert_(tiles_[i], filled ? &buffer_.host<TileBits>()[i] : nullptr);
                           }
                       });
        return all;
    }

    std::vector<Int3> tiles_;
    Convert convert_;
    gpu::Buffer buffer_;
};

Collider collider_of(Int3 tile, const TileBits* bits) {
    Collider collider{.box = cells_of(tile)};
    if (bits == nullptr) return collider;
    const std::vector<Face> faces = faces_of(mask_of(*bits, &TileColumn::firm));
    collider.triangles.reserve(2 * faces.size());
    for (const Face& face : faces) {
        collider.hash = mix64(collider.hash ^ std::bit_cast<uint64_t>(face));
        for (const Triangle& triangle : face.triangles(tile)) collider.triangles.push_back(triangle);
    }
    return collider;
}

}  // namespace

std::shared_ptr<JobFor<std::vector<SharedTileBits>>> tile_job(std::vector<Int3> tiles) {
    return std::make_shared<TileJob<SharedTileBits>>(std::move(tiles), [](Int3, const TileBits* bits) {
        return bits != nullptr ? std::make_shared<const TileBits>(*bits) : empty_tile_bits();
    });
}

}  // namespace scree::physics

namespace scree {

Ticket<std::vector<Collider>> read_colliders(World& world, const Box& box) {
    // Farther out there is only wall, or sky between walls.
    const Box& bounds = world.bounds();
    const Box nearby = intersect(box, {bounds.min - Int3{1, 1, 1}, bounds.max + Int3{1, kMaxSide, 1}});
    if (nearby.volume() > kMaxColliderCells) {
        return fail("cannot read the colliders of {} cells at once; the most is {}, so read them in parts",
                    nearby.volume(), kMaxColliderCells);
    }
    return store_of(world)->queue().push<std::vector<Collider>>(std::make_shared<physics::TileJob<Collider>>(
        physics::tiles_touching({&nearby, 1}), physics::collider_of));
}

}  // namespace scree
