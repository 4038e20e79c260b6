#pragma once

#include <imgui.h>

namespace scree::app {

inline constexpr float kTextPixels = 16;  ///< Before the display's scaling.

inline constexpr ImU32 kTextColor = IM_COL32(236, 238, 242, 255);
inline constexpr ImU32 kDimColor = IM_COL32(160, 168, 182, 255);
inline constexpr ImU32 kAccentColor = IM_COL32(244, 190, 98, 255);
inline constexpr ImU32 kOnAccentColor = IM_COL32(30, 24, 14, 255);
inline constexpr ImU32 kErrorColor = IM_COL32(255, 138, 122, 255);
inline constexpr ImU32 kDockColor = IM_COL32(29, 32, 40, 255);
inline constexpr ImU32 kBarColor = IM_COL32(20, 23, 30, 255);
inline constexpr ImU32 kVeilColor = IM_COL32(8, 10, 14, 130);

/// Styles the current Dear ImGui context: dark, rounded panels with the color of sand as the accent.
void apply_theme(float scale);

}  // namespace scree::app
