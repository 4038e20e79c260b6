// What levelling moves: liquids, and gases that last. A gas that is lighter than air levels like a liquid in
// a world that is upside down.
#ifndef SCREE_SIM_STANDING_GLSL
#define SCREE_SIM_STANDING_GLSL

#include "sim/block/gas_flow.h"

bool is_lasting_gas(uint cell, uint rule) {
    return (rule & kGas) != 0 && TABLE(kMobilitiesAt + (cell & kMaterialBits)) != 0;
}
bool is_buoyant(uint rule) { return (rule & kGas) != 0 && displaces(rule_of(0), rule); }

// Whether a cell is a liquid that had something under it when it last tried to fall, or a lasting gas that
// has stopped rising or sinking.
bool is_standing(uint cell, uint rule) {
    return is_liquid(rule) ? (cell & kStateBits) != kFalling
                           : cell >> 24 <= kBlockedGasState && is_lasting_gas(cell, rule);
}

// Whether levelling may move a fluid with `rule` to a cell with rule `other`.
bool can_enter(uint rule, bool buoyant, uint other) {
    return buoyant ? is_air_or_gas(other) && displaces(other, rule) : displaces(rule, other);
}

// A buoyant gas numbers its layers downward, as -1 - y. This converts either way.
int flipped_if(bool buoyant, int layer) { return buoyant ? -1 - layer : layer; }

#endif
