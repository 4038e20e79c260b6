#include "physics/rigid/bailing.h"

#include "physics/rigid/media.h"

namespace scree::physics {
namespace {

bool holds_liquid(const BodyFrame& frame, const Colliders& colliders) {
    return colliders.has_liquid(frame.cells) &&
           std::ranges::any_of(frame.hull().wetted_shape().hollows, [&](const WettedShape::Hollow& hollow) {
               return colliders.is_liquid(cell_of(frame.position + to_vec3(frame.turn * hollow.center)));
           });
}

/// A full bucket on dry land keeps its water, and an open chest on the bottom of a lake is flooded.
bool would_be_dry(const BodyFrame& frame, const Colliders& colliders) {
    const std::optional<double> level = liquid_level_at(frame, colliders);
    return level && (*level < frame.bounds.high.y || frame.hull().wetted_shape().is_closed);
}

}  // namespace

void update_bailing(BodyState& body, const BodyFrame& frame, const Colliders& colliders) {
    // The points of a large hull's hollows are too far apart to see the last layers.
    constexpr uint32_t kTicksAfterDry = 12;
    if (body.bailing_ticks == 0) return;
    const bool is_wet = holds_liquid(frame, colliders);
    if (body.bailing_ticks >= kJustPlaced) {
        body.bailing_ticks = is_wet && would_be_dry(frame, colliders) ? kJustPlaced - 1 : 0;
        return;
    }
    body.bailing_ticks = std::min(body.bailing_ticks - 1, is_wet ? kJustPlaced : kTicksAfterDry);
}

Model with_plugged_hollows(const Model& model, const BodyShape& shape, Cell plug) {
    Model plugged = model;
    const Int3 corner = shape.tight.min - Int3{BitGrid::kPad, BitGrid::kPad, BitGrid::kPad};
    for (const Int3 cell : hollow_cells(shape.hull->cells()).cells) plugged.cells.set(corner + cell, plug);
    return plugged;
}

}  // namespace scree::physics
