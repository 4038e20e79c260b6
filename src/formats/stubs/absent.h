// The sources in this folder stand in for those in ../optional when SCREE_HEAVY_FORMATS is off.
#pragma once

#include "core/try.h"

namespace scree::io {

inline Error absent(std::string_view format) {
    return fail(ErrorCode::kUnsupported,
                "this build of Scree does not read {}; configure it with -DSCREE_HEAVY_FORMATS=ON", format);
}

}  // namespace scree::io
