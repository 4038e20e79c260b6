// The events of a tick; see TickEvent.
#ifndef SCREE_SIM_EVENTS_GLSL
#define SCREE_SIM_EVENTS_GLSL

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Events { TickEvent at[]; };

void note_event(ivec3 cell, uint kind, uint old, uint product) {
    uint index = atomicAdd(EXTRAS.event_count, 1);
    uvec3 at = uvec3(cell - args.world.min);
    if (index < EXTRAS.event_capacity)
        Events(EXTRAS.events).at[index] =
            TickEvent(at.x | at.y << 16, at.z | kind << 16 | product << 24, old);
}

#endif
