#include "physics/terrain/tile_bits.h"

#include <scree/limits.h>

#include <bit>
#include <span>

#include "core/access.h"
#include "core/hash.h"
#include "core/try.h"
#include "physics/shaders.h"
#include "voxel/store.h"

namespace scree::physics {
namespace {

/// Reads tiles, and gives each with its bits to `convert`.
template <class T>
class TileJob final : public JobFor<std::vector<T>> {
public:
    using Convert = T (*)(Int3 tile, const TileBits& bits);
    TileJob(std::vector<Int3> tiles, Convert convert) : tiles_(std::move(tiles)), convert_(convert) {}

    Result<> record(Step& step) override {
        const uint64_t bit_bytes = tiles_.size() * sizeof(TileBits);
        SCREE_ASSIGN(buffer_, step.store.context().allocate(bit_bytes + tiles_.size() * sizeof(Int3),
                                                            gpu::Memory::kHost, "colliders"));
        std::ranges::transform(tiles_, buffer_.host<Int3>(bit_bytes),
                               [](Int3 tile) { return cells_of(tile).min; });
        const auto count = static_cast<uint32_t>(tiles_.size());
        step.commands.pass("colliders");
        step.commands.dispatch(physics_shaders::kSolidBits,
                               TileArgs{step.world, buffer_.address() + bit_bytes, buffer_.address(), count},
                               gpu::linear_groups(count * (kTileColumns / kTileGroup)));
        return {};
    }

private:
    Result<std::vector<T>> yield() override {
        std::vector<T> all;
        all.reserve(tiles_.size());
        for (size_t i = 0; i < tiles_.size(); ++i) {
            all.push_back(convert_(tiles_[i], buffer_.host<TileBits>()[i]));
        }
        return all;
    }

    std::vector<Int3> tiles_;
    Convert convert_;
    gpu::Buffer buffer_;
};

/// The faces in one plane, as rows of bits.
using Plane = std::array<uint32_t, kTileCells>;

/// `blank` gives the faces their axis and side. Bits run along the axis `along`.
void merge_plane(Plane rows, Face blank, int level, int along, std::vector<Face>& faces) {
    const int across = 3 - along - blank.axis;
    blank.low[blank.axis] = blank.high[blank.axis] = static_cast<uint8_t>(level + (blank.positive ? 1 : 0));
    for (int row = 0; row < kTileCells; ++row) {
        while (rows[row] != 0) {
            const int first = std::countr_zero(rows[row]);
            const int width = std::countr_one(rows[row] >> first);
            const uint32_t run = ((1U << width) - 1) << first;
            int end = row;
            for (; end < kTileCells && (rows[end] & run) == run; ++end) rows[end] &= ~run;
            Face& face = faces.emplace_back(blank);
            face.low[along] = static_cast<uint8_t>(first);
            face.high[along] = static_cast<uint8_t>(first + width);
            face.low[across] = static_cast<uint8_t>(row);
            face.high[across] = static_cast<uint8_t>(end);
        }
    }
}

Collider collider_of(Int3 tile, const TileBits& bits) {
    Collider collider{.box = cells_of(tile)};
    const std::vector<Face> faces = faces_of(bits);
    collider.triangles.reserve(2 * faces.size());
    for (const Face& face : faces) {
        collider.hash = mix64(collider.hash ^ std::bit_cast<uint64_t>(face));
        for (const Triangle& triangle : face.triangles(tile)) collider.triangles.push_back(triangle);
    }
    return collider;
}

}  // namespace

std::vector<Int3> tiles_touching(std::span<const Box> boxes) {
    std::vector<Int3> tiles;
    for (const Box& box : boxes) for_each_in(tiles_of(box), [&](Int3 tile) { tiles.push_back(tile); });
    std::ranges::sort(tiles, {}, [](Int3 tile) { return std::tuple(tile.z, tile.y, tile.x); });
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    return tiles;
}

std::shared_ptr<JobFor<std::vector<TileBits>>> tile_job(std::vector<Int3> tiles) {
    return std::make_shared<TileJob<TileBits>>(std::move(tiles),
                                               [](Int3, const TileBits& bits) { return bits; });
}

std::array<Triangle, 2> Face::triangles(Int3 tile) const {
    const Int3 corner = cells_of(tile).min;
    const Vec3 first = to_vec3(corner + Int3{low[0], low[1], low[2]});
    const Vec3 last = to_vec3(corner + Int3{high[0], high[1], high[2]});
    Vec3 left = first;
    Vec3 right = first;
    const int turn = positive ? 1 : 2;
    left[(axis + turn) % 3] = last[(axis + turn) % 3];
    right[(axis + 3 - turn) % 3] = last[(axis + 3 - turn) % 3];
    return {{{first, left, last}, {first, last, right}}};
}

std::vector<Face> faces_of(const TileBits& bits) {
    std::vector<Face> faces;
    uint32_t any = 0;
    uint32_t all = ~0U;
    for (const TileColumn& column : bits) {
        any |= column.solid;
        all &= column.solid;
    }
    if (any == 0 || std::popcount(all) == kTileSpan) return faces;
    const auto inner = [](uint32_t column) { return column >> 1 & 0xffff; };
    for (const bool positive : {false, true}) {
        const int out = positive ? 1 : -1;
        std::array<Plane, kTileCells> sides{};
        std::array<Plane, kTileCells> levels{};
        std::array<Plane, kTileCells> fronts{};
        for (int z = 0; z < kTileCells; ++z) {
            for (int x = 0; x < kTileCells; ++x) {
                const uint32_t solid = column_at(bits, x, z).solid;
                sides[x][z] = inner(solid & ~column_at(bits, x + out, z).solid);
                fronts[z][x] = inner(solid & ~column_at(bits, x, z + out).solid);
                uint32_t bare = inner(solid & ~(positive ? solid >> 1 : solid << 1));
                for (; bare != 0; bare &= bare - 1) levels[std::countr_zero(bare)][z] |= 1U << x;
            }
        }
        for (int level = 0; level < kTileCells; ++level) {
            merge_plane(sides[level], {.axis = 0, .positive = positive}, level, 1, faces);
            merge_plane(levels[level], {.axis = 1, .positive = positive}, level, 0, faces);
            merge_plane(fronts[level], {.axis = 2, .positive = positive}, level, 1, faces);
        }
    }
    return faces;
}

}  // namespace scree::physics

namespace scree {

Ticket<std::vector<Collider>> read_colliders(World& world, const Box& box) {
    // Farther out there is only wall, or sky between walls.
    const Box& bounds = world.bounds();
    const Box near = intersect(box, {bounds.min - Int3{1, 1, 1}, bounds.max + Int3{1, kMaxSide, 1}});
    if (near.volume() > kMaxColliderCells) {
        return fail("cannot read the colliders of {} cells at once; the most is {}, so read them in parts",
                    near.volume(), kMaxColliderCells);
    }
    return store_of(world)->queue().push<std::vector<Collider>>(std::make_shared<physics::TileJob<Collider>>(
        physics::tiles_touching({&near, 1}), physics::collider_of));
}

}  // namespace scree
