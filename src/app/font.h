#pragma once

#include <string>
#include <string_view>

namespace scree::app {

/// The bytes of the TrueType file that embed_font.cmake put into the library.
[[nodiscard]] std::string built_in_font();

}  // namespace scree::app
