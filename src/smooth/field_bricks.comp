#version 460
// The source of samples that the host, or field_soften.comp, has made.
#define FieldSource FieldBricks
#include "smooth/field_edit.glsl"

uint given_entry;

void prepare_source(ivec3 low) { given_entry = Words(SOURCE.entries).at[place_in_box()]; }

uint source_sample(ivec3 cell) {
    if (!is_stored(given_entry)) return given_entry;
    return Words(SOURCE.bricks).at[place_in_box() * 512 + sample_number(cell)];
}
