// Checks of what a caller passes, and conversions between the C types and the engine's. Each check throws a
// Failure that calls the argument `name`.
#pragma once

#include <scree/movers.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include "c_api/errors.h"

namespace scree::c_api {

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) reject("`{}` must not be null", name);
    return *pointer;
}

template <class T>
std::span<const T> array_of(const T* items, size_t count, const char* name) {
    return count == 0 ? std::span<const T>() : std::span(&required(items, name), count);
}

template <class Desc>
const Desc& description(const Desc* desc) {
    if (required(desc, "desc").struct_size != sizeof(Desc)) {
        reject(
            "a description has a struct_size of {}, not {}; start it from its scree_default_*() function, "
            "and "
            "compile with this library's scree_c.h",
            desc->struct_size, sizeof(Desc));
    }
    return *desc;
}

/// What a C enum's value stands for. `meanings` are in the order of the values, from 0.
template <class T>
T choice(int32_t value, std::initializer_list<T> meanings, const char* name) {
    if (value < 0 || value >= std::ssize(meanings))
        reject("`{}` must be from 0 to {}, not {}", name, meanings.size() - 1, value);
    return meanings.begin()[value];
}

double finite(double value, const char* name);
Vec3 to_vec3(ScreeVec3 vector, const char* name);
/// Scales the quaternion to length 1.
Rotation to_rotation(ScreeQuat quaternion, const char* name);
Box to_box(ScreeBox box, const char* name);
std::filesystem::path to_path(const char* utf8, const char* name);
MaterialSet to_material_set(const ScreeMaterialSet& set);
inline Int3 to_int3(ScreeInt3 vector) { return {vector.x, vector.y, vector.z}; }

inline ScreeVec3 to_c(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline ScreeInt3 to_c(Int3 vector) { return {vector.x, vector.y, vector.z}; }
inline ScreeBox to_c(const Box& box) { return {to_c(box.min), to_c(box.max)}; }
inline ScreeQuat to_c(const Rotation& turn) { return {turn.xyz.x, turn.xyz.y, turn.xyz.z, turn.w}; }
ScreeMaterialSet to_c(const MaterialSet& set);

/// What `convert` makes of each item.
template <class Items, class Convert>
auto converted(const Items& items, Convert convert) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(convert, *items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items) results.push_back(std::invoke(convert, item));
    return results;
}

/// The two outputs through which a call gives an array.
template <class T>
class ArrayOutput {
public:
    ArrayOutput(const T** items, size_t* count, const char* name)
        : items_(required(items, name)), count_(required(count, "count")) {}

    void set(const std::vector<T>& array) const {
        items_ = array.data();
        count_ = array.size();
    }

private:
    const T*& items_;
    size_t& count_;
};

}  // namespace scree::c_api
