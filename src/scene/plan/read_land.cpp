// The keys of a scene file that are about endless land and grass.
#include <scree/endless.h>

#include "formats/toml/grass_reader.h"
#include "scene/plan/plan.h"

namespace scree::scene {
namespace {

const Keys kGrassKeys{.known = {"wind", "rule", "model"}};
const Keys kBladeKeys{.known = {"file", "height"}, .required = {"file", "height"}};
const Keys kGrassKindKeys{.known = {"height", "health", "density"}};

}  // namespace

std::optional<GrassKind> read_grass_kind(Reader& read, const Value* value) {
    if (value == nullptr) return std::nullopt;
    const Value& table = read.table(value, kGrassKindKeys);
    const GrassKind usual;
    return GrassKind{
        io::read_name<GrassHeight>(read, table.find("height"), kGrassHeightNames).value_or(usual.height),
        io::read_name<GrassHealth>(read, table.find("health"), kGrassHealthNames).value_or(usual.health),
        io::read_name<GrassDensity>(read, table.find("density"), kGrassDensityNames).value_or(usual.density)};
}

void read_land(Reader& read, const Value& root, const io::SavedWorld& saved, Plan& plan) {
    plan.window = read.cell(root.find("window"), 256, 2048);
    plan.software_window = read.cell(root.find("software_window"), 256, 2048);
    if (const Value* window = root.find("window"); window != nullptr && window->overridden)
        plan.software_window.reset();
    plan.view_distance = read.number(root.find("view_distance"), 0, kMaxViewDistance);
    const Value& grass = read.table(root.find("grass"), kGrassKeys);
    plan.blade_wind = read.number(grass.find("wind"), 0, 3);
    const std::vector<GrassRule> rules = io::read_grass_rules(read, grass.find("rule"));
    for (Entry& entry : plan.entries) {
        if (auto* valley = std::get_if<Valley>(&entry.what)) valley->grass = rules;
    }
    if (const Value* rule = grass.find("rule"); rule != nullptr && saved.land)
        read.reject(rule->place, "a saved world keeps the rules of its grass");
    if (grass.find("model") != nullptr) plan.lists.emplace_back("grass.model");
    for (const Value& value : Reader::list(grass.find("model"))) {
        const Value& table = read.table(&value, kBladeKeys);
        BladeModel model = saved_item(value, saved.blades.models);
        model.height =
            io::read_name<GrassHeight>(read, table.find("height"), kGrassHeightNames).value_or(model.height);
        plan.blades.push_back({value.place, read.text(table.find("file")).value_or(""), std::move(model)});
    }
}

}  // namespace scree::scene
