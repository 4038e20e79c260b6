#include "formats/save/save_sections.h"

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "core/try.h"
#include "formats/save/command_fields.h"

namespace scree::io {
namespace saved {

template <class T, template <class...> class Template>
constexpr bool kIs = false;
template <template <class...> class Template, class... Args>
constexpr bool kIs<Template<Args...>, Template> = true;

/// The key that says which alternative a variant holds. One of a command's is a variant itself.
template <class T>
constexpr const char* kKindKey = std::is_same_v<T, Command> ? "command" : "kind";

template <class T>
size_t index_of(const T& kind, const std::string& name) {
    const auto names = names_of(kind);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw std::range_error("an unknown name " + Json(name).dump());
    return found - names.begin();
}

template <class T>
Json write(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_enum_v<T>) {
        return names_of(value).at(static_cast<size_t>(value));
    } else if constexpr (kIs<T, Vector3>) {
        return Json::array({value.x, value.y, value.z});
    } else if constexpr (kIs<T, std::optional>) {
        return value ? write(*value) : Json();
    } else if constexpr (std::is_same_v<T, std::shared_ptr<const Figure>>) {
        std::optional<Figure> copy = value ? std::optional(*value) : std::nullopt;
        return write(copy);
    } else if constexpr (kIs<T, std::vector>) {
        Json list = Json::array();
        for (auto& item : value) list.push_back(write(item));
        return list;
    } else if constexpr (kIs<T, std::variant>) {
        Json object = std::visit([](auto& chosen) { return write(chosen); }, value);
        object[kKindKey<T>] = names_of(value).at(value.index());
        return object;
    } else {
        Json object = Json::object();
        fields(Members(object), value);
        return object;
    }
}

template <size_t Index = 0, class Variant>
void choose(Variant& variant, size_t index) {
    if constexpr (Index < std::variant_size_v<Variant>) {
        if (index == Index) variant.template emplace<Index>();
        choose<Index + 1>(variant, index);
    }
}

template <class T>
T read_integer(const Json& json) {
    if (json.is_number_unsigned() ? std::in_range<T>(json.get<uint64_t>())
                                  : json.is_number_integer() && std::in_range<T>(json.get<int64_t>())) {
        return json.get<T>();
    }
    throw std::range_error("a value that is not a whole number in range");
}

template <class T>
void read(const Json& json, T& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        json.get_to(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        // JSON has only null for a number that is not finite.
        value = json.is_null() ? std::numeric_limits<T>::quiet_NaN() : json.get<T>();
    } else if constexpr (std::is_integral_v<T>) {
        value = read_integer<T>(json);
    } else if constexpr (std::is_enum_v<T>) {
        value = static_cast<T>(index_of(value, json.get<std::string>()));
    } else if constexpr (kIs<T, Vector3>) {
        for (int axis = 0; axis < 3; ++axis) read(json.at(axis), value[axis]);
    } else if constexpr (kIs<T, std::optional>) {
        if (!json.is_null()) read(json, value.emplace());
    } else if constexpr (std::is_same_v<T, std::shared_ptr<const Figure>>) {
        std::optional<Figure> own;
        read(json, own);
        if (own) value = std::make_shared<const Figure>(std::move(*own));
    } else if constexpr (kIs<T, std::vector>) {
        value.clear();
        for (const Json& item : json.get_ref<const Json::array_t&>()) read(item, value.emplace_back());
    } else if constexpr (kIs<T, std::variant>) {
        choose(value, index_of(value, json.at(kKindKey<T>).template get<std::string>()));
        std::visit([&](auto& chosen) { read(json, chosen); }, value);
    } else {
        fields(Members(json.get_ref<const Json::object_t&>()), value);
    }
}

template <class T>
void Members::operator()(const char* key, T& value) {
    if (out_ != nullptr) {
        (*out_)[key] = write(value);
    } else if (const auto found = in_->find(key); found != in_->end()) {
        read(found->second, value);
    }
}

}  // namespace saved

template <class Section>
Result<std::string> to_json(const Section& section) {
    Section copy = section;
    try {
        return saved::write(copy).dump();
    } catch (const saved::Json::type_error&) {
        return fail("a material's name is not UTF-8 text");
    }
}

template <class Section>
Result<Section> from_json(std::string_view text) {
    const saved::Json json = saved::Json::parse(text, nullptr, false);
    if (json.is_discarded()) return fail("it is not JSON");
    Section section;
    try {
        saved::read(json, section);
    } catch (const saved::Json::exception&) {
        return fail("it holds a value of the wrong type");
    } catch (const std::range_error& error) {
        return fail("it holds {}", error.what());
    }
    return section;
}

template Result<std::string> to_json(const VersionsSection&);
template Result<std::string> to_json(const WorldSection&);
template Result<std::string> to_json(const NotesSection&);
template Result<std::string> to_json(const CommandSection&);
template Result<CommandSection> from_json(std::string_view);
template Result<VersionsSection> from_json(std::string_view);
template Result<WorldSection> from_json(std::string_view);
template Result<NotesSection> from_json(std::string_view);

}  // namespace scree::io
