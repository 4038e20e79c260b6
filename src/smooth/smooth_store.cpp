#include "smooth/smooth_store.h"

#include <cmath>
#include "core/for_each.h"
#include "core/try.h"
#include "voxel/query/jobs.h"

namespace scree {
namespace {

constexpr double kMinTextureSize = 0.01;
constexpr double kMaxTextureSize = 100'000;

}  // namespace

Result<> SmoothStore::define(const SmoothMaterial& material) {
    if (material.material == kAir || world().materials.find(material.material) == nullptr) {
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
    if (world().materials.find(id) == nullptr) return fail("this world has no material {}", id);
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
    if (world().endless && adds && !cells.empty())
        return fail("an endless world cannot have smooth terrain; give it a size");
    const Box box = intersect(cells, adds ? world().bounds : extent_);
    if (box.empty()) return {};
    if (!mesh_) {
        SCREE_ASSIGN(mesh_, FieldMesh::create(*world_));
    }
    SCREE_TRY(mesh_->reserve(mesh_->cubes_around(box)));
    extent_ = unite(extent_, box);
    Result<> changed = work(mesh_->field(), box);
    SCREE_TRY(update_mesh());
    return changed;
}

Result<> SmoothStore::update_mesh() {
    if (!mesh_) return {};
    for (std::vector<Box>& boxes = mesh_->field().changes()->unmeshed; !boxes.empty(); boxes.pop_back()) {
        if (const Box cubes = mesh_->cubes_around(intersect(boxes.back(), extent_)); !cubes.empty())
            SCREE_TRY(mesh_->remesh(cubes));
    }
    return {};
}

Result<> SmoothStore::load(const FieldLayers& layers) {
    for (const CellGrid& layer : layers) SCREE_TRY(use_all_in(layer));
    return change(unite(layers[0].tight_box(), layers[1].tight_box()), true,
                  [&](Field& field, const Box&) { return field.overwrite(layers); });
}

Result<FieldLayers> SmoothStore::samples() {
    FieldLayers layers;
    for (uint32_t layer = 0; mesh_ && layer < layers.size(); ++layer) {
        SCREE_ASSIGN(const Snapshot snapshot,
                     world_->queue().push(snapshot_job(kFirstSmoothChannel + layer)).wait());
        layers[layer] = snapshot.to_model().cells;
    }
    return layers;
}

}  // namespace scree
