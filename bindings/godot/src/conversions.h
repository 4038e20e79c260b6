// Between Godot's vectors and those of the C API.
#pragma once

#include <scree/scree_c.h>

#include "variant.h"

namespace scree_godot {

inline ScreeVec3 to_scree(Vector3 v) { return {v[0], v[1], v[2]}; }
inline ScreeInt3 to_scree(Vector3i v) { return {v[0], v[1], v[2]}; }
inline Vector3i to_godot(ScreeInt3 v) { return {v.x, v.y, v.z}; }
inline Vector3 to_godot(ScreeVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace scree_godot
