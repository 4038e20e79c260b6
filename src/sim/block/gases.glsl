// The level moves of gases within a block; a part of block.glsl. A gas trades places only with air or another
// gas, so no count changes.
#include "sim/block/gas_flow.h"
#include "voxel/gas_push.h"

bool is_pushed(uint rule) { return (rule & (kStirs | kGas)) == kGas; }

// Without kStirs, the other rules leave a pushed gas's state alone.
void guard_pushes() {
    UNROLL(i, 8) rules[i] &= (rules[i] & kGas) != 0 && is_push_state(cells[i]) ? ~kStirs : ~0u;
}

// The speed of the gas in a cell along an axis, forward (`way` = 1) or back.
int gas_speed(uint cell, uint rule, int axis, int way, int wind, int eddy) {
    // Under a ceiling, its buoyancy turns into level flow.
    bool is_blocked = (cell >> 24) - 1 < kBlockedGasState;
    int own = is_blocked ? 3 * way * eddy + 6 * kGasDiffusion : way * eddy + kGasDiffusion;
    return is_pushed(rule) ? 256 * way * push_along(cell, axis)
                           : way * wind + (is_restless(cell, rule) ? own : 0);
}

// Along x. Two gases only mix, or one hands its push on to the other, so that a blast passes through a cloud.
void drift_along(int axis, uint rolls, int wind, int eddy) {
    UNROLL(n, 4) {
        int i = 2 * n, j = i + 1, roll = int(rolls >> 8 * n & 255);
        bool are_gases = both(is_air_or_gas(rules[i]), is_air_or_gas(rules[j])),
             has_air = min(cells[i], cells[j]) == 0;
        // The speed of the one that leads: the only one, or the pushed one.
        bool low_leads = has_air ? cells[j] == 0 : is_pushed(rules[i]);
        int speed = gas_speed(low_leads ? cells[i] : cells[j], low_leads ? rules[i] : rules[j], axis,
                              low_leads ? 1 : -1, wind, eddy);
        bool one_pushed = !has_air && is_pushed(rules[i]) != is_pushed(rules[j]);
        if (are_gases && one_pushed && speed > 0) {
            uint states = (cells[i] ^ cells[j]) & kStateBits;
            cells[i] ^= states;
            cells[j] ^= states;
            rules[i] ^= kStirs;
            rules[j] ^= kStirs;
        }
        bool mixes = !one_pushed && roll < 4 * kGasDiffusion &&
                     is_restless(cells[i] | cells[j], rules[i] | rules[j] | kStirs);
        TRADE(are_gases && (has_air ? cells[i] != cells[j] && roll < speed : mixes), i, j, 0)
    }
}

void drift(uint random, ivec3 wind, ivec3 eddies) {
    // To go along z, the block is transposed.
    [[dont_unroll]] for (int axis = 0; axis < 3; axis += 2) {
        drift_along(axis, mix32(random + 64 + axis / 2), axis == 0 ? wind.x : wind.z,
                    axis == 0 ? eddies.x : eddies.z);
        TRADE(true, 1, 4, 0)
        TRADE(true, 3, 6, 0)
    }
    uint rolls = mix32(random + 66);
    UNROLL(i, 8) {
        uint roll = rolls >> 4 * i & 15, state = cells[i] >> 24;
        if (is_pushed(rules[i])) {
            rules[i] = rules[i] & ~kMoved | kStirs;
            if (roll == 0) cells[i] = cells[i] & ~kStateBits | kStirred;
        } else if ((rules[i] & kGas) != 0 && state - 1 < kBlockedGasState - 1 && roll < 6) {
            // It calms down more slowly than a liquid, and so has time to spread into a layer.
            cells[i] += 1u << 24;
        }
    }
}

// Whether the wind can move a gas, which it does even to one that is at rest.
bool is_blown() {
    ivec3 wind = EXTRAS.wind;
    bool found = false;
    UNROLL(i, 8) {
        bool along_x =
            ((i & 1) == 0 ? wind.x > 0 : wind.x < 0) && cells[i ^ 1] == 0 && rules[i ^ 1] < kWallRule;
        bool along_z =
            ((i & 4) == 0 ? wind.z > 0 : wind.z < 0) && cells[i ^ 4] == 0 && rules[i ^ 4] < kWallRule;
        found = found || (rules[i] & kGas) != 0 && (along_x || along_z);
    }
    return found;
}
