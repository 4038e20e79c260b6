// Making, saving and ticking worlds.
#include <scree/scene.h>

#include "c_api/objects.h"
#include "c_api/tickets.h"

using namespace scree;
using namespace scree::c_api;

ScreeWorldDesc scree_default_world_desc() {
    return {.struct_size = sizeof(ScreeWorldDesc), .bounds = {{0, 0, 0}, {256, 128, 256}}, .collapse = true};
}

ScreeLoadDesc scree_default_load_desc() { return {.struct_size = sizeof(ScreeLoadDesc)}; }

ScreeStatus scree_world_create(ScreeDeviceId device, const ScreeWorldDesc* desc, ScreeWorldId* world) {
    return with<DeviceObject>(device, [&](DeviceObject& owner) {
        const ScreeWorldDesc& given = description(desc);
        ScreeWorldId& id = required(world, "world");
        EngineDesc wanted{.world = {.bounds = to_box(given.bounds, "bounds"), .seed = given.seed},
                          .collapse = given.collapse};
        if (given.materials_toml != nullptr) check(wanted.world.materials.add_toml(given.materials_toml));
        id = owner.add_child(std::make_unique<WorldObject>(value_of(Engine::create(owner.device, wanted))));
    });
}

ScreeStatus scree_world_load(ScreeDeviceId device, const ScreeLoadDesc* desc, ScreeWorldId* world) {
    return with<DeviceObject>(device, [&](DeviceObject& owner) {
        const ScreeLoadDesc& given = description(desc);
        ScreeWorldId& id = required(world, "world");
        SceneDesc wanted{.input = &required(given.input, "input"), .room_to_play = given.room_to_play};
        for (const char* const text : array_of(given.overrides, given.override_count, "overrides"))
            wanted.overrides.emplace_back(&required(text, "overrides[i]"));
        if (given.region != nullptr) wanted.region = to_box(*given.region, "region");

        Scene scene = value_of(load_scene(owner.device, wanted));
        check(keep_vox_source(scene, wanted.input));
        auto made = std::make_unique<WorldObject>(std::move(scene.engine));
        made->land_is_live = scene.land_is_live;
        made->functions = std::move(scene.functions);
        made->warnings.assign(scene.warnings.begin(), scene.warnings.end());
        id = owner.add_child(std::move(made));
    });
}

ScreeStatus scree_world_open(ScreeDeviceId device, const char* path, ScreeWorldId* world) {
    return with<DeviceObject>(device, [&](DeviceObject& owner) {
        ScreeWorldId& id = required(world, "world");
        Engine engine = value_of(Engine::open(owner.device, to_path(path, "path")));
        id = owner.add_child(std::make_unique<WorldObject>(std::move(engine)));
    });
}

ScreeStatus scree_world_save(ScreeWorldId world, const char* path, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const Ticket<> saved = own.engine.save(to_path(path, "path"));
        if (ticket == nullptr) check(saved.wait());
        if (!own.functions.empty())
            own.warnings.emplace_back(
                "a live function has no cells, so the save leaves it out; load a `region` to bake it");
        issue(own, saved, ticket);
    });
}

ScreeStatus scree_world_destroy(ScreeWorldId world) { return destroy<WorldObject>(world); }

ScreeStatus scree_world_get_info(ScreeWorldId world, ScreeWorldInfo* info) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const World& cells = own.engine.world();
        required(info, "info") = {.bounds = to_c(cells.bounds()),
                                  .tick = cells.tick(),
                                  .seed = cells.seed(),
                                  .endless = cells.endless()};
    });
}

ScreeStatus scree_world_take_warning(ScreeWorldId world, const char** warning) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const char*& line = required(warning, "warning");
        for (std::string& fresh : own.engine.take_warnings()) own.warnings.push_back(std::move(fresh));
        line = nullptr;
        if (own.warnings.empty()) return;
        own.taken_warning = std::move(own.warnings.front());
        own.warnings.pop_front();
        line = own.taken_warning.c_str();
    });
}

ScreeStatus scree_world_set_collapse(ScreeWorldId world, bool collapse) {
    return with<WorldObject>(world, [&](WorldObject& own) { own.engine.set_collapse(collapse); });
}

ScreeStatus scree_world_set_wind(ScreeWorldId world, ScreeVec3 wind) {
    return with<WorldObject>(world,
                             [&](WorldObject& own) { check(own.engine.set_wind(to_vec3(wind, "wind"))); });
}

ScreeStatus scree_world_follow(ScreeWorldId world, ScreeVec3 point) {
    return with<WorldObject>(world, [&](WorldObject& own) { own.engine.follow(to_vec3(point, "point")); });
}

ScreeStatus scree_world_step(ScreeWorldId world, uint64_t ticks, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) { issue(own, own.engine.step(ticks), ticket); });
}

ScreeStatus scree_world_run_until_rest(ScreeWorldId world, uint64_t limit, bool* at_rest) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        bool& rests = required(at_rest, "at_rest");
        rests = value_of(own.engine.run_until_rest(limit));
    });
}

ScreeStatus scree_world_update(ScreeWorldId world) {
    return with<WorldObject>(world, [](WorldObject& own) { own.engine.poll(); });
}
