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
    uint first = gl_GlobalInvocationID.x, stride = gl_NumWorkGroups.x * kEventGroup,
         capacity = EXTRAS.event_capacity;
    uint cuts = EXTRAS.event_counts[kCutEvents], reactions = EXTRAS.event_counts[kReactionEvents];
    if (first == 0) Pairs(EXTRAS.reported_events).at[0] = uvec2(cuts, reactions);
    Address copy = EXTRAS.reported_events + 8;
    Words hardened = Words(EXTRAS.hardened_plane);
    for (uint i = first; i < min(reactions, capacity); i += stride)
        Events(copy).at[capacity + i] = Events(EXTRAS.events).at[capacity + i];
    for (uint i = first; i < min(cuts, capacity); i += stride) {
        TickEvent event = Events(EXTRAS.events).at[i];
        ivec3 cell = args.world.min + ivec3(event.xy & 0xffff, event.xy >> 16, event.z_kind_product & 0xffff),
              coord = coord_of(cell >> 3);
        if (event.z_kind_product >> 16 == kSolidUndermined &&
            ((hardened.at[coord_word(coord)] & coord_bit(coord)) != 0 || !is_world_solid(cell_at(cell))))
            event.z_kind_product = kNoEvent;
        Events(copy).at[i] = event;
    }
    for (uint word = first; cuts > capacity && word < args.plane_words; word += stride) {
        OVERFLOW(copy, kSolidRemoved, word) = atomicExchange(OVERFLOW(EXTRAS.events, kSolidRemoved, word), 0);
        OVERFLOW(copy, kSolidUndermined, word) =
            atomicExchange(OVERFLOW(EXTRAS.events, kSolidUndermined, word), 0) & ~hardened.at[word];
    }
}
