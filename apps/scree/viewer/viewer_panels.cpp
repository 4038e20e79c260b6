// The side panel of each of the viewer's tools. Whatever changes its height comes last, so no control moves.
#include <fmt/format.h>

#include <algorithm>

#include "viewer/viewer.h"

namespace scree::sandbox {
namespace {

constexpr double kScanPanelWidth = 17;  // In lines of text.
constexpr int kMaxSmoothingRounds = 50;

struct WindowPreset {
    std::string_view name;
    GrayWindow window;
};

/// The usual windows of a CT, in Hounsfield units.
constexpr std::array<WindowPreset, 3> kCtWindows{
    {{"Bone", {1800, 400}}, {"Soft tissue", {400, 40}}, {"Lung", {1500, -600}}}};

bool is_hounsfield(const Scan& scan) { return choose_level(scan, "skin") && choose_level(scan, "bone"); }

/// Wrapping alone would break a command in the middle of a name or a number.
std::string one_option_a_line(std::string command) {
    for (size_t at = command.find(" -"); at != std::string::npos; at = command.find(" -", at + 1)) {
        if (command[at + 2] == '-' || command[at + 2] == 'o') command[at] = '\n';
    }
    return command;
}

}  // namespace

void Viewer::show_tool_panel() {
    app_.ui().side_panel(fmt::format("scan tool {}", static_cast<int>(tool_)), Dock::kLeft, kScanPanelWidth,
                         [&] {
                             switch (tool_) {
                                 case Tool::kSurface:
                                     show_series();
                                     if (scan_->mode() == LabelMode::kMeasured) show_level();
                                     if (scan_->mode() == LabelMode::kApart) show_labels();
                                     break;
                                 case Tool::kSlices:
                                     show_slices_panel();
                                     break;
                                 case Tool::kCrop:
                                     show_crop_panel();
                                     break;
                                 case Tool::kPieces:
                                     show_pieces_panel();
                                     break;
                                 case Tool::kRuler:
                                     show_ruler_panel();
                                     break;
                                 case Tool::kExport:
                                     show_export_panel();
                                     break;
                             }
                         });
}

void Viewer::show_series() {
    Ui& ui = app_.ui();
    const cli::LevelledScan& file = scan_->file();
    const Scan& scan = file.scan;
    ui.label(scan_->name());
    ui.label(fmt::format("{} × {} × {} samples", scan.dims.x, scan.dims.y, scan.dims.z), TextStyle::kDim);
    ui.label(fmt::format("{:.3g} × {:.3g} × {:.3g} mm apart", length(scan.x_step), length(scan.y_step),
                         length(scan.z_step)),
             TextStyle::kDim);
    if (file.series.size() > 1) {
        std::vector<std::string> names;
        size_t chosen = 0;
        for (const auto& [number, dims, modality, description] : file.series) {
            if (number == file.series_number) chosen = names.size();
            names.push_back(fmt::format("{}: {} {}, {} × {} × {}", number, modality, description, dims.x,
                                        dims.y, dims.z));
        }
        if (ui.drop_down("Series", chosen, names)) {
            SceneDesc source = scan_->source();
            source.series = file.series[chosen].number;
            std::erase_if(source.overrides,
                          [](const std::string& setting) { return setting.starts_with("series"); });
            open({std::move(source)});
        }
    }
    if (scan_->has_labels()) {
        const std::array<std::string, 3> modes{"Each apart", "All as one", "As values"};
        auto chosen = static_cast<size_t>(scan_->mode());
        if (ui.drop_down("Labels", chosen, modes)) open({scan_->source(), static_cast<LabelMode>(chosen)});
    }
    ui.separator();
}

void Viewer::show_level() {
    Ui& ui = app_.ui();
    const Scan& scan = scan_->scan();
    ScanRange& range = scan_->request.samples.range;
    double low = range.low;
    double high = range.high.value_or(scan.max);
    if (ui.range_slider("Level", low, high, scan.min, scan.max, scan_->value_counts()))
        scan_->set_range(low, high);
    ui.grid(is_hounsfield(scan) ? 3 : 1, [&] {
        for (const std::string_view name : {"Skin", "Bone"}) {
            const Result<ScanRange> preset = choose_range(scan, name);
            if (is_hounsfield(scan) && ui.button(name, {.selected = range == *preset})) range = *preset;
        }
        if (ui.button("Type…", {.hint = "Takes an exact level, with one end or two"})) ask_for_level();
    });
    ui.text("Values between the two ends are solid.", TextStyle::kDim);
}

void Viewer::show_labels() {
    Ui& ui = app_.ui();
    std::vector<int64_t> shown = scan_->shown_labels();
    for (const auto& [value, volume] : scan_->scan().labels) {
        const bool is_shown = std::ranges::binary_search(shown, value);
        const std::string name = fmt::format("Label {}: {:.4g} cm³", value, volume / 1000);
        bool clicked = false;
        ui.grid(1, [&] {
            clicked = ui.button(name, {.hint = is_shown ? "Hides this label" : "Shows this label",
                                       .swatch = is_shown ? cli::label_color(value) : Rgb{30, 33, 40}});
        });
        if (!clicked) continue;
        std::vector<int64_t> labels = shown;
        if (std::erase(labels, value) == 0) labels.push_back(value);
        scan_->show_labels(std::move(labels));
    }
}

void Viewer::show_slices_panel() {
    Ui& ui = app_.ui();
    SliceViews& slices = scan_->slices();
    const Scan& scan = scan_->scan();
    GrayWindow window = slices.window();
    ui.text("Gray scale", TextStyle::kDim);
    ui.slider("Window", window.width, 0, slices.whole_range().width);
    ui.slider("Level", window.level, scan.min, scan.max);
    ui.grid(2, [&] {
        if (ui.button("All values", {.selected = window == slices.whole_range()}))
            window = slices.whole_range();
        for (const auto& [name, preset] : kCtWindows) {
            if (is_hounsfield(scan) && ui.button(name, {.selected = window == preset})) window = preset;
        }
    });
    slices.set_window(window);
    ui.separator();
    ui.text("Position, mm", TextStyle::kDim);
    Vec3 point = slices.crosshair();
    for (int axis = 2; axis >= 0; --axis)
        ui.slider(SliceViews::kNames.at(axis), point[axis], slices.bounds().low[axis],
                  slices.bounds().high[axis]);
    slices.set_crosshair(point);
    ui.separator();
    ui.check_box("Large slices", large_slices_);
}

void Viewer::show_crop_panel() {
    constexpr std::array<std::string_view, 3> kAxes{"Right to left", "Front to back", "Bottom to top"};
    Ui& ui = app_.ui();
    const auto& crop = scan_->request.crop;
    ui.text("The part to keep, in %", TextStyle::kDim);
    for (int axis = 0; axis < 3; ++axis) {
        const size_t low_side = OpenScan::side_of(axis, false);
        const size_t high_side = OpenScan::side_of(axis, true);
        double low = 100 * crop.at(low_side);
        double high = 100 - 100 * crop.at(high_side);
        if (!ui.range_slider(kAxes.at(axis), low, high, 0, 100)) continue;
        scan_->set_crop(low_side, low / 100);
        scan_->set_crop(high_side, 1 - high / 100);
    }
    ui.grid(1, [&] {
        if (ui.button("Reset the crop", {.enabled = !scan_->request.cuts().empty()})) reset_crop();
    });
    ui.text("Cuts are capped, so the surface stays closed.", TextStyle::kDim);
}

void Viewer::show_pieces_panel() {
    Ui& ui = app_.ui();
    SurfaceRequest& request = scan_->request;
    const bool labels = scan_->mode() == LabelMode::kApart;
    ui.text(labels ? "A click on a label will" : "A click on a piece will", TextStyle::kDim);
    ui.grid(2, [&] {
        if (ui.button("Remove it", {.selected = !click_keeps_})) click_keeps_ = false;
        if (ui.button("Keep it", {.selected = click_keeps_, .hint = "Removes all others"}))
            click_keeps_ = true;
    });
    ui.separator();
    if (labels) ui.check_box("Largest piece of each", request.largest);
    ui.grid(1, [&] {
        if (!labels && ui.button("Keep the largest")) pick_piece(1, true);
        if (!labels && ui.button("Undo the last click", {.enabled = !request.picks.empty()}))
            request.picks.pop_back();
        const bool hides =
            labels ? scan_->shown_labels().size() < scan_->scan().labels.size() : !request.picks.empty();
        if (ui.button("Show all", {.enabled = hides})) {
            request.picks.clear();
            if (labels) request.samples.each_label.emplace();
        }
    });
    if (const auto& surface = scan_->surface()) {
        ui.text(fmt::format("{} shown: {}", labels ? "Labels" : "Pieces", surface->piece_count));
        if (!surface->refine.pieces.empty())
            ui.text("A piece that is kept alone has its cavities filled.", TextStyle::kDim);
    }
}

void Viewer::show_ruler_panel() {
    Ui& ui = app_.ui();
    std::vector<Ruler>& rulers = scan_->rulers;
    ui.check_box("Snap to the outline", snaps_ruler_);
    ui.grid(2, [&] {
        const size_t count = rulers.size();
        if (ui.button("Remove last", {.enabled = !rulers.empty()})) rulers.pop_back();
        if (ui.button("Remove all", {.enabled = !rulers.empty()})) rulers.clear();
        if (rulers.size() != count) ruler_started_ = false;
    });
    ui.separator();
    std::vector<std::vector<std::string>> rows;
    rows.reserve(rulers.size());
    for (const Ruler& ruler : rulers) rows.push_back({std::to_string(rows.size() + 1), ruler.text()});
    ui.table(rows);
    if (rows.empty()) ui.text("Drag on a slice, or click two points of the surface.", TextStyle::kDim);
}

void Viewer::show_export_panel() {
    Ui& ui = app_.ui();
    SurfaceRequest& request = scan_->request;
    const Scan& scan = scan_->scan();
    const double finest = std::min({length(scan.x_step), length(scan.y_step), length(scan.z_step)});
    ui.number_field("Close gaps, mm", request.samples.close_mm, 0, kMaxGapSamples * finest);
    ui.slider("Smoothing", request.relax, 0, kMaxSmoothingRounds);
    ui.slider("Triangles, %", request.percent_kept, 1, 100);

    const bool ready = scan_->surface() && scan_->surface()->error.empty();
    const std::string command = command_for(export_path_);
    ui.grid(1, [&] {
        if (ui.button("Export…", {.selected = true, .enabled = ready && !export_, .key = "Ctrl+E"}))
            ask_where_to_export();
        if (ui.button("Copy the command", {.enabled = ready && scan_->up_to_date()}))
            ui.set_clipboard(command);
    });
    if (!ready) return;
    const BuiltSurface& surface = *scan_->surface();
    const Vec3 size = surface.measures.size;
    ui.separator();
    ui.text(fmt::format("{} × {} × {} mm", length_text(size.x), length_text(size.y), length_text(size.z)),
            TextStyle::kAccent);
    ui.table({{"Volume", fmt::format("{:.4g} cm³", surface.measures.volume / 1000)},
              {"Triangles", std::to_string(surface.pieces.size())},
              {request.samples.each_label ? "Labels" : "Pieces", std::to_string(surface.piece_count)},
              {"Closed", surface.measures.closed ? "Yes" : "No"}});
    ui.separator();
    ui.text("The same, as a command", TextStyle::kDim);
    ui.text(one_option_a_line(command));
}

}  // namespace scree::sandbox
