#version 460
// The source of a stamp or a restore: a model that the host uploaded.
#include "voxel/edit/edit_begin.glsl"
SOURCE_STRUCT(ModelSource)

ivec3 to_model(ivec3 cell) {
    return SOURCE.first + SOURCE.step_x * cell.x + ivec3(0, cell.y, 0) + SOURCE.step_z * cell.z;
}

uint model_entry(ivec3 brick) {
    // Read once: after a read of the whole vector, lavapipe 22.3 gave its x for SOURCE.bricks.y.
    ivec3 bricks = SOURCE.bricks;
    if (!in_box(brick, ivec3(0), bricks)) return 0;
    return Words(SOURCE.table).at[brick.x + bricks.x * (brick.y + bricks.y * brick.z)];
}

uint source_cell(ivec3 cell) {
    cell = to_model(cell);
    uint value = model_entry(cell >> 3);
    if (is_stored(value)) {
        uint slot = slot_of(value);
        Words page = Words(Addresses(SOURCE.pages).at[slot / kUploadPageSlots]);
        value = page.at[slot % kUploadPageSlots * 512 + index_in_brick(cell)];
    }
    return value == 0 ? SOURCE.air : value;
}

uint source_brick(ivec3 low) {
    uint first = model_entry(to_model(low) >> 3);
    if (is_stored(first)) return kMixed;
    for (uint i = 1; i < 8; ++i) {
        if (model_entry(to_model(low + corner(i) * 7) >> 3) != first) return kMixed;
    }
    return first == 0 ? SOURCE.air : first;
}

#include "voxel/edit/edit_end.glsl"
