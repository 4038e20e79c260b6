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
    engine.notes().camera = Camera{.fov = 35}.framing({{}, {edge, edge / 4, edge}}, aspect);
    return Scene{std::move(engine)};
}

}  // namespace scree::sandbox
