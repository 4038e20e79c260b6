#pragma once

#include <string_view>

namespace scree {

/// The source of a kernel that includes sdf/function.glsl. The build declares each module's in
/// "MODULE/kernels.h".
struct KernelText {
    const char* name;
    std::string_view text;
};

}  // namespace scree
