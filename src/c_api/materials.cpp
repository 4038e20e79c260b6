#include <fmt/ranges.h>

#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

static_assert(SCREE_MATERIAL_COUNT == kMaterialIdCount && SCREE_AIR == kAir);

ScreeMaterialSet scree_material_set_all() { return {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}}; }

ScreeMaterialSet scree_material_set_with(ScreeMaterialSet set, ScreeMaterial material) {
    set.words[material / 64] |= uint64_t{1} << material % 64;
    return set;
}

ScreeMaterialSet scree_material_set_without(ScreeMaterialSet set, ScreeMaterial material) {
    set.words[material / 64] &= ~(uint64_t{1} << material % 64);
    return set;
}

bool scree_material_set_contains(ScreeMaterialSet set, ScreeMaterial material) {
    return (set.words[material / 64] >> material % 64 & 1) != 0;
}

ScreeStatus scree_world_find_material(ScreeWorldId world, const char* name, ScreeMaterial* material) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        ScreeMaterial& id = required(material, "material");
        const MaterialTable& table = own.engine.world().materials();
        const Material* const found = table.find(std::string_view(&required(name, "name")));
        if (found == nullptr) {
            std::vector<std::string> names;
            names.reserve(table.materials.size());
            for (const Material& known : table.materials) names.push_back(known.name);
            reject("this world has no material '{}'; it has {}", name, fmt::join(names, ", "));
        }
        id = found->id;
    });
}

ScreeStatus scree_world_get_material_name(ScreeWorldId world, ScreeMaterial material, const char** name) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const Material* const found = own.engine.world().materials().find(material);
        required(name, "name") = found != nullptr ? found->name.c_str() : nullptr;
    });
}
