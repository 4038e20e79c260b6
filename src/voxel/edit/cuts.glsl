// Lets a workgroup of at least 32 invocations that changes one brick write its CutRecord. There must be a
// barrier after clear_cut, and one before publish_cut.
#ifndef SCREE_VOXEL_CUTS_GLSL
#define SCREE_VOXEL_CUTS_GLSL

#include "voxel/edit/cut_args.h"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer CutRecords { CutRecord at[]; };

const uint kRemovedWords = 0, kBearingWords = 16;
shared uint cut_words[32];
shared bool has_cut;
shared uint cut_index;

void clear_cut(uint lane) {
    if (lane < 32) cut_words[lane] = 0;
    if (lane == 0) has_cut = false;
}

// `cells` has a bit for each x of the row that holds `cell`.
void note_cut(uint words, ivec3 cell, uint cells) {
    if (cells == 0) return;
    atomicOr(cut_words[words + 2 * (cell.y & 7) + (cell.z >> 2 & 1)], cells << 8 * (cell.z & 3));
    has_cut = true;
}

// All invocations call it. It has a barrier.
void publish_cut(Address cuts, ivec3 brick, uint lane) {
    CutRecords records = CutRecords(cuts + kCutRecordsOffset);
    if (lane == 0 && has_cut) {
        cut_index = append(kCutList, 1, 1);
        records.at[cut_index].brick = brick;
    }
    barrier();
    if (lane < 32 && has_cut)
        Words(cuts + kCutRecordsOffset + uint64_t(cut_index) * 144).at[4 + lane] = cut_words[lane];
}

#endif
