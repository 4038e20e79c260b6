#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <memory>
#include <mutex>

#include "scan_steps.h"

namespace scree::sandbox {

/// A piece that the user clicked. Numbers change with the level and the crop box, so it is known by points.
struct PiecePick {
    bool keeps = false;              ///< Keeps only this piece. Otherwise it is removed.
    std::vector<Vec3> points;        ///< Spread over its surface.
    std::vector<Vec3> rival_points;  ///< The same for the largest other piece that was shown, if any.

    friend bool operator==(const PiecePick&, const PiecePick&) = default;
};

/// All that the user has chosen about the surface.
struct SurfaceRequest {
    cli::SampleSteps samples;
    std::array<double, cli::kScanSides.size()> crop{};  ///< The share that is cut off each side.
    std::vector<PiecePick> picks;
    bool largest = false;
    int relax = 0;
    int percent_kept = 100;  ///< Of the triangles.

    friend bool operator==(const SurfaceRequest&, const SurfaceRequest&) = default;
    [[nodiscard]] std::vector<cli::Cut> cuts() const;
    /// Whether it asks for nothing but a level with one end.
    [[nodiscard]] bool plain() const {
        return *this == SurfaceRequest{.samples = {.range = {samples.range.low}}};
    }
};

/// The surface that is shown and exported. Positions are the patient's millimeters.
struct BuiltSurface {
    SurfaceRequest request;
    std::string error;    ///< Why there is no surface. What follows is then empty.
    std::string warning;  ///< Why a pick no longer does what it did, or empty.
    RefineDesc refine;    ///< With the picks as numbers.
    std::vector<cli::LabelMesh> meshes;
    Mesh preview;  ///< All of `meshes`, with the faces of cuts in a color of their own.
    /// For each triangle of `preview`, its piece, from 1. Where each label has a mesh, that is one piece.
    std::vector<uint32_t> pieces;
    uint32_t piece_count = 0;
    MeshMeasures measures;

    [[nodiscard]] PiecePick pick(uint32_t piece, bool keeps) const;
};

/// Builds surfaces on another thread, one at a time. Only meshing, which needs the device, runs inside poll.
class SurfaceBuilder {
public:
    /// `scan` must outlive it.
    SurfaceBuilder(Device& device, const Scan& scan) : device_(device), scan_(scan) {}
    SurfaceBuilder(const SurfaceBuilder&) = delete;
    SurfaceBuilder& operator=(const SurfaceBuilder&) = delete;
    /// Waits for the step that is running.
    ~SurfaceBuilder();

    /// Only while it is not busy.
    void start(SurfaceRequest request);
    /// Call it once a frame. Returns a surface in the frame in which it is finished, and otherwise null.
    [[nodiscard]] std::shared_ptr<const BuiltSurface> poll();
    [[nodiscard]] bool busy() const { return building_.valid(); }
    /// Whether the last surface took so little time that they can follow a drag.
    [[nodiscard]] bool quick() const { return quick_; }

private:
    using Clock = std::chrono::steady_clock;

    Result<> build(BuiltSurface& surface);
    Result<Mesh> wait_for_mesh(const Scan& scan, const ScanMeshDesc& desc);
    bool run_meshing();

    Device& device_;
    const Scan& scan_;
    std::future<std::shared_ptr<const BuiltSurface>> building_;
    std::atomic<bool> quick_ = false;
    std::atomic<bool> cancelled_ = false;
    Clock::time_point last_step_;

    std::mutex mutex_;
    std::packaged_task<Result<Mesh>()> meshing_;  ///< What the other thread waits for. Guarded by `mutex_`.

    // Only the other thread uses these. They spare meshing again when only a later step changes.
    std::optional<cli::SampleSteps> meshed_steps_;
    std::vector<cli::LabelMesh> meshed_;
};

}  // namespace scree::sandbox
