#include "mesh/chunks/chunk_mesh.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/try.h"
#include "mesh/quads/quad_args.h"
#include "mesh/shaders.h"
#include "voxel/list_parts.h"

namespace scree {
namespace {

constexpr const char* kPurpose = "the world's mesh";
constexpr uint64_t kStatusOffset = 64;
static_assert(sizeof(ChunkState) <= kStatusOffset);
constexpr uint64_t kScratchOffset = kStatusOffset + sizeof(ChunkStatus);
// The chunks of one dispatch. One that the surface crosses takes an H100 about 0.3 microseconds.
constexpr uint32_t kPartChunks = 1U << 15;

Result<ChunkKernel> quad_kernel(WorldStore& store, const WorldMeshDesc& desc) {
    ChunkKernel kernel{.shader = &mesh_shaders::kQuads,
                       .flags = (desc.method == MeshMethod::kGreedy ? kMergesFaces : 0) |
                                (desc.colors ? kKeepsColors : 0) | (desc.inner_faces ? kKeepsInnerFaces : 0)};
    if (!desc.inner_faces) return kernel;
    gpu::Context& context = store.context();
    const uint64_t words = uint64_t{store.pool().slot_count()} * kMaskWords;
    SCREE_ASSIGN(kernel.tables, context.allocate(words * sizeof(uint32_t), gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->pass("meshing");
    commands->dispatch(mesh_shaders::kSeeThrough, SeeThroughArgs{store.ref(), kernel.tables.address()},
                       gpu::linear_groups(gpu::divide_up(words, kSeeThroughGroup)));
    SCREE_TRY(context.submit(*commands));
    return kernel;
}

// Keeps at least 50% spare capacity where the limit allows, which amortizes the full remesh that happens
// whenever the buffers fill up.
uint32_t roomy(uint32_t needed, uint32_t room, uint64_t most) {
    if (uint64_t{needed} * 3 / 2 <= room) return room;
    return static_cast<uint32_t>(std::max<uint64_t>(std::min(uint64_t{needed} * 2, most), needed));
}

}  // namespace

Result<ChunkMesh> ChunkMesh::create(WorldStore& store, const WorldMeshDesc& desc) {
    ChunkMesh mesh;
    mesh.context_ = store.context().shared_from_this();
    SCREE_ASSIGN(mesh.kernel_, desc.method == MeshMethod::kSmooth ? smooth_chunk_kernel(store.context())
                                                                  : quad_kernel(store, desc));
    SCREE_TRY(store.watch_changes());
    mesh.upkeep_.versions = store.versions().buffer.address();
    mesh.upkeep_.end = static_cast<uint32_t>(Box{{}, store.chunk_counts()}.volume());
    SCREE_TRY(mesh.allocate());
    return mesh;
}

Result<> ChunkMesh::allocate() {
    const uint64_t chunks = chunk_count();
    for (const auto& [buffer, bytes] : {std::pair{&state_, kScratchOffset + sizeof(WorkList)},
                                        {&list_, chunks * sizeof(uint32_t)},
                                        {&counted_, chunks * sizeof(ChunkSpan)},
                                        {&placed_, chunks * sizeof(ChunkSpan)},
                                        {&meshed_, chunks * sizeof(uint32_t)},
                                        {&runs_, gpu::divide_up(chunks, kUpkeepGroup) * sizeof(RunSums)}}) {
        SCREE_ASSIGN(*buffer, context_->allocate(bytes, gpu::Memory::kDevice, kPurpose));
    }
    SCREE_ASSIGN(report_, context_->allocate(sizeof(ChunkStatus), gpu::Memory::kHost, kPurpose));
    upkeep_.state = state_.address();
    upkeep_.status = state_.address() + kStatusOffset;
    upkeep_.meshed = meshed_.address();
    upkeep_.runs = runs_.address();
    upkeep_.placed = placed_.address();
    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    commands->fill(state_, 0);
    commands->fill(placed_, 0);
    commands->fill(meshed_, ~0U);
    SCREE_TRY(context_->submit(*commands));
    return {};
}

Result<> ChunkMesh::reserve(MeshSize size) {
    size = {std::max(size.faces, room().faces), std::max(size.vertices, room().vertices)};
    const std::array<std::pair<gpu::Buffer*, uint64_t>, 3> wanted{{
        {&faces_, size.faces * sizeof(MeshQuad)},
        {&vertices_, size.vertices * sizeof(MeshVertex)},
        {&values_, size.vertices * sizeof(uint32_t)},
    }};
    for (const auto& [buffer, bytes] : wanted) {
        if (bytes <= buffer->bytes()) continue;
        SCREE_ASSIGN(gpu::Buffer larger, context_->allocate(bytes, gpu::Memory::kDevice, kPurpose));
        SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
        commands->copy(*buffer, 0, larger, 0, buffer->bytes());
        SCREE_TRY(context_->submit(*commands));
        *buffer = std::move(larger);
    }
    upkeep_.room = size;
    return {};
}

void ChunkMesh::run_kernel(gpu::Commands& commands, const WorldRef& world, bool writes) const {
    const ChunkArgs args{world, state_.address(), kernel_.tables.address(), writes ? 1U : 0U, kernel_.flags};
    dispatch_in_parts(commands, *kernel_.shader, args,
                      {state_, offsetof(ChunkState, work), kScratchOffset, chunk_count(), kPartChunks});
}

void ChunkMesh::count(gpu::Commands& commands, const WorldRef& world) const {
    commands.pass("meshing");
    commands.write_value(
        state_, 0,
        ChunkState{.work = {.groups = {0, 0, 1}}, .list = list_.address(), .spans = counted_.address()});
    commands.dispatch(mesh_shaders::kListStale, upkeep_,
                      gpu::linear_groups(gpu::divide_up(chunk_count(), kUpkeepGroup)));
    commands.copy(state_, offsetof(WorkList, count), state_, kStatusOffset + offsetof(ChunkStatus, stale),
                  sizeof(uint32_t));
    run_kernel(commands, world, false);
}

void ChunkMesh::write(gpu::Commands& commands, const WorldRef& world, uint32_t first, uint32_t end) const {
    commands.pass("meshing");
    commands.write_value(state_, offsetof(ChunkState, faces),
                         std::array{faces_.address(), vertices_.address(), values_.address()});
    UpkeepArgs args = upkeep_;
    args.first = first;
    args.end = end;
    for (args.places = 0; args.places < 2; ++args.places)
        commands.dispatch(mesh_shaders::kPlaceChunks, args, {gpu::divide_up(end - first, kUpkeepGroup)});
    run_kernel(commands, world, true);
}

Result<> ChunkMesh::submit(gpu::Commands& commands) {
    commands.pass(nullptr);
    if (reporting_ == 0) commands.copy(state_, kStatusOffset, report_, 0, sizeof(ChunkStatus));
    SCREE_ASSIGN(const gpu::Serial serial, context_->submit(commands));
    if (reporting_ == 0) reporting_ = serial;
    return {};
}

Result<> ChunkMesh::take_status() {
    SCREE_TRY(context_->wait(std::exchange(reporting_, 0)));
    status_ = *report_.host<ChunkStatus>();
    whole_ = whole_ || status_.full == 0;
    return {};
}

Result<> ChunkMesh::finish(gpu::Commands& commands) {
    reporting_ = 0;
    SCREE_TRY(submit(commands));
    return take_status();
}

Result<> ChunkMesh::follow(const WorldStore& store) {
    if (reporting_ != 0 && context_->done(reporting_)) SCREE_TRY(take_status());
    const MeshSize needed = status_.needed;
    const uint64_t most = context_->max_buffer_bytes();
    const MeshSize liked{roomy(needed.faces, room().faces, most / sizeof(MeshQuad)),
                         roomy(needed.vertices, room().vertices, most / sizeof(MeshVertex))};
    // Spare capacity is not worth the last of the memory budget, which the world may need.
    const bool affordable = (uint64_t{liked.faces} + liked.vertices) * 32 <= context_->free_bytes();
    SCREE_TRY(reserve(affordable ? liked : needed));

    SCREE_ASSIGN(gpu::Commands* const commands, context_->begin());
    count(*commands, store.ref());
    write(*commands, store.ref(), 0, chunk_count());
    return submit(*commands);
}

Result<> ChunkMesh::catch_up(const WorldStore& store) {
    if (reporting_ != 0) SCREE_TRY(take_status());
    do {
        SCREE_TRY(follow(store));
        SCREE_TRY(take_status());
    } while (status_.full != 0);
    return {};
}

}  // namespace scree
