// Module: core
#pragma once

#include <scree/model.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace scree {

/// One part of a figure, from one frame of its animation until the part's next.
struct PartFrame {
    uint32_t frame = 0;
    /// Its cells are in the figure's coordinates, with y up. It has none while the part is not shown.
    std::shared_ptr<const Model> model;
    Vec3 pivot;  ///< The point that it turns about, in the same coordinates.
};

struct FigurePart {
    std::string name;               ///< May be empty, and need not be unique.
    std::vector<PartFrame> frames;  ///< By rising `frame`. The first also holds before its own.
};

/// A model that keeps its named parts, their pivots and its frames.
struct Figure {
    std::vector<FigurePart> parts;
    uint32_t frame_count = 1;
};

}  // namespace scree
