#version 460
// Each workgroup blurs one brick of the soft layer into a scratch buffer, from which field_bricks.comp puts
// it back. So no sample is read after it has changed.
#include "gpu/kernel.glsl"
#include "smooth/field_args.h"

layout(local_size_x = 128) in;
layout(push_constant, scalar) uniform Push { FieldArgs args; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FieldEditRef { FieldEdit at; };
FieldRef FIELD_REF = FieldEditRef(args.edit).at.field;
#define FIELD FIELD_REF
#include "gpu/integer.glsl"
#include "smooth/field.glsl"
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer SoftenRef { FieldSoften at; };

shared uint held[1000];  // The brick, and one sample around it.

void main() {
    FieldSoften brush = SoftenRef(args.edit).at;
    uint lane = gl_LocalInvocationID.x;
    ivec3 low = (args.first_brick + ivec3(gl_WorkGroupID)) * 8;
    for (uint i = lane; i < 1000; i += 128) {
        // Terrain that meets the world's side is not worn away from it.
        ivec3 cell = clamp(low - 1 + ivec3(i % 10, i / 10 % 10, i / 100), FIELD.low, FIELD.high - 1);
        held[i] = sample_in(entries_of(cell >> 3).x, cell);
    }
    barrier();
    if (lane == 0) Words(brush.to.entries).at[place_in_box()] = stored_entry(0);
    for (uint number = lane; number < 512; number += 128) {
        ivec3 place = sample_place(number);
        int first = place.x + 10 * place.y + 100 * place.z;
        uint own = held[first + 111];
        uint densest = own, sum = 0;
        UNROLL(i, 27) {
            uint other = held[first + i % 3 + i / 3 % 3 * 10 + i / 9 * 100];
            sum += density_of(other);
            if (density_of(other) > density_of(densest)) densest = other;
        }
        // In 256ths. It falls smoothly from half the radius outward.
        ivec3 away = (2 * (low + place) + 1 << kFieldFractionBits - 1) - brush.center;
        int fade = clamp(int(root_of(squared_length(i64vec3(away)))) * 512 / brush.radius - 256, 0, 256);
        int share = brush.strength * (256 - (fade * fade * (768 - 2 * fade) >> 16)) >> 8;
        uint density = (density_of(own) * 27 * (256 - share) + sum * share + 27 * 128) / (27 * 256);
        bool keeps = share == 0 || density_of(own) >= kInsideDensity;
        Words(brush.to.bricks).at[place_in_box() * 512 + number] =
            with_density(keeps ? own : densest, density);
    }
}
