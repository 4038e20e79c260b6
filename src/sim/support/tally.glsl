// Counts a tick's reactions in a hash table; see ReactionTally. The sums do not depend on the order of the
// invocations, and neither does whether the table overflows.
#include "core/hash.h"

void tally_reaction(ivec3 cell, uint from, uint to) {
    ivec3 first = args.world.min >> 6, counts = (args.world.max - 1 >> 6) - first + 1,
          region = (cell >> 6) - first;
    uint key = uint(region.x + counts.x * (region.y + counts.y * region.z)) << 16 | from << 8 | to;
    Words table = Words(EXTRAS.tallies);
    // A key is never 0, since a reaction changes the material.
    for (uint slot = mix32(key) % kTallySlots; from != to && atomicOr(table.at[0], 0) <= kMaxTallies;
         slot = (slot + 1) % kTallySlots) {
        uint at = 1 + slot * kTallyWords, old = atomicCompSwap(table.at[at], 0, key);
        if (old == 0) atomicAdd(table.at[0], 1);
        if (old != 0 && old != key) continue;
        atomicAdd(table.at[at + 1], 1);
        UNROLL(axis, 3) atomicAdd(table.at[at + 2 + axis], cell[axis] & 63);
        return;
    }
}
