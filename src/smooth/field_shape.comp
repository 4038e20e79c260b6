#version 460
// The source of a sphere or a box: its signed distance.
#define FieldSource FieldShape
#include "smooth/field_edit.glsl"

void prepare_source(ivec3 low) {}

uint source_sample(ivec3 cell) {
    FieldShape shape = SOURCE;
    vec3 beyond = abs(vec3(cell) + 0.5 - shape.center) - shape.half_size;
    float distance = length(max(beyond, 0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0) - shape.radius;
    return with_density(shape.value, density_at(distance));
}
