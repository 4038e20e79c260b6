// A label map has whole values on a background of 0, as many measured scans have too. Its rows tell it apart:
// they are long runs of one value, where a measured scan has noise, and values in between at every edge.
#include "formats/scan/labels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/try.h"
#include "formats/scan/samples.h"

namespace scree::io {
namespace {

constexpr size_t kMaxLabels = 65536;
/// A slope can leave a whole value a little off.
constexpr double kLabelRounding = 0.02;

/// Counts the runs of equal values along x. Those of the background count only as samples.
struct RunTally {
    std::map<int64_t, uint64_t> samples;  ///< By value.
    double runs = 0;
    double thin = 0;     ///< One sample long.
    double steps = 0;    ///< Between a lower and a higher run, as on a slope.
    double blurred = 0;  ///< Both thin and a step, as at the edge of a measured object.
    double edges = 0;    ///< Beside the background.
    double length = 0;

    void add(int64_t before, int64_t value, int64_t after, uint64_t count) {
        samples[value] += count;
        if (value == 0) return;
        const bool step = (before < value && value < after) || (before > value && value > after);
        runs += 1;
        thin += count == 1 ? 1 : 0;
        steps += step ? 1 : 0;
        blurred += step && count == 1 ? 1 : 0;
        edges += before == 0 || after == 0 ? 1 : 0;
        length += static_cast<double>(count);
    }

    [[nodiscard]] bool looks_measured() const {
        if (samples.size() <= 4) return false;
        if (thin > runs / 2 || blurred > runs / 4 || edges == 0) return true;
        return samples.size() > 16 && (steps > runs / 2 || length < 3.5 * runs);
    }
};

/// False as soon as it is plain that the scan is not a label map.
template <class T>
bool tally_runs(const Scan& scan, const std::vector<T>& samples, bool declared, RunTally& tally) {
    constexpr double kTellingRuns = 20'000;
    std::vector<std::pair<int64_t, uint64_t>> runs;
    for (auto row = samples.begin(); row != samples.end(); row += scan.dims.x) {
        runs.clear();
        for (auto at = row, end = row + scan.dims.x; at != end;) {
            const auto next = std::find_if(at + 1, end, [first = *at](T sample) { return sample != first; });
            const double value = is_no_data(scan, *at) ? 0 : scan.slope * *at + scan.intercept;
            if (!std::isfinite(value) || std::abs(value - std::round(value)) > kLabelRounding) return false;
            runs.emplace_back(std::max<int64_t>(std::llround(value), 0), next - at);
            at = next;
        }
        for (size_t i = 0; i < runs.size(); ++i) {
            tally.add(runs[i > 0 ? i - 1 : i].first, runs[i].first,
                      runs[std::min(i + 1, runs.size() - 1)].first, runs[i].second);
        }
        if (tally.samples.size() > kMaxLabels) return false;
        if (!declared && tally.runs > kTellingRuns && tally.looks_measured()) return false;
    }
    return declared || (tally.samples.contains(0) && !tally.looks_measured());
}

/// Makes the samples from `low` to `high` equal `value`, and the others 0.
void mask_labels(Scan& scan, double low, double high, int64_t value) {
    const double least = (low - 0.5 - scan.intercept) / scan.slope;
    const double most = (high + 0.5 - scan.intercept) / scan.slope;
    std::vector<uint8_t> mask(sample_count(scan.dims));
    const auto is_inside = [&](auto sample) {
        return sample > least && sample < most && !is_no_data(scan, sample);
    };
    std::visit([&](const auto& samples) { std::ranges::transform(samples, mask.begin(), is_inside); },
               scan.samples);
    scan.samples = std::move(mask);
    scan.no_data.reset();
    scan.intercept = scan.min = 0;
    scan.slope = scan.max = static_cast<double>(value);
}

}  // namespace

std::vector<ScanLabel> find_labels(const Scan& scan, bool declared) {
    // -1 marks what nobody has labelled, and counts as background.
    if (scan.min < -1 - kLabelRounding || scan.max > static_cast<double>(kMaxScanLabel)) return {};
    RunTally tally;
    if (!std::visit([&](const auto& all) { return tally_runs(scan, all, declared, tally); }, scan.samples))
        return {};
    const double sample_volume = std::abs(dot(cross(scan.x_step, scan.y_step), scan.z_step));
    std::vector<ScanLabel> labels;
    for (const auto& [value, count] : tally.samples) {
        if (value != 0) labels.push_back({value, static_cast<double>(count) * sample_volume});
    }
    return labels;
}

void merge_labels(Scan& scan) {
    mask_labels(scan, 1, INFINITY, scan.labels.front().value);
    for (size_t i = 1; i < scan.labels.size(); ++i) scan.labels[0].volume += scan.labels[i].volume;
    scan.labels.resize(1);
}

Result<> keep_label(Scan& scan, int64_t label) {
    if (scan.labels.empty())
        return fail("it has no labels, which are whole values above 0; --iso picks a level");
    const auto found = std::ranges::find(scan.labels, label, &ScanLabel::value);
    if (found == scan.labels.end()) return fail("it has no label {}, only {}", label, list_labels(scan));
    mask_labels(scan, static_cast<double>(label), static_cast<double>(label), label);
    scan.labels = {*found};
    return {};
}

std::string list_labels(const Scan& scan) {
    constexpr size_t kShown = 12;
    std::vector<std::string> values;
    for (size_t i = 0; i < scan.labels.size(); ++i) {
        if (i < kShown || i + 1 == scan.labels.size()) {
            values.push_back(std::to_string(scan.labels[i].value));
        } else if (i == kShown) {
            values.emplace_back("...");
        }
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

}  // namespace scree::io
