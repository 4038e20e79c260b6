#include <meshoptimizer.h>
#include <scree/mesh_tools.h>

#include <algorithm>
#include <new>

#include "core/hash.h"
#include "core/try.h"
#include "mesh/tools/tools.h"

namespace scree {
namespace mesh_tools {
namespace {

/// In a checkerboard, where every cube shrinks by this on all sides, the area falls by 0.1%.
constexpr double kSealGap = 0x1p-12;

/// Numbers the distinct positions in the order in which they first occur, and returns how many there are.
size_t number_positions(std::vector<Float3>& positions, std::vector<uint32_t>& numbers) {
    // They are compared as bytes, so -0 must become 0.
    for (Float3& at : positions) at = {at[0] + 0.0F, at[1] + 0.0F, at[2] + 0.0F};
    numbers.resize(positions.size());
    return meshopt_generateVertexRemap(numbers.data(), static_cast<const uint32_t*>(nullptr),
                                       positions.size(), positions.data(), positions.size(), sizeof(Float3));
}

/// Moves vertices that rounding has brought onto others off them again, so that STL does not join them.
void part_twins(std::vector<Float3>& positions) {
    const auto [low, high] = extent_of(positions);
    const double step = std::max(length(max(-low, high)) * 0x1p-23, 0x1p-126);
    std::vector<uint32_t> numbers;
    for (uint32_t round = 1; number_positions(positions, numbers) < positions.size(); ++round) {
        for (uint32_t vertex = 0, seen = 0; vertex < positions.size(); ++vertex) {
            if (numbers[vertex] == seen) {
                ++seen;
                continue;
            }
            const uint32_t bits = mix32(mix32(vertex) + round);
            const auto offset = [&](int shift) {
                return ((bits >> shift & 1023) / 512.0 - 1) * round * step;
            };
            positions[vertex] =
                to_float3(to_vec3(positions[vertex]) + Vec3{offset(0), offset(10), offset(20)});
        }
    }
}

Result<> scale(Mesh& mesh, double factor) {
    const auto [low, high] = extent_of(mesh.positions);
    const double reach = length(max(-low, high)) * factor;
    const bool fits = reach > 1e-30 && reach < 1e30;
    if (!fits) return fail("a scale of {} is more than floats can hold", factor);
    for (Float3& at : mesh.positions) at = to_float3(to_vec3(at) * factor);
    for (Plane& border : mesh.borders) border.offset *= factor;
    mesh.origin = mesh.origin * factor;
    return {};
}

Result<> check_desc(const RefineDesc& desc) {
    if (desc.relax < 0) return fail("relax must be 0 or more, not {}", desc.relax);
    const bool is_share = desc.simplify > 0 && desc.simplify <= 1;
    if (!is_share) return fail("simplify must be above 0 and at most 1, not {}", desc.simplify);
    if (!(desc.scale > 0)) return fail("scale must be above 0, not {}", desc.scale);
    if (desc.cell_mm && !(*desc.cell_mm > 0)) return fail("cell_mm must be above 0, not {}", *desc.cell_mm);
    const auto is_plane = [](const Plane& cut) {
        return std::abs(length(cut.normal) - 1) < 1e-6 && std::isfinite(cut.offset);
    };
    if (!std::ranges::all_of(desc.cuts, is_plane))
        return fail("a cut needs a normal of length 1 and a finite offset");
    return {};
}

/// Whether a mesh with normals holds cubes, whose faces then share no vertices.
bool has_loose_faces(const Mesh& mesh) { return mesh.space != MeshSpace::kPatient && !is_closed(mesh); }

/// Far out, floats are too coarse to move a vertex a little.
void count_from_near(Mesh& mesh) {
    constexpr double kFarCells = 0x1p14;
    const auto [low, high] = extent_of(mesh.positions);
    if (mesh.space != MeshSpace::kCells ||
        length(max(-low, high)) < std::max(kFarCells, 2 * length(high - low)))
        return;
    move_origin(mesh, mesh.origin + Vec3{std::floor(low.x), std::floor(low.y), std::floor(low.z)});
}

/// Relaxing comes before the cuts, whose caps have too few vertices for it.
Result<> reshape(Mesh& mesh, const RefineDesc& desc, bool chooses) {
    if (chooses && desc.cuts.empty()) SCREE_TRY(choose_pieces(mesh, desc.pieces, desc.dropped_pieces));
    if (desc.relax > 0) relax(mesh, desc.relax, desc.progress);
    for (const Plane& plane : desc.cuts) cut(mesh, {plane.normal, -plane.height_of(mesh.origin)});
    if (mesh.indices.empty()) return fail("the cuts leave nothing of it");
    if (chooses && !desc.cuts.empty()) SCREE_TRY(choose_pieces(mesh, desc.pieces, desc.dropped_pieces));
    if (desc.relax > 0 || !desc.cuts.empty()) part_twins(mesh.positions);
    return {};
}

Result<> refine(Mesh& mesh, RefineDesc desc) {
    SCREE_TRY(check_mesh(mesh));
    SCREE_TRY(check_desc(desc));
    if (mesh.indices.empty()) return {};

    if (desc.largest) desc.pieces.push_back(1);
    const bool has_choice = !desc.pieces.empty() || !desc.dropped_pieces.empty();
    const bool reshapes = desc.relax > 0 || desc.simplify < 1 || !desc.cuts.empty();
    if (desc.seal || has_choice || reshapes) {
        count_from_near(mesh);
        if (!mesh.normals.empty() && has_loose_faces(mesh)) mesh.normals.clear();
    }
    const bool flat = mesh.normals.empty();
    if (flat) weld(mesh);
    // Sealing would part the rim of water from a boat that it holds, so there the piece is chosen first.
    const bool chooses_first = has_choice && flat && !is_closed(mesh);
    const bool chooses = has_choice && !chooses_first;
    if (chooses_first) SCREE_TRY(choose_pieces(mesh, desc.pieces, desc.dropped_pieces));
    // Sealing adds triangles, which the user never saw.
    const double target = static_cast<double>(triangle_count(mesh)) * desc.simplify;
    if (flat && (desc.seal || chooses || reshapes)) {
        split_t_junctions(mesh);
        unpinch(mesh, kSealGap);
    }
    const auto sealed = static_cast<double>(triangle_count(mesh));
    SCREE_TRY(reshape(mesh, desc, chooses));
    const double kept_share = static_cast<double>(triangle_count(mesh)) / sealed;
    if (desc.simplify < 1)
        simplify(mesh, static_cast<size_t>(target * kept_share), chooses && desc.pieces.size() == 1);
    const double factor = desc.scale * desc.cell_mm.value_or(1);
    if (factor != 1) SCREE_TRY(scale(mesh, factor));
    if (desc.cell_mm) mesh.space = MeshSpace::kMillimeters;
    if (desc.simplify < 1 || factor != 1) part_twins(mesh.positions);
    if (mesh.origin != Vec3{} && can_count_from_zero(mesh)) move_origin(mesh, {});
    return {};
}

MeshMeasures measure(const Mesh& mesh) {
    const auto [low, high] = extent_of(mesh.positions);
    MeshMeasures measures{.size = high - low, .shells = Shells(mesh).count(), .closed = is_closed(mesh)};
    if (measures.shells > 1 && mesh.normals.empty()) measures.shells = Shells(mesh, true).count();
    for (size_t index = 0; index < triangle_count(mesh); ++index)
        measures.area += triangle_of(mesh, index).area();
    measures.volume = volume_of(mesh);
    return measures;
}

Error out_of_memory(const Mesh& mesh) {
    return fail("there is not enough free memory to work on {} triangles", triangle_count(mesh));
}

}  // namespace

void weld(Mesh& mesh) {
    std::vector<uint32_t> numbers;
    std::vector<Float3> positions(number_positions(mesh.positions, numbers));
    for (size_t vertex = 0; vertex < numbers.size(); ++vertex)
        positions[numbers[vertex]] = mesh.positions[vertex];
    for (uint32_t& index : mesh.indices) index = numbers[index];
    mesh.positions = std::move(positions);
}

void keep_triangles(Mesh& mesh, const std::vector<bool>& kept) {
    Mesh rest{.space = mesh.space,
              .palette = std::move(mesh.palette),
              .origin = mesh.origin,
              .borders = std::move(mesh.borders)};
    std::vector<uint32_t> places(mesh.positions.size(), UINT32_MAX);
    for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        if (!kept[corner / 3]) continue;
        const uint32_t vertex = mesh.indices[corner];
        if (places[vertex] == UINT32_MAX) {
            places[vertex] = static_cast<uint32_t>(rest.positions.size());
            rest.positions.push_back(mesh.positions[vertex]);
            if (!mesh.normals.empty()) rest.normals.push_back(mesh.normals[vertex]);
        }
        rest.indices.push_back(places[vertex]);
        if (corner % 3 == 0 && !mesh.looks.empty()) rest.looks.push_back(mesh.looks[corner / 3]);
    }
    mesh = std::move(rest);
}

}  // namespace mesh_tools

Result<Mesh> refine_mesh(Mesh mesh, const RefineDesc& desc) {
    try {
        SCREE_TRY(mesh_tools::refine(mesh, desc));
        return mesh;
    } catch (const std::bad_alloc&) {
        return mesh_tools::out_of_memory(mesh);
    }
}

Result<std::vector<uint32_t>> number_pieces(const Mesh& mesh) {
    try {
        SCREE_TRY(check_mesh(mesh));
        return mesh_tools::piece_of_each_triangle(mesh);
    } catch (const std::bad_alloc&) {
        return mesh_tools::out_of_memory(mesh);
    }
}

Result<MeshMeasures> measure_mesh(const Mesh& mesh) {
    try {
        SCREE_TRY(check_mesh(mesh));
        if (mesh.indices.empty() || (!mesh.normals.empty() && !mesh_tools::has_loose_faces(mesh)))
            return mesh_tools::measure(mesh);
        Mesh welded{.positions = mesh.positions, .indices = mesh.indices};
        mesh_tools::weld(welded);
        return mesh_tools::measure(welded);
    } catch (const std::bad_alloc&) {
        return mesh_tools::out_of_memory(mesh);
    }
}

}  // namespace scree
