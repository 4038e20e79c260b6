// Module: render
// Drawing a scan's surface, which never leaves the GPU:
//
//     renderer.draw(view.world(), {.camera = camera, .mesh = view.mesh()});
#pragma once

#include <scree/mesh.h>
#include <scree/renderer.h>
#include <scree/scan.h>

#include <cstdint>
#include <limits>
#include <memory>

namespace scree {

struct ScanViewDesc {
    double iso = 0;  ///< Values above it are inside.
    /// A scan is downsampled if it has more samples than this, or than fit in device memory.
    uint64_t max_samples = std::numeric_limits<uint64_t>::max();
};

/// A scan on the GPU, and its capped surface at a level that can change from frame to frame.
class ScanView {
public:
    /// The scan stands head up in a world that starts at 0 and is this many cells along its longest side.
    static constexpr int kSide = 160;

    /// Does not keep `scan`. Waits for the GPU.
    [[nodiscard]] static Result<ScanView> create(Device& device, const Scan& scan, const ScanViewDesc& desc);

    ScanView(ScanView&&) noexcept;
    ScanView& operator=(ScanView&&) noexcept;
    ScanView(const ScanView&) = delete;
    ScanView& operator=(const ScanView&) = delete;
    ~ScanView();

    /// Call it once a frame. The surface reaches a new level a frame or two later, and no call waits for
    /// that. If the surface does not fit the device, one call fails and the old one stays.
    Result<> follow(double iso);
    /// Draws `mesh` in place of the surface at the level, until show_level. It is in the scan's millimeters,
    /// and its looks give only their colors. Does not keep it. Waits for the GPU; on failure nothing changes.
    Result<> show_mesh(const Mesh& mesh);
    void show_level();
    /// Cuts away what lies beyond `point` in `direction`, in the world's coordinates. A direction of 0 cuts
    /// nothing.
    void clip(Vec3 point, Vec3 direction);

    /// Of the box around the scan, in cells. The world is that, rounded up.
    [[nodiscard]] Vec3 size() const;
    /// Where a point of the scan, in millimeters in the LPS frame, lies in the world, and the reverse.
    [[nodiscard]] Vec3 world_from_patient(Vec3 point) const;
    [[nodiscard]] Vec3 patient_from_world(Vec3 point) const;
    /// Coarse cells inside the surface, which cast its shadows.
    [[nodiscard]] World& world();
    /// For Shot::mesh. It lasts as long as the view.
    [[nodiscard]] const PlacedMesh* mesh() const;
    /// The iso level and the triangle count of the surface that is drawn now.
    [[nodiscard]] double iso() const;
    [[nodiscard]] uint64_t triangles() const;
    /// The number of samples kept along each of the scan's axes.
    [[nodiscard]] Int3 dims() const;

private:
    struct Impl;
    explicit ScanView(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
