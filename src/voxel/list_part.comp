#version 460
// One invocation writes the indirect dispatch for a part of a list, with a workgroup for each item.
#include "gpu/kernel.glsl"
#include "voxel/list_part_args.h"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push { ListPartArgs args; };

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer ListRef { WorkList at; };

void main() {
    uint total = ListRef(args.list).at.count;
    uint count = min(total - min(args.first, total), args.most);
    ListRef(args.part).at =
        WorkList(uvec3(min(count, kListRow), (count + kListRow - 1) / kListRow, 1), count);
}
