#include <scree/files.h>

#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

namespace {

Model model_of(const ScreeMaterial* ids, Int3 size, const MaterialTable& table) {
    MaterialSet known;
    for (const Material& material : table.materials) known.add(material.id);
    Model model{.cells = value_of(CellGrid::create({{0, 0, 0}, size}))};
    for (int z = 0; z < size.z; ++z) {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x, ++ids) {
                if (!known.contains(*ids))
                    reject("the model's cell ({}, {}, {}) is {}, which is no material's id", x, y, z, *ids);
                if (*ids != kAir) model.cells.set({x, y, z}, Cell::of(*ids));
            }
        }
    }
    return model;
}

}  // namespace

ScreeModelDesc scree_default_model_desc() { return {.struct_size = sizeof(ScreeModelDesc)}; }

ScreeStatus scree_model_create(ScreeWorldId world, const ScreeModelDesc* desc, ScreeModelId* model) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeModelDesc& given = description(desc);
        ScreeModelId& id = required(model, "model");
        if ((given.vox_path == nullptr) == (given.cells == nullptr))
            reject("a model needs exactly one of `vox_path` and `cells`");
        id = own.add_child(std::make_unique<ModelObject>(
            given.cells != nullptr
                ? model_of(given.cells, to_int3(given.size), own.engine.world().materials())
                : value_of(read_vox(to_path(given.vox_path, "vox_path")))));
    });
}

ScreeStatus scree_model_destroy(ScreeModelId model) { return destroy<ModelObject>(model); }
