#include "sandbox/ui/file_browser.h"

#include <scree/file_access.h>

#include <algorithm>
#include <utility>

#include "console.h"
#include "option_values.h"
#include "sandbox/paths.h"
#include "sandbox/recent_files.h"
#include "sandbox/ui/without_options.h"
#include "system.h"

namespace scree::sandbox {
namespace {

constexpr double kBrowserWidth = 44;  // In lines of text.
constexpr double kBrowserListHeight = 16;
constexpr size_t kMaxListedFiles = 20'000;

}  // namespace

bool dialog_button(App& app, std::string_view label, Key key) {
    const std::string key_name = app.input().label(key);
    const bool clicked = app.ui().button(label, {.selected = key == Key::kEnter, .key = key_name});
    return clicked || (app.ui().wants_keys() && app.input().pressed(key));
}

void FileBrowser::ask(BrowserDesc desc) {
    desc_ = std::move(desc);
    stage_ = Stage::kBrowsing;
    typed_ = desc_.name;
    recent_ = recent_files();
    std::erase_if(recent_, [&](const std::filesystem::path& path) { return !lists(path); });
    recent_names_.clear();
    for (const std::filesystem::path& path : recent_) recent_names_.push_back(path.filename().string());
    if (!desc_.folder.empty()) folder_ = desc_.folder;
    std::error_code no_folder;
    enter(folder_.empty() ? std::filesystem::current_path(no_folder) : folder_);
}

void FileBrowser::ask_again(std::string error) {
    stage_ = Stage::kBrowsing;
    error_ = without_options(std::move(error));
}

std::string_view FileBrowser::question() const {
    if (stage_ == Stage::kClosed) return {};
    return stage_ == Stage::kReplacing ? std::string_view("Replace the file?") : desc_.title;
}

bool FileBrowser::lists(const std::filesystem::path& file) const {
    const std::string name = cli::lowered(file.filename().string());
    return desc_.extensions.empty() ||
           std::ranges::any_of(desc_.extensions, [&](const std::string& end) { return name.ends_with(end); });
}

void FileBrowser::enter(const std::filesystem::path& folder) {
    std::error_code error;
    folder_ = std::filesystem::absolute(folder, error).lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    entries_.clear();
    selected_.reset();
    error_.clear();
    for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entries_.size() == kMaxListedFiles) {
            error_ = "This folder has too many files to list them all; type a name";
            break;
        }
        const std::string name = entry->path().filename().string();
        std::error_code unreadable;
        const bool is_folder = entry->is_directory(unreadable);
        if (!name.starts_with('.') && (is_folder || lists(name)))
            entries_.push_back(is_folder ? name + "/" : name);
    }
    if (error) error_ = folder_.string() + ": " + error.message();
    std::ranges::sort(entries_, {}, [](const std::string& name) {
        return std::pair(!name.ends_with('/'), cli::lowered(name));
    });
}

std::optional<std::filesystem::path> FileBrowser::update(App& app) {
    if (stage_ == Stage::kBrowsing) {
        app.ui().dialog(question(), kBrowserWidth, [&] { show_browser(app); });
    } else if (stage_ == Stage::kReplacing) {
        app.ui().dialog(question(), [&] { show_replace(app); });
    }
    return std::exchange(accepted_, std::nullopt);
}

void FileBrowser::show_browser(App& app) {
    Ui& ui = app.ui();
    ui.row([&] {
        if (ui.button("Up", {.enabled = folder_.has_relative_path()})) enter(folder_.parent_path());
        if (const std::filesystem::path home = cli::home_folder(); !home.empty() && ui.button("Home"))
            enter(home);
        ui.label(folder_.string());
    });
    // The rest of the dialog takes about 16 lines.
    const double height = std::clamp(ui.free_area().height / ui.line_height() - 16, 4.0, kBrowserListHeight);
    const auto recent = [&] {
        ui.label("Recent files", TextStyle::kDim);
        if (const std::optional<size_t> clicked = ui.list("recent", recent_names_, {}, height - 1.7)) {
            enter(recent_[*clicked].parent_path());
            typed_ = recent_names_[*clicked];
        }
    };
    ui.split(0.66, [&] { show_entries(ui, height); }, recent);
    const std::string before = typed_;
    ui.text_field("path", typed_);
    if (typed_ != before) error_.clear();
    ui.label(error_.empty() ? desc_.hint : error_, error_.empty() ? TextStyle::kDim : TextStyle::kError);
    ui.row([&] {
        if (dialog_button(app, desc_.action, Key::kEnter)) take_typed();
        if (dialog_button(app, "Cancel", Key::kEscape)) close();
        if (desc_.options) desc_.options();
        if (!desc_.writes &&
            ui.button("Open this folder", {.hint = "As a scan: a DICOM series, or a stack of slices"})) {
            accept(folder_);
        }
    });
}

// The first click selects and the second opens, however slow the frames between them.
void FileBrowser::show_entries(Ui& ui, double height_in_lines) {
    const std::optional<size_t> clicked = ui.list(folder_.string(), entries_, selected_, height_in_lines);
    if (!clicked) return;
    const bool again = std::exchange(selected_, clicked) == clicked;
    const std::string name = entries_[*clicked];
    const bool is_folder = name.ends_with('/');
    if (!is_folder || !desc_.writes) typed_ = name;
    error_.clear();
    if (again && is_folder && desc_.writes) {
        enter(folder_ / name);
    } else if (again) {
        take_typed();
    }
}

void FileBrowser::take_typed() {
    const std::string name = typed_path(typed_);
    if (name.empty()) return;
    std::error_code error;
    // Messages name a file in the working folder as the user did.
    const bool here = std::filesystem::equivalent(folder_, ".", error);
    std::filesystem::path path = here ? std::filesystem::path(name) : folder_ / name;
    if (std::ranges::count(desc_.other_names, name) > 0) {
        accept(name);
    } else if (std::filesystem::is_directory(path, error)) {
        enter(path);
        typed_ = std::filesystem::path(desc_.name).filename().string();
    } else if (!desc_.writes) {
        if (!std::filesystem::exists(path, error)) {
            refuse(path.string() + ": " + (error ? error.message() : "there is no such file"));
            return;
        }
        accept(path);
    } else {
        if (!lists(path)) path += desc_.extensions.front();
        if (const Result<> writable = check_writable(path); !writable) {
            refuse(writable.error().message);
        } else if (is_taken(path) && !std::filesystem::equivalent(path, desc_.own_file, error)) {
            target_ = path;
            stage_ = Stage::kReplacing;
        } else {
            accept(path);
        }
    }
}

void FileBrowser::refuse(std::string error) {
    cli::print_error(error);
    error_ = std::move(error);
}

void FileBrowser::accept(const std::filesystem::path& path) {
    accepted_ = path;
    close();
}

void FileBrowser::show_replace(App& app) {
    app.ui().text(target_.string() + " exists. What it holds now would be lost.");
    app.ui().row([&] {
        if (dialog_button(app, "Replace", Key::kR)) accept(target_);
        if (dialog_button(app, "Choose another name", Key::kEnter)) stage_ = Stage::kBrowsing;
        if (dialog_button(app, "Cancel", Key::kEscape)) close();
    });
}

}  // namespace scree::sandbox
