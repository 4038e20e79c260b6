// The triangles of a glTF file's default scene, in its rest pose, with what colors them.
#include <algorithm>
#include <cmath>

#include "core/srgb.h"
#include "formats/optional/mesh/gltf_file.h"

namespace scree::io {
namespace {

using tinygltf::Value;

/// The first of a list's numbers, with `absent` for any that it lacks.
template <size_t Count>
std::array<double, Count> numbers_or(const std::vector<double>& given, std::array<double, Count> absent) {
    std::copy_n(given.begin(), std::min(given.size(), Count), absent.begin());
    return absent;
}

std::vector<double> numbers_of(const Value& list) {
    std::vector<double> numbers(list.ArrayLen());
    for (size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = list.Get(static_cast<int>(i)).GetNumberAsDouble();
    return numbers;
}

/// The first three rows of a 4 x 4 matrix, by columns.
struct Affine {
    std::array<Vec3, 4> columns{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{}};

    static Affine of_matrix(const double* m) {
        return {{Vec3{m[0], m[1], m[2]}, Vec3{m[4], m[5], m[6]}, Vec3{m[8], m[9], m[10]},
                 Vec3{m[12], m[13], m[14]}}};
    }

    static Affine of_node(const tinygltf::Node& node) {
        if (node.matrix.size() == 16) return of_matrix(node.matrix.data());
        const auto [x, y, z, w] = numbers_or<4>(node.rotation, {0, 0, 0, 1});
        const std::array scale = numbers_or<3>(node.scale, {1, 1, 1});
        const std::array shift = numbers_or<3>(node.translation, {});
        const Vec3 axis{x, y, z};
        Affine result;
        for (size_t i = 0; i < 3; ++i) {
            Vec3& column = result.columns[i];
            column = (column + cross(axis, cross(axis, column) + column * w) * 2) * scale[i];
        }
        result.columns[3] = {shift[0], shift[1], shift[2]};
        return result;
    }

    [[nodiscard]] Vec3 turned(Vec3 v) const { return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z; }
    Vec3 operator*(Vec3 point) const { return turned(point) + columns[3]; }
    Affine operator*(const Affine& first) const {
        const auto& [x, y, z, shift] = first.columns;
        return {{turned(x), turned(y), turned(z), *this * shift}};
    }
    [[nodiscard]] bool mirrors() const { return dot(cross(columns[0], columns[1]), columns[2]) < 0; }
};

/// What of a material gives a surface its color.
struct BaseColor {
    std::array<double, 4> factor{1, 1, 1, 1};  ///< Linear.
    int texture = -1;
    int uv_set = 0;
    Value transform;  ///< KHR_texture_transform.

    static BaseColor of(const tinygltf::Material& material) {
        const auto with = [](const std::vector<double>& factor, const tinygltf::TextureInfo& use) {
            return BaseColor{numbers_or<4>(factor, {1, 1, 1, 1}), use.index, use.texCoord,
                             gltf_member(use.extensions, "KHR_texture_transform")};
        };
        BaseColor color = with(material.pbrMetallicRoughness.baseColorFactor,
                               material.pbrMetallicRoughness.baseColorTexture);
        if (const auto older = material.extensions.find("KHR_materials_pbrSpecularGlossiness");
            older != material.extensions.end()) {
            const Value& use = gltf_member(older->second, "diffuseTexture");
            color = {numbers_or<4>(numbers_of(gltf_member(older->second, "diffuseFactor")), {1, 1, 1, 1}),
                     gltf_integer(use, "index"), gltf_integer(use, "texCoord", 0),
                     gltf_member(gltf_member(use, "extensions"), "KHR_texture_transform")};
        }
        // Scans and lamps are often black, with their colors as glow.
        const auto [red, green, blue] = numbers_or<3>(material.emissiveFactor, {});
        if (color.factor[0] + color.factor[1] + color.factor[2] == 0 && red + green + blue > 0)
            color = with(material.emissiveFactor, material.emissiveTexture);
        color.uv_set = gltf_integer(color.transform, "texCoord", color.uv_set);
        return color;
    }

    /// Takes (u, v, 0) to its place in the texture.
    [[nodiscard]] Affine uv_transform() const {
        const std::array scale = numbers_or<2>(numbers_of(gltf_member(transform, "scale")), {1, 1});
        const std::array offset = numbers_or<2>(numbers_of(gltf_member(transform, "offset")), {});
        const double angle = gltf_member(transform, "rotation").GetNumberAsDouble();
        return {{Vec3{std::cos(angle), -std::sin(angle)} * scale[0],
                 Vec3{std::sin(angle), std::cos(angle)} * scale[1], Vec3{}, Vec3{offset[0], offset[1]}}};
    }
};

/// A primitive's data. The attributes that it lacks are null.
struct GltfPart {
    std::vector<std::array<uint32_t, 3>> triangles;
    SharedGltfValues positions;
    SharedGltfValues colors;
    SharedGltfValues uvs;
    SharedGltfValues joints;
    SharedGltfValues weights;
    std::array<double, 4> tint{};
    Affine uv_transform;
    uint32_t paint = 0;
};

struct GltfInstance {
    Affine transform;
    int skin = -1;
};

class GltfReader {
public:
    GltfReader(GltfFile& file, MeshBuilder& builder) : file_(file), model_(file.model()), builder_(builder) {}

    Result<> read() {
        SCREE_ASSIGN(const std::vector<int> shown, place_nodes());
        std::map<int, std::vector<GltfInstance>> instances;
        double triangles = 0;
        for (const int node : shown) {
            if (model_.nodes[node].mesh < 0) continue;
            SCREE_ASSIGN(const tinygltf::Mesh* mesh,
                         gltf_item(model_.meshes, model_.nodes[node].mesh, "mesh"));
            SCREE_ASSIGN(const std::vector<GltfInstance> own, instances_of(node));
            triangles += static_cast<double>(own.size()) * stated_triangles(*mesh);
            SCREE_TRY(builder_.check_triangles(triangles));
            std::ranges::copy(own, std::back_inserter(instances[model_.nodes[node].mesh]));
        }
        for (const auto& [mesh, places] : instances) {
            for (const tinygltf::Primitive& primitive : model_.meshes[mesh].primitives) {
                if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION"))
                    continue;
                SCREE_ASSIGN(const GltfPart part, read_part(primitive));
                for (const GltfInstance& place : places) SCREE_TRY(add(part, place));
            }
        }
        return {};
    }

private:
    /// Finds each node's transform, and returns the nodes of the default scene.
    Result<std::vector<int>> place_nodes() {
        const std::vector<tinygltf::Node>& nodes = model_.nodes;
        std::vector<int> parents(nodes.size(), -1);
        for (int node = 0; node < std::ssize(nodes); ++node) {
            for (const int child : nodes[node].children) {
                SCREE_TRY(gltf_item(nodes, child, "node"));
                if (std::exchange(parents[child], node) >= 0)
                    return fail("the file is damaged: its nodes are not a tree");
            }
        }
        std::vector<int> order;
        for (int node = 0; node < std::ssize(nodes); ++node) {
            if (parents[node] < 0) order.push_back(node);
        }
        std::vector<bool> shown(nodes.size(), model_.scenes.empty());
        if (!model_.scenes.empty()) {
            SCREE_ASSIGN(const tinygltf::Scene* scene,
                         gltf_item(model_.scenes, std::max(model_.defaultScene, 0), "scene"));
            for (const int node : scene->nodes) {
                SCREE_TRY(gltf_item(nodes, node, "node"));
                shown[node] = true;
            }
        }
        transforms_.resize(nodes.size());
        for (size_t i = 0; i < order.size(); ++i) {
            const int node = order[i];
            const int parent = parents[node];
            transforms_[node] = (parent < 0 ? Affine{} : transforms_[parent]) * Affine::of_node(nodes[node]);
            shown[node] = shown[node] || (parent >= 0 && shown[parent]);
            std::ranges::copy(nodes[node].children, std::back_inserter(order));
        }
        if (order.size() < nodes.size()) return fail("the file is damaged: its nodes form a cycle");
        std::erase_if(order, [&](int node) { return !shown[node]; });
        return order;
    }

    /// One, unless the node has EXT_mesh_gpu_instancing.
    Result<std::vector<GltfInstance>> instances_of(int node) {
        const Value& attributes =
            gltf_member(gltf_member(model_.nodes[node].extensions, "EXT_mesh_gpu_instancing"), "attributes");
        constexpr std::array kFields{std::pair("TRANSLATION", &tinygltf::Node::translation),
                                     std::pair("ROTATION", &tinygltf::Node::rotation),
                                     std::pair("SCALE", &tinygltf::Node::scale)};
        std::array<SharedGltfValues, kFields.size()> lists;
        size_t count = 1;
        for (size_t field = 0; field < kFields.size(); ++field) {
            if (!attributes.Has(kFields[field].first)) continue;
            SCREE_ASSIGN(lists[field], file_.accessor(gltf_integer(attributes, kFields[field].first), 3));
            count = std::max(count, lists[field]->count());
        }
        SCREE_TRY(builder_.check_triangles(static_cast<double>(count)));
        std::vector<GltfInstance> instances;
        tinygltf::Node own;
        for (size_t i = 0; i < count; ++i) {
            for (size_t field = 0; field < kFields.size(); ++field) {
                const SharedGltfValues& list = lists[field];
                if (list && i < list->count())
                    (own.*kFields[field].second).assign(list->at(i), list->at(i) + list->components);
            }
            instances.push_back({transforms_[node] * Affine::of_node(own), model_.nodes[node].skin});
        }
        return instances;
    }

    /// At least this many, and at least one, going by the counts alone.
    [[nodiscard]] double stated_triangles(const tinygltf::Mesh& mesh) const {
        double count = 0;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const auto positions = primitive.attributes.find("POSITION");
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end()) continue;
            const int list = primitive.indices >= 0 ? primitive.indices : positions->second;
            if (const auto accessor = gltf_item(model_.accessors, list, "accessor"))
                count += std::max(std::floor(static_cast<double>((*accessor)->count) / 3), 1.0);
        }
        return std::max(count, 1.0);
    }

    Result<GltfPart> read_part(const tinygltf::Primitive& primitive) {
        SharedGltfValues indices;
        const Value& draco = gltf_member(primitive.extensions, "KHR_draco_mesh_compression");
        if (draco.IsObject() || primitive.indices >= 0) {
            SCREE_ASSIGN(indices, draco.IsObject() ? file_.decode_draco(primitive, draco)
                                                   : file_.accessor(primitive.indices, 1));
        }
        GltfPart part;
        const auto read = [&](SharedGltfValues& values, const std::string& name,
                              size_t components) -> Result<> {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) return {};
            SCREE_ASSIGN(values, file_.accessor(found->second, components));
            if (values->count() == part.positions->count()) return {};
            return fail("the file is damaged: a mesh has more or fewer {} than positions", name);
        };
        const tinygltf::Material plain;
        SCREE_ASSIGN(
            const tinygltf::Material* material,
            primitive.material < 0 ? &plain : gltf_item(model_.materials, primitive.material, "material"));
        const BaseColor color = BaseColor::of(*material);
        SCREE_TRY(read(part.positions, "POSITION", 3));
        SCREE_TRY(read(part.colors, "COLOR_0", 3));
        SCREE_TRY(read(part.joints, "JOINTS_0", 4));
        SCREE_TRY(read(part.weights, "WEIGHTS_0", 4));
        if (color.texture >= 0) SCREE_TRY(read(part.uvs, fmt::format("TEXCOORD_{}", color.uv_set), 2));
        // A mask that hides all of it.
        if (material->alphaMode == "MASK" && color.factor[3] < material->alphaCutoff) return part;
        SCREE_ASSIGN(Paint paint, part.uvs ? textured_paint(*material, color) : Paint{});
        paint.colored = primitive.material >= 0 || part.colors;
        if (!paint.texture) part.uvs = nullptr;
        part.tint = color.factor;
        part.uv_transform = color.uv_transform();
        part.paint = static_cast<uint32_t>(builder_.mesh().paints.size());
        builder_.mesh().paints.push_back(paint);
        SCREE_TRY(
            list_triangles(draco.IsObject() ? TINYGLTF_MODE_TRIANGLES : primitive.mode, indices.get(), part));
        return part;
    }

    static Result<> list_triangles(int mode, const GltfValues* indices, GltfPart& part) {
        const auto vertices = static_cast<double>(part.positions->count());
        const size_t count = indices != nullptr ? indices->numbers.size() : part.positions->count();
        const auto is_known = [&](double index) { return index >= 0 && index < vertices; };
        if (indices != nullptr && !std::ranges::all_of(indices->numbers, is_known))
            return fail("the file is damaged: a triangle names a vertex that the mesh does not have");
        const auto at = [&](size_t i) {
            return indices != nullptr ? static_cast<uint32_t>(indices->numbers[i]) : static_cast<uint32_t>(i);
        };
        for (size_t i = 2; i < count; i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
            part.triangles.push_back({at(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2), at(i - 1), at(i)});
            if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1)
                std::swap(part.triangles.back()[0], part.triangles.back()[1]);
        }
        return {};
    }

    Result<Paint> textured_paint(const tinygltf::Material& material, const BaseColor& color) {
        SCREE_ASSIGN(const tinygltf::Texture* texture, gltf_item(model_.textures, color.texture, "texture"));
        int source = texture->source;
        for (const auto& [name, extension] : texture->extensions) {
            if (source < 0) source = gltf_integer(extension, "source");
        }
        const auto [known, is_new] = textures_.try_emplace(source);
        if (is_new) {
            const auto [bytes, name] = file_.image(source);
            known->second = builder_.add_texture(name, bytes);
        }
        Paint paint{.texture = known->second};
        if (const auto sampler = gltf_item(model_.samplers, texture->sampler, "sampler")) {
            const auto wrap = [](int mode) {
                if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::kClamp;
                return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::kMirror : Wrap::kRepeat;
            };
            paint.wraps = {wrap((*sampler)->wrapS), wrap((*sampler)->wrapT)};
        }
        // Leaves and fences are cut out of their texture. Glass is blended too, and stays.
        if (material.alphaMode == "BLEND") paint.least_alpha = 16;
        if (material.alphaMode == "MASK" && material.alphaCutoff > 0)
            paint.least_alpha = static_cast<uint8_t>(std::ceil(material.alphaCutoff / color.factor[3] * 255));
        return paint;
    }

    /// For each joint, the transform from the mesh to the world.
    Result<std::vector<Affine>> pose_of(int index) {
        SCREE_ASSIGN(const tinygltf::Skin* skin, gltf_item(model_.skins, index, "skin"));
        SharedGltfValues binds;
        if (skin->inverseBindMatrices >= 0) {
            SCREE_ASSIGN(binds, file_.accessor(skin->inverseBindMatrices, 16));
            if (binds->count() < skin->joints.size())
                return fail("the file is damaged: a skin has fewer matrices than joints");
        }
        std::vector<Affine> pose;
        for (const int joint : skin->joints) {
            SCREE_ASSIGN(const Affine* placed, gltf_item(transforms_, joint, "node"));
            pose.push_back(binds ? *placed * Affine::of_matrix(binds->at(pose.size())) : *placed);
        }
        return pose;
    }

    /// A mesh with a skin goes where its joints are, wherever its own node is.
    static Vec3 position_of(const GltfPart& part, uint32_t vertex, const Affine& transform,
                            std::span<const Affine> pose) {
        const double* own = part.positions->at(vertex);
        const Vec3 position{own[0], own[1], own[2]};
        Vec3 sum;
        double weights = 0;
        for (size_t k = 0; k < 4 && !pose.empty(); ++k) {
            const double joint = part.joints->at(vertex)[k];
            const bool known = joint >= 0 && joint < static_cast<double>(pose.size());
            if (!known) continue;
            sum = sum + pose[static_cast<size_t>(joint)] * position * part.weights->at(vertex)[k];
            weights += part.weights->at(vertex)[k];
        }
        return weights > 0 ? sum * (1 / weights) : transform * position;
    }

    Result<> add(const GltfPart& part, const GltfInstance& instance) {
        std::vector<Affine> pose;
        if (instance.skin >= 0 && part.joints && part.weights) {
            SCREE_ASSIGN(pose, pose_of(instance.skin));
        }
        // Primitives often use a small range of a long list of vertices that they share.
        uint32_t first = UINT32_MAX;
        uint32_t last = 0;
        for (const auto& [a, b, c] : part.triangles) {
            first = std::min({first, a, b, c});
            last = std::max({last, a, b, c});
        }
        std::vector<uint32_t> made(part.triangles.empty() ? 0 : last - first + 1, UINT32_MAX);
        const auto place = [&](uint32_t vertex) {
            if (made[vertex - first] != UINT32_MAX) return made[vertex - first];
            Float3 color{};
            for (size_t c = 0; c < 3; ++c)
                color[c] = static_cast<float>(
                    srgb_from_linear(part.tint[c] * (part.colors ? part.colors->at(vertex)[c] : 1)));
            const Vec3 uv = part.uvs
                                ? part.uv_transform * Vec3{part.uvs->at(vertex)[0], part.uvs->at(vertex)[1]}
                                : Vec3{};
            return made[vertex - first] =
                       builder_.add_vertex(position_of(part, vertex, instance.transform, pose), color,
                                           {static_cast<float>(uv.x), static_cast<float>(uv.y)});
        };
        const bool mirrors = (pose.empty() ? instance.transform : pose[0]).mirrors();
        for (const auto& [a, b, c] : part.triangles)
            SCREE_TRY(builder_.add_face(std::array{place(a), place(mirrors ? c : b), place(mirrors ? b : c)},
                                        part.paint));
        return {};
    }

    GltfFile& file_;
    const tinygltf::Model& model_;
    MeshBuilder& builder_;
    std::vector<Affine> transforms_;                 ///< For each node, to the world.
    std::map<int, std::optional<size_t>> textures_;  ///< By image.
};

}  // namespace

Result<> read_gltf(std::string_view bytes, MeshBuilder& builder) {
    SCREE_ASSIGN(GltfFile file, GltfFile::open(bytes, builder));
    return GltfReader(file, builder).read();
}

}  // namespace scree::io
