#include "formats/optional/scan/dicom_series.h"

#include <map>
#include <set>

#include "core/try.h"
#include "platform/folder.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;
using Axes = std::array<Vec3, 2>;

constexpr size_t kMaxRepeats = 1000;
constexpr Axes kAxial{Vec3{1, 0, 0}, Vec3{0, 1, 0}};

/// Scanners put scouts, and views in other planes, into the series of the slices.
bool same_stack(const DicomSlice& a, const DicomSlice& b) {
    constexpr double kRounding = 2e-3;
    const Axes first = a.frame().axes.value_or(kAxial);
    const Axes second = b.frame().axes.value_or(kAxial);
    return a.file->localizer == b.file->localizer && a.file->unsupported == b.file->unsupported &&
           length(first[0] - second[0]) < kRounding && length(first[1] - second[1]) < kRounding;
}

/// Puts the slices of one series in order and in their places.
class Stacker {
public:
    Stacker(DicomSeries& series, const fs::path& input) : series_(series), input_(input) {}

    Result<> stack() {
        SCREE_TRY(check_alike());
        // This order stands where positions are missing or equal.
        std::ranges::stable_sort(series_.slices, {},
                                 [](const DicomSlice& slice) { return slice.file->instance_number; });
        const DicomFrame& frame = series_.slices.front().frame();
        const Axes axes = frame.axes.value_or(kAxial);
        const std::array<double, 2> spacing = frame.spacing.value_or(std::array{1.0, 1.0});
        if (!frame.spacing) series_.guesses.push_back(spacing_guess("it gives no pixel spacing", 1));
        series_.x_step = axes[0] * spacing[0];
        series_.y_step = axes[1] * spacing[1];
        normal_ = normalize(cross(axes[0], axes[1]));
        SCREE_TRY(find_origins());
        if (series_.first().segment_level) {
            SCREE_TRY(lay_out_segments());
        } else {
            sort_by_height();
        }
        const std::vector<Vec3>& origins = series_.origins;
        series_.z_step = origins.size() == 1 ? normal_ * frame.thickness.value_or(spacing[0])
                                             : (origins.back() - origins.front()) *
                                                   (1.0 / static_cast<double>(origins.size() - 1));
        if (!series_.first().segment_level) warn_of_gaps();
        return {};
    }

    /// The slices that were left out, because others lie at the same positions.
    [[nodiscard]] const std::vector<DicomSlice>& repeats() const { return repeats_; }

private:
    static constexpr double kSamePlace = 1e-4;  ///< In millimeters.

    void warn(std::string text) { series_.warnings.push_back(std::move(text)); }

    [[nodiscard]] std::string name(const DicomSlice& slice) const {
        const std::string file = name_within(input_, slice.file->source.path);
        return slice.file->frames.size() == 1 ? file : fmt::format("frame {} of {}", slice.index + 1, file);
    }

    [[nodiscard]] Result<> check_alike() const {
        for (const DicomSlice& slice : series_.slices) {
            if (!slice.file->damage.empty())
                return blame_within(input_, slice.file->source.path, {slice.file->damage});
        }
        const DicomSlice& first = series_.slices.front();
        if (!first.file->unsupported.empty()) return Error{first.file->unsupported};
        const auto spacing = [](const DicomSlice& slice) {
            return slice.frame().spacing.value_or(std::array{1.0, 1.0});
        };
        for (const DicomSlice& slice : series_.slices) {
            if (slice.file->width != first.file->width || slice.file->height != first.file->height) {
                return fail("its slices differ in size: {} has {} x {} pixels, but {} has {} x {}",
                            name(slice), slice.file->width, slice.file->height, name(first),
                            first.file->width, first.file->height);
            }
            const auto [x, y] = spacing(slice);
            const auto [first_x, first_y] = spacing(first);
            if (std::abs(x / first_x - 1) > 1e-3 || std::abs(y / first_y - 1) > 1e-3) {
                return fail(
                    "its slices differ in pixel spacing: {} has {:g} x {:g} mm, but {} has {:g} x {:g}",
                    name(slice), x, y, name(first), first_x, first_y);
            }
        }
        return {};
    }

    Result<> find_origins() {
        const std::vector<DicomSlice>& slices = series_.slices;
        const DicomFrame& first = slices.front().frame();
        const Vec3 start = first.position.value_or(Vec3{});
        const auto placed = [](const DicomSlice& slice) { return slice.frame().position.has_value(); };
        const auto lost = std::ranges::find_if_not(slices, placed);
        if (lost != slices.end() && std::ranges::any_of(slices, placed)) {
            return fail("{} gives no position, though other slices do", name(*lost));
        }
        for (const DicomSlice& slice : slices)
            series_.origins.push_back(slice.frame().position.value_or(start));
        const auto apart = [&] {
            return std::ranges::any_of(series_.origins, [&](Vec3 origin) {
                return std::abs(dot(origin - start, normal_)) > kSamePlace;
            });
        };
        if (slices.size() == 1 || apart() || (series_.first().segment_level && first.position)) return {};

        if (std::ranges::all_of(slices,
                                [](const DicomSlice& slice) { return slice.frame().offset.has_value(); })) {
            for (size_t k = 0; k < slices.size(); ++k) {
                series_.origins[k] = start + normal_ * (*slices[k].frame().offset - *first.offset);
            }
            if (apart()) return {};
        }
        const double step = first.step.value_or(first.thickness.value_or(1));
        for (size_t k = 0; k < slices.size(); ++k)
            series_.origins[k] = start + normal_ * (step * static_cast<double>(k));
        if (!first.step || series_.first().frames.size() == 1) {
            series_.guesses.push_back(
                spacing_guess("its slices give no positions of their own", std::abs(step)));
        }
        return {};
    }

    /// Of slices at one height, such as the phases of a heartbeat, only the first stays.
    void sort_by_height() {
        std::map<double, std::pair<DicomSlice, Vec3>> kept;
        for (size_t k = 0; k < series_.slices.size(); ++k) {
            const double height = dot(series_.origins[k], normal_);
            const auto closest = kept.lower_bound(height - kSamePlace);
            if (closest != kept.end() && closest->first <= height + kSamePlace) {
                repeats_.push_back(series_.slices[k]);
            } else {
                kept.try_emplace(height, series_.slices[k], series_.origins[k]);
            }
        }
        if (kept.size() < series_.slices.size()) {
            warn(fmt::format(
                "its {} slices have only {} positions; the lowest instance number at each is used, and "
                "'scree info' lists the others as series of their own",
                series_.slices.size(), kept.size()));
        }
        series_.slices.clear();
        series_.origins.clear();
        for (const auto& [height, placed] : kept) {
            series_.slices.push_back({placed.first.file, placed.first.index, series_.origins.size()});
            series_.origins.push_back(placed.second);
        }
    }

    /// A segmentation leaves out the frames that are empty, so its layers are spread evenly and some stay
    /// empty.
    Result<> lay_out_segments() {
        std::vector<double> heights;
        heights.reserve(series_.origins.size());
        for (const Vec3 origin : series_.origins) heights.push_back(dot(origin, normal_));
        const auto [lowest, highest] = std::ranges::minmax_element(heights);
        const Vec3 first = series_.origins[lowest - heights.begin()];
        const Vec3 across = series_.origins[highest - heights.begin()] - first;
        const double low = *lowest;
        const double depth = *highest - low;
        const DicomFrame& frame = series_.slices.front().frame();
        const std::set<double> sorted(heights.begin(), heights.end());
        double step = std::abs(frame.step.value_or(depth));
        for (auto below = sorted.begin(), above = std::next(below); above != sorted.end(); ++below, ++above) {
            if (*above - *below > 10 * kSamePlace) step = std::min(step, *above - *below);
        }
        const double steps = depth > kSamePlace ? std::round(depth / step) : 0;
        if (!std::isfinite(steps) || steps >= kMaxScanSide)
            return fail("its frames span more than {} slices", kMaxScanSide);
        for (size_t k = 0; k < heights.size(); ++k)
            series_.slices[k].layer = steps > 0 ? std::lround((heights[k] - low) / depth * steps) : 0;
        series_.origins = {first};
        for (int layer = 1; layer <= steps; ++layer)
            series_.origins.push_back(first + across * (layer / steps));
        return {};
    }

    void warn_of_gaps() {
        std::vector<double> steps;
        for (size_t k = 1; k < series_.origins.size(); ++k) {
            steps.push_back(dot(series_.origins[k] - series_.origins[k - 1], normal_));
        }
        if (steps.empty()) return;
        std::vector<double> sorted = steps;
        std::ranges::sort(sorted);
        const double usual = sorted[(sorted.size() - 1) / 2];
        const auto is_gap = [&](double step) { return step > 1.5 * usual; };
        if (const auto gaps = std::ranges::count_if(steps, is_gap); gaps > 0) {
            const size_t k = std::ranges::max_element(steps) - steps.begin();
            warn(fmt::format(
                "there is a gap of {:.4g} mm between {} and {}, where slices are usually {:.4g} mm apart{}; "
                "the surface is interpolated across it",
                steps[k], name(series_.slices[k]), name(series_.slices[k + 1]), usual,
                gaps > 1 ? fmt::format(" (the widest of {} gaps)", gaps) : ""));
        } else if (sorted.back() > 1.1 * sorted.front()) {
            warn(
                fmt::format("its slices are unevenly spaced, with gaps of {:.4g} to {:.4g} mm; each keeps "
                            "its own position",
                            sorted.front(), sorted.back()));
        }
    }

    DicomSeries& series_;
    const fs::path& input_;
    Vec3 normal_;
    std::vector<DicomSlice> repeats_;
};

/// Each series keeps its own number, unless one before it in the list has that.
void number_series(std::vector<DicomSeries>& all) {
    std::set<int> taken;
    std::vector<DicomSeries*> unnumbered;
    for (DicomSeries& series : all) {
        series.number = series.first().series_number.value_or(-1);
        if (series.number < 0 || !taken.insert(series.number).second) unnumbered.push_back(&series);
    }
    int free = 1;
    for (DicomSeries* series : unnumbered) {
        while (taken.contains(free)) ++free;
        series->number = free++;
    }
}

/// Some anonymizers give each slice a series id of its own. Finds such files: three or more that are alone in
/// their series, alike, and each at another height.
std::set<const DicomHeader*> find_scattered(std::span<const DicomHeader> files) {
    std::map<std::string_view, size_t> files_of_id;
    for (const DicomHeader& file : files) ++files_of_id[file.series_id];
    using Likeness = std::tuple<fs::path, std::optional<int>, std::string_view, int32_t, int32_t>;
    std::map<Likeness, std::vector<const DicomHeader*>> lone;
    for (const DicomHeader& file : files) {
        if (files_of_id[file.series_id] > 1 || file.frames.size() != 1 || file.localizer) continue;
        lone[{file.source.path.parent_path(), file.series_number, file.description, file.width, file.height}]
            .push_back(&file);
    }
    std::set<const DicomHeader*> scattered;
    for (const auto& [likeness, alike] : lone) {
        std::set<double> heights;
        for (const DicomHeader* file : alike) {
            const DicomFrame& frame = file->frames[0];
            const Axes axes = frame.axes.value_or(kAxial);
            if (frame.position && same_stack({file}, {alike[0]}))
                heights.insert(dot(*frame.position, cross(axes[0], axes[1])));
        }
        if (alike.size() >= 3 && heights.size() == alike.size()) scattered.insert(alike.begin(), alike.end());
    }
    return scattered;
}

}  // namespace

std::vector<DicomSeries> gather_series(std::span<const DicomHeader> files, const fs::path& input) {
    std::vector<DicomSeries> all;
    std::map<std::pair<std::string, std::optional<int>>, std::vector<size_t>> stacks_of;
    const std::set<const DicomHeader*> scattered = find_scattered(files);
    for (const DicomHeader& file : files) {
        if (file.width == 0) continue;
        std::string id = file.series_id;
        if (id.empty()) id = file.source.path.parent_path().string();
        if (scattered.contains(&file)) {
            id = fmt::format("{} {} {} {}", file.source.path.parent_path().string(), file.description,
                             file.width, file.height);
        }
        std::vector<size_t>& stacks = stacks_of[{id, file.series_number}];
        for (DicomSlice slice{&file}; slice.index < file.frames.size(); ++slice.index) {
            auto stack = std::ranges::find_if(
                stacks, [&](size_t known) { return same_stack(all[known].slices.front(), slice); });
            if (stack == stacks.end()) {
                stack = stacks.insert(stack, all.size());
                all.emplace_back();
            }
            all[*stack].slices.push_back(slice);
        }
    }
    // Repeats become further series, so the list grows.
    const size_t stated = all.size();
    for (size_t i = 0; i < all.size(); ++i) {
        DicomSeries& series = all[i];
        if (series.slices.size() > 1 && scattered.contains(&series.first())) {
            series.warnings.emplace_back(
                "each slice has a series id of its own; they are read as one series");
        }
        Stacker stacker(series, input);
        if (const Result<> stacked = stacker.stack(); !stacked) series.fault = stacked.error().message;
        if (!stacker.repeats().empty() && all.size() < stated + kMaxRepeats)
            all.push_back({.slices = stacker.repeats()});
    }
    std::ranges::stable_sort(all, std::greater(), [](const DicomSeries& series) {
        return std::tuple(series.first().unsupported.empty(), !series.first().segment_level,
                          series.slices.size() > 1 && !series.first().localizer, sample_count(series.dims()));
    });
    number_series(all);
    return all;
}

}  // namespace scree::io
