// The histogram of a scan, and the level of its surface.
#include <scree/scan_input.h>
#include <scree/scan_tools.h>

#include <numeric>
#include <span>

#include "core/number_text.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/scan/labels.h"

namespace scree {
namespace {

constexpr double kBone = 300;
constexpr double kSkin = -300;
constexpr int kLevelBins = 1024;

/// Calls `add(value, count)` for the finite values of every `stride`th sample.
template <class T, class Add>
void tally(const std::vector<T>& samples, size_t stride, Add add) {
    if constexpr (std::is_floating_point_v<T>) {
        for (size_t i = 0; i < samples.size(); i += stride) {
            if (std::isfinite(samples[i])) add(samples[i], 1);
        }
    } else {
        constexpr int kLowest = std::numeric_limits<T>::min();
        std::vector<uint64_t> counts(size_t{1} << 8 * sizeof(T));
        for (size_t i = 0; i < samples.size(); i += stride) ++counts[samples[i] - kLowest];
        for (int i = 0; i < std::ssize(counts); ++i) {
            if (counts[i] > 0) add(i + kLowest, counts[i]);
        }
    }
}

std::vector<uint64_t> count_values(const Scan& scan, int bins, size_t stride) {
    std::vector<uint64_t> counts(std::max(bins, 1));
    const auto last = static_cast<double>(counts.size() - 1);
    const double per_value = scan.max > scan.min ? (last + 1) / (scan.max - scan.min) : 0;
    const auto add = [&](double sample, uint64_t count) {
        if (sample == scan.no_data) return;
        const double bin = (scan.slope * sample + scan.intercept - scan.min) * per_value;
        counts[static_cast<size_t>(std::clamp(bin, 0.0, last))] += count;
    };
    std::visit([&](const auto& samples) { tally(samples, stride, add); }, scan.samples);
    return counts;
}

/// Where to cut a histogram so that its two parts differ most (Otsu 1979): the middle of the best cuts.
double best_cut(std::span<const uint64_t> counts) {
    double all = 0;
    double all_moment = 0;
    for (size_t bin = 0; bin < counts.size(); ++bin) {
        all += static_cast<double>(counts[bin]);
        all_moment += static_cast<double>(counts[bin] * bin);
    }
    double below = 0;
    double moment = 0;
    double best = 0;
    size_t first = 0;
    size_t last = counts.size();
    for (size_t cut = 1; cut < counts.size(); ++cut) {
        below += static_cast<double>(counts[cut - 1]);
        moment += static_cast<double>(counts[cut - 1] * (cut - 1));
        if (below == 0 || below == all) continue;
        const double gap = moment / below - (all_moment - moment) / (all - below);
        const double spread = below * (all - below) * gap * gap;
        if (spread > best) first = cut;
        if (spread >= best) last = cut;
        best = std::max(best, spread);
    }
    return static_cast<double>(first + last) / 2;
}

double automatic_level(const Scan& scan) {
    if (!scan.labels.empty() && scan.min < 0.5) return static_cast<double>(scan.labels.front().value) / 2;
    // A million samples tell as much as all of them. An odd stride does not keep to a few columns.
    const size_t stride = Box{{}, scan.dims}.volume() >> 20 | 1;
    const std::vector<uint64_t> counts = count_values(scan, kLevelBins, stride);
    const double width = (scan.max - scan.min) / kLevelBins;
    const auto share = [&](double low, double high) {
        const auto bin = [&](double value) {
            return counts.begin() +
                   static_cast<int>(std::clamp<double>((value - scan.min) / width, 0, kLevelBins));
        };
        return std::accumulate(bin(low), bin(high), 0.0) / std::accumulate(counts.begin(), counts.end(), 0.0);
    };
    // A CT in Hounsfield units has air near -1000, and often padding far below it, which would draw the cut.
    if (share(-1100, -900) > 0.05 && scan.max > kSkin) return share(kBone, scan.max) > 0.002 ? kBone : kSkin;

    // A short number, which the user can type again to get the same surface.
    const double cut = scan.min + best_cut(counts) * width;
    const double digit = std::pow(10, std::ceil(-std::log10(width)));
    const bool whole = scan.slope == 1 && !std::holds_alternative<std::vector<float>>(scan.samples);
    const double level = whole ? std::floor(cut) + 0.5 : std::round(cut * digit) / digit;
    return level >= scan.min && level < scan.max ? level : std::midpoint(scan.min, scan.max);
}

Result<double> named_level(std::string_view text) {
    const std::string name = lower_case(text.substr(text.starts_with('+') ? 1 : 0));
    if (name == "bone" || name == "skin") return name == "bone" ? kBone : kSkin;
    double level = 0;
    if (std::string_view rest = name; take_number(rest, level) && rest.empty() && std::isfinite(level))
        return level;
    return fail("the level must be a number, bone or skin, not '{:.60}'", text);
}

}  // namespace

std::vector<uint64_t> histogram(const Scan& scan, int bins) { return count_values(scan, bins, 1); }

Result<ScanRange> choose_range(const Scan& scan, std::string_view iso) {
    if (scan.min == scan.max) return fail("every sample is {:g}, so the scan has no surface", scan.min);
    if (iso.empty()) return ScanRange{automatic_level(scan)};
    const size_t colon = iso.find(':');
    ScanRange range;
    SCREE_ASSIGN(range.low, named_level(iso.substr(0, colon)));
    if (colon != std::string_view::npos) {
        SCREE_ASSIGN(const double high, named_level(iso.substr(colon + 1)));
        if (high <= range.low)
            return fail("the level's high end, {:g}, must be above its low end, {:g}", high, range.low);
        if (high < scan.max) range.high = high;
    }
    const double level = range.high.value_or(range.low);
    if (level >= scan.min && level < scan.max) return range;
    return fail("the level {:g} is outside the scan's range, {:g} to {:g}; choose one in between", level,
                scan.min, scan.max);
}

Result<double> choose_level(const Scan& scan, std::string_view iso) {
    SCREE_ASSIGN(const ScanRange range, choose_range(scan, iso));
    return range.low;
}

Result<ScanSurface> prepare_surface(Scan& scan, std::string_view iso) {
    ScanSurface surface;
    if (iso.empty() && !scan.labels.empty()) {
        if (scan.labels.size() > 1) {
            surface.note = fmt::format(
                "it is a label map, so all of its labels are solid: {}; --label keeps one, and --iso takes "
                "it for a "
                "measured scan",
                io::list_labels(scan));
        }
        io::merge_labels(scan);
    }
    SCREE_ASSIGN(const ScanRange range, choose_range(scan, iso));
    surface.level = range.low;
    if (range.high) {
        SCREE_ASSIGN(scan, select_range(scan, range.low, *range.high));
    }
    if (iso.empty() && surface.note.empty()) {
        surface.note = fmt::format("picked the level {:g}, of values from {:g} to {:g}; --iso sets another",
                                   surface.level, scan.min, scan.max);
    }
    return surface;
}

}  // namespace scree
