#include "formats/scan/units.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"

namespace scree::io {
namespace {

struct LengthUnit {
    double millimeters;
    std::vector<std::string_view> names;  ///< In lower case and in the singular, with "meter" spelled so.
};

// A sign outside ASCII is listed in UTF-8 and in Latin-1, and as ImageJ and XML escape it.
const std::vector<LengthUnit> kLengthUnits{
    {1e-12, {"fm", "femtometer"}},
    {1e-9, {"pm", "picometer"}},
    {1e-7,
     {"a", "ang", "angstrom", "angstroem", "\u00c5ngstr\u00f6m", "\u00e5ngstr\u00f6m", "\u00c5", "\u212b",
      "\u00e5", "\xc5", "\\u00c5", "\\u212b", "&#197;", "&#xc5;", "&#8491;"}},
    {1e-6, {"nm", "nanometer"}},
    {1e-3,
     {"um", "micron", "micrometer", "\u00b5m", "\u03bcm", "\xb5m", "\\u00b5m", "\\u03bcm", "&#181;m",
      "&#xb5;m", "&#956;m"}},
    {0.0254, {"mil", "thou"}},
    {1, {"", "mm", "millimeter", "pixel", "px", "voxel"}},
    {10, {"cm", "centimeter"}},
    {25.4, {"in", "inch", "inche"}},
    {100, {"dm", "decimeter"}},
    {304.8, {"ft", "foot", "feet"}},
    {914.4, {"yd", "yard"}},
    {1000, {"m", "meter"}},
    {1e6, {"km", "kilometer"}},
    {1'609'344, {"mi", "mile"}},
};

}  // namespace

double millimeters_in(std::string_view unit, std::vector<std::string>& warnings) {
    std::string name = lower_case(unit);
    std::erase_if(name, [](char c) { return c == ' ' || c == '\r' || c == '.'; });
    if (name.size() > 3 && name.ends_with('s')) name.pop_back();
    if (name.ends_with("metre")) name.replace(name.size() - 2, 2, "er");
    for (const LengthUnit& known : kLengthUnits) {
        if (std::ranges::count(known.names, name) > 0) return known.millimeters;
    }
    const std::string warning = fmt::format(
        "its unit '{:.40}' is not known; millimeters are assumed, and --set spacing=[X,Y,Z] sets another "
        "size",
        unit);
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    return 1;
}

}  // namespace scree::io
