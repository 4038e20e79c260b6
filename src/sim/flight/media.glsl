// What a flying cell meets on its way.
#ifndef SCREE_SIM_MEDIA_GLSL
#define SCREE_SIM_MEDIA_GLSL

#include "sim/liquid/moves.glsl"
#include "voxel/flight/flight.glsl"

const uint kOpen = 0, kThick = 1, kInObstacle = 2, kBlocked = 3;
// In a moved flyer's `fraction`: it wants to land where it is.
const uint kLands = 1u << 31;

// For a flyer with `own_rule`. Solids and powders go through all fluids, liquids through gases, and gases
// only through air.
uint medium_at(ivec3 cell, uint own_rule) {
    if (!in_world(cell)) return kBlocked;
    if (EXTRAS.smooth_tables != 0 && in_smooth(smooth_entries(EXTRAS.smooth_tables, cell >> 3), cell))
        return kBlocked;
    uint value = cell_at(cell);
    if (value == 0) return kOpen;
    if (is_obstacle(value)) return kInObstacle;
    uint rule = rule_of(value);
    if (rule >= kWallRule || (own_rule & kGas) != 0) return kBlocked;
    return (rule & kGas) != 0 ? kOpen : own_rule >= kWallRule ? kThick : kBlocked;
}

// Its bid for the cell in which it lands; see moves.glsl. It loses to every move of a liquid. A color's index
// depends on the order of the palette, so the color itself is hashed.
uint landing_tag(PackedFlyer flyer) {
    uint look = look_of(flyer.value).color ^ mix32(flyer.value & ~kColorBits);
    return 0xc0000000u |
           hash_cell(flyer.velocity, hash_cell(flyer.cell, mix32(look) + flyer.fraction + args.salt)) >> 2;
}

#endif
