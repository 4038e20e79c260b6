#version 460
// One invocation casts one ray at a field's mesh.
#include "gpu/kernel.glsl"
#include "smooth/field_trace.glsl"

layout(local_size_x = 1) in;
layout(push_constant, scalar) uniform Push { FieldCastArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) writeonly buffer Found { FieldCastResult at; };

void main() {
    FieldHit hit;
    FieldCastResult result = FieldCastResult(vec3(0), 0, 0);
    if (trace_field(args.mesh, args.cell, args.offset, args.direction, args.limit, hit)) {
        result = FieldCastResult(field_normal(hit), hit.t, nearest_field_value(hit) & 255);
    }
    Found(args.found).at = result;
}
