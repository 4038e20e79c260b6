#include "variant.h"

#include <cstring>
#include <new>

namespace scree_godot {

Text::Text(GDExtensionVariantType type, const char* utf8) : type_(type) {
    if (type == GDEXTENSION_VARIANT_TYPE_STRING) {
        godot.string_new_with_utf8_chars(get(), utf8);
    } else {
        godot.string_name_new_with_utf8_chars(get(), utf8);
    }
}

Text::~Text() { godot.variant_get_ptr_destructor(type_)(get()); }

Variant::Variant(const char* utf8) {
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_STRING)(this, Text::string(utf8).get());
}

Variant Variant::array() { return empty(GDEXTENSION_VARIANT_TYPE_ARRAY); }

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant result = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) result.set(key, value);
    return result;
}

Variant Variant::packed_vectors(std::span<const Vector3> vectors) {
    Variant result = empty(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY);
    if (vectors.empty()) return result;
    result.resize(vectors.size());
    std::memcpy(godot.packed_vector3_array_operator_index(result.content(), 0), vectors.data(),
                vectors.size_bytes());
    return result;
}

Variant Variant::packed_bytes(size_t size) {
    Variant result = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    result.resize(size);
    return result;
}

uint8_t* Variant::bytes() { return godot.packed_byte_array_operator_index(content(), 0); }

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool valid = 0;
    godot.variant_set(this, &key, &value, &valid);
}

std::string Variant::text() const {
    std::string utf8(static_cast<size_t>(godot.string_to_utf8_chars(content(), nullptr, 0)), '\0');
    godot.string_to_utf8_chars(content(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
    return utf8;
}

Variant Variant::empty(GDExtensionVariantType type) {
    Variant result;
    GDExtensionCallError error{};
    godot.variant_construct(type, &result, nullptr, 0, &error);
    return result;
}

void* Variant::content() const {
    return godot.variant_get_ptr_internal_getter(type())(const_cast<Variant*>(this));
}

Variant Variant::call(const char* method, const Variant& argument) {
    const GDExtensionConstVariantPtr arguments = &argument;
    Variant result;
    GDExtensionCallError error{};
    godot.variant_call(this, Text::name(method).get(), &arguments, 1, &result, &error);
    return result;
}

void Variant::resize(size_t size) {
    if (call("resize", static_cast<int64_t>(size)).as<int64_t>() != 0) throw std::bad_alloc();
}

}  // namespace scree_godot
