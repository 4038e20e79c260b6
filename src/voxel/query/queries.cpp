// World's reads, counts and ray casts.
#include <scree/world.h>

#include "core/hash.h"
#include "core/try.h"
#include "voxel/query/jobs.h"
#include "voxel/query/packing.h"
#include "voxel/shaders.h"
#include "voxel/store.h"
#include "voxel/world_owner.h"

namespace scree {
namespace {

// The items of one dispatch; see Commands::in_parts. They are powers of two, for which linear_groups adds
// no workgroup that would run into the next part.
constexpr uint32_t kReadPartCells = gpu::kBusPartBytes / sizeof(Cell);
constexpr uint32_t kCensusPartBricks = 1U << 20;
constexpr uint32_t kCastPartRays = 1U << 20;

class ReadJob final : public JobFor<std::vector<Cell>> {
public:
    explicit ReadJob(const Box& box) : box_(box) {}

    Result<> record(Step& step) override {
        SCREE_ASSIGN(cells_, step.store.context().allocate(box_.volume() * sizeof(Cell), gpu::Memory::kHost,
                                                           "a read"));
        step.commands.pass("query");
        step.commands.in_parts(box_.volume(), kReadPartCells, [&](uint32_t first, uint32_t count) {
            step.commands.dispatch(voxel_shaders::kRead,
                                   BoxArgs{step.world, cells_.address(), box_.min, box_.max, first},
                                   gpu::linear_groups(gpu::divide_up(count, 256)));
        });
        return {};
    }

private:
    Result<std::vector<Cell>> yield() override {
        return std::vector<Cell>(cells_.host<Cell>(), cells_.host<Cell>() + box_.volume());
    }

    Box box_;
    gpu::Buffer cells_;
};

class BricksJob final : public JobFor<std::vector<Brick>> {
public:
    explicit BricksJob(std::vector<Int3> bricks) : bricks_(std::move(bricks)) {}

    Result<> record(Step& step) override {
        const auto count = static_cast<uint32_t>(bricks_.size());
        const uint64_t list_offset = count * sizeof(Brick);
        SCREE_ASSIGN(copy_, step.store.context().allocate(list_offset + count * sizeof(Int3),
                                                          gpu::Memory::kHost, "a read"));
        std::ranges::copy(bricks_, copy_.host<Int3>(list_offset));
        step.commands.pass("query");
        step.commands.dispatch(
            voxel_shaders::kReadBricks,
            BrickListArgs{step.world, copy_.address() + list_offset, copy_.address(), 0, count},
            gpu::linear_groups(count));
        return {};
    }

private:
    Result<std::vector<Brick>> yield() override {
        return std::vector<Brick>(copy_.host<Brick>(), copy_.host<Brick>() + bricks_.size());
    }

    std::vector<Int3> bricks_;
    gpu::Buffer copy_;
};

class CountJob final : public JobFor<Census> {
public:
    CountJob(const Box& box, uint32_t channel) : box_(box), channel_(channel) {}

    Result<> record(Step& step) override {
        constexpr uint64_t kBytes = kCensusWords * sizeof(uint32_t);
        box_ = intersect(box_, step.store.desc().bounds);
        SCREE_ASSIGN(words_, step.store.context().allocate(kBytes, gpu::Memory::kHost, "a count"));
        const gpu::Buffer& totals = step.store.params();
        step.commands.pass("query");
        step.commands.fill(totals, 0, 0, kBytes);
        step.commands.in_parts(
            bricks_of(box_).volume(), kCensusPartBricks, [&](uint32_t first, uint32_t count) {
                step.commands.dispatch(voxel_shaders::kCensus,
                                       BoxArgs{step.store.in_channel(step.world, channel_), totals.address(),
                                               box_.min, box_.max, first},
                                       gpu::linear_groups(gpu::divide_up(count, kCensusGroup)));
            });
        step.commands.copy(totals, 0, words_, 0, kBytes);
        return {};
    }

private:
    Result<Census> yield() override {
        const uint32_t* words = words_.host<uint32_t>();
        Census census{.hash = mix64(wide_number(words + kCensusHash, 0))};
        for (int id = 1; id < kMaterialIdCount; ++id) {
            census.materials[id] = wide_number(words + kCensusCounts, id);
            census.cells += census.materials[id];
        }
        census.materials[kAir] = box_.volume() - census.cells;
        for (int axis = 0; axis < 3 && census.cells > 0; ++axis) {
            census.bounds.min[axis] = box_.max[axis] - static_cast<int32_t>(words[kCensusLow + axis]);
            census.bounds.max[axis] = box_.min[axis] + static_cast<int32_t>(words[kCensusHigh + axis]);
        }
        return census;
    }

    Box box_;
    uint32_t channel_;
    gpu::Buffer words_;
};

using Hits = std::vector<std::optional<Hit>>;

class CastJob final : public JobFor<Hits> {
public:
    CastJob(std::vector<ClippedRay> rays, const MaterialSet& hits) : rays_(std::move(rays)), hits_(hits) {}

    Result<> record(Step& step) override {
        static_assert(sizeof(PackedRay) == 40, "cast.comp finds the hits by this size");
        const uint64_t bytes = rays_.size() * (sizeof(PackedRay) + sizeof(PackedHit));
        SCREE_ASSIGN(buffer_, step.store.context().allocate(bytes, gpu::Memory::kHost, "a batch of rays"));
        std::ranges::transform(rays_, buffer_.host<PackedRay>(), &ClippedRay::packed);
        const auto total = static_cast<uint32_t>(rays_.size());
        step.commands.pass("query");
        step.commands.in_parts(total, kCastPartRays, [&](uint32_t first, uint32_t count) {
            step.commands.dispatch(
                voxel_shaders::kCast,
                CastArgs{step.world, buffer_.address(), total, first, pack_materials(hits_)},
                gpu::linear_groups(gpu::divide_up(count, 64)));
        });
        return {};
    }

private:
    Result<Hits> yield() override {
        const PackedHit* packed = buffer_.host<PackedHit>(rays_.size() * sizeof(PackedRay));
        Hits hits(rays_.size());
        for (size_t i = 0; i < hits.size(); ++i) hits[i] = unpack_hit(packed[i], rays_[i].skipped);
        return hits;
    }

    std::vector<ClippedRay> rays_;
    MaterialSet hits_;
    gpu::Buffer buffer_;
};

}  // namespace

Ticket<std::vector<Cell>> World::read(const Box& box) {
    const Vec3 size = to_vec3(box.max) - to_vec3(box.min);
    if (!box.empty() && size.x * size.y * size.z > kMaxReadCells) {
        return fail("cannot read {} x {} x {} cells at once; the most is {}, so read them in parts", size.x,
                    size.y, size.z, kMaxReadCells);
    }
    return store_->queue().push<std::vector<Cell>>(std::make_shared<ReadJob>(box));
}

std::shared_ptr<JobFor<std::vector<Brick>>> bricks_job(std::vector<Int3> bricks) {
    return std::make_shared<BricksJob>(std::move(bricks));
}

std::shared_ptr<JobFor<Census>> count_job(const Box& box, uint32_t channel) {
    return std::make_shared<CountJob>(box, channel);
}

Ticket<Census> World::count(const Box& box) { return store_->queue().push(count_job(box)); }
Ticket<Census> World::count() { return count(store_->reach()); }

Result<std::shared_ptr<JobFor<Hits>>> cast_job(std::span<const Ray> rays, const Box& bounds,
                                               const MaterialSet& hits) {
    std::vector<ClippedRay> clipped(rays.size());
    for (size_t i = 0; i < rays.size(); ++i) {
        const Result<ClippedRay> ray = clip_ray(rays[i], bounds);
        if (!ray) return fail("ray {}: {}", i, ray.error());
        clipped[i] = *ray;
    }
    return std::shared_ptr<JobFor<Hits>>(std::make_shared<CastJob>(std::move(clipped), hits));
}

Ticket<Hits> World::cast(std::span<const Ray> rays, const MaterialSet& hits) {
    SCREE_ASSIGN(auto job, cast_job(rays, bounds(), hits));
    if (WorldOwner* owner = store_->owner()) return owner->cast(rays, hits, std::move(job));
    return store_->queue().push(std::move(job));
}

}  // namespace scree
