#pragma once

#include <scree/terrain.h>

#include <memory>

#include "gpu/context.h"
#include "voxel/edit/edit_plan.h"
#include "worldgen/valley/survey_args.h"

namespace scree {

/// Works out a valley's columns on the GPU.
class ValleyGenerator {
public:
    [[nodiscard]] static Result<std::shared_ptr<ValleyGenerator>> create(gpu::Context& context,
                                                                         const Valley& valley, uint64_t seed);

    /// The most columns on a side that one call of record takes, at this step.
    [[nodiscard]] static int32_t max_columns(int32_t step);
    /// Generates the columns of `area` into the start of columns(). A *sill* is ground raised to hold back
    /// higher water beside it; sills take time, and are one cell wide.
    void record(gpu::Commands& commands, const MapDesc& area, bool sills) const;
    [[nodiscard]] const gpu::Buffer& columns() const { return columns_; }
    [[nodiscard]] uint32_t seed() const { return args_.seed; }

private:
    gpu::Buffer tables_;
    gpu::Buffer columns_;
    SurveyArgs args_{};
};

EditPlan plan_valley(WorldStore& store, const std::shared_ptr<ValleyGenerator>& generator,
                     const MaterialSet& filter);

}  // namespace scree
