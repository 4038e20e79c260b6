#include "viewer/open_scan.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

/// Few enough for two cores to mesh and draw a few times a second.
constexpr uint64_t kSoftwareSamples = 1'000'000;
constexpr int kHistogramBars = 96;
constexpr double kCropSteps = 1000;

}  // namespace

Result<std::unique_ptr<OpenScan>> OpenScan::open(Device& device, SceneDesc source, LabelMode mode) {
    SCREE_ASSIGN(LoadedScan file, load_scan(source));
    const bool has_labels = !file.scan.labels.empty();
    if (!has_labels || !file.iso.empty()) mode = LabelMode::kMeasured;
    if (mode == LabelMode::kApart && file.scan.labels.size() == 1) mode = LabelMode::kJoined;
    if (mode == LabelMode::kMeasured) file.scan.labels.clear();
    SCREE_ASSIGN(cli::LevelledScan loaded,
                 cli::level_for_steps(std::move(file), source, mode == LabelMode::kApart));
    const uint64_t samples = device.info().software ? kSoftwareSamples : ScanViewDesc{}.max_samples;
    SCREE_ASSIGN(cli::ScanSession session, cli::ScanSession::open(device, source, loaded, samples));
    source.progress = {};
    source.iso.clear();
    std::erase_if(source.overrides, [](const std::string& setting) { return setting.starts_with("iso"); });
    auto opened =
        std::make_unique<OpenScan>(device, std::move(source), std::move(loaded), std::move(session), mode);
    opened->has_labels_ = has_labels;
    return opened;
}

OpenScan::OpenScan(Device& device, SceneDesc source, cli::LevelledScan loaded, cli::ScanSession session,
                   LabelMode mode)
    : request{.samples = {.range = {loaded.level, loaded.high}}},
      source_(std::move(source)),
      loaded_(std::move(loaded)),
      session_(std::move(session)),
      mode_(mode),
      value_counts_(histogram(loaded_.scan, kHistogramBars)),
      slices_(loaded_.scan, mode == LabelMode::kApart),
      builder_(device, loaded_.scan) {
    if (mode == LabelMode::kApart) request.samples.each_label.emplace();
}

bool OpenScan::level_is_ahead() const {
    return mode_ == LabelMode::kMeasured && !builder_.quick() &&
           (!surface_ || surface_->request.samples.range != request.samples.range);
}

Result<> OpenScan::update(bool dragging, bool exact) {
    if (!builder_.busy() && !up_to_date() && (!dragging || builder_.quick())) builder_.start(request);
    if (std::shared_ptr<const BuiltSurface> built = builder_.poll()) surface_ = std::move(built);

    // The view's own surface follows a level at once, but knows none of the other steps.
    ScanView& view = session_.view;
    const bool thinned = view.dims() != scan().dims;
    const bool live = request.plain() ? !(exact && thinned && up_to_date())
                                      : level_is_ahead() && !request.samples.range.high;
    if (live) {
        const double before = view.iso();
        SCREE_TRY(view.follow(request.samples.range.low));
        // Until it has reached the level, the mesh that was built is nearer to the truth.
        if (view.iso() == request.samples.range.low && std::exchange(drawn_, nullptr)) ++version_;
        if (!drawn_) view.show_level();
        if (view.iso() != before) ++version_;
    } else if (surface_ && drawn_ != surface_) {
        drawn_ = surface_;
        ++version_;
        SCREE_TRY(view.show_mesh(drawn_->preview));
    }
    return {};
}

void OpenScan::set_range(double low, double high) {
    const double steps = std::pow(10, 3 - std::floor(std::log10(scan().max - scan().min)));
    const double lowest = std::ceil(scan().min * steps);
    const double highest = std::max(std::ceil(scan().max * steps) - 1, lowest);
    const double low_step = std::clamp(std::round(low * steps), lowest, highest);
    const double high_step = std::max(std::round(high * steps), low_step + 1);
    ScanRange& range = request.samples.range;
    // An end that has not moved keeps all the digits that were typed.
    if (low != range.low) range.low = low_step / steps + 0.0;
    if (high != range.high || high <= range.low) range.high = high_step / steps + 0.0;
    if (high >= scan().max || range.high >= scan().max) range.high.reset();
}

size_t OpenScan::side_of(int axis, bool positive) {
    // kScanSides has left, right, front, back, top and bottom, and y points to the back.
    return 2 * axis + (positive == (axis == 1) ? 1 : 0);
}

void OpenScan::set_crop(size_t side, double share) {
    const double most = kCropSteps - 2 - std::round(request.crop.at(side ^ 1) * kCropSteps);
    request.crop.at(side) = std::max(std::min(std::round(share * kCropSteps), most), 0.0) / kCropSteps;
}

ScanBounds OpenScan::crop_box() const {
    const auto& [low, high] = slices_.bounds();
    ScanBounds box;
    for (int axis = 0; axis < 3; ++axis) {
        box.low[axis] = std::lerp(low[axis], high[axis], request.crop.at(side_of(axis, false)));
        box.high[axis] = std::lerp(high[axis], low[axis], request.crop.at(side_of(axis, true)));
    }
    return box;
}

std::vector<int64_t> OpenScan::shown_labels() const {
    if (!request.samples.each_label) return {};
    return *cli::labels_to_mesh(scan(), *request.samples.each_label);
}

void OpenScan::show_labels(std::vector<int64_t> labels) {
    if (labels.empty()) return;
    if (labels.size() == scan().labels.size()) labels.clear();
    std::ranges::sort(labels);
    request.samples.each_label = std::move(labels);
}

std::string OpenScan::name() const {
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(source_.input, ignored).lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

std::string OpenScan::stem() const {
    const std::filesystem::path stem = std::filesystem::path(name()).stem();
    return (stem.extension() == ".nii" ? stem.stem() : stem).string();
}

}  // namespace scree::sandbox
