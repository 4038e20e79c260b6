// Scans from stacks of gray pictures. Errors give the cause alone: callers add the path.
#pragma once

#include <functional>

#include "formats/scan/samples.h"

namespace scree::io {

struct Slice {
    int32_t width = 0;
    int32_t height = 0;
    SampleType type;
    std::string samples;  ///< Top row first.
};

/// A scan of `count` slices with a spacing of 1. All cores call `read`; messages call a slice by its `name`.
Result<Scan> stack_slices(size_t count, const std::function<Result<Slice>(size_t)>& read,
                          const std::function<std::string(size_t)>& name, const Progress& progress);

}  // namespace scree::io
