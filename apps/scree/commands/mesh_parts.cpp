#include "commands/mesh_parts.h"

#include <fmt/format.h>
#include <scree/mesh_tools.h>

#include <map>

#include "console.h"
#include "output.h"
#include "report.h"
#include "session.h"

namespace scree::cli {
namespace {

/// Meshes and refines the shapes of parts, each about its pivot.
class PartMesher {
public:
    /// `box` is that of the whole model.
    PartMesher(const MeshOptions& options, Device& device, Engine& engine, const VoxDocument& source,
               const WorldMeshDesc& desc, const Box& box)
        : options_(options),
          device_(device),
          engine_(engine),
          source_(source),
          desc_{desc.method, desc.inner_faces, desc.colors},
          box_(box) {}

    [[nodiscard]] double scale() const { return options_.scale * engine_.notes().cell_mm.value_or(1); }
    /// Whether a part has clearly more triangles than --simplify asks for.
    [[nodiscard]] bool kept_more() const { return options_.simplify < 1 && kept_ > 1.1 * allowed_; }

    Result<std::shared_ptr<const Mesh>> mesh(uint64_t shape, Int3 pivot) {
        // Instances share a mesh, unless a cut may pass through them differently.
        std::shared_ptr<const Mesh>& known = meshes_[shape];
        if (!known || !options_.cuts.empty()) {
            SCREE_ASSIGN(Mesh made, make(shape, pivot));
            known = std::make_shared<const Mesh>(std::move(made));
        }
        return known;
    }

private:
    Result<Mesh> make(uint64_t shape, Int3 pivot) {
        SCREE_ASSIGN(const Model model, source_.shape(shape));
        if (model.cells.box().empty()) return Mesh();
        RefineDesc refine{.relax = options_.relax,
                          .simplify = options_.simplify,
                          .scale = options_.scale,
                          .cell_mm = engine_.notes().cell_mm};
        for (const Cut& cut : options_.cuts) {
            const Plane plane = cut.plane(to_vec3(box_.min - pivot), to_vec3(box_.max - pivot));
            const Vec3 low = to_vec3(model.cells.box().min);
            const Vec3 high = to_vec3(model.cells.box().max);
            if (Cut{cut.side, 1}.plane(low, high).offset >= plane.offset) return Mesh();
            if (Cut{cut.side, 0}.plane(low, high).offset > plane.offset) refine.cuts.push_back(plane);
        }
        SCREE_ASSIGN(World world, World::create(device_, {.bounds = model.cells.box(),
                                                          .materials = engine_.world().materials()}));
        SCREE_TRY(world.restore(model, 0).wait());
        SCREE_ASSIGN(Mesh rough, mesh_world(world, desc_));
        allowed_ += static_cast<double>(rough.indices.size()) * options_.simplify;
        SCREE_ASSIGN(Mesh refined, refine_mesh(std::move(rough), refine));
        kept_ += static_cast<double>(refined.indices.size());
        return refined;
    }

    const MeshOptions& options_;
    Device& device_;
    Engine& engine_;
    const VoxDocument& source_;
    WorldMeshDesc desc_;
    Box box_;
    std::map<uint64_t, std::shared_ptr<const Mesh>> meshes_;
    double allowed_ = 0;
    double kept_ = 0;
};

Result<std::vector<MeshNode>> write_parts(const MeshOptions& options, Device& device, Engine& engine,
                                          VoxSource& source, const std::vector<VoxPart>& parts,
                                          const WorldMeshDesc& desc) {
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    PartMesher mesher(options, device, engine, source.document(), desc, census.bounds);
    std::vector<MeshNode> nodes;
    for (const VoxPart& part : parts) {
        if (desc.progress)
            desc.progress("Meshing", static_cast<double>(nodes.size()) / static_cast<double>(parts.size()));
        MeshNode node{part.name.empty() ? fmt::format("part {}", nodes.size() + 1) : part.name, part.parent,
                      to_vec3(part.pivot) * mesher.scale()};
        if (part.shape) {
            Result<std::shared_ptr<const Mesh>> mesh = mesher.mesh(*part.shape, part.pivot);
            if (!mesh)
                return Error{
                    fmt::format("{}: {:.60}: {}", options.input.input, node.name, mesh.error().message)};
            node.mesh = std::move(*mesh);
        }
        nodes.push_back(std::move(node));
    }
    if (mesher.kept_more())
        source.warn("more triangles are kept than --simplify asks for, to keep the shape and its colors");
    SCREE_TRY(write_mesh_nodes(options.output, nodes, desc.progress));
    return nodes;
}

}  // namespace

Result<std::vector<MeshNode>> write_mesh_parts(const MeshOptions& options, Device& device, Engine& engine,
                                               VoxSource& source, const WorldMeshDesc& desc) {
    source.warn_of_animation(options.output);
    if (extension_of(options.output) != ".glb" || !source.document().has_names())
        return std::vector<MeshNode>();
    const auto merged = [&](std::string_view cause) {
        source.warn(
            fmt::format("{}: the named parts are merged, because {}", options.output.string(), cause));
        return std::vector<MeshNode>();
    };
    if (options.largest) return merged("--largest works on the whole surface");
    if (!options.pieces.empty() || !options.dropped_pieces.empty())
        return merged("pieces are those of the whole surface");
    SCREE_ASSIGN(const std::optional<std::string> mismatch, source.match_world());
    if (mismatch) return merged(*mismatch);
    SCREE_ASSIGN(const bool drops_gas, options.gas ? false : holds_phase(engine.world(), Phase::kGas));
    if (drops_gas) return merged("some of their cells are a gas; --gas keeps both");
    const Result<std::vector<VoxPart>> parts = source.document().parts();
    if (!parts) return merged(parts.error().message);
    return write_parts(options, device, engine, source, *parts, desc);
}

Result<> report_parts(const MeshOptions& options, std::span<const MeshNode> nodes) {
    MeshTotals counts;
    MeshMeasures total{.closed = true};
    size_t parts = 0;
    Vec3 low{INFINITY, INFINITY, INFINITY};
    Vec3 high = -low;
    for (const MeshNode& node : nodes) {
        if (!node.mesh || node.mesh->indices.empty()) continue;
        ++parts;
        counts.vertices += node.mesh->positions.size();
        counts.triangles += node.mesh->indices.size() / 3;
        if (!options.json) continue;
        SCREE_ASSIGN(const MeshMeasures own, measure_mesh(*node.mesh));
        total.area += own.area;
        total.volume += own.volume;
        total.shells += own.shells;
        total.closed = total.closed && own.closed;
        for (const auto& [x, y, z] : node.mesh->positions) {
            low = min(low, node.pivot + Vec3{x, y, z});
            high = max(high, node.pivot + Vec3{x, y, z});
        }
    }
    total.size = high - low;
    clear_progress_bar();
    if (options.json) {
        print_mesh_json(counts, total);
    } else {
        fmt::print("Wrote {} triangles to {}, in {} {}\n", counts.triangles, options.output.string(), parts,
                   parts == 1 ? "part" : "parts");
    }
    return {};
}

}  // namespace scree::cli
