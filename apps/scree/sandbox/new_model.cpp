#include "sandbox/new_model.h"

#include <utility>

namespace scree::sandbox {

Result<Scene> new_model(Device& device, int edge, double aspect) {
    const Box room{{}, {edge, edge, edge}};
    const Box floor{{0, -1, 0}, {edge, 0, edge}};
    SCREE_ASSIGN(Engine engine,
                 Engine::create(device, {.world = {.bounds = unite(room, floor)}, .collapse = false}));
    SCREE_TRY(engine.world().edit({.shape = floor, .material = kStone}).wait());
    engine.notes().model_box = room;
    // Work starts in the middle, so the view is close enough to tell its cells apart.
    const Int3 margin{edge / 4, 0, edge / 4};
    engine.notes().camera = Camera{.fov = 35}.framing({margin, Int3{edge, edge / 4, edge} - margin}, aspect);
    return Scene{std::move(engine)};
}

}  // namespace scree::sandbox
