#pragma once

#include "voxel/edit/edit_plan.h"
#include "voxel/edit/explosion_args.h"

namespace scree {

/// Applies an edit's shape, or an explosion, to solid cells that are not in the grid: those of a body.
class HostEdit {
public:
    struct Outcome {
        Cell stays;                       ///< A solid, or air.
        std::optional<FlyingCell> loose;  ///< What comes off, with a velocity relative to the body's.
    };

    /// The plan must be a kShape or a kExplosion, and not aimed. Both must outlive this.
    HostEdit(const EditPlan& plan, const MaterialTable& materials);

    [[nodiscard]] Box box() const { return {plan_.params.min, plan_.params.max}; }
    /// None unless it is an explosion.
    [[nodiscard]] std::optional<Sphere> blast() const;
    /// Whether it may change a cell of this material whose center is there.
    [[nodiscard]] bool reaches(Vec3 center, MaterialId material) const;
    /// For a cell that it reaches, in the world's colors.
    [[nodiscard]] Outcome apply(Vec3 center, Cell old) const;

private:
    [[nodiscard]] Outcome apply_blast(Vec3 center, Cell old) const;
    [[nodiscard]] Phase phase_of(Cell cell) const;

    const EditPlan& plan_;
    const MaterialTable& materials_;
    std::optional<Sphere> sphere_;
    ExplosionSource explosion_{};
};

}  // namespace scree
