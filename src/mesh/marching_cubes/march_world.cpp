#include "mesh/marching_cubes/march_world.h"

#include <cmath>

#include "core/try.h"
#include "mesh/chunks/chunk_readback.h"
#include "mesh/marching_cubes/cases.h"
#include "mesh/marching_cubes/readback.h"
#include "mesh/shaders.h"

namespace scree {
namespace {

/// The Gaussian's deviation, in cells. A wider one would round a box's edges by more than its vertices can
/// move.
constexpr double kBlurDeviation = 1.3;
constexpr uint32_t kMaxTriangles = 1U << 28;
/// Up to here, floats still tell a cell's vertices apart.
constexpr int32_t kMaxPrecise = 1 << 16;

struct ChunkTables {
    CaseTable cases;
    std::array<std::array<BlurredRow, 1U << kBlurWidth>, 2> rows;
};

BlurredRow blur(uint32_t row, double center) {
    double value = 0;
    double slope = 0;
    double full_value = 0;
    double ramp_slope = 0;
    for (int cell = 0; cell < kBlurWidth; ++cell) {
        const double away = cell - center;
        if (away >= kBlurWidth / 2.0) continue;
        const double weight = std::exp(-away * away / (2 * kBlurDeviation * kBlurDeviation));
        value += (row >> cell & 1) * weight;
        slope += (row >> cell & 1) * weight * away;
        full_value += weight;
        ramp_slope += weight * away * away;
    }
    return {static_cast<float>(value / full_value), static_cast<float>(slope / ramp_slope)};
}

/// Joins the meshes of chunks, each of which has its own copy of the vertices that it shares.
class Welder {
public:
    Welder(const World& world, bool colors)
        : bounds_(world.bounds()), colors_(colors), looks_(world, mesh_) {}

    void add(const MeshPart& part) {
        mesh_.positions.reserve(part.whole.vertices);
        mesh_.normals.reserve(part.whole.vertices);
        mesh_.indices.reserve(size_t{3} * part.whole.faces);
        if (colors_) mesh_.looks.reserve(part.whole.faces);
        std::vector<uint32_t> numbers;
        numbers.reserve(part.vertices.size());
        for (const MeshVertex& vertex : part.vertices) numbers.push_back(number_of(vertex));
        for (const auto& triangle : part.faces<std::array<uint32_t, 3>>()) {
            for (const uint32_t index : triangle) mesh_.indices.push_back(numbers[index - part.first_vertex]);
            if (!colors_) continue;
            const auto value = [&](size_t corner) {
                return part.values[triangle[corner] - part.first_vertex];
            };
            mesh_.looks.push_back(looks_.index_of(value(value(1) == value(2) ? 1 : 0)));
        }
    }

    Mesh finish() {
        const Int3 corner = origin_of(bounds_, kMaxPrecise);
        const vec3 origin = to_floats(to_vec3(corner));
        mesh_.origin = to_vec3(bounds_.min - corner);
        for (Float3& position : mesh_.positions) {
            position = {position[0] + origin.x, position[1] + origin.y, position[2] + origin.z};
        }
        return std::move(mesh_);
    }

private:
    uint32_t number_of(const MeshVertex& vertex) {
        // Its edge is named by twice the coordinates of its middle. Chunks meet at the centers of their last
        // cells.
        uint64_t edge = 0;
        bool shared = false;
        for (int axis = 0; axis < 3; ++axis) {
            const float along = vertex.position[axis] - 0.5F;
            const int twice = static_cast<int>(std::floor(along) + std::ceil(along));
            shared = shared || (twice + 2 * (bounds_.min[axis] & 7) + 2) % (2 * kChunkEdge) == 0;
            edge = edge << 20 | static_cast<uint32_t>(twice + 1);
        }
        const auto next = static_cast<uint32_t>(mesh_.positions.size());
        const uint32_t number = shared ? shared_.try_emplace(edge, next).first->second : next;
        if (number == next) {
            mesh_.positions.push_back(position_of(vertex));
            mesh_.normals.push_back(unpack_normal(vertex.normal));
        }
        return number;
    }

    Box bounds_;
    bool colors_;
    Mesh mesh_;
    LookTable looks_;
    std::unordered_map<uint64_t, uint32_t> shared_;
};

}  // namespace

Result<ChunkKernel> smooth_chunk_kernel(gpu::Context& context) {
    // In voxel art, a line or wall that runs diagonally is meant to be whole.
    ChunkTables tables{.cases = make_case_table(Diagonals::kJoined)};
    for (uint32_t row = 0; row < 1U << kBlurWidth; ++row) {
        tables.rows[0][row] = blur(row, 3);
        tables.rows[1][row] = blur(row, 3.5);
    }
    ChunkKernel kernel{.shader = &mesh_shaders::kMarchChunks};
    SCREE_ASSIGN(kernel.tables, context.allocate(sizeof tables, gpu::Memory::kDevice, "the world's mesh"));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->write_value(kernel.tables, 0, tables);
    SCREE_TRY(context.submit(*commands));
    return kernel;
}

Result<Mesh> mesh_world_smooth(World& world, const WorldMeshDesc& desc) {
    Welder welder(world, desc.colors);
    SCREE_TRY(read_chunks(world, desc, kMaxTriangles, [&](const MeshPart& part) { welder.add(part); }));
    return welder.finish();
}

}  // namespace scree
