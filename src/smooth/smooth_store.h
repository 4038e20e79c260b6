#pragma once

#include <optional>
#include <vector>

#include "smooth/field_mesh.h"

namespace scree {

/// The smallest box around the bricks in which the layers differ. Empty grids count as air.
Box box_of_differences(const FieldLayers& one, const FieldLayers& other);

/// What is behind a SmoothTerrain, for the modules that draw, save and restore it.
class SmoothStore {
public:
    SmoothStore(std::shared_ptr<gpu::Context> context, WorldDesc world)
        : context_(std::move(context)), world_(std::move(world)) {}

    [[nodiscard]] const std::shared_ptr<gpu::Context>& context() const { return context_; }
    [[nodiscard]] const WorldDesc& world() const { return world_; }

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
    /// Sets the samples in the bricks of `cells` to those of `layers`.
    Result<> restore(const FieldLayers& layers, const Box& cells);
    /// Gives empty grids if nothing was ever added.
    [[nodiscard]] Ticket<Field::Copy> copy();

    /// Null until something is added.
    [[nodiscard]] FieldMesh* mesh() { return mesh_ ? &*mesh_ : nullptr; }
    [[nodiscard]] const Box& extent() const { return extent_; }
    /// The number of changes so far.
    [[nodiscard]] uint64_t changes() const { return changes_; }
    [[nodiscard]] uint64_t revision(const Box& cubes) const;

private:
    /// The index in `revisions_` of each region that `cubes` touches.
    void for_each_region(const Box& cubes, const std::function<void(size_t)>& visit) const;

    std::shared_ptr<gpu::Context> context_;
    WorldDesc world_;
    std::vector<SmoothMaterial> defined_;
    MaterialSet used_;
    std::optional<FieldMesh> mesh_;
    Box extent_;
    Box stale_;  ///< Cubes whose remesh has failed.
    uint64_t changes_ = 0;
    Box regions_;
    std::vector<uint64_t> revisions_;
};

}  // namespace scree
