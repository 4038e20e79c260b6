#include "viewer/repeat_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace scree::sandbox {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("_-+./:").find(static_cast<char>(letter)) != std::string::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
#ifdef _WIN32
    // A path cannot hold a double quote here. A backslash before the closing quote would escape it.
    std::string quoted = "\"";
    for (const char letter : word) quoted += letter == '"' ? "\\\"" : std::string(1, letter);
    return quoted + (word.ends_with('\\') ? "\\\"" : "\"");
#else
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
#endif
}

/// A path that starts with a dash would be read as an option.
std::string path_word(const std::string& path) {
    return shell_word(path.starts_with('-') ? "./" + path : path);
}

/// The options that decide which samples are read.
std::string source_options(const SceneDesc& source) {
    std::string options;
    if (source.series) options += fmt::format(" --series {}", *source.series);
    if (source.label) options += fmt::format(" --label {}", *source.label);
    if (source.region) {
        const auto& [low, high] = *source.region;
        options += fmt::format(" --region={},{},{},{},{},{}", low.x, low.y, low.z, high.x, high.y, high.z);
    }
    for (const std::string& setting : source.overrides) {
        if (!setting.starts_with("camera") && !setting.starts_with("sky"))
            options += " --set " + shell_word(setting);
    }
    return options;
}

}  // namespace

std::string range_text(const ScanRange& range) {
    return range.high ? fmt::format("{}:{}", range.low, *range.high) : fmt::format("{}", range.low);
}

std::string repeat_command(const SceneDesc& source, const BuiltSurface& surface, bool measured,
                           const std::filesystem::path& output) {
    const cli::SampleSteps& samples = surface.request.samples;
    const RefineDesc& refine = surface.refine;
    std::string command = fmt::format("scree mesh {} -o {}{}", path_word(source.input),
                                      path_word(output.string()), source_options(source));
    if (measured) command += " --iso " + range_text(samples.range);
    if (const auto& labels = samples.each_label)
        command += fmt::format(" --label each{}{}", labels->empty() ? "" : ":", fmt::join(*labels, ","));
    if (samples.close_mm > 0) command += fmt::format(" --close {}", samples.close_mm);
    for (const cli::Cut& cut : surface.request.cuts())
        command += fmt::format(" --cut {}={}", cli::kScanSides.at(cut.side).name, cut.share);
    if (refine.largest) command += " --largest";
    for (const uint32_t piece : refine.pieces) command += fmt::format(" --piece {}", piece);
    for (const uint32_t piece : refine.dropped_pieces) command += fmt::format(" --drop-piece {}", piece);
    if (refine.relax > 0) command += fmt::format(" --relax {}", refine.relax);
    if (refine.simplify < 1) command += fmt::format(" --simplify {}", refine.simplify);
    return command;
}

}  // namespace scree::sandbox
