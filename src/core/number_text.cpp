#include "core/number_text.h"

#include <fast_float/fast_float.h>

namespace scree {

// Apple's standard library has no std::from_chars for floats. GCC's is this same library.
bool take_number(std::string_view& text, double& value) {
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    text.remove_prefix(end - text.data());
    return error == std::errc{};
}

}  // namespace scree
