#pragma once

#include <scree/app.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace scree::sandbox {

struct BrowserDesc {
    std::string title = "Open";
    std::string action = "Open";  ///< The label of the button that accepts.
    /// The path is to be written: it need not exist, and the user is asked before it is replaced.
    bool writes = false;
    /// In lower case, with the dot. Only these files are listed; with none, all are. A name to write that
    /// has none of them gets the first.
    std::vector<std::string> extensions;
    std::string name;  ///< What the field holds at first.
    std::string hint;  ///< A line under the field.
    /// Names that are accepted though they are no files, such as those of built-in scenes.
    std::vector<std::string> other_names;
    std::filesystem::path own_file;  ///< It is replaced without a question.
    std::filesystem::path folder;    ///< Where to start, if not where the browser was left.
    std::function<void()> options;   ///< More controls, beside the buttons.
};

/// A dialog that chooses a file, or a folder to open. It starts in the working folder, and afterwards where
/// it was left. A path that cannot be used is explained, and stays in the field.
class FileBrowser {
public:
    void ask(BrowserDesc desc);
    /// Shows the dialog again as it was, after the path that it gave has turned out to be of no use.
    void ask_again(std::string error);
    void close() { stage_ = Stage::kClosed; }

    /// Call it once a frame. In the frame in which the user accepts a path, it returns that and closes.
    [[nodiscard]] std::optional<std::filesystem::path> update(App& app);
    [[nodiscard]] bool showing() const { return stage_ != Stage::kClosed; }
    /// The title of the dialog that is showing, or empty.
    [[nodiscard]] std::string_view question() const;

private:
    enum class Stage : uint8_t { kClosed, kBrowsing, kReplacing };

    void enter(const std::filesystem::path& folder);
    void show_browser(App& app);
    void show_entries(Ui& ui, double height_in_lines);
    void show_replace(App& app);
    void take_typed();
    void refuse(std::string error);
    void accept(const std::filesystem::path& path);
    [[nodiscard]] bool lists(const std::filesystem::path& file) const;

    BrowserDesc desc_;
    Stage stage_ = Stage::kClosed;
    std::filesystem::path folder_;
    std::vector<std::string> entries_;  ///< Folders come first, and end in a slash.
    std::optional<size_t> selected_;
    std::vector<std::filesystem::path> recent_;
    std::vector<std::string> recent_names_;
    std::string typed_;
    std::string error_;
    std::filesystem::path target_;  ///< What the user is asked about replacing.
    std::optional<std::filesystem::path> accepted_;
};

/// A button of a dialog. Returns whether it was clicked, or its key was pressed while the dialog was visible.
bool dialog_button(App& app, std::string_view label, Key key);

}  // namespace scree::sandbox
