// The queues of rays to be traced; see RayList. The includer's `args` have their Address, `lists`.
#ifndef SCREE_RENDER_RAY_LISTS_GLSL
#define SCREE_RENDER_RAY_LISTS_GLSL

#include "render/visibility/rays.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer RayListsRef { RayList at[]; };
#define RAY_LIST(list) RayListsRef(args.lists).at[list]
#define WAITING LIGHTING.waiting

// The list that send_ray adds to.
uint ray_list;

// Adds a workgroup to the list's indirect dispatch, and returns its index. The dispatch is two-dimensional,
// in rows of kListRow workgroups.
uint open_group(uint list) {
    uint group = atomicAdd(RAY_LIST(list).opened, 1);
    if (group < kListRow) atomicMax(RAY_LIST(list).groups.x, group + 1);
    if (group % kListRow == 0) atomicMax(RAY_LIST(list).groups.y, group / kListRow + 1);
    if (group == 0) RAY_LIST(list).groups.z = 1;
    return group;
}

uint first_tile_of(uint list) {
    return list < kFirstShadowList ? 0
                                   : WAITING.capacity + (list - kFirstShadowList) * WAITING.shadow_capacity;
}

// Queues the whole tile that holds this slot. Call it at most once for each tile and list.
void send_tile(uint list, uint index) {
    Words(WAITING.slots).at[first_tile_of(list) + open_group(list)] = index & ~(kRaysInGroup - 1);
}

// Writes a ray and queues it for the next cast. Call it at most once for each slot and cast.
void send_ray(Address rays, uint index, Ray ray) {
    write_ray(rays, index, ray);
    uint place;
    if (ray.kind == kShadowRay) {
        place = atomicAdd(RAY_LIST(ray_list).shadows, 1);
        Words(WAITING.slots).at[WAITING.capacity - 1 - place] = index;
    } else {
        place = atomicAdd(RAY_LIST(ray_list).others, 1);
        Words(WAITING.slots).at[place] = index;
    }
    if (place % kRaysInGroup == 0) open_group(ray_list);
}

// Finds this invocation's slot in a dispatch over `list`, if it has one.
bool take_ray(uint list, out uint index) {
    uint others = RAY_LIST(list).others, shadows = RAY_LIST(list).shadows;
    if (group_index() >= RAY_LIST(list).opened) return false;
    if (others + shadows == 0) {
        index = Words(WAITING.slots).at[first_tile_of(list) + group_index()] + gl_LocalInvocationIndex;
        return true;
    }
    uint place = group_index() * kRaysInGroup + gl_LocalInvocationIndex;
    uint shadow = place - (others + kRaysInGroup - 1 & ~(kRaysInGroup - 1));
    if (place >= others && shadow >= shadows) return false;
    index = Words(WAITING.slots).at[place < others ? place : WAITING.capacity - 1 - shadow];
    return true;
}

#endif
