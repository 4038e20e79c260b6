// Lets one header serve C++ and GLSL. Such a header includes this one, and wraps its constants, structs
// and functions in SCREE_SHARED_BEGIN and SCREE_SHARED_END. Structs use scalar layout on both sides.
#ifndef SCREE_CORE_SHARED_H
#define SCREE_CORE_SHARED_H

#ifdef __cplusplus

#include <scree/geometry.h>

#include <cstdint>

#define SCREE_SHARED_BEGIN namespace scree {
#define SCREE_SHARED_END }
#define SCREE_CONSTANT inline constexpr
#define SCREE_FUNCTION constexpr
#define SCREE_CHECK_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes));

namespace scree {
// NOLINTBEGIN(readability-identifier-naming): these are GLSL's names.
using uint = uint32_t;
using ivec3 = Vector3<int32_t>;
using uvec3 = Vector3<uint32_t>;
using vec3 = Vector3<float>;
// NOLINTEND(readability-identifier-naming)
using Address = uint64_t;  ///< A pointer into a GPU buffer.

constexpr ivec3 make_ivec3(int x, int y, int z) { return {x, y, z}; }
constexpr vec3 to_floats(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
}  // namespace scree

#else

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define SCREE_SHARED_BEGIN
#define SCREE_SHARED_END
#define SCREE_CONSTANT const
#define SCREE_FUNCTION
#define SCREE_CHECK_SIZE(Type, bytes)
#define Address uint64_t
#define make_ivec3 ivec3

#endif
#endif
