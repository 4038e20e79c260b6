// Binary glTF. Each look is one texel of small palette textures, so a mesh of any number of colors needs at
// most five materials. Flat faces get no normals: the format has readers derive them, and vertices can then
// be shared, which halves the file.
#include <scree/export.h>
#include <tiny_gltf.h>

#include <bit>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ostream>

#include "core/srgb.h"
#include "core/text.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/image/png_encoder.h"
#include "formats/mesh/mesh_formats.h"

namespace scree::io {
namespace {

enum class LookKind : uint8_t { kOpaque, kMetal, kEmissive, kGlass, kLiquid };
constexpr std::array kKindNames{"opaque", "metal", "emissive", "glass", "liquid"};

LookKind kind_of(const MeshLook& entry) {
    if (entry.look.emission > 0) return LookKind::kEmissive;
    if (entry.liquid) return LookKind::kLiquid;
    if (entry.look.transparency > 0) return LookKind::kGlass;
    return entry.look.metal > 0 ? LookKind::kMetal : LookKind::kOpaque;
}

using Texel = std::array<uint8_t, 4>;

Texel color_texel(const Look& look) {
    // Blending has no reflections, so the clearest glass would vanish without some opacity.
    return {look.color.r, look.color.g, look.color.b, byte_of(std::max(1.0 - look.transparency, 0.1))};
}

Texel surface_texel(const Look& look) { return {255, byte_of(look.roughness), byte_of(look.metal), 255}; }

Texel glow_texel(const Look& look, double strength) {
    const auto glow = [&](uint8_t value) {
        return byte_of(srgb_from_linear(linear_from_srgb(value / 255.0) * look.emission / strength));
    };
    return {glow(look.color.r), glow(look.color.g), glow(look.color.b), 255};
}

/// The triangles of one material, with vertices of their own.
struct Portion {
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    std::vector<std::array<float, 2>> texels;
    std::vector<uint32_t> indices;
};

template <class T>
int add(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// JSON holds only UTF-8, and a name from another file may be in any encoding.
std::string as_utf8(const std::string& text) {
    using nlohmann::json;
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
}

class Builder {
public:
    /// `palette` has the looks of all meshes.
    Builder(MeshSpace space, std::vector<MeshLook> palette)
        : space_(space),
          palette_(std::move(palette)),
          width_(std::min<size_t>(std::bit_ceil(palette_.size()), 256)),
          height_(std::bit_ceil((palette_.size() + width_ - 1) / width_)) {
        model_.asset.generator = "Scree";
        model_.buffers.resize(1);
        model_.scenes.resize(1);
        model_.defaultScene = 0;
    }

    /// `entries` gives the place of each of its looks in the builder's palette. Returns the mesh's number.
    Result<int> add_mesh(const Mesh& mesh, std::span<const size_t> entries, const std::string& name) {
        model_.meshes.emplace_back().name = as_utf8(name);
        SCREE_TRY(mesh.looks.empty() ? add_plain(mesh) : add_colored(mesh, entries));
        return static_cast<int>(model_.meshes.size()) - 1;
    }

    /// `mesh` is -1 for none, and `shift` is from the parent.
    void add_node(const std::string& name, std::optional<size_t> parent, Vec3 shift, int mesh) {
        tinygltf::Node node;
        node.name = as_utf8(name);
        node.mesh = mesh;
        if (const auto [x, y, z] = placed(shift); shift != Vec3{}) node.translation = {x, y, z};
        const int number = add(model_.nodes, std::move(node));
        (parent ? model_.nodes[*parent].children : model_.scenes[0].nodes).push_back(number);
    }

    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

private:
    Result<> add_plain(const Mesh& mesh) {
        if (!plain_material_) {
            tinygltf::Material material;
            material.name = kKindNames[0];
            material.doubleSided = true;
            material.pbrMetallicRoughness.baseColorFactor = {0.75, 0.7, 0.6, 1};
            material.pbrMetallicRoughness.metallicFactor = 0;
            material.pbrMetallicRoughness.roughnessFactor = 0.6;
            plain_material_ = add(model_.materials, std::move(material));
        }
        return add_primitive({mesh.positions, mesh.normals}, mesh.indices, *plain_material_);
    }

    Result<> add_colored(const Mesh& mesh, std::span<const size_t> entries) {
        if (model_.samplers.empty()) {
            tinygltf::Sampler& sampler = model_.samplers.emplace_back();
            sampler.minFilter = sampler.magFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
            auto& common = common_.pbrMetallicRoughness;
            SCREE_ASSIGN(common.baseColorTexture.index, add_palette("colors", color_texel));
            SCREE_ASSIGN(common.metallicRoughnessTexture.index, add_palette("surfaces", surface_texel));
        }
        auto parts = split_by_kind(mesh, entries);
        for (size_t kind = 0; kind < parts.size(); ++kind) {
            if (parts[kind].indices.empty()) continue;
            if (!materials_.contains(kind)) {
                SCREE_ASSIGN(tinygltf::Material material, material_for(static_cast<LookKind>(kind), common_));
                materials_[kind] = add(model_.materials, std::move(material));
            }
            const std::vector<uint32_t> indices = std::move(parts[kind].indices);
            SCREE_TRY(add_primitive(std::move(parts[kind]), indices, materials_[kind]));
        }
        return {};
    }

    /// glTF's lengths are meters, and its y is up.
    [[nodiscard]] Vec3 placed(Vec3 at) const {
        if (space_ == MeshSpace::kCells) return at;
        return (space_ == MeshSpace::kPatient ? Vec3{at.x, at.z, -at.y} : at) * 1e-3;
    }

    [[nodiscard]] std::array<Portion, kKindNames.size()> split_by_kind(
        const Mesh& mesh, std::span<const size_t> entries) const {
        std::array<Portion, kKindNames.size()> parts;
        const LookVertices split = split_by_look(mesh);
        const auto part_of = [&](size_t vertex) -> Portion& {
            return parts[static_cast<size_t>(kind_of(mesh.palette[split.looks[vertex]]))];
        };
        const auto center = [](size_t texel, size_t side) {
            return (static_cast<float>(texel) + 0.5F) / static_cast<float>(side);
        };
        std::vector<uint32_t> places(split.sources.size());
        for (size_t vertex = 0; vertex < places.size(); ++vertex) {
            Portion& part = part_of(vertex);
            const size_t look = entries[split.looks[vertex]];
            places[vertex] = static_cast<uint32_t>(part.positions.size());
            part.positions.push_back(mesh.positions[split.sources[vertex]]);
            if (!mesh.normals.empty()) part.normals.push_back(mesh.normals[split.sources[vertex]]);
            part.texels.push_back({center(look % width_, width_), center(look / width_, height_)});
        }
        for (const uint32_t vertex : split.indices) part_of(vertex).indices.push_back(places[vertex]);
        return parts;
    }

    Result<tinygltf::Material> material_for(LookKind kind, tinygltf::Material material) {
        material.name = kKindNames[static_cast<size_t>(kind)];
        double strength = 1;
        bool metal = false;
        for (const MeshLook& entry : palette_) {
            if (kind_of(entry) != kind) continue;
            strength = std::max<double>(strength, entry.look.emission);
            metal = metal || entry.look.metal > 0;
        }
        material.pbrMetallicRoughness.metallicFactor = metal ? 1 : 0;
        if (kind == LookKind::kGlass || kind == LookKind::kLiquid) material.alphaMode = "BLEND";
        if (kind != LookKind::kEmissive) return material;

        SCREE_ASSIGN(material.emissiveTexture.index,
                     add_palette("glow", [&](const Look& look) { return glow_texel(look, strength); }));
        material.emissiveFactor = {1, 1, 1};
        if (strength > 1) {
            const std::string& name = model_.extensionsUsed.emplace_back("KHR_materials_emissive_strength");
            material.extensions[name] =
                tinygltf::Value(tinygltf::Value::Object{{"emissiveStrength", tinygltf::Value(strength)}});
        }
        return material;
    }

    /// Returns the number of the texture.
    template <class TexelOf>
    Result<int> add_palette(const char* name, TexelOf texel_of) {
        ByteImage picture{static_cast<int>(width_), static_cast<int>(height_), 4};
        for (size_t look = 0; look < width_ * height_; ++look) {
            const Texel texel = texel_of(palette_[std::min(look, palette_.size() - 1)].look);
            picture.values.insert(picture.values.end(), texel.begin(), texel.end());
        }
        SCREE_ASSIGN(const std::vector<std::byte> png, encode_png(picture));
        tinygltf::Image image;
        image.name = name;
        image.mimeType = "image/png";
        image.bufferView = add_view(png, 0);
        tinygltf::Texture texture;
        texture.sampler = 0;
        texture.source = add(model_.images, std::move(image));
        return add(model_.textures, std::move(texture));
    }

    template <class T>
    int add_view(const std::vector<T>& values, int target) {
        std::vector<unsigned char>& data = model_.buffers[0].data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = values.size() * sizeof(T);
        view.target = target;
        const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
        data.insert(data.end(), bytes, bytes + view.byteLength);
        data.resize((data.size() + 3) / 4 * 4);
        return add(model_.bufferViews, std::move(view));
    }

    template <class T>
    int add_accessor(const std::vector<T>& values, int type, int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
        tinygltf::Accessor accessor;
        accessor.bufferView =
            add_view(values, type == TINYGLTF_TYPE_SCALAR ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
                                                          : TINYGLTF_TARGET_ARRAY_BUFFER);
        accessor.componentType = component;
        accessor.type = type;
        accessor.count = values.size();
        return add(model_.accessors, std::move(accessor));
    }

    Result<> add_primitive(Portion part, const std::vector<uint32_t>& indices, int material) {
        std::vector<unsigned char>& data = model_.buffers[0].data;
        const uint64_t bytes =
            data.size() + sizeof(float) * (3 * part.positions.size() + 3 * part.normals.size() +
                                           2 * part.texels.size() + indices.size());
        if (bytes > kMaxGlbBytes) {
            return fail("the mesh is too large for .glb, whose limit is {}; simplify it, or write .ply",
                        format_bytes(kMaxGlbBytes));
        }
        data.reserve(bytes + 4);
        for (Float3& at : part.positions) at = to_float3(placed(to_vec3(at)));
        if (space_ == MeshSpace::kPatient) {
            for (Float3& normal : part.normals) normal = {normal[0], normal[2], -normal[1]};
        }
        tinygltf::Primitive& primitive = model_.meshes.back().primitives.emplace_back();
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.material = material;
        primitive.attributes["POSITION"] = add_accessor(part.positions, TINYGLTF_TYPE_VEC3);
        const auto [low, high] = extent_of(part.positions);
        model_.accessors.back().minValues = {low.x, low.y, low.z};
        model_.accessors.back().maxValues = {high.x, high.y, high.z};
        if (!part.normals.empty())
            primitive.attributes["NORMAL"] = add_accessor(part.normals, TINYGLTF_TYPE_VEC3);
        if (!part.texels.empty())
            primitive.attributes["TEXCOORD_0"] = add_accessor(part.texels, TINYGLTF_TYPE_VEC2);
        primitive.indices =
            part.positions.size() <= UINT16_MAX
                ? add_accessor(std::vector<uint16_t>(indices.begin(), indices.end()), TINYGLTF_TYPE_SCALAR,
                               TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
                : add_accessor(indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        return {};
    }

    MeshSpace space_;
    std::vector<MeshLook> palette_;
    size_t width_;  ///< Of the palette textures.
    size_t height_;
    tinygltf::Model model_;
    tinygltf::Material common_;        ///< What the colored materials start from.
    std::map<size_t, int> materials_;  ///< Their numbers, by LookKind.
    std::optional<int> plain_material_;
};

/// Passes a stream's writes to a file, whose commit() then reports any that failed.
class FileStreamBuffer : public std::streambuf {
public:
    explicit FileStreamBuffer(OutputFile& file) : file_(file) {}

protected:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        return file_.write(std::string_view(bytes, count)) ? count : 0;
    }

private:
    OutputFile& file_;
};

Result<> write_built(const std::filesystem::path& path, const Builder& builder, const Progress& progress) {
    if (progress) progress("Writing", 0.5);
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    FileStreamBuffer buffer(file);
    std::ostream stream(&buffer);
    // If the stream has failed, commit knows why.
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&builder.model(), stream, false, true) && stream) {
        return fail("cannot encode the mesh");
    }
    if (progress) progress("Writing", 1);
    return file.commit();
}

}  // namespace

Result<> write_glb(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress) {
    if (progress) progress("Writing", 0);
    Builder builder(mesh.space, mesh.palette);
    std::vector<size_t> entries(mesh.palette.size());
    std::iota(entries.begin(), entries.end(), size_t{0});
    SCREE_ASSIGN(const int number, builder.add_mesh(mesh, entries, ""));
    builder.add_node("", std::nullopt, mesh.origin, number);
    return write_built(path, builder, progress);
}

Result<> write_glb(const std::filesystem::path& path, std::span<const MeshNode> nodes, MeshSpace space,
                   const Progress& progress) {
    if (progress) progress("Writing", 0);
    std::vector<MeshLook> palette;
    std::map<const Mesh*, std::vector<size_t>> entries;
    for (const MeshNode& node : nodes) {
        if (!node.mesh || node.mesh->indices.empty() || entries.contains(node.mesh.get())) continue;
        std::vector<size_t>& places = entries[node.mesh.get()];
        for (const MeshLook& own : node.mesh->palette) {
            const auto is_same = [&](const MeshLook& known) {
                return known.look == own.look && known.liquid == own.liquid;
            };
            places.push_back(std::ranges::find_if(palette, is_same) - palette.begin());
            if (places.back() == palette.size()) palette.push_back(own);
        }
    }
    Builder builder(space, std::move(palette));
    std::map<const Mesh*, int> numbers;
    for (const MeshNode& node : nodes) {
        const auto [number, is_new] = numbers.try_emplace(node.mesh.get(), -1);
        if (is_new && entries.contains(node.mesh.get())) {
            SCREE_ASSIGN(number->second, builder.add_mesh(*node.mesh, entries[node.mesh.get()], node.name));
        }
        builder.add_node(node.name, node.parent,
                         node.pivot - (node.parent ? nodes[*node.parent].pivot : Vec3{}), number->second);
    }
    return write_built(path, builder, progress);
}

}  // namespace scree::io
