// The tools that act once for each click: springs, drains, their removal, and blasts.
#pragma once

#include <scree/engine.h>

#include <optional>
#include <vector>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

/// Finds what the ray hits, and then uses the tool there. Nothing is waited for.
class Click {
public:
    /// `engine` must outlive the click.
    Click(Engine& engine, const Brush& brush, const Ray& ray);

    /// Whether the click knows its target, so that the calls below do not wait.
    [[nodiscard]] bool ready() const { return hits_.ready(); }
    /// Whether there is anything to act on.
    [[nodiscard]] Result<bool> has_target() const;
    /// Needs a target. A blast goes on after it returns, and so gives a ticket.
    [[nodiscard]] Result<std::optional<Ticket<EditReport>>> act() const;

private:
    Engine& engine_;
    Brush brush_;
    Ray ray_;
    Ticket<std::vector<std::optional<Hit>>> hits_;
};

/// The outline of the emitter that a click at `ray` would remove, if the world has any still to fire.
[[nodiscard]] std::optional<BrushPreview> removal_preview(Engine& engine, const Ray& ray);

}  // namespace scree::sandbox
