#include <scree/limits.h>
#include <scree/voxelize.h>

#include <map>

#include "core/for_each.h"
#include "core/hash.h"
#include "core/srgb.h"
#include "core/text.h"
#include "mesh/voxelize/voxelizer.h"
#include "platform/about.h"

namespace scree {
namespace voxelizer {
namespace {

/// Leaves most of a world's palette to other models.
constexpr size_t kMaxExactColors = 4096;

constexpr double kMaxLostShare = 0.1;

/// The share of the surface's `area` that has no cell beside it, from points spread evenly over it.
double share_far_from(const Surface& surface, double area, const CellGrid& cells) {
    constexpr int kPoints = 1024;
    int point = 0;
    int far_points = 0;
    double passed = 0;
    for (size_t index = 0; index < surface.triangle_count(); ++index) {
        const MeshTriangle t = surface.triangle(index);
        for (passed += t.area(); (point + 0.5) * area < passed * kPoints; ++point) {
            const uint32_t bits = mix32(point);
            const double out = std::sqrt((bits >> 16) / 65536.0);
            const Vec3 at = t.a + (t.b - t.a + (t.c - t.b) * ((bits & 0xffff) / 65536.0)) * out;
            const Int3 cell{static_cast<int32_t>(at.x), static_cast<int32_t>(at.y),
                            static_cast<int32_t>(at.z)};
            bool is_near = false;
            for_each_in({cell - Int3{1, 1, 1}, cell + Int3{2, 2, 2}},
                        [&](Int3 beside) { is_near = is_near || cells.at(beside) != Cell{}; });
            far_points += is_near ? 0 : 1;
        }
    }
    return static_cast<double>(far_points) / kPoints;
}

int texel_at(double coordinate, int size, io::Wrap wrap) {
    if (!std::isfinite(coordinate)) return 0;
    if (wrap == io::Wrap::kRepeat) coordinate -= std::floor(coordinate);
    if (wrap == io::Wrap::kMirror) coordinate = std::abs(coordinate - 2 * std::round(coordinate / 2));
    return static_cast<int>(std::clamp(coordinate * size, 0.0, size - 1.0));
}

Result<VoxelizedMesh> voxelize(const io::PaintedMesh& mesh, const VoxelizeDesc& desc) {
    if (!std::ranges::all_of(mesh.positions, [](const Float3& at) { return is_finite(to_vec3(at)); })) {
        return fail("the file is damaged: a vertex lacks three finite coordinates");
    }
    if (extent_of(mesh.positions).longest_side() == 0) return fail("all its vertices are in one place");
    const Surface surface(mesh, desc.cells);
    double area = 0;
    for (size_t triangle = 0; triangle < surface.triangle_count(); ++triangle)
        area += surface.triangle(triangle).area();
    if (area > kMaxVoxelizedArea) {
        return fail(
            "at {} cells its surface covers {:.0f} faces of cells, and the limit is {:.0f}; use fewer cells",
            desc.cells, area, kMaxVoxelizedArea);
    }
    VoxelizedMesh result{
        .model = {.palette = surface.palette()}, .warnings = mesh.warnings, .files = mesh.files};
    if (!desc.shell) {
        SCREE_ASSIGN(result.model.cells, fill_solid(surface, desc.progress));
        if (!result.model.cells.tight_box().empty()) {
            if (const double lost = share_far_from(surface, area, result.model.cells); lost > kMaxLostShare) {
                result.warnings.push_back(fmt::format(
                    "{:.0f}% of its surface is too thin or too open to hold cells; --shell keeps it",
                    100 * lost));
            }
            return result;
        }
        result.warnings.emplace_back("no cell's center is inside it, so it becomes a shell");
    }
    SCREE_ASSIGN(result.model.cells, fill_shell(surface, desc.progress));
    if (result.model.cells.tight_box().empty()) return fail("its textures are transparent everywhere");
    return result;
}

}  // namespace

Surface::Surface(const io::PaintedMesh& mesh, int cells) : mesh_(mesh), flat_colors_(mesh.triangles.size()) {
    const Extent extent = extent_of(mesh.positions);
    low_ = extent.low;
    scale_ = cells / extent.longest_side();
    size_ = (extent.high - extent.low) * scale_;

    std::map<uint32_t, uint16_t> exact;
    for (size_t triangle = 0; triangle < flat_colors_.size(); ++triangle) {
        if (!mesh.paints[mesh.paint_of[triangle]].colored) continue;
        flat_colors_[triangle] = kDirectColor;
        const auto [a, b, c] = mesh.triangles[triangle];
        const bool flat = mesh.colors[a] == mesh.colors[b] && mesh.colors[a] == mesh.colors[c] &&
                          mesh.uvs[a] == mesh.uvs[b] && mesh.uvs[a] == mesh.uvs[c];
        if (!flat) continue;
        const Rgb rgb = rgb_at(triangle, {1, 0, 0});
        uint16_t& color = exact.try_emplace(rgb.r << 16 | rgb.g << 8 | rgb.b, kDirectColor).first->second;
        if (color == kDirectColor && palette_.size() < kMaxExactColors) {
            palette_.push_back({rgb});
            color = static_cast<uint16_t>(palette_.size());
        }
        flat_colors_[triangle] = color;
    }
}

MeshTriangle Surface::triangle(size_t index) const {
    const auto corner = [&](size_t k) {
        return (to_vec3(mesh_.positions[mesh_.triangles[index][k]]) - low_) * scale_;
    };
    return {corner(0), corner(1), corner(2)};
}

std::array<uint8_t, 4> Surface::texel_of(size_t triangle, Vec3 weights) const {
    const io::Paint& paint = mesh_.paints[mesh_.paint_of[triangle]];
    if (!paint.texture) return {255, 255, 255, 255};
    Vec3 uv;
    for (int corner = 0; corner < 3; ++corner) {
        const auto [u, v] = mesh_.uvs[mesh_.triangles[triangle][corner]];
        uv = uv + Vec3{u, v} * weights[corner];
    }
    const ByteImage& texture = mesh_.textures[*paint.texture];
    const size_t row = texel_at(uv.y, texture.height, paint.wraps[1]);
    const uint8_t* texel =
        &texture.values[4 * (row * texture.width + texel_at(uv.x, texture.width, paint.wraps[0]))];
    return {texel[0], texel[1], texel[2], texel[3]};
}

Rgb Surface::rgb_at(size_t triangle, Vec3 weights) const {
    Vec3 color;
    for (int corner = 0; corner < 3; ++corner) {
        color = color + to_vec3(mesh_.colors[mesh_.triangles[triangle][corner]]) * weights[corner];
    }
    // sRGB is nearly a power law, so a product of sRGB values is nearly that of linear ones.
    const std::array<uint8_t, 4> texel = texel_of(triangle, weights);
    return {byte_of(color.x * texel[0] / 255), byte_of(color.y * texel[1] / 255),
            byte_of(color.z * texel[2] / 255)};
}

bool Surface::is_cut_out(size_t triangle, Vec3 weights) const {
    const uint8_t least = mesh_.paints[mesh_.paint_of[triangle]].least_alpha;
    return least > 0 && texel_of(triangle, weights)[3] < least;
}

uint16_t Surface::color_at(size_t triangle, Vec3 weights) const {
    if (flat_colors_[triangle] != kDirectColor) return flat_colors_[triangle];
    return direct_color_of(rgb_at(triangle, weights));
}

}  // namespace voxelizer

Result<VoxelizedMesh> voxelize_mesh(const std::filesystem::path& path, const VoxelizeDesc& desc) {
    return io::about(path, [&]() -> Result<VoxelizedMesh> {
        if (desc.cells < 1 || desc.cells > kMaxSide) return fail("cells must be from 1 to {}", kMaxSide);
        SCREE_ASSIGN(
            io::PaintedMesh mesh,
            io::read_painted_mesh(path, {kMaxMeshFileBytes, kMaxMeshFileTriangles, kMaxTextureSide}));
        if (desc.z_up.value_or(lower_case_extension(path) == ".stl")) {
            for (Float3& at : mesh.positions) at = {at[0], at[2], -at[1]};
        }
        SCREE_ASSIGN(VoxelizedMesh result, voxelizer::voxelize(mesh, desc));
        for (std::string& warning : result.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return result;
    });
}

}  // namespace scree
