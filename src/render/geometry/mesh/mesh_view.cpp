#include "render/geometry/mesh/mesh_view.h"

#include <algorithm>
#include <cmath>

#include "core/access.h"
#include "core/try.h"
#include "mesh/placed_mesh.h"
#include "render/lighting/shading.h"
#include "render/shaders.h"

namespace scree {
namespace {

constexpr Basis kIdentity{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

MeshMethod mesher_for(DrawMethod method) {
    if (method == DrawMethod::kSmooth) return MeshMethod::kSmooth;
    return method == DrawMethod::kCubes ? MeshMethod::kCubes : MeshMethod::kGreedy;
}

MeshDraw draw_of(const ChunkMesh& mesh, Vec3 origin) {
    return {.faces = mesh.faces().address(),
            .vertices = mesh.vertices().address(),
            .values = mesh.values().address(),
            .spans = mesh.spans().address(),
            .most = mesh.chunk_count(),
            .origin = to_floats(origin),
            .axes = kIdentity,
            .normals = kIdentity,
            .winding = 1};
}

MeshDraw draw_of(const PlacedMesh& mesh, Vec3 eye) {
    const auto& [x, y, z] = mesh.axes;
    const double volume = dot(cross(x, y), z);
    // The inverse transpose, at a scale that keeps normals about as long as they are.
    const double scale = std::cbrt(std::abs(volume)) / volume;
    return {.faces = mesh.triangles,
            .vertices = mesh.vertices,
            .values = mesh.values,
            .count = mesh.triangle_count,
            .most = mesh.vertices != 0 ? mesh.max_triangles : 0,
            .value = mesh.value.bits,
            .origin = to_floats(mesh.origin - eye),
            .axes = {to_floats(x), to_floats(y), to_floats(z)},
            .normals = {to_floats(cross(y, z) * scale), to_floats(cross(z, x) * scale),
                        to_floats(cross(x, y) * scale)},
            .winding = volume < 0 ? -1.0F : 1.0F};
}

}  // namespace

Result<> MeshView::follow(const World& world, DrawMethod method, bool waits) {
    if (!cells_ || method != method_ || world_.lock() != store_of(world)) {
        cells_.reset();
        SCREE_ASSIGN(cells_, ChunkMesh::create(*store_of(world),
                                               {.method = mesher_for(method), .inner_faces = false}));
        method_ = method;
        world_ = store_of(world);
    }
    return waits ? cells_->catch_up(*store_of(world)) : cells_->follow(*store_of(world));
}

Result<> MeshView::allocate(gpu::Context& context, const FrameSetup& frame, uint32_t faces) {
    constexpr const char* kPurpose = "drawing a mesh";
    if (!raster_ || size_ != std::pair{frame.width, frame.height}) {
        raster_.reset();
        SCREE_ASSIGN(raster_,
                     gpu::Raster::create(context, frame.width, frame.height, render_shaders::kMeshVertex,
                                         render_shaders::kMeshFragment));
        size_ = {frame.width, frame.height};
    }
    if (!draw_buffer_) {
        SCREE_ASSIGN(draw_buffer_, context.allocate(sizeof(MeshDraw), gpu::Memory::kDevice, kPurpose));
    }
    if (shown_.bytes() < faces * sizeof(uint32_t)) {
        shown_ = {};
        SCREE_ASSIGN(shown_, context.allocate(faces * sizeof(uint32_t), gpu::Memory::kDevice, kPurpose));
    }
    return {};
}

Result<bool> MeshView::prepare(const World& world, const Shot& shot, FrameSetup& frame, bool waits) {
    const Vec3 eye = to_vec3(frame.eye_cell);
    uint32_t faces = 0;
    if (shot.mesh != nullptr) {
        cells_.reset();
        draw_ = draw_of(*shot.mesh, eye);
        faces = draw_.most;
        if (const std::optional<Plane>& clip = shot.mesh->clip) {
            frame.clip_normal = to_floats(normalize(clip->normal));
            frame.clip_offset =
                static_cast<float>((clip->offset - dot(clip->normal, eye)) / length(clip->normal));
        }
    } else if (shot.method == DrawMethod::kRays) {
        *this = {};
        return false;
    } else {
        SCREE_TRY(follow(world, shot.method, waits));
        if (!cells_->whole()) return false;
        draw_ = draw_of(*cells_, to_vec3(world.bounds().min) - eye);
        faces = cells_->room().faces;
    }
    SCREE_TRY(allocate(store_of(world)->context(), frame, faces));
    draw_.instance_count = 1;
    draw_.shown = shown_.address();
    draw_.seen = raster_->words().address();
    // A mesh may stick out of the world somewhat.
    draw_.farthest = static_cast<float>(std::max(distances_to(world.bounds(), shot.camera).farthest, 0.0) +
                                        length(to_vec3(world.bounds().size())));
    draw_.wireframe = shot.wireframe ? 1 : 0;
    return true;
}

void MeshView::draw(gpu::Commands& commands, const WorldRef& world, const Visibility& visibility,
                    bool with_sun) const {
    commands.pass("mesh");
    commands.write_value(draw_buffer_, 0, draw_);
    const MeshArgs args{world, draw_buffer_.address(), with_sun ? 1U : 0U};
    commands.dispatch(
        render_shaders::kMeshCull, args,
        gpu::linear_groups(draw_.spans != 0 ? draw_.most : gpu::divide_up(draw_.most, kCullRun)));
    raster_->draw_indirect(commands, args, draw_buffer_);
    commands.pass("rays");
    const bool quads = cells_ && method_ != DrawMethod::kSmooth;
    commands.dispatch(quads ? render_shaders::kResolveQuads : render_shaders::kResolveTriangles, args,
                      visibility.tiles());
}

}  // namespace scree
