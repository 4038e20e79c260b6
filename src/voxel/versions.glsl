// Reading a world's versions; see versions.h. Changes must be tracked. The includer has included cells.glsl.
#ifndef SCREE_VOXEL_VERSIONS_GLSL
#define SCREE_VOXEL_VERSIONS_GLSL

// Whether a step after `since` has written to a column of regions, in one of the first `channels`. Everything
// has changed since 0.
bool has_column_changed(ivec2 column, uint since, int channels) {
    ivec3 size = args.world.period >> 6;
    bool changed = since == 0;
    for (int y = args.world.min.y >> 6; y <= args.world.max.y - 1 >> 6 && !changed; ++y) {
        for (int channel = 0; channel < channels; ++channel) {
            uint index = channel * size.x * size.y * size.z + region_index(ivec3(column.x, y, column.y));
            changed = changed || int(Words(STATE.regions).at[index] - since) > 0;
        }
    }
    return changed;
}

#endif
