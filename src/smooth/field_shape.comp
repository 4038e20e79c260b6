#version 460
// The source of a sphere or a box: its signed distance.
#define FieldSource FieldShape
#include "smooth/field_edit.glsl"

void prepare_source(ivec3 low) {}

uint source_sample(ivec3 cell) {
    FieldShape shape = SOURCE;
    int bits = shape.fraction_bits;
    i64vec3 point = (i64vec3(cell) * 2 + 1 << bits) >> 1;
    i64vec3 beyond =
        abs(point - i64vec3(shape.center_x, shape.center_y, shape.center_z)) - i64vec3(shape.half_size);
    int64_t inside = min(max(beyond.x, max(beyond.y, beyond.z)), int64_t(0));
    int64_t distance = root_of(squared_length(max(beyond, int64_t(0)))) + inside - shape.radius;
    return with_density(shape.value, density_at(distance << kFieldFractionBits - bits));
}
