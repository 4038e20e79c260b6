#include "c_api/arguments.h"
#include "c_api/objects.h"

using namespace scree;
using namespace scree::c_api;

namespace {

void append_events(const TickEvents& events, EventLists& lists) {
    const uint64_t tick = events.tick;
    for (const ReactionEvent& one : events.reactions)
        lists.reactions.push_back({tick, one.from, one.to, one.count, to_c(one.center)});
    for (const ContactEvent& one : events.contacts) {
        lists.contacts.push_back(
            {tick, one.body, one.character, to_c(one.point), to_c(one.normal), one.impulse, one.speed});
    }
    for (const PieceEvent& one : events.pieces)
        lists.pieces.push_back({tick, one.body, to_c(one.position), one.mass});
    for (const SplashEvent& one : events.splashes)
        lists.splashes.push_back({tick, one.body, one.character, to_c(one.position), one.speed});
    for (const TouchEvent& one : events.touches)
        lists.touches.push_back({tick, one.character, one.sensor, to_c(one.materials)});
    lists.overflowed = lists.overflowed || events.overflowed;
}

}  // namespace

ScreeEventDesc scree_default_event_desc() { return {.struct_size = sizeof(ScreeEventDesc)}; }

ScreeStatus scree_world_enable_events(ScreeWorldId world, const ScreeEventDesc* desc) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        const ScreeEventDesc& given = description(desc);
        const auto to_sensor = [](const ScreeBox& box) { return to_box(box, "sensors[i]"); };
        check(own.engine.set_events(
            {.reactions = given.reactions,
             .contacts = given.contacts,
             .pieces = given.pieces,
             .splashes = given.splashes,
             .touches = given.touches,
             .sensors = converted(array_of(given.sensors, given.sensor_count, "sensors"), to_sensor)}));
    });
}

ScreeStatus scree_world_take_events(ScreeWorldId world, ScreeEvents* events) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        ScreeEvents& output = required(events, "events");
        EventLists& lists = own.taken_events = {};
        for (const TickEvents& tick : own.engine.take_events()) append_events(tick, lists);
        output = {.reactions = lists.reactions.data(),
                  .reaction_count = lists.reactions.size(),
                  .contacts = lists.contacts.data(),
                  .contact_count = lists.contacts.size(),
                  .pieces = lists.pieces.data(),
                  .piece_count = lists.pieces.size(),
                  .splashes = lists.splashes.data(),
                  .splash_count = lists.splashes.size(),
                  .touches = lists.touches.data(),
                  .touch_count = lists.touches.size(),
                  .overflowed = lists.overflowed};
    });
}
