// Edits, explosions, stamps and emitters.
#include <algorithm>

#include "c_api/objects.h"
#include "c_api/tickets.h"

using namespace scree;
using namespace scree::c_api;

namespace {

Edit to_edit(const ScreeEditDesc& given) {
    const bool is_box = choice(given.shape, {false, true}, "shape");
    if (!is_box && given.radius == 0 && given.box.max.x > given.box.min.x)
        reject("`box` is set, but `shape` is a sphere with no radius; set it to SCREE_SHAPE_BOX");
    Edit edit{.shape = is_box ? Shape(to_box(given.box, "box"))
                              : Sphere{to_vec3(given.center, "center"), finite(given.radius, "radius")},
              .mode = choice(given.mode, {EditMode::kPlace, EditMode::kErase, EditMode::kPaint}, "mode"),
              .material = given.material,
              .filter = to_material_set(given.filter)};
    if (given.has_color) edit.color = Rgb{given.color.r, given.color.g, given.color.b};
    return edit;
}

void queue_addition(WorldObject& world, const Addition& addition, ScreeTicketId* ticket) {
    issue(world, world.engine.add(addition), ticket, [](const EditReport& report) {
        ScreeEditReport counts{.painted = report.painted};
        std::ranges::copy(report.removed, counts.removed);
        std::ranges::copy(report.placed, counts.placed);
        return counts;
    });
}

}  // namespace

ScreeEditDesc scree_default_edit_desc() {
    return {.struct_size = sizeof(ScreeEditDesc), .material = kStone, .filter = scree_material_set_all()};
}

ScreeExplosionDesc scree_default_explosion_desc() {
    return {.struct_size = sizeof(ScreeExplosionDesc),
            .radius = Explosion().radius,
            .filter = scree_material_set_all()};
}

ScreeStampDesc scree_default_stamp_desc() {
    return {.struct_size = sizeof(ScreeStampDesc), .filter = scree_material_set_all()};
}

ScreeStatus scree_world_edit(ScreeWorldId world, const ScreeEditDesc* desc, ScreeTicketId* ticket) {
    return with<WorldObject>(
        world, [&](WorldObject& own) { queue_addition(own, to_edit(description(desc)), ticket); });
}

ScreeStatus scree_world_explode(ScreeWorldId world, const ScreeExplosionDesc* desc, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeExplosionDesc& given = description(desc);
        const Explosion explosion{.center = to_vec3(given.center, "center"),
                                  .radius = finite(given.radius, "radius"),
                                  .filter = to_material_set(given.filter)};
        queue_addition(own, explosion, ticket);
    });
}

ScreeStatus scree_world_stamp(ScreeWorldId world, const ScreeStampDesc* desc, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeStampDesc& given = description(desc);
        const Stamp stamp{.model = own.model(given.model),
                          .at = to_int3(given.at),
                          .quarter_turns = given.quarter_turns,
                          .filter = to_material_set(given.filter)};
        queue_addition(own, stamp, ticket);
    });
}

ScreeStatus scree_ticket_get_edit_report(ScreeTicketId ticket, ScreeEditReport* report) {
    return get_value(ticket, report, "report");
}

ScreeEmitterDesc scree_default_emitter_desc() {
    return {.struct_size = sizeof(ScreeEmitterDesc),
            .edit = scree_default_edit_desc(),
            .every = 1,
            .stop = UINT64_MAX};
}

ScreeStatus scree_emitter_create(ScreeWorldId world, const ScreeEmitterDesc* desc, ScreeEmitterId* emitter) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeEmitterDesc& given = description(desc);
        ScreeEmitterId& id = required(emitter, "emitter");
        id = value_of(own.engine.add_emitter({.what = to_edit(description(&given.edit)),
                                              .every = given.every,
                                              .start = given.start,
                                              .stop = given.stop}));
    });
}

ScreeStatus scree_emitter_destroy(ScreeWorldId world, ScreeEmitterId emitter) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        if (std::ranges::count(own.engine.emitters(), emitter, &Emitter::id) == 0)
            reject_id("this world", "emitter", emitter);
        check(own.engine.remove_emitter(emitter));
    });
}
