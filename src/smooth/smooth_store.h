#pragma once

#include <optional>
#include <vector>

#include "smooth/field_mesh.h"
#include "voxel/store.h"
#include "voxel/world_owner.h"

namespace scree {

/// What is behind a SmoothTerrain, for the modules that draw, save and restore it.
class SmoothStore {
public:
    explicit SmoothStore(std::shared_ptr<WorldStore> world) : world_(std::move(world)) {}

    [[nodiscard]] gpu::Context& context() const { return world_->context(); }
    [[nodiscard]] const WorldDesc& world() const { return world_->desc(); }

    Result<> define(const SmoothMaterial& material);
    [[nodiscard]] const std::vector<SmoothMaterial>& defined() const { return defined_; }
    /// Its definition, or else the default.
    [[nodiscard]] SmoothMaterial material(MaterialId id) const;
    [[nodiscard]] MaterialSet hard() const;
    /// Those that samples may have, and so need a texture.
    [[nodiscard]] const MaterialSet& used() const { return used_; }
    /// Fails if the world has no such material.
    Result<> use(MaterialId id);
    Result<> use_all_in(const CellGrid& cells);

    /// Lets `work` change the samples of the part of `cells` that is in the world, and remeshes around it.
    /// `adds` says whether the terrain may grow.
    Result<> change(const Box& cells, bool adds, const std::function<Result<>(Field&, const Box&)>& work);
    /// Replaces all samples that the grids cover. Waits for the GPU.
    Result<> load(const FieldLayers& layers);
    /// Copies the samples. The grids have no cells if nothing was ever added. Waits for the GPU.
    [[nodiscard]] Result<FieldLayers> samples();

    /// For samples that have been written into the side channels directly.
    void note_change(const Box& cells) { mesh_.value().field().changes()->note(cells); }
    /// Remeshes what the steps recorded so far have changed. Call it outside a batch, before the mesh is
    /// used.
    Result<> update_mesh();
    /// Tells the world's owner of a game's change.
    void note(const Command& command) const {
        if (world_->owner() != nullptr) world_->owner()->note(command);
    }
    /// Null until something is added.
    [[nodiscard]] FieldMesh* mesh() { return mesh_ ? &*mesh_ : nullptr; }
    [[nodiscard]] const Box& extent() const { return extent_; }

private:
    std::shared_ptr<WorldStore> world_;
    std::vector<SmoothMaterial> defined_;
    MaterialSet used_;
    std::optional<FieldMesh> mesh_;
    Box extent_;
};

}  // namespace scree
