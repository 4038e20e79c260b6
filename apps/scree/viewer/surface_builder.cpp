#include "viewer/surface_builder.h"

#include <algorithm>
#include <map>
#include <new>

#include "viewer/mesh_queries.h"

namespace scree::sandbox {
namespace {

constexpr size_t kPickPoints = 24;
/// How far a piece's surface may move, in samples, and still be the one that was picked.
constexpr double kPickReach = 3;
constexpr Rgb kIvory{216, 200, 168};
constexpr Rgb kCutFace{192, 104, 72};

/// Finds the pieces that were picked in a surface that has since changed.
struct PieceFinder {
    const Mesh& mesh;
    std::vector<uint32_t> piece_of_vertex;
    std::span<const Plane> cuts;
    double reach = 0;

    [[nodiscard]] bool is_cut_away(Vec3 point) const {
        return std::ranges::any_of(cuts,
                                   [&](const Plane& cut) { return cut.height_of(point) > 1e-3 * reach; });
    }

    /// The piece that lies at most of `points`, leaving aside those that are cut away; or 0.
    [[nodiscard]] uint32_t find(std::span<const Vec3> points) const {
        std::map<uint32_t, size_t> votes;
        size_t voters = 0;
        for (const Vec3 point : points) {
            if (is_cut_away(point)) continue;
            ++voters;
            if (const std::optional<uint32_t> vertex = nearest_vertex(mesh, point, reach))
                ++votes[piece_of_vertex[*vertex]];
        }
        const auto best = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
        return best == votes.end() || 3 * best->second < voters ? 0 : best->first;
    }
};

/// Turns picks into the numbers that their pieces have at that step of refine_mesh.
Result<> number_picks(Mesh mesh, double reach, BuiltSurface& surface) {
    RefineDesc& refine = surface.refine;
    if (!refine.cuts.empty()) {
        SCREE_ASSIGN(mesh, refine_mesh(std::move(mesh), {.relax = refine.relax, .cuts = refine.cuts}));
    }
    SCREE_ASSIGN(const std::vector<uint32_t> pieces, number_pieces(mesh));
    PieceFinder finder{mesh, std::vector<uint32_t>(mesh.positions.size()), refine.cuts, reach};
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner)
        finder.piece_of_vertex[mesh.indices[corner]] = pieces[corner / 3];
    for (const PiecePick& pick : surface.request.picks) {
        const uint32_t piece = finder.find(pick.points);
        if (piece == 0) {
            if (std::ranges::all_of(pick.points, [&](Vec3 point) { return finder.is_cut_away(point); }))
                continue;
            surface.warning =
                "A piece that you clicked has moved or gone at this level. If it shows, click it again.";
            continue;
        }
        if (piece == finder.find(pick.rival_points)) {
            surface.warning =
                surface.request.samples.close_mm > 0
                    ? "A removed piece now touches the rest. Close smaller gaps, or crop it away."
                    : "A removed piece now touches the rest. Change the level, or crop it away.";
            // Removing it would take along what the user has left.
            if (!pick.keeps) continue;
        }
        if (pick.keeps) {
            refine.pieces = {piece};
            refine.dropped_pieces.clear();
        } else if (refine.pieces.empty() && std::ranges::count(refine.dropped_pieces, piece) == 0) {
            refine.dropped_pieces.push_back(piece);
        }
    }
    return {};
}

void color_cut_faces(Mesh& mesh, std::span<const Plane> cuts, double tolerance) {
    mesh.palette = {{.look = {.color = kIvory}}, {.look = {.color = kCutFace}}};
    mesh.looks.resize(mesh.indices.size() / 3);
    for (size_t triangle = 0; triangle < mesh.looks.size(); ++triangle) {
        const std::array corners = corners_of(mesh, triangle);
        const auto holds_triangle = [&](const Plane& cut) {
            return std::ranges::all_of(corners,
                                       [&](Vec3 corner) { return cut.height_of(corner) > -tolerance; });
        };
        mesh.looks[triangle] = std::ranges::any_of(cuts, holds_triangle) ? 1 : 0;
    }
}

Result<> describe_meshes(BuiltSurface& surface) {
    surface.preview = cli::joined(surface.meshes);
    SCREE_ASSIGN(surface.measures, measure_mesh(surface.preview));
    if (surface.request.samples.each_label) {
        for (const cli::LabelMesh& part : surface.meshes)
            surface.pieces.insert(surface.pieces.end(), part.mesh.indices.size() / 3, ++surface.piece_count);
        return {};
    }
    SCREE_ASSIGN(surface.pieces, number_pieces(surface.preview));
    surface.piece_count = std::ranges::max(surface.pieces);
    color_cut_faces(surface.preview, surface.refine.cuts, length(surface.measures.size) * 1e-4);
    return {};
}

}  // namespace

std::vector<cli::Cut> SurfaceRequest::cuts() const {
    std::vector<cli::Cut> cuts;
    for (size_t side = 0; side < crop.size(); ++side) {
        if (crop[side] > 0) cuts.push_back({side, crop[side]});
    }
    return cuts;
}

PiecePick BuiltSurface::pick(uint32_t piece, bool keeps) const {
    const auto points_of = [&](uint32_t wanted) {
        std::vector<Vec3> points;
        const size_t stride = static_cast<size_t>(std::ranges::count(pieces, wanted)) / kPickPoints + 1;
        for (size_t triangle = 0, seen = 0; triangle < pieces.size(); ++triangle) {
            if (pieces[triangle] == wanted && seen++ % stride == stride / 2)
                points.push_back(corners_of(preview, triangle)[0]);
        }
        return points;
    };
    // Pieces are numbered from the largest down.
    return {keeps, points_of(piece), points_of(piece == 1 ? 2 : 1)};
}

SurfaceBuilder::~SurfaceBuilder() {
    cancelled_ = true;
    while (busy() && building_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready)
        run_meshing();
}

void SurfaceBuilder::start(SurfaceRequest request) {
    last_step_ = Clock::now();
    building_ = std::async(std::launch::async,
                           [this, request = std::move(request)]() -> std::shared_ptr<const BuiltSurface> {
                               const Clock::time_point began = Clock::now();
                               BuiltSurface surface{.request = request};
                               try {
                                   if (const Result<> built = build(surface); !built)
                                       surface = {request, built.error().message};
                               } catch (const std::bad_alloc&) {
                                   surface = {request, "there is not enough free memory for this surface"};
                               }
                               quick_ = Clock::now() - began < std::chrono::milliseconds(250);
                               return std::make_shared<const BuiltSurface>(std::move(surface));
                           });
}

std::shared_ptr<const BuiltSurface> SurfaceBuilder::poll() {
    // A small surface is worth a short wait, which spares a frame between its steps.
    constexpr std::chrono::milliseconds kPatience{10};
    const Clock::time_point frame_end = Clock::now() + 5 * kPatience;
    while (busy()) {
        if (run_meshing()) last_step_ = Clock::now();
        if (building_.wait_for(std::chrono::microseconds(200)) == std::future_status::ready)
            return building_.get();
        if (Clock::now() > std::min(last_step_ + kPatience, frame_end)) break;
    }
    return nullptr;
}

bool SurfaceBuilder::run_meshing() {
    std::packaged_task<Result<Mesh>()> task;
    {
        const std::scoped_lock lock(mutex_);
        std::swap(task, meshing_);
    }
    if (task.valid()) task();
    return task.valid();
}

Result<Mesh> SurfaceBuilder::wait_for_mesh(const Scan& scan, const ScanMeshDesc& desc) {
    std::packaged_task<Result<Mesh>()> task([&]() -> Result<Mesh> {
        if (cancelled_) return Error{"the scan was closed"};
        return mesh_scan(device_, scan, desc);
    });
    std::future<Result<Mesh>> mesh = task.get_future();
    {
        const std::scoped_lock lock(mutex_);
        meshing_ = std::move(task);
    }
    return mesh.get();
}

Result<> SurfaceBuilder::build(BuiltSurface& surface) {
    const SurfaceRequest& request = surface.request;
    if (meshed_steps_ != request.samples) {
        const auto mesher = [this](const Scan& scan, const ScanMeshDesc& desc) {
            return wait_for_mesh(scan, desc);
        };
        SCREE_ASSIGN(meshed_, cli::mesh_samples(scan_, request.samples, mesher));
        meshed_steps_ = request.samples;
    }
    surface.refine = {.largest = request.largest,
                      .relax = request.relax,
                      .simplify = request.percent_kept / 100.0,
                      .cuts = cli::cut_planes(scan_, request.cuts())};
    if (!request.picks.empty()) {
        const double step = std::max({length(scan_.x_step), length(scan_.y_step), length(scan_.z_step)});
        SCREE_TRY(number_picks(meshed_.front().mesh, kPickReach * step, surface));
    }
    surface.meshes = meshed_;
    SCREE_TRY(cli::refine_meshes(surface.meshes, surface.refine));
    return describe_meshes(surface);
}

}  // namespace scree::sandbox
