// Reading a volume. The includer defines VOLUME as a VolumeRef, and
// FLOAT_SAMPLES as true or false: a choice at run time would keep a kernel's loads from overlapping.
#ifndef SCREE_SCAN_VOLUME_GLSL
#define SCREE_SCAN_VOLUME_GLSL

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer SlicePlaces {
    SlicePlace at[];
};

uint sample_bits() { return FLOAT_SAMPLES ? 32 : VOLUME.sample_bits; }

// The sample that starts at this bit of a word.
float sample_in(uint word, uint bit) {
    if (FLOAT_SAMPLES) return uintBitsToFloat(word);
    return float(bitfieldExtract(int(word), int(bit), int(sample_bits())) & int(VOLUME.sample_mask));
}

// Whether a sample is NaN. This compares bits, because a driver may assume that floats are finite.
bool is_missing(float value) { return FLOAT_SAMPLES && (floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u; }

bool is_above(float value, float threshold) { return value > threshold && !is_missing(value); }

uint sample_index(ivec3 point) {
    return point.x + VOLUME.dims.x * (point.y + VOLUME.dims.y * (point.z - VOLUME.first_slice));
}

float sample_at(uint index) {
    uint byte = index * (sample_bits() / 8);
    return sample_in(Words(VOLUME.samples).at[byte / 4], byte % 4 * 8);
}

SlicePlace slice_place(int slice) { return SlicePlaces(VOLUME.slices).at[slice]; }

#endif
