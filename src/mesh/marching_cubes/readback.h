// Bringing vertices from the GPU's format into a Mesh.
#pragma once

#include <scree/mesh.h>

#include <algorithm>
#include <cmath>

#include "mesh/formats.h"

namespace scree {

/// Undoes pack_normal of normals.glsl.
inline Float3 unpack_normal(uint32_t word) {
    constexpr float kUnit = 32767;
    float x = static_cast<float>(static_cast<int16_t>(word)) / kUnit;
    float y = static_cast<float>(static_cast<int16_t>(word >> 16)) / kUnit;
    const float z = 1 - std::abs(x) - std::abs(y);
    x -= std::copysign(std::max(-z, 0.0F), x);
    y -= std::copysign(std::max(-z, 0.0F), y);
    const float scale = 1 / std::sqrt(x * x + y * y + z * z);
    return {x * scale, y * scale, z * scale};
}

inline Float3 position_of(const MeshVertex& vertex) {
    return {vertex.position.x, vertex.position.y, vertex.position.z};
}

}  // namespace scree
