#include "smooth/noise_field.h"

#include "smooth/shaders.h"
#include "worldgen/plans.h"

namespace scree {

Result<NoiseField> NoiseField::create(const NoiseTerrain& terrain, const WorldDesc& world) {
    SCREE_ASSIGN(const NoiseGround ground, noise_ground(terrain, world.seed));
    NoiseField field;
    field.source_ = ground.source;
    field.box_ = world.bounds;
    field.box_.max.y = std::min(world.bounds.max.y, ground.highest + 4 * kDensityBand);
    return field;
}

Result<> NoiseField::add_to(Field& field, const Box& cells, const FieldEdit& edit) const {
    return field.edit(cells, smooth_shaders::kNoiseField,
                      Field::edit_of(NoiseFieldSource{source_, field.origin()}, edit));
}

}  // namespace scree
