// The flow field and levelling skip *spray*, a brick that is mostly falling matter, which keeps a storm
// cheap. The masks tell cheaply whether many of its cells hang over air. A few cells are then read to see
// that some do fall, so that a brick at rest is never spray.
#ifndef SCREE_SIM_SPRAY_GLSL
#define SCREE_SIM_SPRAY_GLSL

const uint kSprayOverhangs = 72;

bool is_spray(ivec3 brick, uint entry) {
    if (!is_stored(entry)) return false;
    uint overhangs = 0;
    UNROLL(i, 4) {
        uvec4 column = Quads(args.world.masks).at[slot_of(entry) * 4 + i];
        uvec4 counts = bitCount(column & ~(column << 16 | uvec4(~0u, column.xyz) >> 16));
        overhangs += counts.x + counts.y + counts.z + counts.w;
    }
    Words cells = Words(slot_address(slot_of(entry)));
    for (int x = overhangs < kSprayOverhangs ? 8 : 0; x < 8; ++x) {
        uint column[4];
        UNROLL(y, 4) column[y] = cells.at[index_in_brick(ivec3(x, 2 + y, 3))];
        UNROLL(y, 4) column[y] = rule_of(in_world(brick * 8 + ivec3(x, 2 + y, 3)) ? column[y] : kWallCell);
        UNROLL(y, 3) {
            if (displaces(column[y + 1], column[y])) return true;
        }
    }
    return false;
}

// Whether a brick is spray, or spray falls on it, through any heap that it has made. Such a brick gets no
// flow field.
bool is_in_downpour(ivec3 brick) {
    const int kDeepestHeap = 4;
    bool found = false;
    for (int i = 0; i <= kDeepestHeap && !found && brick.y * 8 < args.world.max.y; ++i, ++brick.y)
        found = is_spray(brick, entry_at(brick));
    return found;
}

#endif
