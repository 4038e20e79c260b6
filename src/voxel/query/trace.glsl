// Ray traversal: a stackless walk of the mask pyramid that skips the largest empty box at each step. It
// extends the grid walk of Amanatides and Woo (1987) to a tree of 4x4x4 nodes.
//
// Axes are mirrored so that the ray only ever descends. Cell coordinates are kept as the bits of floats near
// 1.5 * 2^23, where floats are one apart: adding to that bias rounds a position to its cell, and subtracting
// it gives a distance, so no step converts between integers and floats. All distances are measured from the
// ray's own cell, which makes precision the same anywhere in the world.
#ifndef SCREE_VOXEL_TRACE_GLSL
#define SCREE_VOXEL_TRACE_GLSL

#include "voxel/cells.glsl"

// An includer that defines TRACE_ACCEPTS(cell_value) makes rays pass through the cells for which it is false.

const float kFar = 1e30;
const int kCellBias = 0x4b400000;

struct TraceHit {
    ivec3 cell;
    ivec3 normal;  // 0 if the ray began inside the cell.
    float t;
    uint entry;  // Of the cell's brick: cell_in(entry, cell) is its value.
};

// The axis by which a ray leaves a box. At a tie only one steps, so that no ray slips between two cells that
// share an edge.
bvec3 first_exit(vec3 exits, float t) {
    return bvec3(exits.x == t && exits.y != t, exits.y == t, exits.x != t && exits.y != t);
}

// Finds the first cell other than air on origin_cell + offset + t * direction, for t from `from` up to
// `limit`. The origin may be outside the world, by up to a million cells. If `from` is above 0, the ray must
// be in air there.
bool trace(ivec3 origin_cell, vec3 offset, vec3 direction, float from, float limit, out TraceHit hit) {
    origin_cell += ivec3(floor(offset));
    offset -= floor(offset);

    bvec3 still = lessThan(abs(direction), vec3(1e-20));
    bvec3 mirrored = greaterThanEqual(direction, vec3(1e-20));
    ivec3 flip = -ivec3(mirrored);
    vec3 d = min(-abs(direction), -1e-20);
    vec3 within = mix(mix(offset, 1 - offset, mirrored), vec3(0.5), still);
    vec3 inverse = 1 / d;
    vec3 to_floor = -within * inverse;
    vec3 centered = within - 0.5;

    // The world's first and last cell on each axis, counted from the origin's cell.
    ivec3 top = mix(args.world.max - 1 - origin_cell, origin_cell - args.world.min, mirrored);
    ivec3 bottom = mix(args.world.min - origin_cell, origin_cell + 1 - args.world.max, mirrored);
    precise vec3 leaves = fma(vec3(bottom), inverse, to_floor);
    precise vec3 exits = fma(vec3(top + 1), inverse, to_floor);
    float reach = min(min(leaves.x, leaves.y), min(leaves.z, limit));
    float t = max(max(exits.x, exits.y), max(exits.z, from));
    if (!(t < reach)) return false;

    ivec3 start = kCellBias + ((origin_cell ^ flip) & 0xffff);
    vec3 base = intBitsToFloat(start);
    // ceil(x) - 1, unlike floor(x), puts a ray that starts exactly on a face into the cell that it is heading
    // for.
    ivec3 q = start + clamp(ivec3(ceil(fma(d, vec3(t), within))) - 1, bottom, top);

    int shift = 2;  // Children on the current level are 1 << shift cells across.
    uint entry = 0;
    uvec2 leaf = uvec2(0);  // The mask of the 4x4x4 cells that the ray is in, while `shift` is 0.
    // Each iteration goes down a level or moves the ray by at least a cell toward `reach`.
    for (;;) {
        ivec3 cell = q ^ flip;
        ivec3 child = cell >> shift;
        uint mask = (child.y & 2) == 0 ? leaf.x : leaf.y;
        if (shift != 0)
            mask = WorldWords(args.world.pyramid).at[node_index(cell, shift) * 2 + (child.y >> 1 & 1)];
        uint bit = mask_bit(child);
        // Entering a leaf within the same iteration is 6% faster than looping again.
        if (shift == 2 && (mask >> bit & 1) != 0) {
            entry = entry_at(cell >> 3);
            leaf = uvec2(~0u);
            if (is_stored(entry))
                leaf = WorldPairs(args.world.masks).at[slot_of(entry) * 8 + (mask_word(cell) >> 1)];
            shift = 0;
            mask = (cell.y & 2) == 0 ? leaf.x : leaf.y;
            bit = mask_bit(cell);
        }
        int skip = (mask >> (bit & 10) & 0x330033u) == 0 ? -2 << shift : -1 << shift;
        if ((mask >> bit & 1) != 0) {
            if (shift != 0) {
                shift -= 2;
                continue;
            }
#ifdef TRACE_ACCEPTS
            if (TRACE_ACCEPTS(cell_in(entry, cell))) break;
#else
            break;
#endif
        }

        ivec3 low = q & skip;
        precise vec3 planes = intBitsToFloat(low) - base;
        exits = fma(planes, inverse, to_floor);
        t = min(exits.x, min(exits.y, exits.z));
        if (!(t < reach)) return false;
        precise vec3 along = fma(d, vec3(t), centered) + base;
        ivec3 next = mix(clamp(floatBitsToInt(along), low, q), low - 1, first_exit(exits, t));
        ivec3 changed = next ^ q;
        q = next;
        if ((changed.x | changed.y | changed.z) >> shift >= 4) shift = min(shift + 2, 6);
    }

    hit.cell = args.world.min + ((q ^ flip) - args.world.min & 0xffff);
    ivec3 face = exits.y == t ? ivec3(0, 1, 0) : ivec3(exits.x == t, 0, exits.x != t && exits.z == t);
    hit.normal = mix(face, -face, mirrored);
    hit.t = t;
    hit.entry = entry;
    return in_world(hit.cell);
}

#endif
