#pragma once

#include <scree/app.h>
#include <scree/engine.h>
#include <scree/terrain.h>

#include "sandbox/camera_controller.h"

namespace scree::sandbox {

/// The map of the valley around a place, as a small world that is built stage by stage.
class Miniature {
public:
    /// Fails if the engine's land has no valley. Waits for the GPU.
    [[nodiscard]] static Result<Miniature> create(Device& device, Engine& engine, Vec3 place, double aspect);

    /// One frame's building, input and panels. Gives the ground that the user has clicked on, if any.
    [[nodiscard]] Result<std::optional<Vec3>> update(App& app, const Frame& frame);
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] Shot shot() const;
    [[nodiscard]] std::string_view stage_name() const;

private:
    Miniature(World world, const MapDesc& area, std::vector<MapPoint> points)
        : world_(std::move(world)), area_(area), points_(std::move(points)) {}
    Result<> build_rows(int end);
    void show(Ui& ui);
    [[nodiscard]] const MapPoint& point_at(Int3 cell) const { return points_[cell.x + cell.z * area_.width]; }
    [[nodiscard]] Vec3 ground_at(Int3 cell) const;

    World world_;
    MapDesc area_;
    std::vector<MapPoint> points_;
    CameraController camera_controller_;
    size_t stage_ = 0;
    int rows_ = 0;  ///< How many rows of this stage are built.
    double seconds_ = 0;
    bool plays_ = true;  ///< It goes on to the next stage by itself.
    std::optional<Ticket<std::vector<std::optional<Hit>>>> cast_;
    std::optional<Int3> pointed_;
};

}  // namespace scree::sandbox
