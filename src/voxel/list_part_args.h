#ifndef SCREE_VOXEL_LIST_PART_ARGS_H
#define SCREE_VOXEL_LIST_PART_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

struct ListPartArgs {
    Address list;  ///< The whole WorkList.
    Address part;  ///< Takes the WorkList of at most `most` items, from `first` on.
    uint first;
    uint most;
};

SCREE_SHARED_END

#endif
