// The tree of a TOML file, in which every value knows where it was written.
#pragma once

#include <scree/result.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree::io {

/// Tables and arrays inside one another.
inline constexpr size_t kMaxValueDepth = 32;

struct Place {
    std::shared_ptr<const std::string> source;  ///< A file's name, or an override as it was typed.
    uint32_t line = 0;                          ///< 0 if there is none to name.

    [[nodiscard]] static Place of(std::string source);
    /// `message`, led by this place unless it starts with it already.
    [[nodiscard]] std::string say(std::string_view message) const;
    [[nodiscard]] Error error(std::string_view message) const { return {say(message)}; }

    /// `result`, with an error led by this place.
    template <class T>
    Result<T> blame(Result<T> result) const {
        if (!result) return Error{error(result.error().message).message, result.error().code};
        return result;
    }
};

struct Value {
    enum class Kind : uint8_t { kTable, kArray, kText, kInteger, kReal, kFlag, kDate };

    Kind kind = Kind::kTable;
    std::string key;  ///< An array's items have the array's key.
    Place place;
    std::string text;
    std::vector<Value> items;  ///< Of a table or an array, in the order of the file.
    int64_t integer = 0;       ///< Also a flag.
    double real = 0;           ///< Also set for an integer.
    bool overridden = false;   ///< An override set it, or something in it.
    /// For a table that stands for an item of a save: that item's index. It needs none of its required keys.
    std::optional<size_t> saved_index;

    /// The item of a table, or null.
    [[nodiscard]] const Value* find(std::string_view name) const {
        const auto found = std::ranges::find(items, name, &Value::key);
        return kind != Kind::kTable || found == items.end() ? nullptr : &*found;
    }
};

/// Reads TOML. `name` is what messages call it.
Result<Value> parse_toml(std::string_view text, const std::string& name);

}  // namespace scree::io
