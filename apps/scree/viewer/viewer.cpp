#include "viewer/viewer.h"

#include <fmt/format.h>
#include <scree/export.h>
#include <scree/mesh_tools.h>
#include <scree/mesher.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sandbox/paths.h"

namespace scree::sandbox {
namespace {

/// Few enough for two cores to mesh and draw a few times a second.
constexpr uint64_t kSoftwareSamples = 1'000'000;
constexpr int kHistogramBars = 128;
/// Opening blocks, so its dialog must be on the screen first.
constexpr int kFramesToShowDialog = 2;

Result<std::filesystem::path> write_surface(Result<Mesh> whole, const RefineDesc& refine,
                                            const std::string& stem) {
    SCREE_TRY(whole);
    const Result<Mesh> mesh = refine_mesh(std::move(*whole), refine);
    SCREE_TRY(mesh);
    const std::filesystem::path path = free_path(stem, ".stl");
    SCREE_TRY(write_mesh(path, *mesh));
    return path;
}

}  // namespace

Result<> Viewer::load(const SceneDesc& source) {
    SCREE_ASSIGN(cli::LevelledScan loaded, cli::load_with_level(source));
    const uint64_t samples = app_.device().info().software ? kSoftwareSamples : ScanViewDesc{}.max_samples;
    SCREE_ASSIGN(session_, cli::ScanSession::open(app_.device(), source, loaded, samples));
    loaded_ = std::move(loaded);
    source_ = source;
    source_.progress = {};
    histogram_ = histogram(loaded_.scan, kHistogramBars);
    camera_controller_ = CameraController(session_->camera, session_->view.world().bounds(), true);
    cut_.reset();
    notices_.dismiss();
    for (const std::string& warning : session_->warnings) notices_.tell(warning);
    if (!loaded_.scan.labels.empty() && !loaded_.note.empty()) notices_.tell(loaded_.note);
    return {};
}

Result<Viewer::Exit> Viewer::run() {
    app_.input().set_one_press_per_frame(true);
    while (!exit_ || screenshots_.busy() || exporting_.valid()) SCREE_TRY(frame());
    return *exit_;
}

Result<> Viewer::frame() {
    frame_ = app_.next_frame();
    screenshots_.poll();
    if (exporting_.valid() && exporting_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        const Result<std::filesystem::path> path = exporting_.get();
        if (notices_.check(Topic::kSave, path)) notices_.tell("Saved " + path->string());
    }
    if (dialog_ == Dialog::kOpening && ++frames_opening_ > kFramesToShowDialog) finish_opening();

    const Input& input = app_.input();
    if (input.close_requested()) exit_ = Exit::kQuit;
    if (!input.dropped().empty()) open({.input = input.dropped().front().string()}, false);
    if (!app_.ui().wants_keys()) handle_keys();
    show_panels();
    steer();

    ScanView& view = session_->view;
    if (const Result<> followed = view.follow(loaded_.level); !followed) {
        notices_.fail(Topic::kEdit, followed.error().message);
    } else if (view.iso() == loaded_.level) {
        notices_.resolve(Topic::kEdit);
    }
    const std::string state =
        question().empty() ? fmt::format("level {:g}", view.iso()) : std::string(question());
    app_.set_title(fmt::format("{} - {} - Scree", name(), state));
    return app_.show(draw());
}

void Viewer::steer() {
    const Input& input = app_.input();
    if (camera_button_) {
        camera_controller_.drag(input, *camera_button_, frame_.height);
        if (!input.down(*camera_button_)) camera_button_.reset();
    }
    if (app_.ui().wants_pointer()) return;
    for (const Key button : {Key::kMouseLeft, Key::kMouseRight, Key::kMouseMiddle}) {
        if (input.pressed(button)) camera_button_ = button;
    }
    camera_controller_.zoom(input.wheel(), {});
}

GpuImage Viewer::draw() {
    const Shot shot = session_->shot(camera_controller_.camera(), cut_);
    const GpuImage image = picture_.draw(session_->view.world(), shot, frame_);
    if (std::exchange(wants_screenshot_, false)) screenshots_.add(app_.capture(image), stem());
    return image;
}

void Viewer::set_level(double level) {
    // A short number, which gives the same surface when it is typed after --iso.
    const Scan& scan = loaded_.scan;
    const double steps = std::pow(10, 3 - std::floor(std::log10(scan.max - scan.min)));
    const double lowest = std::ceil(scan.min * steps);
    const double highest = std::max(std::ceil(scan.max * steps) - 1, lowest);
    loaded_.level = std::clamp(std::round(level * steps), lowest, highest) / steps + 0.0;
}

void Viewer::open(SceneDesc source, bool as_cells) {
    opening_ = std::move(source);
    opens_cells_ = as_cells;
    dialog_ = Dialog::kOpening;
    frames_opening_ = 0;
}

void Viewer::finish_opening() {
    dialog_ = Dialog::kNone;
    opening_.aspect = frame_.aspect();
    opening_.room_to_play = opens_cells_ || !is_scan_input(opening_);
    if (!opening_.room_to_play) {
        if (notices_.check(Topic::kOpen, load(opening_))) notices_.tell("Opened " + opening_.input);
    } else if (notices_.check(Topic::kOpen, document_.load(opening_))) {
        exit_ = Exit::kToSandbox;
    }
}

void Viewer::to_sandbox() {
    SceneDesc cells = source_;
    cells.iso = fmt::format("{}", loaded_.level);
    // The viewer's camera is not in those cells' coordinates.
    std::erase_if(cells.overrides, [](const std::string& setting) {
        return setting.starts_with("camera") || setting.starts_with("iso");
    });
    open(std::move(cells), true);
}

void Viewer::export_mesh() {
    if (exporting_.valid()) return;
    RefineDesc refine;
    if (cut_) refine.cuts = {scan_cut(loaded_.scan, cut_->outward(), cut_->share)};
    exporting_ = std::async(std::launch::async, write_surface,
                            mesh_scan(app_.device(), loaded_.scan, {.iso = loaded_.level}), refine, stem());
}

std::string Viewer::name() const {
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(source_.input, ignored).lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

std::string Viewer::stem() const {
    const std::filesystem::path stem = std::filesystem::path(name()).stem();
    return (stem.extension() == ".nii" ? stem.stem() : stem).string();
}

}  // namespace scree::sandbox
