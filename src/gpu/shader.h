#pragma once

#include <cstdint>
#include <span>

namespace scree::gpu {

/// An embedded compute shader. The build declares each module's in "MODULE/shaders.h".
struct Shader {
    const char* name;
    std::span<const uint32_t> code;
};

}  // namespace scree::gpu
