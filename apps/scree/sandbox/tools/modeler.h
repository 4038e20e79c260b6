#pragma once

#include <scree/scene.h>

#include <memory>
#include <optional>
#include <vector>

#include "sandbox/tools/selection.h"

namespace scree::sandbox {

/// The face of a cell that the pointer is on.
struct Target {
    Int3 cell;
    Int3 normal;
    MaterialId material = kAir;  ///< Air at the bottom of the world, where there is no cell.
};

/// The modeling tools: boxes, lines and fills, the eyedropper, the selection and the clipboard. Following the
/// pointer waits for nothing; a press, a release and each command wait for the GPU.
class Modeler {
public:
    /// Forgets all about the last world but the clipboard.
    void reset();

    /// Call it once a frame, with the pointer's ray if that is on the picture.
    void aim(LiveWorld& live, const std::optional<Ray>& ray, double seconds);
    [[nodiscard]] const std::optional<Target>& target() const { return target_; }

    /// Whether the left button is for this object, and not for a stroke.
    [[nodiscard]] bool handles(const Brush& brush) const;
    Result<> press(LiveWorld& live, Brush& brush, const Ray& ray);
    Result<> release(LiveWorld& live, const Brush& brush, const Ray& ray);
    /// Gives the brush the color and the material of the cell that `ray` hits.
    static Result<> pick(LiveWorld& live, Brush& brush, const Ray& ray);
    /// Ends a drag or puts down what is carried, with no change to the world. Returns whether there was one.
    bool cancel();

    /// The first and last cell of the box or line that a release would make.
    [[nodiscard]] std::optional<std::pair<Int3, Int3>> dragged(const Brush& brush) const;

    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] bool can_paste() const { return clipboard_ != nullptr; }
    Result<> select_all(LiveWorld& live);
    Result<> copy(LiveWorld& live);
    Result<> cut(LiveWorld& live);
    Result<> nudge(LiveWorld& live, Int3 by);
    /// Acts on what is carried, or else on the selection.
    Result<> reorient(LiveWorld& live, Reorientation how);
    Result<> copy_across(LiveWorld& live, const Mirror& mirror);

    // After these three, cells are carried by the pointer until a click places them.
    Result<> paste(LiveWorld& live);
    Result<> move(LiveWorld& live);
    /// `input` is anything that load_scene reads, unless it is endless.
    Result<> carry_file(Device& device, LiveWorld& live, const std::string& input);
    /// Null unless cells are carried.
    [[nodiscard]] const std::shared_ptr<const Model>& carried() const { return carried_; }
    /// Where a click would place them.
    [[nodiscard]] std::optional<Box> landing(LiveWorld& live) const;

    /// Gives `material` to all cells of `color`, and returns how many there are.
    static Result<uint64_t> set_material(LiveWorld& live, Rgb color, MaterialId material);

private:
    using Cast = Ticket<std::vector<std::optional<Hit>>>;

    static Cast cast(World& world, const Ray& ray);
    void take_target(LiveWorld& live, const Ray& ray, const std::optional<Hit>& hit);
    Result<> aim_now(LiveWorld& live, const Ray& ray);
    Result<> carry(LiveWorld& live, std::shared_ptr<const Model> model, Rearrangement from_selection = {});
    Result<> drop(LiveWorld& live);
    Result<> fill(LiveWorld& live, const Brush& brush) const;
    Result<> select_dragged(LiveWorld& live, const Target& start, const Box& box);

    std::optional<Cast> cast_;
    Ray cast_ray_;
    double seconds_since_cast_ = 0;
    std::optional<Target> target_;
    std::optional<Target> start_;  ///< Where the button went down, during a drag.
    Target end_;                   ///< The last target of that drag.
    Selection selection_;
    std::shared_ptr<const Model> clipboard_;
    std::shared_ptr<const Model> carried_;
    /// If it is the selection that is carried: how it has been turned since. Placing it erases the selection.
    Rearrangement from_selection_;
};

}  // namespace scree::sandbox
