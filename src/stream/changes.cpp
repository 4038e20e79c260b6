#include "stream/changes.h"

#include "core/for_each.h"
#include "core/try.h"
#include "stream/shaders.h"

namespace scree::stream {
namespace {

constexpr size_t kRegionsAtOnce = 16;
constexpr uint64_t kReadRegionBytes = uint64_t{kBrickBytes} * (kRegionBricks + 1);

class StagedJob final : public JobFor<void> {
public:
    explicit StagedJob(std::vector<Stage> stages) : stages_(std::move(stages)) {}

    Result<> record(Step& step) override {
        SCREE_ASSIGN(const bool done, stages_[step.cursor].record(step));
        if (done) ++step.cursor;
        step.last = step.cursor == stages_.size();
        return {};
    }
    [[nodiscard]] bool waits_at(uint64_t cursor) const override { return stages_[cursor].waits; }

private:
    Result<> yield() override { return {}; }

    std::vector<Stage> stages_;
};

CellGrid cells_from(Int3 place, const gpu::Buffer& buffer, uint64_t offset) {
    CellGrid cells = *CellGrid::create(cells_of_region(place));
    size_t index = 0;
    for_each_in(bricks_of(cells.box()), [&](Int3 brick) {
        const uint32_t entry = buffer.host<uint32_t>(offset)[index++];
        if (is_stored(entry)) {
            cells.set_brick(brick, buffer.host<Brick>(offset)[index]);
        } else {
            cells.fill_brick(brick, Cell{entry});
        }
    });
    return cells;
}

}  // namespace

Ticket<> queue_stages(WorldStore& store, std::vector<Stage> stages) {
    return store.queue().push<void>(std::make_shared<StagedJob>(std::move(stages)));
}

struct Changes::Collection {
    Box staying;
    gpu::Buffer versions;
    std::optional<std::vector<Int3>> unread;
    std::vector<Int3> reading;
    gpu::Buffer cells;
};

Result<std::unique_ptr<Changes>> Changes::create(WorldStore& store) {
    auto made = std::make_unique<Changes>();
    const Box regions = io::chunks_of(store.desc().bounds);
    made->counts_ = regions.size();
    made->unchanged_at_.resize(regions.volume());
    SCREE_TRY(store.watch_chunks());
    SCREE_ASSIGN(made->versions_, store.context().allocate(regions.volume() * sizeof(uint32_t),
                                                           gpu::Memory::kDevice, "an endless world"));
    SCREE_ASSIGN(gpu::Commands* const commands, store.context().begin());
    commands->fill(made->versions_, 0);
    commands->write_value(store.state(), offsetof(WorldState, regions), made->versions_.address());
    SCREE_TRY(store.context().submit(*commands));
    return made;
}

size_t Changes::index_of(Int3 region) const {
    return (region.x & (counts_.x - 1)) +
           counts_.x * ((region.y & (counts_.y - 1)) + counts_.y * (region.z & (counts_.z - 1)));
}

void Changes::mark_unchanged(const Step& step, const Box& cells) {
    for_each_in(io::chunks_of(cells), [&](Int3 region) {
        unchanged_at_[index_of(region)] = static_cast<uint32_t>(step.world.sequence);
    });
}

std::vector<Int3> Changes::changed_in(const Box& window, const gpu::Buffer& versions) const {
    std::vector<Int3> changed;
    for_each_in(io::chunks_of(window), [&](Int3 region) {
        const uint32_t since = versions.host<uint32_t>()[index_of(region)] - unchanged_at_[index_of(region)];
        const auto holds = [&](const Box& box) { return box.contains(region * kRegionEdge); };
        if (static_cast<int32_t>(since) > 0 && std::ranges::none_of(unfilled_, holds))
            changed.push_back(region);
    });
    return changed;
}

Box Changes::around(const Box& window, const gpu::Buffer& versions) const {
    Box all;
    for (const Int3 place : changed_in(window, versions)) all = unite(all, cells_of_region(place));
    for (const auto& region : regions_in(regions_, window))
        all = unite(all, cells_of_region(region->place()));
    return all;
}

std::vector<Stage> Changes::collect(const Box& staying) {
    const auto collection = std::make_shared<Collection>(Collection{staying});
    const auto copy_versions = [this, collection](Step& step) -> Result<bool> {
        SCREE_ASSIGN(collection->versions, step.store.context().allocate(
                                               versions_.bytes(), gpu::Memory::kHost, "an endless world"));
        step.commands.copy(versions_, 0, collection->versions, 0, versions_.bytes());
        return true;
    };
    return {{copy_versions}, {[this, collection](Step& step) { return read_next(step, *collection); }, true}};
}

void Changes::hand_over(WorldStore& store, Collection& collection) {
    if (collection.reading.empty()) return;
    std::vector<std::shared_ptr<Region>> fresh;
    for (const Int3 place : std::exchange(collection.reading, {})) {
        regions_[place] =
            filling_.emplace_back(fresh.emplace_back(std::make_shared<Region>(scratch_, place)));
        unchanged_at_[index_of(place)] = collection.versions.host<uint32_t>()[index_of(place)];
    }
    worker_.run([fresh, cells = std::move(collection.cells), palette = store.palette().entries(),
                 materials = store.desc().materials]() mutable {
        const gpu::Buffer read = std::move(cells);
        for (size_t i = 0; i < fresh.size(); ++i)
            fresh[i]->fill(cells_from(fresh[i]->place(), read, i * kReadRegionBytes), palette, materials);
    });
}

Result<bool> Changes::read_next(Step& step, Collection& collection) {
    hand_over(step.store, collection);
    if (!collection.unread) {
        collection.unread = changed_in(step.store.desc().bounds, collection.versions);
        std::erase_if(*collection.unread,
                      [&](Int3 region) { return collection.staying.contains(region * kRegionEdge); });
    }
    std::vector<Int3>& unread = *collection.unread;
    if (unread.empty()) return true;

    const size_t count = std::min(unread.size(), kRegionsAtOnce);
    // The worker frees a buffer when it is done with it. This bounds how far behind it can be.
    constexpr size_t kMaxBehind = 8 * kRegionsAtOnce;
    gpu::Context& context = step.store.context();
    const bool behind = filling_.size() > kMaxBehind && !filling_[filling_.size() - kMaxBehind]->filled();
    if (behind || context.free_bytes() < 2 * count * kReadRegionBytes) worker_.run([] {}).wait();
    SCREE_ASSIGN(collection.cells,
                 context.allocate(count * kReadRegionBytes, gpu::Memory::kHost, "changed land"));
    step.commands.pass("regions");
    for (size_t i = 0; i < count; ++i, unread.pop_back()) {
        const ReadRegionArgs args{step.world, collection.cells.address() + i * kReadRegionBytes,
                                  collection.reading.emplace_back(unread.back())};
        step.commands.dispatch(stream_shaders::kReadRegion, args, {kRegionBricks});
    }
    return false;
}

Result<> Changes::adopt(const io::PackedChunk& chunk, const WorldDesc& world,
                        const std::vector<Look>& palette) {
    SCREE_ASSIGN(const CellGrid cells, unpack_region(chunk));
    const auto region = std::make_shared<Region>(scratch_, chunk.position);
    region->fill(cells, palette, world.materials);
    regions_[chunk.position] = region;
    return {};
}

std::vector<Int3> Changes::take_filled() {
    std::vector<Int3> places;
    for (; !filling_.empty() && filling_.front()->filled(); filling_.pop_front())
        places.push_back(filling_.front()->place());
    return places;
}

}  // namespace scree::stream
