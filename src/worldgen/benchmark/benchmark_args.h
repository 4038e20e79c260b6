#ifndef SCREE_WORLDGEN_BENCHMARK_ARGS_H
#define SCREE_WORLDGEN_BENCHMARK_ARGS_H

#include "core/shared.h"

SCREE_SHARED_BEGIN

struct BenchmarkSource {
    int edge;
    uint storm;
};

SCREE_SHARED_END

#endif
