#pragma once

#include <scree/result.h>
#include <scree/ui.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace scree::sandbox {

/// What an error is about. A later error, or a success, about the same thing takes its place.
enum class Topic : uint8_t { kOpen, kSave, kEdit, kTick, kHistory, kPicture, kScreenshot, kAutosave };

/// The interface's accent color, for what is drawn over the picture.
inline constexpr Rgb kAccent{244, 190, 98};

/// Messages for the user, in the window and on standard error. Only the latter advises options.
class Notices {
public:
    /// Shown for a few seconds.
    void tell(const std::string& message);
    /// Shown until it is resolved or dismissed.
    void fail(Topic topic, const std::string& message);
    void resolve(Topic topic) { errors_.erase(topic); }
    void dismiss() {
        errors_.clear();
        notes_.clear();
    }
    [[nodiscard]] bool has_errors() const { return !errors_.empty(); }

    /// Shows or resolves the topic's error, and returns whether `result` is a success.
    template <class T>
    bool check(Topic topic, const Result<T>& result, const std::string& consequence = {}) {
        if (result) {
            resolve(topic);
        } else {
            fail(topic, result.error().message + consequence);
        }
        return static_cast<bool>(result);
    }

    /// The topic's error, or empty.
    [[nodiscard]] std::string error(Topic topic) const;
    void show(Ui& ui, double seconds);

private:
    struct Note {
        std::string text;
        double seconds_left = 0;
    };
    std::vector<Note> notes_;
    std::map<Topic, std::string> errors_;
};

}  // namespace scree::sandbox
