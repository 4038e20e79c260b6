// Reading numbers from text, in the same way in every locale.
#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

namespace scree {

/// Removes the number at the start of `text`, which has the syntax of std::from_chars, and stores it in
/// `value`. Returns false, and leaves `value` as it is, if there is none or it is out of range.
template <std::integral T>
bool take_number(std::string_view& text, T& value, int base = 10) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    text.remove_prefix(end - text.data());
    return error == std::errc{};
}

/// The same for a real number. One that is too large becomes infinite.
bool take_number(std::string_view& text, double& value);

}  // namespace scree
