#pragma once

#include <scree/input.h>

#include <array>
#include <cctype>
#include <string>
#include <string_view>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

struct ToolName {
    Tool tool;
    std::string_view label;
    Key key;
    std::string_view hint;
};

/// In the order of the tool bar.
inline constexpr std::array<ToolName, 12> kToolNames{{
    {Tool::kBuild, "Build", Key::kB, "Drag to add cells"},
    {Tool::kDig, "Dig", Key::kX, "Drag to remove cells; hold to tunnel"},
    {Tool::kPaint, "Paint", Key::kC, "Drag to color cells, which keep their material"},
    {Tool::kPick, "Pick", Key::kY, "Click a cell to take its color and material"},
    {Tool::kSelect, "Select", Key::kZ, "Drag to select a box; click to select a piece"},
    {Tool::kPour, "Pour", Key::kP, "Hold the left button to pour"},
    {Tool::kSpring, "Spring", Key::kT, "Click to place a spring, which keeps running"},
    {Tool::kDrain, "Drain", Key::kR, "Click to place a drain for all that is loose"},
    {Tool::kRemove, "Remove", Key::kU, "Click to remove the spring or drain outlined in red"},
    {Tool::kBlast, "Blast", Key::kF, "Click to set off an explosion"},
    {Tool::kThrow, "Throw", Key::kO, "Click to throw a ring, or with the cube a crate"},
    {Tool::kSoften, "Soften", Key::kI, "Drag to even out smooth terrain"},
}};

struct FormName {
    std::string_view label;
    std::string_view hint;
};

/// In the order of Form.
inline constexpr std::array<FormName, 4> kFormNames{{
    {"Brush", "Follows the pointer"},
    {"Box", "Drag from one corner to the opposite one"},
    {"Line", "Drag from one end to the other"},
    {"Fill", "Click to change all connected cells of one color and material"},
}};

inline std::string with_capital(std::string name) {
    if (!name.empty())
        name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name;
}

}  // namespace scree::sandbox
