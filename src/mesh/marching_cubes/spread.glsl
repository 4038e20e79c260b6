// Load balancing: distributes a workgroup's vertices or triangles evenly over its invocations, because most
// strips have none and a few have dozens. Each invocation notes its strip's *items* in shared memory, and
// then makes every kMarchGroup-th item of the workgroup, so that neighbors also write neighboring memory. The
// includer defines the two functions declared here.
#ifndef SCREE_MESH_MARCH_SPREAD_GLSL
#define SCREE_MESH_MARCH_SPREAD_GLSL

struct Item {
    uint lane;   // Whose strip has it.
    uint point;  // In that strip.
    uint code;   // From items_at.
    uint nth;    // Among the point's items.
};

// Eight bits that describe a point of this invocation's strip, and the number of its items.
uvec2 items_at(uint point);
// `number` counts from the workgroup's first item.
void make_item(Item item, uint number);

const int kMaxItems = 5;  // Of one point.
const uint kNoteCount = 2048;
shared uint notes[kNoteCount];

// `points` are those of this invocation's strip that have items, and `next` is the number of the first.
void make_items(uint points, uint next, uint total) {
    uint lane = gl_LocalInvocationID.x;
    for (uint start = 0; start < total; start += kNoteCount) {
        uint end = min(start + kNoteCount, total);
        while (points != 0 && next < end) {
            uint point = findLSB(points);
            uvec2 items = items_at(point);
            uint note = lane << 16 | point << 11 | items.x << 3;
            UNROLL(nth, kMaxItems) {
                if (nth < items.y && next + nth - start < kNoteCount) notes[next + nth - start] = note | nth;
            }
            if (next + items.y > end) break;
            next += items.y;
            points &= points - 1;
        }
        barrier();
        for (uint number = start + lane; number < end; number += kMarchGroup) {
            uint note = notes[number - start];
            make_item(Item(note >> 16, note >> 11 & 31, note >> 3 & 255, note & 7), number);
        }
        barrier();
    }
}

// For vertices, the code has a bit for each crossed edge, in the order y, z, x. It may go on to the next
// point's.
uint edge_code(uvec3 edges, uint point) {
    uvec3 crossed = edges >> point & 1;
    return crossed.y | crossed.z << 1 | crossed.x << 2;
}

// A vertex's edge: the point in its strip, and the axis.
uvec2 edge_of(Item item) {
    uint code = item.code;
    for (uint i = 0; i < item.nth; ++i) code &= code - 1;
    uint place = findLSB(code);
    return uvec2(item.point + place / 3, (place + 1) % 3);
}

#endif
