#include "mesh/chunks/chunk_readback.h"

#include "core/access.h"
#include "core/try.h"
#include "mesh/chunks/chunk_mesh.h"

namespace scree {
namespace {

constexpr uint64_t kMaxFacesInPart = 1U << 22;
constexpr uint64_t kVertexBytes = sizeof(MeshVertex) + sizeof(uint32_t);

struct Range {
    uint32_t first = 0;
    uint32_t end = 0;
};

Result<> read_part(gpu::Context& context, const ChunkMesh& mesh, MeshSize whole,
                   const std::function<void(const MeshPart&)>& take) {
    const MeshSize size = mesh.status().needed;
    const MeshSize first{mesh.status().used.faces - size.faces, mesh.status().used.vertices - size.vertices};
    const uint64_t vertices_at = size.faces * sizeof(MeshQuad);
    const uint64_t values_at = vertices_at + size.vertices * sizeof(MeshVertex);
    SCREE_ASSIGN(const gpu::Buffer copy, context.allocate(vertices_at + size.vertices * kVertexBytes,
                                                          gpu::Memory::kHost, "reading a mesh"));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->copy(mesh.faces(), first.faces * sizeof(MeshQuad), copy, 0, vertices_at);
    commands->copy(mesh.vertices(), first.vertices * sizeof(MeshVertex), copy, vertices_at,
                   values_at - vertices_at);
    commands->copy(mesh.values(), first.vertices * sizeof(uint32_t), copy, values_at,
                   size.vertices * sizeof(uint32_t));
    SCREE_TRY(context.submit(*commands));
    SCREE_TRY(context.wait_idle());
    take({whole,
          size,
          first.vertices,
          {copy.host<MeshVertex>(vertices_at), size.vertices},
          {copy.host<uint32_t>(values_at), size.vertices},
          copy});
    return {};
}

/// Part of the budget is left for a chunk that is larger than the rest allows.
MeshSize part_capacity(const gpu::Context& context, MeshSize whole) {
    const uint64_t face_bytes = sizeof(MeshQuad) + (whole.vertices == 0 ? 0 : kVertexBytes);
    const auto room = static_cast<uint32_t>(std::min(context.free_bytes() / 4 / face_bytes, kMaxFacesInPart));
    return {std::min(whole.faces, room), std::min(whole.vertices, room)};
}

MeshLook look_of(const World& world, Cell cell) {
    const Material* material = world.materials().find(cell.material());
    MeshLook found;
    if (material != nullptr) found = {material->look, material->phase == Phase::kLiquid};
    if (cell.color() >= kDirectColor) {
        const auto channel = [&](int shift) {
            const int level = cell.color() >> shift & 31;
            return static_cast<uint8_t>(level << 3 | level >> 2);
        };
        found.look.color = {channel(10), channel(5), channel(0)};
    } else if (cell.color() != 0) {
        found.look = world.palette()[cell.color() - 1];
    }
    return found;
}

}  // namespace

Result<> read_chunks(World& world, const WorldMeshDesc& desc, uint32_t max_faces,
                     const std::function<void(const MeshPart&)>& take) {
    SCREE_TRY(world.finish());
    WorldStore& store = *store_of(world);
    gpu::Context& context = store.context();
    SCREE_ASSIGN(ChunkMesh mesh, ChunkMesh::create(store, desc));
    const auto write = [&](Range range, bool counts) -> Result<> {
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        if (counts) mesh.count(*commands, store.ref());
        mesh.write(*commands, store.ref(), range.first, range.end);
        return mesh.finish(*commands);
    };

    if (desc.progress) desc.progress("Meshing", 0);
    std::vector<Range> ranges{{0, mesh.chunk_count()}};
    SCREE_TRY(write(ranges.back(), true));
    const MeshSize whole = mesh.status().needed;
    if (whole.faces > max_faces) {
        return fail("the mesh would have {} {} or more, and the most is {}; mesh a part of the world",
                    whole.faces, desc.method == MeshMethod::kSmooth ? "triangles" : "quads", max_faces);
    }
    SCREE_TRY(mesh.reserve(part_capacity(context, whole)));

    for (uint32_t done = 0; done < whole.faces;) {
        const Range range = ranges.back();
        SCREE_TRY(write(range, false));
        if (mesh.status().full == 0) {
            SCREE_TRY(read_part(context, mesh, whole, take));
            done += mesh.status().needed.faces;
            ranges.pop_back();
            if (desc.progress) desc.progress("Meshing", static_cast<double>(done) / whole.faces);
        } else if (range.end - range.first == 1) {
            SCREE_TRY(mesh.reserve(mesh.status().needed));
        } else {
            ranges.back().first = (range.first + range.end) / 2;
            ranges.push_back({range.first, ranges.back().first});
        }
    }
    if (desc.progress && whole.faces == 0) desc.progress("Meshing", 1);
    return {};
}

Int3 origin_of(const Box& bounds, int32_t max_exact) {
    const Int3 reach = max(bounds.max, -bounds.min);
    return std::max({reach.x, reach.y, reach.z}) <= max_exact ? bounds.min : Int3{};
}

uint32_t LookTable::index_of(uint32_t cell_value) {
    const auto [entry, is_new] = known_.try_emplace(cell_value, static_cast<uint32_t>(known_.size()));
    if (is_new) mesh_.palette.push_back(look_of(world_, {cell_value}));
    return entry->second;
}

}  // namespace scree
