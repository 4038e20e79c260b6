#include "sandbox/ui/notices.h"

#include "console.h"
#include "sandbox/ui/without_options.h"

namespace scree::sandbox {
namespace {

constexpr size_t kMaxNotes = 4;

double reading_seconds(const std::string& text) { return 3 + static_cast<double>(text.size()) / 20; }

}  // namespace

void Notices::tell(const std::string& message) {
    cli::print_note(message);
    const std::string text = without_options(message);
    std::erase_if(notes_, [&](const Note& note) { return note.text == text; });
    if (notes_.size() == kMaxNotes) notes_.erase(notes_.begin());
    notes_.push_back({text, reading_seconds(text)});
}

void Notices::fail(Topic topic, const std::string& message) {
    const std::string text = without_options(message);
    if (errors_[topic] != text) cli::print_error(message);
    errors_[topic] = text;
}

std::string Notices::error(Topic topic) const {
    const auto found = errors_.find(topic);
    return found == errors_.end() ? std::string() : found->second;
}

void Notices::show(Ui& ui, double seconds) {
    if (!errors_.empty()) {
        ui.panel("errors", {.anchor = Anchor::kTopLeft}, [&] {
            for (const auto& [topic, text] : errors_) ui.text(text, TextStyle::kError);
            if (ui.button("Dismiss", {.key = "Esc"})) dismiss();
        });
    }
    for (Note& note : notes_) note.seconds_left -= seconds;
    std::erase_if(notes_, [](const Note& note) { return note.seconds_left <= 0; });
    if (notes_.empty()) return;
    ui.panel("notes", {.anchor = Anchor::kTopLeft, .interactive = false}, [&] {
        for (const Note& note : notes_) ui.text(note.text);
    });
}

}  // namespace scree::sandbox
