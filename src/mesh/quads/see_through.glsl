// What the kernels of the quad meshers need of cells besides voxel/cells.glsl.
#include "voxel/cells.glsl"

// The lowest cell of a slot's mask word, in its brick. Higher bits of `word` are ignored.
ivec3 mask_word_corner(uint word) { return ivec3(word & 4, (word & 3) * 2, word >> 1 & 4); }

bool is_see_through(uint cell) { return (look_of(cell).surface & 0xff0000u) != 0; }
