#include "scan/preview.h"

#include <cstring>
#include <span>

#include "core/triangles.h"
#include "scan/level_field.h"

namespace scree {
namespace {

/// As pack_normal of normals.glsl.
uint32_t pack_direction(Vec3 direction) {
    const double size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (size == 0) return 0;
    Vec3 point = direction * (1 / size);
    if (point.z < 0)
        point = {std::copysign(1 - std::abs(point.y), point.x),
                 std::copysign(1 - std::abs(point.x), point.y)};
    const auto snorm = [](double part) -> uint32_t {
        return static_cast<uint16_t>(std::lround(part * 32767));
    };
    return snorm(point.x) | snorm(point.y) << 16;
}

Cell stone_in(Rgb color) {
    return Cell::of(kStone,
                    static_cast<uint16_t>(kDirectColor | color.r / 8 << 10 | color.g / 8 << 5 | color.b / 8));
}

template <class T>
Result<gpu::Buffer> upload(gpu::Context& context, const std::vector<T>& items) {
    constexpr const char* kPurpose = "the preview of a scan's surface";
    const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
    SCREE_ASSIGN(gpu::Buffer buffer, context.allocate(bytes.size(), gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(const gpu::Buffer staging, context.allocate(bytes.size(), gpu::Memory::kHost, kPurpose));
    std::memcpy(staging.host<std::byte>(), bytes.data(), bytes.size());
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->copy(staging, 0, buffer, 0, bytes.size());
    SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
    SCREE_TRY(context.wait(serial));
    return buffer;
}

/// For each column of cells along x whose center line the triangle crosses, adds the change in the winding
/// number to the first cell beyond the crossing.
void add_crossings(const MeshTriangle& triangle, Int3 size, std::vector<int32_t>& changes) {
    // Off the centers by a hair, so that a line hardly ever meets an edge.
    constexpr Vec3 kLine{0, 0.500123, 0.500311};
    const Vec3 low = min(triangle.a, min(triangle.b, triangle.c)) - kLine;
    const Vec3 high = max(triangle.a, max(triangle.b, triangle.c)) - kLine;
    const auto index = [&](double at, int axis) {
        return static_cast<int32_t>(std::clamp<double>(std::ceil(at), 0, size[axis]));
    };
    const Box columns{{0, index(low.y, 1), index(low.z, 2)}, {1, index(high.y, 1), index(high.z, 2)}};
    for_each_in(columns, [&](Int3 cell) {
        const Vec3 a = triangle.a - to_vec3(cell) - kLine;
        const Vec3 b = triangle.b - to_vec3(cell) - kLine;
        const Vec3 c = triangle.c - to_vec3(cell) - kLine;
        const Vec3 weights{cross(b, c).x, cross(c, a).x, cross(a, b).x};
        const auto [least, most] = std::minmax({weights.x, weights.y, weights.z});
        if ((least < 0) == (most > 0)) return;
        cell.x = index(dot(weights, {a.x, b.x, c.x}) / (weights.x + weights.y + weights.z) - 0.5, 0);
        if (cell.x < size.x) changes[sample_index(size, cell)] += least < 0 ? 1 : -1;
    });
}

}  // namespace

Result<PreviewMesh> PreviewMesh::create(gpu::Context& context, const Mesh& mesh, Cell plain) {
    SCREE_TRY(check_mesh(mesh));
    PreviewMesh preview;
    if (mesh.indices.empty()) return preview;

    // A corner gets a vertex of its own where its color differs or the surface has a crease, as around a cap.
    constexpr double kCreaseCosine = 0.5;
    std::vector<MeshVertex> vertices(mesh.positions.size());
    std::vector<uint32_t> values(mesh.positions.size());
    std::vector<uint32_t> indices = mesh.indices;
    for (size_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const Vec3 facing = unit_or_zero(triangle_of(mesh, triangle).cross_product());
        const Cell cell =
            mesh.looks.empty() ? plain : stone_in(mesh.palette[mesh.looks[triangle]].look.color);
        for (uint32_t& index : std::span(indices).subspan(3 * triangle, 3)) {
            const Vec3 normal = mesh.normals.empty() ? Vec3{} : to_vec3(mesh.normals[index]);
            const bool creased = dot(normal, facing) < kCreaseCosine;
            const Vec3 position = mesh.origin + to_vec3(mesh.positions[index]);
            if (creased || (values[index] != 0 && values[index] != cell.bits)) {
                index = static_cast<uint32_t>(vertices.size());
                vertices.emplace_back();
                values.emplace_back();
            }
            if (std::exchange(values[index], cell.bits) == 0)
                vertices[index] = {to_floats(position), pack_direction(creased ? facing : normal)};
        }
    }
    SCREE_ASSIGN(preview.vertices_, upload(context, vertices));
    SCREE_ASSIGN(preview.values_, upload(context, values));
    SCREE_ASSIGN(preview.triangles_, upload(context, indices));
    preview.triangle_count_ = static_cast<uint32_t>(triangle_count(mesh));
    return preview;
}

void PreviewMesh::place(PlacedMesh& placed) const {
    placed.max_triangles = triangle_count_;
    if (triangle_count_ == 0) return;
    placed.vertices = vertices_.address();
    placed.values = values_.address();
    placed.triangles = triangles_.address();
}

Result<CellGrid> cells_inside(const Mesh& mesh, const PlacedMesh& placed, const Box& bounds) {
    const auto in_world = [&](Vec3 position) {
        const Vec3 at = mesh.origin + position;
        return placed.origin + placed.axes[0] * at.x + placed.axes[1] * at.y + placed.axes[2] * at.z;
    };
    std::vector<int32_t> changes(bounds.volume());
    for (size_t index = 0; index < triangle_count(mesh); ++index) {
        const auto [a, b, c] = triangle_of(mesh, index);
        add_crossings({in_world(a), in_world(b), in_world(c)}, bounds.size(), changes);
    }
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(bounds));
    int winding = 0;
    for_each_in(bounds, [&](Int3 cell) {
        winding = (cell.x == 0 ? 0 : winding) + changes[sample_index(bounds.size(), cell)];
        if (winding != 0) cells.set(cell, Cell::of(kStone));
    });
    return cells;
}

}  // namespace scree
