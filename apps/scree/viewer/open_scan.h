#pragma once

#include <memory>
#include <string>

#include "scan_session.h"
#include "viewer/slice_views.h"
#include "viewer/surface_builder.h"

namespace scree::sandbox {

/// How a label map is shown. Any other scan is kMeasured.
enum class LabelMode : uint8_t { kApart, kJoined, kMeasured };

/// A scan in the viewer: its samples, what the user has chosen, and the surface that follows those choices.
class OpenScan {
public:
    /// A label map is shown as `mode` says, unless `source` has a level. Waits for the disk and the GPU.
    [[nodiscard]] static Result<std::unique_ptr<OpenScan>> open(Device& device, SceneDesc source,
                                                                LabelMode mode);
    /// For `open`.
    OpenScan(Device& device, SceneDesc source, cli::LevelledScan loaded, cli::ScanSession session,
             LabelMode mode);

    /// Moves the surface on toward `request`. While `dragging`, a slow one waits. Where the whole surface is
    /// only a level, a thinned one may be drawn, unless `exact`. Call it once a frame.
    Result<> update(bool dragging, bool exact);
    /// The last surface that was built, or null.
    [[nodiscard]] const std::shared_ptr<const BuiltSurface>& surface() const { return surface_; }
    [[nodiscard]] bool up_to_date() const { return surface_ && surface_->request == request; }
    /// Whether the level has changed, and its surface will take a while.
    [[nodiscard]] bool level_is_ahead() const;
    /// Changes whenever the view draws another mesh.
    [[nodiscard]] uint64_t version() const { return version_; }

    /// Rounds both ends to short numbers within the scan's values.
    void set_range(double low, double high);
    /// Keeps a sliver between that side and the opposite one.
    void set_crop(size_t side, double share);
    /// The index into SurfaceRequest::crop of the side that an axis of the LPS frame points to, or away from.
    [[nodiscard]] static size_t side_of(int axis, bool positive);
    [[nodiscard]] ScanBounds crop_box() const;
    /// The labels that are shown, where they are apart.
    [[nodiscard]] std::vector<int64_t> shown_labels() const;
    /// An empty list is ignored.
    void show_labels(std::vector<int64_t> labels);

    /// Has no level, since `request` holds that.
    [[nodiscard]] const SceneDesc& source() const { return source_; }
    [[nodiscard]] const cli::LevelledScan& file() const { return loaded_; }
    [[nodiscard]] const Scan& scan() const { return loaded_.scan; }
    [[nodiscard]] LabelMode mode() const { return mode_; }
    /// Whether the user has a choice of LabelMode.
    [[nodiscard]] bool has_labels() const { return has_labels_; }
    [[nodiscard]] const std::vector<uint64_t>& value_counts() const { return value_counts_; }
    [[nodiscard]] cli::ScanSession& session() { return session_; }
    [[nodiscard]] SliceViews& slices() { return slices_; }
    /// The name of its file or folder, and that without extensions.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string stem() const;

    SurfaceRequest request;
    std::vector<Ruler> rulers;

private:
    SceneDesc source_;
    cli::LevelledScan loaded_;
    cli::ScanSession session_;
    LabelMode mode_;
    bool has_labels_ = false;
    std::vector<uint64_t> value_counts_;
    SliceViews slices_;
    SurfaceBuilder builder_;
    std::shared_ptr<const BuiltSurface> surface_;
    std::shared_ptr<const BuiltSurface> drawn_;  ///< Null while the view draws its own surface at the level.
    uint64_t version_ = 0;
};

}  // namespace scree::sandbox
