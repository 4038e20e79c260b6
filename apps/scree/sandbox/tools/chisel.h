#pragma once

#include <scree/engine.h>

#include <optional>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

/// The sculpting brush for smooth terrain. It tracks the pointer over both terrain and cells, without waiting
/// for the GPU.
class Chisel {
public:
    /// Call it once a frame while the brush sculpts.
    void aim(Engine& engine, const Ray& ray);
    /// Applies the brush to the terrain if a dab is due, and returns whether it did.
    [[nodiscard]] Result<bool> touch(Engine& engine, const Brush& brush, double seconds);
    /// Ends the stroke, so that the next touch applies at once.
    void lift() { rest_ = 0; }
    [[nodiscard]] std::optional<BrushPreview> preview(const Brush& brush) const;

private:
    struct Cast {
        Ray ray;
        Ticket<std::vector<std::optional<Hit>>> cells;
        Ticket<std::optional<SmoothHit>> surface;
    };

    std::optional<Cast> cast_;
    std::optional<Vec3> point_;
    Ray ray_;
    double rest_ = 0;
};

}  // namespace scree::sandbox
