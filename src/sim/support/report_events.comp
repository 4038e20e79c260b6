#version 460
// Copies the tick's events to the host. The invocations share them out.
//
// The step reads the cell above a grain while another invocation may change it by a reaction. So that this
// race decides nothing, an undermined cell is dropped here if it is no longer solid, or if its brick has
// gained a solid.
#include "sim/tick.glsl"
#include "sim/support/events.glsl"
layout(local_size_x = kEventGroup) in;

void main() {
    uint count = EXTRAS.event_count;
    Events reported = Events(EXTRAS.reported_events);
    if (gl_GlobalInvocationID.x == 0) reported.at[0].old = count;
    if (count > EXTRAS.event_capacity) return;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * kEventGroup) {
        TickEvent event = Events(EXTRAS.events).at[i];
        ivec3 cell = args.world.min + ivec3(event.xy & 0xffff, event.xy >> 16, event.z_kind_product & 0xffff),
              coord = coord_of(cell >> 3);
        if (event.z_kind_product >> 16 == kSolidUndermined &&
            ((Words(EXTRAS.hardened_plane).at[coord_word(coord)] & coord_bit(coord)) != 0 ||
             !is_world_solid(cell_at(cell))))
            event.z_kind_product = kNoEvent;
        reported.at[1 + i] = event;
    }
}
