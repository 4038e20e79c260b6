// The document's dialogs: the start screen, the file browsers, and the questions about unsaved work.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "console.h"
#include "output.h"
#include "sandbox/document.h"
#include "sandbox/exports.h"
#include "sandbox/new_model.h"
#include "sandbox/paths.h"
#include "sandbox/recent_files.h"
#include "sandbox/ui/actions.h"
#include "sandbox/ui/scene_gallery.h"

namespace scree::sandbox {
namespace {

constexpr double kStartScreenWidth = 58;  // In lines of text.

std::vector<std::string> export_extensions() {
    std::vector<std::string> extensions(cli::kCellExtensions.begin(), cli::kCellExtensions.end());
    extensions.insert(extensions.end(), cli::kMeshExtensions.begin(), cli::kMeshExtensions.end());
    return extensions;
}

std::string age_of(const std::filesystem::path& file) {
    std::error_code error;
    const auto written = last_write_time(file, error);
    const int64_t minutes = error ? 0
                                  : std::chrono::floor<std::chrono::minutes>(
                                        std::filesystem::file_time_type::clock::now() - written)
                                        .count();
    if (minutes < 2) return "a moment";
    if (minutes < 120) return fmt::format("{} minutes", minutes);
    const int64_t hours = minutes / 60;
    return hours < 48 ? fmt::format("{} hours", hours) : fmt::format("{} days", hours / 24);
}

bool start_button(App& app, std::string_view label, const Shortcut& shortcut) {
    const bool clicked = app.ui().button(label, {.hint = shortcut.label(app.input())});
    return clicked || (app.ui().wants_keys() && shortcut.pressed(app.input()));
}

/// Lists `files`, and returns the one that was clicked.
std::optional<std::string> choose_recent(Ui& ui, const std::vector<std::filesystem::path>& files) {
    if (files.empty()) return std::nullopt;
    ui.label("Recent files", TextStyle::kDim);
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const std::filesystem::path& file : files) names.push_back(file.filename().string());
    const std::optional<size_t> clicked = ui.list("recent", names, {}, 14.5);
    return clicked ? std::optional(files[*clicked].string()) : std::nullopt;
}

}  // namespace

void Document::choose_file(BrowserDesc desc, FileUse use) {
    close_dialog();
    browser_.ask(std::move(desc));
    use_file_ = std::move(use);
}

void Document::ask_where_to_save() {
    BrowserDesc desc{.title = "Save as",
                     .action = "Save",
                     .writes = true,
                     .extensions = export_extensions(),
                     .hint = "A .scree file keeps everything. Another extension exports.",
                     .own_file = live_->save_path()};
    desc.extensions.insert(desc.extensions.begin(), ".scree");
    std::filesystem::path known = live_->save_path().empty() ? output_ : live_->save_path();
    if (known.empty() && can_reload_ && is_save(source_.input)) known = source_.input;
    desc.name = (known.empty() ? free_path(name().stem().string(), ".scree") : known.filename()).string();
    if (!known.empty()) desc.folder = known.parent_path() / ".";
    choose_file(std::move(desc), [this](const std::filesystem::path& path) { return save_to(path); });
}

void Document::ask_where_to_export() {
    choose_file({.title = "Export",
                 .action = "Export",
                 .writes = true,
                 .extensions = export_extensions(),
                 .name = name().stem().string() + ".vox",
                 .hint = "Cells: .vox, .png or .npy. A mesh: .glb, .obj, .ply or .stl."},
                [this](const std::filesystem::path& path) { return export_to(path); });
}

void Document::ask_for_new_model() {
    const auto sizes = [this] {
        std::vector<std::string> names;
        names.reserve(kNewModelEdges.size());
        for (const int edge : kNewModelEdges) names.push_back(fmt::format("{}³ cells", edge));
        app_.ui().drop_down("Room for", new_size_, names);
    };
    choose_file({.title = "New model",
                 .action = "Create",
                 .writes = true,
                 .extensions = {".scree"},
                 .name = free_path("untitled", ".scree").string(),
                 .hint = "The file is written when you first save",
                 .options = sizes},
                [this](const std::filesystem::path& path) {
                    leave({Departure::Kind::kNew, {.input = path.string()}});
                    return Result<>();
                });
}

void Document::ask_what_to_open() {
    close_dialog();
    open_browser_.ask({.hint = "A model, a scan, a mesh, a save, a scene file, or a built-in scene's name",
                       .other_names = gallery_names()});
}

void Document::show_start_screen() {
    close_dialog();
    recent_ = recent_files();
    abandoned_ = autosave_.abandoned();
    dialog_ = Dialog::kStart;
}

void Document::offer_recovery() {
    abandoned_ = autosave_.abandoned();
    if (!abandoned_.empty()) dialog_ = Dialog::kRecover;
}

std::string_view Document::question() const {
    if (browser_.showing()) return browser_.question();
    if (open_browser_.showing()) return open_browser_.question();
    switch (dialog_) {
        case Dialog::kStart:
            return "Start";
        case Dialog::kRecover:
            return "Recover your work?";
        case Dialog::kUnsaved:
            return "Save your work?";
        case Dialog::kOpening:
            return "Opening";
        case Dialog::kNone:
            break;
    }
    return {};
}

void Document::update_browsers() {
    if (open_browser_.showing()) {
        const std::optional<std::filesystem::path> path = open_browser_.update(app_);
        if (path) open(path->string());
        if (path && departure_) departure_->from_browser = true;
    } else if (const std::optional<std::filesystem::path> path = browser_.update(app_)) {
        const Result<> used = use_file_(*path);
        if (used) return;
        cli::print_error(used.error().message);
        browser_.ask_again(used.error().message);
    } else if (!browser_.showing()) {
        cancel();
    }
}

void Document::show_dialog() {
    if (browser_.showing() || open_browser_.showing()) {
        update_browsers();
        return;
    }
    if (dialog_ == Dialog::kNone) return;
    app_.ui().dialog(question(), dialog_ == Dialog::kStart ? kStartScreenWidth : 0, [&] {
        if (dialog_ == Dialog::kStart) {
            show_start();
        } else if (dialog_ == Dialog::kRecover) {
            show_recover();
        } else if (dialog_ == Dialog::kUnsaved) {
            show_unsaved();
        } else if (departure_) {
            app_.ui().text(departure_->source.input, TextStyle::kDim);
        }
    });
}

void Document::show_start() {
    Ui& ui = app_.ui();
    const auto buttons = [&] {
        if (start_button(app_, "New model…", {.key = Key::kN, .control = true})) ask_for_new_model();
        if (start_button(app_, "Open…", {.key = Key::kO, .control = true})) ask_what_to_open();
        if (!abandoned_.empty() && ui.button("Recover work…")) offer_recovery();
        if (has_scan_ && start_button(app_, "Scan viewer", {.key = Key::kB, .control = true}))
            return_to_scan();
        if (live_ && start_button(app_, "Close", {Key::kEscape})) close_dialog();
        if (!live_ && start_button(app_, "Quit", {.key = Key::kQ, .control = true})) quit();
    };
    const auto files = [&] {
        ui.grid(1, buttons);
        if (const std::optional<std::string> chosen = choose_recent(ui, recent_)) open(*chosen);
    };
    const auto scenes = [&] {
        if (const std::optional<std::string> chosen = gallery_.show(app_)) open(*chosen);
    };
    ui.split(0.2, files, scenes);
    const std::string error = notices_.error(Topic::kOpen);
    ui.label(error.empty() ? "Or drop a model, a scan or a save on this window" : error,
             error.empty() ? TextStyle::kDim : TextStyle::kError);
}

void Document::show_recover() {
    Ui& ui = app_.ui();
    const std::filesystem::path file = abandoned_.front();
    ui.text(fmt::format("Scree ended while {} had unsaved changes. They were autosaved {} ago.",
                        file.stem().string(), age_of(file)));
    ui.row([&] {
        if (dialog_button(app_, "Recover", Key::kEnter))
            leave({Departure::Kind::kRecover, {.input = file.string()}});
        const bool deletes = dialog_button(app_, "Delete them", Key::kDelete);
        if (deletes) Autosave::remove(file);
        if (dialog_button(app_, "Ask next time", Key::kEscape) || deletes)
            abandoned_.erase(abandoned_.begin());
        if (abandoned_.empty()) close_dialog();
    });
}

void Document::show_unsaved() {
    Ui& ui = app_.ui();
    if (!departure_) return;
    const std::string file = std::filesystem::path(departure_->source.input).filename().string();
    const std::string act = departs(Departure::Kind::kQuit)     ? "Closing"
                            : departs(Departure::Kind::kReload) ? "Reloading " + file
                                                                : "Opening " + file;
    ui.text(fmt::format("{} would lose the changes that you have made to {}.", act, name().string()));
    if (const std::string failure = notices_.error(Topic::kSave); !failure.empty()) {
        ui.text(failure, TextStyle::kError);
    }
    ui.row([&] {
        if (dialog_button(app_, "Save", Key::kEnter)) save();
        // Not D for "discard": the question may come up while the user is flying with that key.
        if (dialog_button(app_, "Don't save", Key::kDelete)) depart();
        if (dialog_button(app_, "Cancel", Key::kEscape)) cancel();
    });
}

}  // namespace scree::sandbox
