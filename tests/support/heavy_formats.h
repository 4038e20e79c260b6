#pragma once

#include <gtest/gtest.h>

/// Skips the test in a build without SCREE_HEAVY_FORMATS.
#define SCREE_NEED_HEAVY_FORMATS() \
    if (SCREE_READS_MESHES == 0) GTEST_SKIP() << "this build leaves out the heavy formats"
