// The events of a tick; see TickEvent.
#ifndef SCREE_SIM_EVENTS_GLSL
#define SCREE_SIM_EVENTS_GLSL

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Events { TickEvent at[]; };

#define OVERFLOW(events, kind, word)                             \
    Words(events).at[overflow_planes_at(EXTRAS.event_capacity) + \
                     ((kind) - kSolidRemoved) * args.plane_words + (word)]

void note_event(ivec3 cell, uint kind, uint old, uint product) {
    uint list = kind == kObstacleReacted ? kReactionEvents : kCutEvents;
    uint index = atomicAdd(EXTRAS.event_counts[list], 1);
    uvec3 at = uvec3(cell - args.world.min);
    if (index < EXTRAS.event_capacity) {
        Events(EXTRAS.events).at[list * EXTRAS.event_capacity + index] =
            TickEvent(at.x | at.y << 16, at.z | kind << 16 | product << 24, old);
    } else if (list == kCutEvents) {
        ivec3 coord = coord_of(cell >> 3);
        atomicOr(OVERFLOW(EXTRAS.events, kind, coord_word(coord)), coord_bit(coord));
    }
}

#endif
