#include "viewer/viewer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "console.h"
#include "sandbox/paths.h"
#include "sandbox/recent_files.h"
#include "viewer/repeat_command.h"

namespace scree::sandbox {
namespace {

/// Opening blocks, so its dialog must be on the screen first.
constexpr int kFramesToShowDialog = 2;
/// After this many equal frames, antialiasing has settled.
constexpr int kFramesToSettle = 12;

/// The first file of an export to `output` that exists, other than `confirmed`.
std::optional<std::filesystem::path> file_in_the_way(const BuiltSurface& surface,
                                                     const std::filesystem::path& output,
                                                     const std::filesystem::path& confirmed) {
    for (const cli::LabelMesh& mesh : surface.meshes) {
        if (std::filesystem::path file = cli::file_of(mesh, output); file != confirmed && is_taken(file))
            return file;
    }
    return std::nullopt;
}

Result<std::string> write_surface(const BuiltSurface& surface, const std::filesystem::path& output) {
    SCREE_TRY(cli::write_meshes(output, surface.meshes));
    const std::string first = cli::file_of(surface.meshes.front(), output).string();
    const std::string last = cli::file_of(surface.meshes.back(), output).string();
    return first == last ? first : fmt::format("{} files, {} to {}", surface.meshes.size(), first, last);
}

}  // namespace

Result<> Viewer::load(const SceneDesc& source, LabelMode mode) {
    SCREE_ASSIGN(scan_, OpenScan::open(app_.device(), source, mode));
    camera_controller_ =
        CameraController(scan_->session().camera, scan_->session().view.world().bounds(), true);
    wants_framing_ = true;
    still_frames_ = 0;
    ruler_started_ = false;
    cut_side_.reset();
    export_path_ = free_path(scan_->stem(), ".stl");
    notices_.dismiss();
    for (const std::string& warning : scan_->session().warnings) notices_.tell(warning);
    if (scan_->mode() == LabelMode::kApart)
        notices_.tell(fmt::format("This is a label map with {} labels", scan_->scan().labels.size()));
    return {};
}

void Viewer::set_cut(const cli::Cut& cut) {
    cut_side_ = cut.side;
    scan_->request.crop.at(cut.side) = cut.share;
}

Result<Viewer::Exit> Viewer::run() {
    app_.input().set_one_press_per_frame(true);
    picture_.set_photo(false);
    picture_.set_grid(false);
    exit_.reset();
    still_frames_ = 0;
    while (!exit_ || screenshots_.busy() || export_) SCREE_TRY(frame());
    return *exit_;
}

Result<> Viewer::frame() {
    frame_ = app_.next_frame();
    screenshots_.poll();
    // An export that is waiting for its surface belongs to the scan that is open now.
    if (dialog_ == Dialog::kOpening && ++opening_.frames > kFramesToShowDialog && !export_) finish_opening();

    const Input& input = app_.input();
    if (input.close_requested()) exit_ = Exit::kQuit;
    if (!input.dropped().empty()) open({{.input = input.dropped().front().string()}});
    list_actions();
    if (!app_.ui().wants_keys()) run_pressed(actions_, input);
    // Dialogs fit themselves to the free area, so they come before the docked parts.
    show_dialogs();
    if (shows_panels_) {
        show_bars();
        show_tool_panel();
    }
    show_views();
    notices_.show(app_.ui(), frame_.seconds);
    if (shows_resolution_) show_resolution();
    steer();

    const uint64_t version = scan_->version();
    if (const Result<> updated = scan_->update(input.down(Key::kMouseLeft), tool_ == Tool::kExport);
        !updated) {
        notices_.fail(Topic::kEdit, updated.error().message);
    } else if (scan_->up_to_date() && !scan_->surface()->error.empty()) {
        notices_.fail(Topic::kEdit, "Nothing to show: " + scan_->surface()->error);
    } else if (scan_->version() != version) {
        notices_.resolve(Topic::kEdit);
        if (scan_->up_to_date() && !scan_->surface()->warning.empty())
            notices_.fail(Topic::kEdit, scan_->surface()->warning);
    }
    if (std::exchange(wants_framing_, false)) frame_surface();
    update_export();
    app_.set_title(title());
    return app_.show(draw(), picture_area_);
}

std::string Viewer::title() const {
    const auto& [low, high] = scan_->request.samples.range;
    std::string state = high ? fmt::format("level {:g} to {:g}", low, *high) : fmt::format("level {:g}", low);
    if (scan_->mode() != LabelMode::kMeasured) state = "labels";
    if (!scan_->up_to_date()) state += " (updating)";
    return fmt::format("{} - {} - Scree", scan_->name(),
                       question().empty() ? state : std::string(question()));
}

GpuImage Viewer::draw() {
    const Frame frame = frame_in(frame_, picture_area_);
    const Camera& camera = camera_controller_.camera();
    const std::tuple now(camera, picture_area_, scan_->version(), picture_.wireframe(),
                         picture_.percent(frame));
    if (std::exchange(pictured_, now) != now || !frame.visible) still_frames_ = 0;
    // A software device needs its time for the slices and the panels.
    GpuImage image = picture_.image();
    if (still_frames_ < kFramesToSettle || !app_.device().info().software) {
        cli::ScanSession& session = scan_->session();
        image = picture_.draw(session.view.world(), session.shot(camera, std::nullopt), frame);
        still_frames_ =
            notices_.error(Topic::kPicture).empty() ? std::min(still_frames_ + 1, kFramesToSettle) : 0;
    }
    if (std::exchange(wants_screenshot_, false)) screenshots_.add(app_.capture(image), scan_->stem());
    return image;
}

void Viewer::open(Opening opening) {
    opening_ = std::move(opening);
    dialog_ = Dialog::kOpening;
    open_browser_.close();
    export_browser_.close();
}

void Viewer::finish_opening() {
    dialog_ = Dialog::kNone;
    SceneDesc& source = opening_.source;
    source.aspect = frame_.aspect();
    if (source.room_to_play || !is_scan_input(source)) {
        source.room_to_play = true;
        document_.open(source);
        exit_ = Exit::kToSandbox;
        return;
    }
    const Result<> loaded = load(source, opening_.mode);
    if (loaded) {
        add_recent_file(source.input);
        cli::print_note("Opened " + source.input);
    } else if (opening_.browsed) {
        cli::print_error(loaded.error().message);
        open_browser_.ask_again(loaded.error().message);
    } else {
        notices_.fail(Topic::kOpen, loaded.error().message);
    }
}

void Viewer::turn_into_cells() {
    SceneDesc cells = scan_->source();
    if (scan_->mode() == LabelMode::kMeasured) cells.iso = range_text(scan_->request.samples.range);
    if (const std::vector<int64_t> labels = scan_->shown_labels(); labels.size() == 1)
        cells.label = labels[0];
    cells.room_to_play = true;
    // The viewer's camera is not in those cells' coordinates.
    std::erase_if(cells.overrides, [](const std::string& setting) { return setting.starts_with("camera"); });
    open({std::move(cells)});
}

std::string Viewer::command_for(const std::filesystem::path& output) const {
    if (!scan_->surface() || !scan_->surface()->error.empty()) return {};
    return repeat_command(scan_->source(), *scan_->surface(), scan_->mode() == LabelMode::kMeasured, output);
}

void Viewer::update_export() {
    if (export_ && !export_->writing.valid() && scan_->up_to_date()) start_writing();
    if (!export_ || !export_->writing.valid()) return;
    if (export_->writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    const Result<std::string> files = export_->writing.get();
    if (!files) {
        fail_export(files.error().message);
        return;
    }
    notices_.resolve(Topic::kSave);
    cli::print_note("To repeat the export: " + export_->command);
    notices_.tell("Saved " + *files);
    export_.reset();
}

void Viewer::start_writing() {
    const std::shared_ptr<const BuiltSurface> surface = scan_->surface();
    if (!surface->error.empty()) {
        fail_export("Nothing to export: " + surface->error);
        return;
    }
    std::filesystem::path path = export_->path;
    if (path.empty()) {
        path = scan_->stem() + ".stl";
        for (int copy = 2; file_in_the_way(*surface, path, {}); ++copy)
            path = fmt::format("{}-{}.stl", scan_->stem(), copy);
    } else if (const auto taken = file_in_the_way(*surface, path, path)) {
        fail_export(taken->string() + " exists, and each label gets a file; choose another name");
        return;
    }
    export_path_ = path;
    export_->command = command_for(path);
    export_->writing =
        std::async(std::launch::async, [surface, path] { return write_surface(*surface, path); });
}

void Viewer::fail_export(const std::string& message) {
    if (export_ && !export_->path.empty()) {
        cli::print_error(message);
        export_browser_.ask_again(message);
    } else {
        notices_.fail(Topic::kSave, message);
    }
    export_.reset();
    // The user must see this before the window closes.
    if (exit_ == Exit::kQuit) exit_.reset();
}

}  // namespace scree::sandbox
