#include "c_api/arguments.h"

#include <cmath>
#include <cstring>
#include <limits>

namespace scree::c_api {

double finite(double value, const char* name) {
    if (!std::isfinite(value)) reject("`{}` must be finite, not {}", name, value);
    return value;
}

Vec3 to_vec3(ScreeVec3 vector, const char* name) {
    return {finite(vector.x, name), finite(vector.y, name), finite(vector.z, name)};
}

Rotation to_rotation(ScreeQuat quaternion, const char* name) {
    const Vec3 xyz = to_vec3({quaternion.x, quaternion.y, quaternion.z}, name);
    const double size = length({length(xyz), finite(quaternion.w, name), 0});
    if (size == 0) reject("`{}` must not be all zeros; (0, 0, 0, 1) is no rotation", name);
    return {{xyz.x / size, xyz.y / size, xyz.z / size}, quaternion.w / size};
}

Box to_box(ScreeBox box, const char* name) {
    const Box cells{to_int3(box.min), to_int3(box.max)};
    for (int axis = 0; axis < 3; ++axis) {
        const int64_t side = int64_t{cells.max[axis]} - cells.min[axis];
        if (side < 0) reject("`{}` has its min above its max in {}", name, "xyz"[axis]);
        if (side > std::numeric_limits<int32_t>::max()) reject("`{}` must be under 2^31 cells across", name);
    }
    return cells;
}

std::filesystem::path to_path(const char* utf8, const char* name) {
    const char* const text = &required(utf8, name);
    return std::u8string(text, text + std::strlen(text));
}

MaterialSet to_material_set(const ScreeMaterialSet& set) {
    MaterialSet members;
    for (int id = 0; id < kMaterialIdCount; ++id) {
        const auto material = static_cast<MaterialId>(id);
        if (scree_material_set_contains(set, material)) members.add(material);
    }
    return members;
}

ScreeMaterialSet to_c(const MaterialSet& set) {
    ScreeMaterialSet members{};
    for (int id = 0; id < kMaterialIdCount; ++id) {
        const auto material = static_cast<MaterialId>(id);
        if (set.contains(material)) members = scree_material_set_with(members, material);
    }
    return members;
}

}  // namespace scree::c_api
