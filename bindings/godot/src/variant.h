// Godot's values in C++, for a Godot built with single-precision vectors, which is the default.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include "godot_api.h"

namespace scree_godot {

using Vector3 = std::array<float, 3>;
using Vector3i = std::array<int32_t, 3>;

/// Godot's type for a C++ type that has the same bytes, or NIL if there is none.
template <class T>
inline constexpr GDExtensionVariantType kVariantType = GDEXTENSION_VARIANT_TYPE_NIL;
template <>
inline constexpr auto kVariantType<bool> = GDEXTENSION_VARIANT_TYPE_BOOL;
template <>
inline constexpr auto kVariantType<int64_t> = GDEXTENSION_VARIANT_TYPE_INT;
template <>
inline constexpr auto kVariantType<double> = GDEXTENSION_VARIANT_TYPE_FLOAT;
template <>
inline constexpr auto kVariantType<Vector3> = GDEXTENSION_VARIANT_TYPE_VECTOR3;
template <>
inline constexpr auto kVariantType<Vector3i> = GDEXTENSION_VARIANT_TYPE_VECTOR3I;

template <class T>
concept PlainValue = kVariantType<T> != GDEXTENSION_VARIANT_TYPE_NIL;

/// Owns a String or a StringName, each of which is one pointer.
class Text {
public:
    [[nodiscard]] static Text string(const char* utf8) { return {GDEXTENSION_VARIANT_TYPE_STRING, utf8}; }
    [[nodiscard]] static Text name(const char* utf8) { return {GDEXTENSION_VARIANT_TYPE_STRING_NAME, utf8}; }
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text();

    [[nodiscard]] void* get() { return static_cast<void*>(&handle_); }

private:
    Text(GDExtensionVariantType type, const char* utf8);
    GDExtensionVariantType type_;
    void* handle_ = nullptr;
};

/// Owns a Variant. It starts as null.
class Variant {
public:
    Variant() = default;
    template <PlainValue T>
    Variant(T value) {
        godot.get_variant_from_type_constructor(kVariantType<T>)(this, &value);
    }
    Variant(const char* utf8);
    Variant(const Variant& other) { godot.variant_new_copy(this, &other); }
    Variant& operator=(Variant other) {
        std::swap(words_, other.words_);
        return *this;
    }
    ~Variant() { godot.variant_destroy(this); }

    [[nodiscard]] static Variant array();
    [[nodiscard]] static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
    [[nodiscard]] static Variant packed_vectors(std::span<const Vector3> vectors);
    [[nodiscard]] static Variant packed_bytes(size_t size);

    /// The content of a PackedByteArray that is not empty.
    [[nodiscard]] uint8_t* bytes();
    /// Adds to an Array.
    void append(const Variant& item) { call("append", item); }
    /// Adds to a Dictionary.
    void set(const Variant& key, const Variant& value);

    [[nodiscard]] GDExtensionVariantType type() const { return godot.variant_get_type(this); }
    /// The value, which must be of that type.
    template <PlainValue T>
    [[nodiscard]] T as() const {
        return *static_cast<const T*>(content());
    }
    /// The UTF-8 of a String.
    [[nodiscard]] std::string text() const;

private:
    [[nodiscard]] static Variant empty(GDExtensionVariantType type);
    [[nodiscard]] void* content() const;
    /// Calls a method of the value, and returns its result.
    Variant call(const char* method, const Variant& argument);
    void resize(size_t size);

    std::array<uint64_t, 3> words_{};
};

}  // namespace scree_godot
