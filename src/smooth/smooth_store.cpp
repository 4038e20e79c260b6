#include "smooth/smooth_store.h"

#include <cmath>
#include "core/for_each.h"
#include "core/try.h"

namespace scree {
namespace {

constexpr double kMinTextureSize = 0.01;
constexpr double kMaxTextureSize = 100'000;

/// Changes are tracked in regions of 16³ cubes.
Box smooth_regions_of(const Box& cubes) {
    if (cubes.empty()) return {};
    const auto region = [](Int3 cube) { return Int3{cube.x >> 4, cube.y >> 4, cube.z >> 4}; };
    return {region(cubes.min), region(cubes.max - Int3{1, 1, 1}) + Int3{1, 1, 1}};
}

Box samples_of(Int3 brick) { return {brick * kBrickEdge, (brick + Int3{1, 1, 1}) * kBrickEdge}; }

/// As Field::BrickMaker.
std::optional<Cell> read_samples(const CellGrid& grid, Int3 brick, Brick& samples) {
    if (!bricks_of(grid.box()).contains(brick)) return Cell{};
    const Brick* stored = grid.stored_brick(brick);
    if (stored == nullptr) return grid.at(brick * kBrickEdge);
    samples = *stored;
    return std::nullopt;
}

bool same_samples(const CellGrid& one, const CellGrid& other, Int3 brick) {
    static thread_local std::array<Brick, 2> samples;
    const std::optional<Cell> first = read_samples(one, brick, samples[0]);
    const std::optional<Cell> second = read_samples(other, brick, samples[1]);
    if (first && second) return first == second;
    if (first) samples[0].fill(*first);
    if (second) samples[1].fill(*second);
    return samples[0] == samples[1];
}

}  // namespace

Box box_of_differences(const FieldLayers& one, const FieldLayers& other) {
    Box box;
    for (size_t layer = 0; layer < one.size(); ++layer) {
        for_each_in(bricks_of(unite(one[layer].box(), other[layer].box())), [&](Int3 brick) {
            const Box wider = unite(box, samples_of(brick));
            if (wider != box && !same_samples(one[layer], other[layer], brick)) box = wider;
        });
    }
    return box;
}

Result<> SmoothStore::define(const SmoothMaterial& material) {
    if (material.material == kAir || world_.materials.find(material.material) == nullptr) {
        return fail("smooth terrain cannot be of material {}", material.material);
    }
    if (std::isnan(material.texture_size) || material.texture_size < kMinTextureSize ||
        material.texture_size > kMaxTextureSize) {
        return fail("a texture's size must be from {} to {} cells", kMinTextureSize, kMaxTextureSize);
    }
    if (const ByteImage* image = material.texture.get();
        image != nullptr && (image->width < 1 || image->height < 1 || image->channels != 3 ||
                             std::max(image->width, image->height) > kMaxTerrainTextureSide ||
                             image->values.size() != size_t{3} * image->width * image->height)) {
        return fail("a texture needs from 1 to {} pixels on a side, and three bytes for each",
                    kMaxTerrainTextureSide);
    }
    std::erase_if(defined_, [&](const SmoothMaterial& old) { return old.material == material.material; });
    defined_.push_back(material);
    return {};
}

SmoothMaterial SmoothStore::material(MaterialId id) const {
    const auto found = std::ranges::find(defined_, id, &SmoothMaterial::material);
    return found != defined_.end() ? *found : SmoothMaterial{.material = id};
}

MaterialSet SmoothStore::hard() const {
    MaterialSet set;
    for (const SmoothMaterial& one : defined_) {
        if (one.hard) set.add(one.material);
    }
    return set;
}

Result<> SmoothStore::use(MaterialId id) {
    if (id == kAir || used_.contains(id)) return {};
    if (world_.materials.find(id) == nullptr) return fail("this world has no material {}", id);
    used_.add(id);
    return {};
}

Result<> SmoothStore::use_all_in(const CellGrid& cells) {
    std::array<bool, kMaterialIdCount> seen{};
    for_each_in(bricks_of(cells.box()), [&](Int3 brick) {
        seen[cells.at(brick * kBrickEdge).material()] = true;
        if (const Brick* stored = cells.stored_brick(brick)) {
            for (const Cell cell : *stored) seen[cell.material()] = true;
        }
    });
    for (int id = 0; id < kMaterialIdCount; ++id) {
        if (seen[id]) SCREE_TRY(use(static_cast<MaterialId>(id)));
    }
    return {};
}

Result<> SmoothStore::change(const Box& cells, bool adds,
                             const std::function<Result<>(Field&, const Box&)>& work) {
    if (world_.endless && adds && !cells.empty())
        return fail("an endless world cannot have smooth terrain; give it a size");
    const Box box = intersect(cells, adds ? world_.bounds : extent_);
    if (box.empty()) return {};
    if (!mesh_) {
        SCREE_ASSIGN(mesh_, FieldMesh::create(context_, world_.bounds));
        regions_ = smooth_regions_of(mesh_->cubes_around(world_.bounds));
        revisions_.resize(regions_.volume());
    }
    const Box cubes = unite(stale_, mesh_->cubes_around(box));
    SCREE_TRY(mesh_->reserve(cubes));
    Result<> changed = work(mesh_->field(), box);
    extent_ = unite(extent_, box);
    ++changes_;
    for_each_region(cubes, [&](size_t index) { revisions_[index] = changes_; });
    stale_ = cubes;
    SCREE_TRY(mesh_->remesh(cubes));
    stale_ = {};
    return changed;
}

Result<> SmoothStore::restore(const FieldLayers& layers, const Box& cells) {
    for (const CellGrid& layer : layers) SCREE_TRY(use_all_in(layer));
    const Box bricks = bricks_of(cells);
    return change({bricks.min * kBrickEdge, bricks.max * kBrickEdge}, true,
                  [&](Field& field, const Box& box) -> Result<> {
                      for (const uint32_t layer : {kSoftLayer, kHardLayer}) {
                          SCREE_TRY(field.put(box, {.mode = kFieldReplace, .layer = layer},
                                              [&](Int3 brick, Brick& samples) {
                                                  return read_samples(layers[layer], brick, samples);
                                              }));
                      }
                      return {};
                  });
}

Ticket<Field::Copy> SmoothStore::copy() {
    if (mesh_) return mesh_->field().copy();
    return Result<Field::Copy>([] { return Result<FieldLayers>(FieldLayers{}); });
}

void SmoothStore::for_each_region(const Box& cubes, const std::function<void(size_t)>& visit) const {
    const Int3 size = regions_.size();
    for_each_in(intersect(smooth_regions_of(cubes), regions_), [&](Int3 region) {
        const Int3 at = region - regions_.min;
        visit(at.x + static_cast<size_t>(size.x) * (at.y + static_cast<size_t>(size.y) * at.z));
    });
}

uint64_t SmoothStore::revision(const Box& cubes) const {
    uint64_t latest = 0;
    for_each_region(cubes, [&](size_t index) { latest = std::max(latest, revisions_[index]); });
    return latest;
}

}  // namespace scree
