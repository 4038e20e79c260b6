#pragma once

#include <scree/engine.h>

#include <optional>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

/// The brush on smooth terrain. It follows the pointer over that and over cells, and waits for neither.
class Chisel {
public:
    /// Call it once a frame while the brush sculpts.
    void aim(Engine& engine, const Ray& ray);
    /// Touches the terrain if it is time to, and tells whether it did.
    [[nodiscard]] Result<bool> touch(Engine& engine, const Brush& brush, double seconds);
    /// The next touch comes at once.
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
