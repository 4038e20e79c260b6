#include "option_values.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <scree/limits.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>
#include "commands/map_layers.h"

namespace scree::cli {
namespace {

Error expected(std::string_view what, std::string_view text) {
    return {fmt::format("expected {}, not '{}'", what, text)};
}

/// The number that is all of `text`, blanks aside, if it is from `low` to `high`.
template <class T>
std::optional<T> number(std::string_view text, T low = std::numeric_limits<T>::lowest(),
                        T high = std::numeric_limits<T>::max()) {
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    T value{};
    const auto [end, error] = [&] {
        // Apple's standard library has no std::from_chars for floats.
        if constexpr (std::is_floating_point_v<T>) {
            return fast_float::from_chars(text.data(), text.data() + text.size(), value);
        } else {
            return std::from_chars(text.data(), text.data() + text.size(), value);
        }
    }();
    if (error != std::errc{} || end != text.data() + text.size() || !(value >= low && value <= high))
        return std::nullopt;
    return value;
}

/// The whole numbers between the separators, or none if a part is anything else.
std::vector<int32_t> integers(std::string_view text, char separator) {
    std::vector<int32_t> values;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(separator, start), text.size());
        const std::optional<int32_t> value = number<int32_t>(text.substr(start, end - start));
        if (!value) return {};
        values.push_back(*value);
        start = end + 1;
    }
    return values;
}

Result<int> whole_number(std::string_view text, int lowest, int highest) {
    if (const auto value = number(text, lowest, highest)) return *value;
    return expected(fmt::format("a whole number from {} to {}", lowest, highest), text);
}

}  // namespace

std::string lowered(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

Result<uint64_t> parse_ticks(std::string_view text) {
    if (const auto ticks = number<int64_t>(text, 0)) return static_cast<uint64_t>(*ticks);
    return expected("a whole number of ticks, 0 or more", text);
}

Result<int> parse_antialias(std::string_view text) { return whole_number(text, 1, 1024); }

Result<double> parse_frame_rate(std::string_view text) {
    if (const auto rate = number(text, 0.0, 1000.0); rate && (*rate == 0 || *rate >= 1)) return *rate;
    return expected("a frame rate from 1 to 1000, or 0 to hold none", text);
}

Result<int> parse_percent(std::string_view text) { return whole_number(text, 10, 100); }

Result<double> parse_exposure(std::string_view text) {
    if (const auto stops = number(text, -20.0, 20.0)) return *stops;
    return expected("a number of stops from -20 to 20", text);
}

Result<double> parse_seconds(std::string_view text) {
    if (const auto seconds = number(text, -1e9, 1e9)) return *seconds;
    return expected("a number of seconds", text);
}

Result<double> parse_duration(std::string_view text) {
    if (const auto seconds = number(text, std::numeric_limits<double>::min(), 1e9)) return *seconds;
    return expected("a number of seconds above 0", text);
}

Result<double> parse_fps(std::string_view text) {
    if (const auto fps = number(text, 0.01, 1000.0)) return *fps;
    return expected("a number of frames a second from 0.01 to 1000", text);
}

Result<FrameRange> parse_frames(std::string_view text) {
    if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
        const auto first = colon == 0 ? FrameRange{}.first : number<uint64_t>(text.substr(0, colon));
        const auto end =
            colon + 1 == text.size() ? FrameRange{}.end : number<uint64_t>(text.substr(colon + 1));
        if (first && end && *first < *end) return FrameRange{*first, *end};
    }
    return expected("A:B, the first frame and the one after the last, such as 0:30", text);
}

Result<int> parse_camera(std::string_view text) {
    if (text == "auto") return kAutomaticCamera;
    if (const auto slot = number(text, 0)) return *slot;
    return expected("the number of a .vox file's camera, or auto", text);
}

Result<int> parse_series(std::string_view text) {
    if (const auto series = number(text, 0)) return *series;
    return expected("the number of a series, as 'scree info' lists them", text);
}

Result<int64_t> parse_label(std::string_view text) {
    if (const auto label = number<int64_t>(text, 1)) return *label;
    return expected("a label above 0, as 'scree info' lists them", text);
}

Result<std::vector<int64_t>> parse_each_label(std::string_view text) {
    const Error wrong = expected("a label, each, or a list such as each:1,5", text);
    size_t end = std::min(text.find(':'), text.size());
    if (lowered(text.substr(0, end)) != "each") return wrong;
    std::vector<int64_t> labels;
    while (end < text.size()) {
        const size_t start = end + 1;
        end = std::min(text.find(',', start), text.size());
        const Result<int64_t> label = parse_label(text.substr(start, end - start));
        if (!label) return wrong;
        if (std::ranges::count(labels, *label) == 0) labels.push_back(*label);
    }
    return labels;
}

Result<uint32_t> parse_piece(std::string_view text) {
    if (const auto piece = number<uint32_t>(text, 1)) return *piece;
    return expected("a whole number from 1, which is the largest piece", text);
}

Result<double> parse_gap(std::string_view text) {
    if (const auto width = number(text, 0.0, 1e9)) return *width;
    return expected("a width in millimeters, 0 or more", text);
}

Result<int> parse_cells(std::string_view text) { return whole_number(text, 1, kMaxSide); }
Result<int> parse_bench_scale(std::string_view text) { return whole_number(text, 1, 15); }
Result<int> parse_bench_runs(std::string_view text) { return whole_number(text, 1, 1000); }
Result<int> parse_rounds(std::string_view text) { return whole_number(text, 0, 1000); }

Result<double> parse_ratio(std::string_view text) {
    if (const auto ratio = number(text, std::numeric_limits<double>::min(), 1.0)) return *ratio;
    return expected("a ratio above 0 and at most 1, such as 0.25", text);
}

Result<double> parse_scale(std::string_view text) {
    if (const auto scale = number(text, 1e-9, 1e9)) return *scale;
    return expected("a number from 1e-9 to 1e9", text);
}

Result<MeshMethod> parse_mesh_method(std::string_view text) {
    const std::string name = lowered(text);
    if (name == "cubes") return MeshMethod::kCubes;
    if (name == "greedy") return MeshMethod::kGreedy;
    if (name == "smooth") return MeshMethod::kSmooth;
    return expected("cubes, greedy or smooth", text);
}

Result<std::string> parse_level(std::string_view text) {
    const auto is_level = [](std::string_view end) {
        return number<double>(end) || lowered(end) == "bone" || lowered(end) == "skin";
    };
    const size_t colon = text.find(':');
    if (is_level(text.substr(0, colon)) &&
        (colon == std::string_view::npos || is_level(text.substr(colon + 1))))
        return std::string(text);
    return expected("a number, bone or skin, or two of those as LOW:HIGH", text);
}

Result<Cut> parse_cut(std::string_view text) {
    const size_t equals = text.find('=');
    const auto* side = std::ranges::find(kScanSides, lowered(text.substr(0, equals)), &ScanSide::name);
    const std::optional<double> share =
        equals == std::string_view::npos ? Cut{}.share : number(text.substr(equals + 1), 0.0, 1.0);
    if (side != kScanSides.end() && share) return Cut{static_cast<size_t>(side - kScanSides.begin()), *share};
    return expected("left, right, front, back, top or bottom, and perhaps a share from 0 to 1, as in top=0.3",
                    text);
}

Result<Resolution> parse_resolution(std::string_view text) {
    const std::vector<int32_t> sides = integers(lowered(text), 'x');
    if (sides.size() != 2) return expected("WIDTHxHEIGHT, such as 1920x1080", text);
    if (std::ranges::min(sides) < 1 || std::ranges::max(sides) > kMaxPictureSide) {
        return expected(fmt::format("sides from 1 to {}", kMaxPictureSide), text);
    }
    return Resolution{sides[0], sides[1]};
}

Result<Box> parse_region(std::string_view text) {
    const std::vector<int32_t> v = integers(text, ',');
    if (v.size() != 6) return expected("six whole numbers, X0,Y0,Z0,X1,Y1,Z1", text);
    const Box box{{v[0], v[1], v[2]}, {v[3], v[4], v[5]}};
    if (box.empty()) return expected("X1, Y1 and Z1 to be above X0, Y0 and Z0", text);
    return box;
}

Result<uint64_t> parse_bytes(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 14> kUnits{{
        {"", 1},
        {"b", 1},
        {"k", 0x1p10},
        {"kib", 0x1p10},
        {"kb", 1e3},
        {"m", 0x1p20},
        {"mib", 0x1p20},
        {"mb", 1e6},
        {"g", 0x1p30},
        {"gib", 0x1p30},
        {"gb", 1e9},
        {"t", 0x1p40},
        {"tib", 0x1p40},
        {"tb", 1e12},
    }};
    const size_t unit_start = std::min(text.find_first_not_of("0123456789. "), text.size());
    const double amount = number<double>(text.substr(0, unit_start)).value_or(0);
    for (const auto& [unit, scale] : kUnits) {
        const double bytes = amount * scale;
        if (unit == lowered(text.substr(unit_start)) && bytes >= 1 && bytes < 0x1p63) {
            return static_cast<uint64_t>(bytes);
        }
    }
    return expected("an amount of memory, such as 2GiB or 500MB", text);
}

Result<View> parse_view(std::string_view text) {
    const std::string name = lowered(text);
    if (name == "lit") return View::kLit;
    if (name == "albedo") return View::kAlbedo;
    if (name == "normal") return View::kNormal;
    if (name == "depth") return View::kDepth;
    return expected("lit, albedo, normal or depth", text);
}

Result<Preset> parse_preset(std::string_view text) {
    const std::string name = lowered(text);
    if (name == "low") return Preset::kLow;
    if (name == "default") return Preset::kDefault;
    if (name == "high") return Preset::kHigh;
    if (name == "auto") return Preset::kAuto;
    return expected("auto, low, default or high", text);
}

Result<std::string> parse_layer(std::string_view text) {
    if (find_map_layer(lowered(text)) != nullptr) return lowered(text);
    std::string names = "one of";
    for (const MapLayer& layer : map_layers()) names += fmt::format(" {}", layer.name);
    return expected(names, text);
}

Result<int> parse_step(std::string_view text) {
    if (const auto step = number(text, 1, INT32_MAX)) return *step;
    return expected("a whole number from 1", text);
}

Result<int> parse_samples(std::string_view text) { return whole_number(text, 1, kMaxSamples); }

Result<DrawMethod> parse_draw_method(std::string_view text) {
    const std::string name = lowered(text);
    if (name == "rays") return DrawMethod::kRays;
    if (name == "cubes") return DrawMethod::kCubes;
    if (name == "greedy") return DrawMethod::kGreedy;
    if (name == "smooth") return DrawMethod::kSmooth;
    return expected("rays, cubes, greedy or smooth", text);
}

}  // namespace scree::cli
