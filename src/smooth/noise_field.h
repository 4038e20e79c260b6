#pragma once

#include <scree/world.h>

#include "smooth/field.h"
#include "worldgen/noise/noise_args.h"

namespace scree {

/// A NoiseTerrain as the source of a density field.
class NoiseField {
public:
    [[nodiscard]] static Result<NoiseField> create(const NoiseTerrain& terrain, const WorldDesc& world);

    /// The samples that it may change.
    [[nodiscard]] const Box& box() const { return box_; }
    Result<> add_to(Field& field, const Box& cells, const FieldEdit& edit) const;

private:
    NoiseSource source_{};
    Box box_;
};

}  // namespace scree
