// What the commands that show a scan's surface share.
#pragma once

#include <scree/scan_input.h>
#include <scree/scan_view.h>

#include "commands/commands.h"

namespace scree::cli {

/// Returns `error` prefixed with the name of INPUT.
[[nodiscard]] Error about_scan(const SceneDesc& desc, const Error& error);

/// Whether INPUT is a scan, and no option asks for what only its cells can do.
bool keeps_scan(const InputOptions& input, const RunOptions& run = {});
/// The same, for a command that draws. Fails if cells are to be drawn with a cut.
[[nodiscard]] Result<bool> draws_scan(const InputOptions& input, const DrawOptions& draw,
                                      const RunOptions& run = {});

/// A scan with the isovalue of its surface.
struct LevelledScan : LoadedScan {
    double level = 0;
    std::string note;            ///< Names the level, if it was picked for the user.
    std::optional<double> high;  ///< The level's high end, where that is not yet applied to the scan.
};

/// Reads the scan, and prints nothing.
[[nodiscard]] Result<LevelledScan> load_with_level(const SceneDesc& desc);

/// Picks the level for ScanSteps, which apply its high end themselves. Labels stay apart if `each_label`.
[[nodiscard]] Result<LevelledScan> level_for_steps(LoadedScan loaded, const SceneDesc& desc, bool each_label);

/// A scan's surface on a device, ready to draw.
struct ScanSession {
    ScanView view;
    Camera camera;
    Sky sky;
    std::vector<std::string> warnings;  ///< The scan's, and the view's own.

    /// `max_samples` is as in ScanViewDesc.
    [[nodiscard]] static Result<ScanSession> open(Device& device, const SceneDesc& desc,
                                                  const LevelledScan& loaded,
                                                  uint64_t max_samples = ScanViewDesc{}.max_samples);

    /// Cuts the view, and gives a shot of it. Unless the user has set the sky, the sun follows the camera.
    [[nodiscard]] Shot shot(const Camera& from, const std::optional<Cut>& cut);
};

}  // namespace scree::cli
