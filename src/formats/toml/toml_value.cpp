#include "formats/toml/toml_value.h"

#include <toml++/toml.h>

#include "core/try.h"

namespace scree::io {
namespace {

using Kind = Value::Kind;

/// toml++ recurses once for each part of a dotted key, with no limit of its own.
Result<> check_dotted_keys(std::string_view text, Place place) {
    constexpr int kMaxDots = 256;
    int dots = 0;
    char before = 0;
    place.line = 1;
    for (const char letter : text) {
        if (letter == '\n') ++place.line;
        if (letter == '\n' || letter == '=' || letter == ',') dots = 0;
        if (letter == '.' && before != '.' && ++dots > kMaxDots) {
            return place.error(fmt::format("keys are nested more than {} deep", kMaxValueDepth));
        }
        before = letter;
    }
    return {};
}

void convert_scalar(const toml::node& node, Value& value) {
    if (const auto* text = node.as_string()) {
        value.kind = Kind::kText;
        value.text = text->get();
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Kind::kInteger;
        value.integer = integer->get();
        value.real = static_cast<double>(value.integer);
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = Kind::kReal;
        value.real = real->get();
    } else if (const auto* flag = node.as_boolean()) {
        value.kind = Kind::kFlag;
        value.integer = flag->get() ? 1 : 0;
    } else {
        value.kind = Kind::kDate;
    }
}

Result<Value> convert(const toml::node& node, std::string_view key, const Place& file, size_t depth) {
    Value value{.key = std::string(key), .place = {file.source, node.source().begin.line}};
    if (depth > kMaxValueDepth) {
        return value.place.error(fmt::format("values are nested more than {} deep", kMaxValueDepth));
    }
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, item] : *table) {
            SCREE_ASSIGN(value.items.emplace_back(), convert(item, name.str(), file, depth + 1));
        }
        std::ranges::stable_sort(value.items, {}, [](const Value& item) { return item.place.line; });
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Kind::kArray;
        for (const toml::node& item : *array) {
            SCREE_ASSIGN(value.items.emplace_back(), convert(item, key, file, depth + 1));
        }
    } else {
        convert_scalar(node, value);
    }
    return value;
}

}  // namespace

Place Place::of(std::string source) { return {std::make_shared<const std::string>(std::move(source))}; }

std::string Place::say(std::string_view message) const {
    const std::string lead = line == 0 ? *source + ":" : fmt::format("{}:{}:", *source, line);
    return message.starts_with(lead) ? std::string(message) : fmt::format("{} {}", lead, message);
}

Result<Value> parse_toml(std::string_view text, const std::string& name) {
    const Place file = Place::of(name);
    SCREE_TRY(check_dotted_keys(text, file));
    try {
        SCREE_ASSIGN(Value root, convert(toml::parse(text), "", file, 0));
        root.place = file;
        return root;
    } catch (const toml::parse_error& error) {
        return Place{file.source, error.source().begin.line}.error(
            fmt::format("not valid TOML ({})", error.description()));
    }
}

}  // namespace scree::io
