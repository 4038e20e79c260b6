#include "render/geometry/instances/model_cache.h"

#include <scree/movers.h>

#include <bit>
#include <cstring>

#include "core/brick_entry.h"
#include "core/for_each.h"
#include "core/try.h"
#include "voxel/store.h"

namespace scree {
namespace {

constexpr const char* kModelCachePurpose = "posed models";
/// A new page is as large as all the others together, within these limits, unless one model needs more.
constexpr uint64_t kMinModelPageBytes = uint64_t{256} << 10;
constexpr uint64_t kMaxModelPageBytes = uint64_t{32} << 20;

/// Turns a model's colors into the world's.
class ColorMap {
public:
    ColorMap(Palette& world, const std::vector<Look>& own)
        : world_(&world),
          own_(own),
          shared_(static_cast<int>(std::ranges::mismatch(own, world.entries()).in1 - own.begin())) {}

    /// Whether no cell changes, as is so for a piece of the world.
    [[nodiscard]] bool keeps(const Brick& brick) const {
        // Direct colors are negative here. The loop has no branch, so that it is vectorized.
        int32_t signs = 0;
        for (const Cell cell : brick) signs |= shared_ - (static_cast<int32_t>(cell.bits << 8) >> 16);
        return signs >= 0;
    }
    /// The state is dropped too.
    Cell operator()(Cell cell) {
        const uint16_t color = cell.color();
        if (color <= shared_ || color >= kDirectColor) return Cell::of(cell.material(), color);
        if (color > own_.size()) return Cell::of(cell.material());
        if (colors_.empty()) colors_.resize(own_.size());
        uint16_t& known = colors_[color - 1];
        if (known == 0) known = world_->drawn_color_for(own_[color - 1]);
        return Cell::of(cell.material(), known);
    }

private:
    Palette* world_;
    std::span<const Look> own_;
    int shared_;  ///< This many entries at the start of the two palettes are equal.
    std::vector<uint16_t> colors_;
};

/// Tells which of a model's cells give off light.
class EmissionTable {
public:
    EmissionTable(const MaterialTable& materials, const std::vector<Look>& palette)
        : emits_(kMaterialIdCount + palette.size()) {
        for (const Material& material : materials.materials)
            emits_[material.id] = material.id != kAir && material.look.emission > 0 ? 1 : 0;
        std::ranges::transform(palette, emits_.begin() + kMaterialIdCount,
                               [](const Look& look) { return look.emission > 0 ? 1 : 0; });
    }

    [[nodiscard]] bool emits(Cell cell) const {
        // Color 0 wraps around, and so is out of range like a direct color.
        const size_t entry = static_cast<uint16_t>(cell.color() - 1) + size_t{kMaterialIdCount};
        return emits_[entry < emits_.size() ? entry : cell.material()] != 0;
    }
    [[nodiscard]] bool any_emits(const Brick& brick) const {
        // Most bricks hold one value besides air. These two loops are vectorized, and the lookups are not.
        uint32_t all = 0;
        for (const Cell cell : brick) all |= cell.bits;
        uint32_t others = 0;
        for (const Cell cell : brick) others |= cell.bits != 0 ? cell.bits ^ all : 0;
        if (others == 0) return emits(Cell{all});
        return std::ranges::any_of(brick, [&](Cell cell) { return emits(cell); });
    }

private:
    std::vector<uint8_t> emits_;  ///< By material id, and then by palette entry.
};

/// Adds the emissive cells of a brick whose corner is `corner` from the tight box's, except those that lie
/// between six equal cells of the same brick.
void list_emissive_in(const Brick& brick, Int3 corner, const EmissionTable& table,
                      std::vector<uint32_t>& list) {
    for (int i = 0; i < kBrickCells; ++i) {
        if (!table.emits(brick[i])) continue;
        const Int3 at{i & 7, i >> 3 & 7, i >> 6};
        const auto enclosed = [&](int axis) {
            const int step = 1 << 3 * axis;
            return at[axis] % 7 != 0 && brick[i - step] == brick[i] && brick[i + step] == brick[i];
        };
        const Int3 cell = corner + at;
        if (!enclosed(0) || !enclosed(1) || !enclosed(2)) list.push_back(cell.x | cell.y << 8 | cell.z << 16);
    }
}

/// In the form of EmissiveLeaf's list.
std::vector<uint32_t> emissive_cells_of(const CellGrid& cells, const Box& tight, const EmissionTable& table) {
    std::vector<uint32_t> list;
    Brick uniform;
    for_each_in(bricks_of(tight), [&](Int3 brick) {
        const Brick* const stored = cells.stored_brick(brick);
        const Int3 corner = brick * kBrickEdge;
        if (stored != nullptr ? !table.any_emits(*stored) : !table.emits(cells.at(corner))) return;
        if (stored == nullptr) uniform.fill(cells.at(corner));
        list_emissive_in(stored != nullptr ? *stored : uniform, corner - tight.min, table, list);
    });
    return list;
}

/// Writes `bricks` in the layout of BvhNode::cells. It never reads `words`, which may be uncached.
void pack_model(const CellGrid& cells, const Box& bricks, ColorMap colors, uint32_t* words) {
    size_t index = 0;
    size_t end = bricks.volume();
    Brick mapped;
    for_each_in(bricks, [&](Int3 brick) {
        const Brick* stored = cells.stored_brick(brick);
        if (stored == nullptr) {
            words[index++] = colors(cells.at(brick * kBrickEdge)).bits;
            return;
        }
        if (!colors.keeps(*stored)) {
            std::ranges::transform(*stored, mapped.begin(), std::ref(colors));
            stored = &mapped;
        }
        // Rays cross a brick of air in one step only if it has no storage.
        if (std::ranges::all_of(*stored, [](Cell cell) { return cell.bits == 0; })) {
            words[index++] = 0;
            return;
        }
        words[index++] = stored_entry(static_cast<uint32_t>(end));
        std::memcpy(words + end, stored->data(), sizeof(Brick));
        end += kBrickCells;
    });
}

}  // namespace

Result<ModelCache::Copy> ModelCache::copy_of(WorldStore& store, const std::shared_ptr<const Model>& model) {
    if (const auto found = entries_.find(model); found != entries_.end()) return found->second.copy;
    Entry entry{.copy = {.box = model->cells.tight_box(), .id = ++copies_made_}};
    const Int3 size = entry.copy.box.size();
    if (std::max({size.x, size.y, size.z}) > kMaxPosedSide)
        return fail("a posed model has at most {} cells on a side", kMaxPosedSide);
    if (const Box bricks = bricks_of(entry.copy.box); !bricks.empty()) {
        const std::vector<uint32_t> emissive = emissive_cells_of(
            model->cells, entry.copy.box, EmissionTable(store.desc().materials, model->palette));
        uint64_t bytes = (bricks.volume() + emissive.size()) * sizeof(uint32_t);
        for_each_in(bricks, [&](Int3 brick) {
            if (model->cells.stored_brick(brick) != nullptr) bytes += sizeof(Brick);
        });
        SCREE_ASSIGN(entry.staged, store.context().allocate(bytes, gpu::Memory::kHost, kModelCachePurpose));
        SCREE_ASSIGN(entry.range, take(store.context(), bytes));
        pack_model(model->cells, bricks, ColorMap(store.palette(), model->palette),
                   entry.staged.host<uint32_t>());
        entry.copy.words = static_cast<uint32_t>(bytes / sizeof(uint32_t));
        entry.copy.emissive_cells = static_cast<uint32_t>(emissive.size());
        std::ranges::copy(emissive, entry.staged.host<uint32_t>() + entry.copy.words - emissive.size());
        entry.copy.cells = entry.range.page->buffer.address() + entry.range.offset;
        has_staged_ = true;
    }
    return entries_.emplace(model, std::move(entry)).first->second.copy;
}

// The room can be used again at once: an upload runs after the pictures that were recorded before it.
void ModelCache::drop_expired() {
    std::erase_if(entries_, [](const auto& entry) {
        if (!entry.first.expired()) return false;
        if (entry.second.range.page != nullptr) release(entry.second.range);
        return true;
    });
}

void ModelCache::shrink() {
    pages_.remove_if([](const Page& page) {
        return !page.gaps.empty() && page.gaps.begin()->second == page.buffer.bytes();
    });
}

void ModelCache::upload(gpu::Commands& commands) {
    if (!std::exchange(has_staged_, false)) return;
    commands.overlap([&] {
        for (auto& [model, entry] : entries_) {
            if (!entry.staged) continue;
            commands.copy(entry.staged, 0, entry.range.page->buffer, entry.range.offset, entry.range.bytes);
            entry.staged = {};
        }
    });
}

// First fit.
Result<ModelCache::Range> ModelCache::take(gpu::Context& context, uint64_t bytes) {
    uint64_t total = 0;
    for (Page& page : pages_) {
        total += page.buffer.bytes();
        const auto gap =
            std::ranges::find_if(page.gaps, [&](const auto& one) { return one.second >= bytes; });
        if (gap == page.gaps.end()) continue;
        const Range range{&page, gap->first, bytes};
        if (gap->second > bytes) page.gaps.emplace(gap->first + bytes, gap->second - bytes);
        page.gaps.erase(gap);
        return range;
    }
    const uint64_t roomy = std::max(bytes, std::clamp(total, kMinModelPageBytes, kMaxModelPageBytes));
    Result<gpu::Buffer> buffer = context.allocate(roomy, gpu::Memory::kDevice, kModelCachePurpose);
    if (!buffer) buffer = context.allocate(bytes, gpu::Memory::kDevice, kModelCachePurpose);
    if (!buffer) return buffer.error();
    Page& page = pages_.emplace_back(Page{.buffer = std::move(*buffer)});
    if (page.buffer.bytes() > bytes) page.gaps.emplace(bytes, page.buffer.bytes() - bytes);
    return Range{&page, 0, bytes};
}

void ModelCache::release(Range range) {
    std::map<uint64_t, uint64_t>& gaps = range.page->gaps;
    if (const auto after = gaps.find(range.offset + range.bytes); after != gaps.end()) {
        range.bytes += after->second;
        gaps.erase(after);
    }
    const auto gap = gaps.emplace(range.offset, range.bytes).first;
    if (gap == gaps.begin()) return;
    if (const auto before = std::prev(gap); before->first + before->second == range.offset) {
        before->second += range.bytes;
        gaps.erase(gap);
    }
}

}  // namespace scree
