// What the host may ask about smooth terrain: rays, patches for colliders, and the whole mesh.
#include <scree/limits.h>

#include <unordered_map>

#include "core/for_each.h"
#include "core/srgb.h"
#include "core/try.h"
#include "smooth/shaders.h"
#include "smooth/smooth_store.h"

namespace scree {
namespace {

constexpr uint64_t kMaxPatchCells = uint64_t{1} << 24;
/// Enough for most ground. A gather that needs more is repeated.
constexpr uint32_t kUsualBrickWords = 1024;
constexpr int32_t kExportPieceBricks = 16;

/// Done when the mesh shows every change that has been queued so far.
Ticket<> when_meshed(std::shared_ptr<SmoothStore> store) {
    // A change that failed has been reported by its own means.
    const Ticket<> changed = store->mesh()->field().last_change();
    static_cast<void>(co_await changed);
    co_return store->update_mesh();
}

/// Brings the spans of some bricks to the host, and makes a T of them.
template <class T>
Ticket<T> gather_spans(std::shared_ptr<SmoothStore> store, Box bricks,
                       std::function<T(const GatheredMesh&)> read) {
    SCREE_AWAIT(when_meshed(store));
    GatheredMesh gathered{.bricks = bricks,
                          .room = static_cast<uint32_t>(bricks.volume() * kUsualBrickWords)};
    while (true) {
        SCREE_CO_ASSIGN(const gpu::Serial serial, store->mesh()->gather(gathered));
        SCREE_AWAIT(store->context().ticket_for(serial));
        const uint32_t words = gathered.words();
        if (words <= gathered.room) co_return read(gathered);
        gathered.room = words + words / 4;
    }
}

/// `skipped` is how far the caller's ray has come before `ray` starts. The direction has length 1.
Ticket<std::optional<SmoothHit>> cast_near(std::shared_ptr<SmoothStore> store, Ray ray, double skipped) {
    SCREE_AWAIT(when_meshed(store));
    Int3 cell;
    for (int axis = 0; axis < 3; ++axis) cell[axis] = static_cast<int32_t>(std::floor(ray.origin[axis]));
    gpu::Context& context = store->context();
    SCREE_CO_ASSIGN(const gpu::Buffer found,
                    context.allocate(sizeof(FieldCastResult), gpu::Memory::kHost, "a ray"));
    SCREE_CO_ASSIGN(gpu::Commands* const commands, context.begin());
    const FieldCastArgs args{.mesh = store->mesh()->ref(store->extent()),
                             .found = found.address(),
                             .cell = cell,
                             .offset = to_floats(ray.origin - to_vec3(cell)),
                             .direction = to_floats(ray.direction),
                             .limit = static_cast<float>(ray.max_distance)};
    commands->dispatch(smooth_shaders::kFieldCast, args, {});
    SCREE_CO_ASSIGN(const gpu::Serial serial, context.submit(*commands));
    SCREE_AWAIT(context.ticket_for(serial));
    const FieldCastResult hit = *found.host<FieldCastResult>();
    if (hit.material == kAir) co_return std::optional<SmoothHit>();
    co_return std::optional(SmoothHit{ray.origin + ray.direction * hit.distance,
                                      {hit.normal.x, hit.normal.y, hit.normal.z},
                                      skipped + hit.distance,
                                      static_cast<MaterialId>(hit.material)});
}

/// Cubes that share a vertex give the same floats.
Float3 vertex_position(Vec3 cube, const GatheredMesh::Vertex& vertex) {
    const vec3 point =
        to_floats((cube * 255 + to_vec3(vertex.point()) - Vec3{127.5, 127.5, 127.5}) * (1.0 / 255));
    return {point.x, point.y, point.z};
}

Rgb mean_color(const ByteImage& image) {
    std::array<std::array<uint64_t, 256>, 3> counts{};
    for (size_t i = 0; i < image.values.size(); ++i) ++counts[i % 3][image.values[i]];
    const auto mean = [&](size_t channel) {
        double sum = 0;
        for (int level = 0; level < 256; ++level) {
            sum += linear_from_srgb(level / 255.0) * static_cast<double>(counts[channel][level]);
        }
        return byte_of(srgb_from_linear(sum / image.width / image.height));
    };
    return {mean(0), mean(1), mean(2)};
}

/// Adds gathered triangles to a mesh, with one vertex for each edge of the grid.
class FieldWelder {
public:
    FieldWelder(Mesh& mesh, SmoothStore& store, bool colors)
        : mesh_(mesh), store_(store), origin_(store.mesh()->field().origin()), colors_(colors) {}

    void add(Int3 cube, const GatheredMesh::Triangle& triangle) {
        for (const GatheredMesh::Vertex& vertex : triangle) mesh_.indices.push_back(index_of(cube, vertex));
        if (!colors_) return;
        const Cell second = triangle[1].value();
        mesh_.looks.push_back(look_for(second == triangle[2].value() ? second : triangle[0].value()));
    }

private:
    uint32_t index_of(Int3 cube, const GatheredMesh::Vertex& vertex) {
        const Int3 point = vertex.point();
        uint64_t edge = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const int halves =
                2 * (cube[axis] - origin_[axis]) + (point[axis] + 254) / 255 + point[axis] / 255;
            edge = edge << 20 | static_cast<uint64_t>(halves);
        }
        const auto [found, is_new] =
            vertices_.try_emplace(edge, static_cast<uint32_t>(mesh_.positions.size()));
        if (is_new) {
            mesh_.positions.push_back(vertex_position(to_vec3(cube) - mesh_.origin, vertex));
            mesh_.normals.push_back(vertex.normal());
        }
        return found->second;
    }

    uint32_t look_for(Cell value) {
        const auto [found, is_new] =
            looks_.try_emplace(value.bits, static_cast<uint32_t>(mesh_.palette.size()));
        if (is_new) {
            Look look = store_.world().materials.find(value.material())->look;
            look.transparency = 0;
            if (value.color() != 0) {
                look.color = rgb_of_direct(value.color());
            } else if (const auto texture = store_.material(value.material()).texture) {
                look.color = mean_color(*texture);
            }
            mesh_.palette.push_back({look});
        }
        return found->second;
    }

    Mesh& mesh_;
    const SmoothStore& store_;
    Int3 origin_;
    bool colors_;
    std::unordered_map<uint64_t, uint32_t> vertices_;
    std::unordered_map<uint32_t, uint32_t> looks_;
};

/// A mesh has normals for all its vertices or for none.
void add_flat_normals(Mesh& mesh) {
    if (mesh.normals.size() == mesh.positions.size()) return;
    mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
    const auto corner = [&](size_t i) {
        const Float3& point = mesh.positions[mesh.indices[i]];
        return Vec3{point[0], point[1], point[2]};
    };
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        const size_t first = i - i % 3;
        const Vec3 normal = cross(corner(first + 1) - corner(first), corner(first + 2) - corner(first));
        if (normal == Vec3{}) continue;
        const vec3 unit = to_floats(normalize(normal));
        mesh.normals[mesh.indices[i]] = {unit.x, unit.y, unit.z};
    }
}

}  // namespace

Box SmoothTerrain::extent() const { return store_->extent(); }
uint64_t SmoothTerrain::revision() const {
    return store_->mesh() != nullptr ? store_->mesh()->field().changes()->revision : 0;
}

Ticket<std::optional<SmoothHit>> SmoothTerrain::cast(const Ray& ray) const {
    using Found = std::optional<SmoothHit>;
    const Vec3 direction = normalize(ray.direction);
    if (!is_finite(ray.origin) || !is_finite(direction) || !(ray.max_distance >= 0)) {
        return fail("a ray needs a finite origin, a direction other than 0, and a reach of at least 0");
    }
    // A ray from far away starts nearer, where floats can follow it.
    const Vec3 to_center = extent().center() - ray.origin;
    const double radius = length(to_vec3(extent().size())) + kBrickEdge;
    const double skipped = std::max(dot(to_center, direction) - radius, 0.0);
    const Vec3 start = ray.origin + direction * skipped;
    if (extent().empty() || length(start - extent().center()) > 2 * radius) return Result<Found>(Found());
    return cast_near(store_, {start, direction, std::min(ray.max_distance - skipped, 4 * radius)}, skipped);
}

Ticket<SmoothPatch> SmoothTerrain::patch(const Box& box) const {
    if (!check_size(box) || box.volume() > kMaxPatchCells) {
        return fail("a patch of smooth terrain must have from 1 to {} cells", kMaxPatchCells);
    }
    const Box cubes = extent().empty() ? Box{} : intersect(box, store_->mesh()->cubes_around(extent()));
    if (cubes.empty()) return Result<SmoothPatch>(SmoothPatch{.solid = std::vector<bool>(box.volume())});
    return gather_spans<SmoothPatch>(store_, bricks_of(cubes), [box, cubes](const GatheredMesh& gathered) {
        SmoothPatch made{.solid = std::vector<bool>(box.volume())};
        gathered.for_each_triangle([&](Int3 cube, const GatheredMesh::Triangle& triangle) {
            if (!box.contains(cube)) return;
            for (const auto& vertex : triangle)
                made.corners.push_back(vertex_position(to_vec3(cube - box.min), vertex));
        });
        const Int3 size = box.size();
        for_each_in(cubes, [&](Int3 cell) {
            const Int3 at = cell - box.min;
            if (gathered.is_solid(cell)) made.solid[at.x + size.x * (at.y + size.y * at.z)] = true;
        });
        return made;
    });
}

Result<Mesh> SmoothTerrain::mesh(Mesh mesh, bool colors) const {
    if (extent().empty()) return mesh;
    add_flat_normals(mesh);
    FieldWelder welder(mesh, *store_, colors && mesh.looks.size() * 3 == mesh.indices.size());
    const auto weld = [&](const GatheredMesh& gathered) {
        gathered.for_each_triangle([&](Int3 cube, const auto& triangle) { welder.add(cube, triangle); });
        return true;
    };
    const Box bricks = bricks_of(store_->mesh()->cubes_around(extent()));
    const auto gather = [&](const Box& piece) -> Result<> {
        SCREE_TRY(gather_spans<bool>(store_, piece, weld).wait());
        return {};
    };
    SCREE_TRY(for_each_piece(bricks, kExportPieceBricks, gather));
    return mesh;
}

}  // namespace scree
