#pragma once

#include <scree/world.h>

#include <deque>
#include <optional>
#include <vector>

#include "sandbox/tools/brush.h"

namespace scree::sandbox {

/// The edits from a press of the button to its release. Each is a dab, and none is waited for.
///
/// A dab lands where the pointer's ray hits, or else on the world's floor. What a stroke adds would catch
/// its own rays and grow toward the camera. So a pour's rays pass through what it pours, and building, or
/// pouring into a body of the same material, stays in the plane of the first dab.
///
/// Building, digging and painting cover the pointer's whole path, however fast it moves. They may still be
/// catching up after the release.
class Stroke {
public:
    /// Makes the first dab. `world` must outlive the stroke.
    Stroke(World& world, const Brush& brush, const Ray& ray);

    /// Goes on at `ray`. `ticked` says whether ticks were queued since the last call.
    void drag(const Ray& ray, double seconds, bool ticked);
    void end() { ended_ = true; }
    /// Collects the dabs that have finished, and returns whether they changed a cell. An error ends the
    /// stroke.
    [[nodiscard]] Result<bool> poll();

    [[nodiscard]] Tool tool() const { return brush_.tool; }
    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] bool finished() const { return ended_ && dabs_.empty() && path_.empty() && !sweep_; }
    /// None where the next dab would not follow the ray's hit.
    [[nodiscard]] std::optional<BrushPreview> preview(const Ray& ray) const;

private:
    static constexpr double kClickSeconds = 0.3;  ///< A press shorter than this digs once.

    struct Dab {
        Ticket<EditReport> report;
        std::optional<Ray> ray;  ///< If it was aimed.
    };
    struct Plane {
        int axis = 1;
        int32_t level = 0;  ///< Of the face that the pointer slides over.
        Int3 last;          ///< The center of the last dab.
    };

    /// Rays close together along the pointer's path, which find the surface that it has passed over.
    struct Sweep {
        std::vector<Ray> rays;
        Ticket<std::vector<std::optional<Hit>>> hits;
    };

    void abandon();
    void follow_path();
    void start_sweep();
    Result<> finish_sweep();
    [[nodiscard]] bool is_in_own_hole(const Ray& ray, Int3 cell) const;
    /// Remembers a dab, and repeats it in the mirror.
    void note_dab(Int3 center);
    void dab_aimed(const Ray& ray);
    void dab_at(Int3 center);
    void dab_in_plane(const Ray& ray);
    void dab_floor(const Ray& ray);
    void learn(const EditReport& report);
    [[nodiscard]] Aim aim(const Ray& ray) const;
    [[nodiscard]] std::optional<Int3> crossing(const Ray& ray, int axis, int32_t level, int32_t margin) const;

    World& world_;
    Brush brush_;
    std::deque<Dab> dabs_;
    std::optional<Plane> plane_;
    Ray last_ray_;
    std::deque<Ray> path_;  ///< Where the pointer has been since `last_ray_`.
    std::optional<Sweep> sweep_;
    std::deque<Int3> centers_;               ///< Of the latest dabs.
    int lift_ = 0;                           ///< The height of a pour above the point that it is aimed at.
    int choked_dabs_ = 0;                    ///< How many dabs of a pour in a row found no air.
    double seconds_to_dab_ = kClickSeconds;  ///< Until a still pointer digs deeper.
    bool started_ = false;                   ///< Whether the first dab is known to have found something.
    bool flowing_ = false;                   ///< Whether ticks were queued before the last dab.
    bool ended_ = false;
};

}  // namespace scree::sandbox
