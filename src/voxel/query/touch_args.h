#ifndef SCREE_VOXEL_TOUCH_ARGS_H
#define SCREE_VOXEL_TOUCH_ARGS_H

#include "voxel/layout.h"

SCREE_SHARED_BEGIN

SCREE_CONSTANT uint kMaterialWords = 8;

struct TouchArgs {
    WorldRef world;
    Address boxes;      ///< Two corners each.
    Address materials;  ///< For each box, a bit for each material.
};

SCREE_SHARED_END

#endif
