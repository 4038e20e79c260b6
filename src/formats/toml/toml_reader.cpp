#include "formats/toml/toml_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "core/number_text.h"
#include "core/text.h"

namespace scree::io {
namespace {

using Kind = Value::Kind;

/// Far beyond any world, and small enough that differences and squares stay finite.
constexpr double kMaxPoint = 1e12;

const Value kNothing;

bool holds(const Names& names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

/// The Levenshtein distance, in which a swap of two neighbors is also one step.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<size_t>> steps(a.size() + 1, std::vector<size_t>(b.size() + 1));
    std::iota(steps[0].begin(), steps[0].end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        steps[i][0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            steps[i][j] = std::min({steps[i - 1][j] + 1, steps[i][j - 1] + 1,
                                    steps[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                steps[i][j] = std::min(steps[i][j], steps[i - 2][j - 2] + 1);
            }
        }
    }
    return steps.back().back();
}

std::string describe(const Value& value) {
    switch (value.kind) {
        case Kind::kTable:
            return "a table";
        case Kind::kArray:
            return fmt::format("a list of {}", value.items.size());
        case Kind::kText:
            return fmt::format("\"{:.60}\"", value.text);
        case Kind::kInteger:
            return fmt::format("{}", value.integer);
        case Kind::kReal:
            return fmt::format("{}", value.real);
        case Kind::kFlag:
            return value.integer != 0 ? "true" : "false";
        case Kind::kDate:
            break;
    }
    return "a date";
}

std::optional<int64_t> whole(const Value& value) {
    if (value.kind == Kind::kInteger) return value.integer;
    if (value.kind != Kind::kReal || value.real != std::floor(value.real) || std::abs(value.real) > 0x1p53) {
        return std::nullopt;
    }
    return static_cast<int64_t>(value.real);
}

}  // namespace

std::optional<Rgb> parse_color(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    uint32_t bits = 0;
    if (std::string_view rest = text; !take_number(rest, bits, 16) || !rest.empty()) return std::nullopt;
    const auto byte = [](uint32_t value) { return static_cast<uint8_t>(value); };
    if (text.size() == 6) return Rgb{byte(bits >> 16), byte(bits >> 8), byte(bits)};
    if (text.size() != 3) return std::nullopt;
    return Rgb{byte((bits >> 8) * 17), byte((bits >> 4 & 15) * 17), byte((bits & 15) * 17)};
}

std::string_view nearest(std::string_view word, const Names& names) {
    if (names.empty()) return {};
    const std::string lower = lower_case(word.substr(0, 64));
    return *std::ranges::min_element(
        names, {}, [&](std::string_view name) { return edit_distance(lower, lower_case(name)); });
}

std::nullopt_t Reader::reject(const Place& place, std::string_view message) {
    if (outcome_) outcome_ = place.error(message);
    return std::nullopt;
}

std::nullopt_t Reader::expected(const Value& value, std::string_view what) {
    return reject(value.place, fmt::format("'{}' takes {}, not {}", value.key, what, describe(value)));
}

const Value& Reader::table(const Value* value, const Keys& keys) {
    if (value == nullptr || !outcome_) return kNothing;
    if (value->kind != Kind::kTable) {
        expected(*value, fmt::format("a table of {}", fmt::join(keys.known, ", ")));
        return kNothing;
    }
    for (const Value& item : value->items) {
        if (!holds(keys.known, item.key) && outcome_) {
            reject(item.place,
                   fmt::format("unknown key '{:.60}'{}; the nearest known key is '{}'", item.key,
                               value->key.empty() ? "" : " in " + value->key, nearest(item.key, keys.known)));
        }
    }
    for (const std::string_view key : keys.required) {
        if (value->find(key) == nullptr && !value->saved_index)
            reject(value->place, fmt::format("'{}' needs '{}'", value->key, key));
    }
    return *value;
}

std::span<const Value> Reader::list(const Value* value) {
    if (value == nullptr) return {};
    if (value->kind == Kind::kArray) return value->items;
    return {value, 1};
}

std::optional<bool> Reader::flag(const Value* value) {
    if (value == nullptr) return std::nullopt;
    if (value->kind != Kind::kFlag) return expected(*value, "true or false");
    return value->integer != 0;
}

std::optional<std::string> Reader::text(const Value* value) {
    if (value == nullptr) return std::nullopt;
    if (value->kind != Kind::kText || value->text.empty()) return expected(*value, "a name in quotes");
    return value->text;
}

std::optional<size_t> Reader::choice(const Value* value, const Names& names) {
    if (value == nullptr) return std::nullopt;
    const auto found = std::ranges::find(names, lower_case(value->text));
    if (found != names.end()) return found - names.begin();
    return expected(*value, fmt::format("one of {}", fmt::join(names, ", ")));
}

std::optional<double> Reader::number(const Value* value, double low, double high) {
    if (value == nullptr) return std::nullopt;
    if (value->kind != Kind::kInteger && value->kind != Kind::kReal) return expected(*value, "a number");
    if (value->real >= low && value->real <= high) return value->real;
    return expected(*value, fmt::format("a number from {} to {}", low, high));
}

std::optional<int64_t> Reader::integer(const Value* value, int64_t low, int64_t high) {
    if (value == nullptr) return std::nullopt;
    const std::optional<int64_t> result = whole(*value);
    if (!result) return expected(*value, "a whole number");
    if (*result >= low && *result <= high) return result;
    if (high == INT64_MAX) return expected(*value, fmt::format("a whole number of at least {}", low));
    return expected(*value, fmt::format("a whole number from {} to {}", low, high));
}

bool Reader::is_triple(const Value* value) {
    if (value == nullptr) return false;
    if (value->kind == Kind::kArray && value->items.size() == 3) return true;
    expected(*value, "three numbers, [x, y, z]");
    return false;
}

std::optional<Vec3> Reader::point(const Value* value) {
    if (!is_triple(value)) return std::nullopt;
    Vec3 result;
    for (int axis = 0; axis < 3; ++axis) {
        result[axis] = number(&value->items[axis], -kMaxPoint, kMaxPoint).value_or(0);
    }
    return result;
}

std::optional<Int3> Reader::cell(const Value* value, int32_t low, int32_t high) {
    if (!is_triple(value)) return std::nullopt;
    Int3 result;
    for (int axis = 0; axis < 3; ++axis) {
        result[axis] = static_cast<int32_t>(integer(&value->items[axis], low, high).value_or(0));
    }
    return result;
}

std::optional<Rgb> Reader::color(const Value* value) {
    if (value == nullptr) return std::nullopt;
    if (const std::optional<Rgb> result = parse_color(value->text)) return result;
    return expected(*value, "a color such as \"#b04030\"");
}

std::optional<MaterialId> Reader::material(const Value* value, const MaterialTable& materials) {
    const std::optional<std::string> name = text(value);
    if (!name) return std::nullopt;
    if (const Material* found = materials.find(*name)) return found->id;
    Names names;
    for (const Material& known : materials.materials) names.push_back(known.name);
    return reject(value->place, fmt::format("unknown material '{:.60}'; the nearest known material is '{}'. "
                                            "Correct the name, or define it in a [[material]]",
                                            *name, nearest(*name, names)));
}

}  // namespace scree::io
