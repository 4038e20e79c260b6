// tinygltf is given the JSON without buffers and images. It would load them all, with no limit and from the
// working folder too, and it refuses those of EXT_meshopt_compression and Draco.
#include "formats/optional/mesh/gltf_file.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "core/text.h"
#include "formats/bytes.h"

namespace scree::io {
namespace {

using Json = nlohmann::json;
using tinygltf::Value;

/// tinygltf follows nested values by recursion.
constexpr int kMaxJsonDepth = 256;

/// A list that may be absent.
Json::array_t& json_list(Json& object, const char* key) {
    if (!object.contains(key)) object[key] = Json::array();
    return object[key].get_ref<Json::array_t&>();
}

double read_gltf_component(ByteReader& in, int type, bool normalized) {
    const auto whole = [&]<class T>(T value) {
        return normalized ? std::max(value / double{std::numeric_limits<T>::max()}, -1.0) : value;
    };
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return whole(in.read<int8_t>());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return whole(in.read<uint8_t>());
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return whole(in.read<int16_t>());
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return whole(in.read<uint16_t>());
        case TINYGLTF_COMPONENT_TYPE_INT:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return whole(in.read<uint32_t>());
        case TINYGLTF_COMPONENT_TYPE_DOUBLE:
            return in.read<double>();
        default:
            return in.read<float>();
    }
}

/// Removes the indices of the primitives that Draco has packed.
void erase_draco_indices(Json& root) {
    for (Json& mesh : json_list(root, "meshes")) {
        for (Json& part : json_list(mesh, "primitives")) {
            if (part.contains("/extensions/KHR_draco_mesh_compression"_json_pointer)) part.erase("indices");
        }
    }
}

Error not_gltf_2() { return fail("only glTF 2 is supported; export it again as that"); }

}  // namespace

const Value& gltf_member(const Value& object, const std::string& key) {
    static const Value none;
    return object.Has(key) ? object.Get(key) : none;
}

const Value& gltf_member(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : none;
}

int gltf_integer(const Value& object, const std::string& key, int absent) {
    const Value& value = gltf_member(object, key);
    return value.IsInt() ? value.GetNumberAsInt() : absent;
}

Result<GltfFile> GltfFile::open(std::string_view bytes, MeshBuilder& builder) {
    GltfFile file(builder);
    std::string_view text = bytes;
    std::string_view inside;
    if (ByteReader in(bytes); in.take(4) == "glTF") {
        const auto version = in.read<uint32_t>();
        const auto size = in.read<uint32_t>();
        const auto take_chunk = [&] {
            const auto chunk_size = in.read<uint32_t>();
            in.take(4);  // Its type.
            return in.take(chunk_size);
        };
        text = take_chunk();
        if (in.overran() || size > bytes.size()) return mesh_cut_short(bytes);
        if (version != 2) return not_gltf_2();
        inside = take_chunk();
    }
    SCREE_TRY(file.parse(text, inside));
    for (const tinygltf::BufferView& view : file.model_.bufferViews) SCREE_TRY(file.unpack_meshopt(view));
    return file;
}

Result<> GltfFile::parse(std::string_view text, std::string_view inside) try {
    const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kMaxJsonDepth; };
    Json root = Json::parse(text.substr(0, text.find('\0')), is_shallow);
    if (!root.is_object() || !root.contains("asset")) return fail("not a glTF file");
    if (!root["asset"].value("version", "").starts_with('2')) return not_gltf_2();
    for (const Json& buffer : json_list(root, "buffers")) {
        const uint64_t size = buffer.value("byteLength", uint32_t{0});
        const std::string uri = buffer.value("uri", "");
        const std::string name = uri.empty() || uri.starts_with("data:") ? "its data" : uri;
        SCREE_TRY(spend(size));
        Result<std::string> bytes = uri.empty() ? std::string(buffers_.empty() ? inside : "") : read_uri(uri);
        if (buffer.value("/extensions/EXT_meshopt_compression/fallback"_json_pointer, false))
            bytes = std::string(size, '\0');
        if (!bytes) return fail("it needs {:.200}: {}", name, bytes.error());
        if (bytes->size() < size)
            return fail("{:.200} is cut short: it has {} of {} bytes", name, bytes->size(), size);
        buffers_.push_back(std::move(*bytes));
    }
    for (const Json& image : json_list(root, "images"))
        images_.push_back({image.value("uri", ""), image.value("bufferView", -1)});
    erase_draco_indices(root);
    for (const char* key : {"buffers", "images", "animations", "cameras", "extensions"}) root.erase(key);
    const std::string plain = root.dump();
    std::string error;
    std::string warning;
    if (tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, plain.data(),
                                                 static_cast<unsigned>(plain.size()), ""))
        return {};
    return fail("the file is damaged: {:.200}", error.substr(0, error.find('\n')));
} catch (const Json::parse_error& error) {
    if (error.byte > text.size()) return mesh_cut_short(text);
    return fail("the file is damaged or not glTF: its JSON has a mistake at byte {}", error.byte);
} catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return fail("the file is damaged: {:.200}", what.substr(what.find(' ') + 1));
}

Result<> GltfFile::spend(uint64_t bytes) {
    const uint64_t limit = builder_->limits().bytes;
    spent_ += std::min(bytes, limit);
    if (spent_ < limit) return {};
    return fail("its data needs more than {}, which is the limit", format_bytes(limit));
}

Result<std::string> GltfFile::read_uri(const std::string& uri) {
    if (!uri.starts_with("data:")) return builder_->read_beside(uri);
    std::vector<unsigned char> bytes;
    std::string type;
    // tinygltf knows only a few media types.
    const std::string plain =
        std::string(uri).replace(0, uri.find(','), "data:application/octet-stream;base64");
    tinygltf::DecodeDataURI(&bytes, type, plain, 0, false);
    return std::string(bytes.begin(), bytes.end());
}

Result<std::span<char>> GltfFile::range(int64_t buffer, uint64_t offset, uint64_t size) {
    if (buffer < 0 || buffer >= std::ssize(buffers_) || offset > buffers_[buffer].size() ||
        size > buffers_[buffer].size() - offset) {
        return fail("the file is damaged: a buffer view lies outside its buffer");
    }
    return std::span(buffers_[buffer]).subspan(offset, size);
}

Result<std::span<char>> GltfFile::view(int index) {
    SCREE_ASSIGN(const tinygltf::BufferView* found, gltf_item(model_.bufferViews, index, "buffer view"));
    return range(found->buffer, found->byteOffset, found->byteLength);
}

Result<> GltfFile::unpack_meshopt(const tinygltf::BufferView& view) {
    if (view.extensions.contains("KHR_meshopt_compression"))
        return fail(
            "it is packed with KHR_meshopt_compression, which is not supported; export it without that");
    const Value& packed = gltf_member(view.extensions, "EXT_meshopt_compression");
    if (!packed.IsObject()) return {};
    const auto number = [&](const char* key) {
        return uint64_t{static_cast<uint32_t>(gltf_integer(packed, key, 0))};
    };
    SCREE_ASSIGN(const std::span<char> target, range(view.buffer, view.byteOffset, view.byteLength));
    SCREE_ASSIGN(const std::span<char> source,
                 range(gltf_integer(packed, "buffer"), number("byteOffset"), number("byteLength")));
    const auto* data = reinterpret_cast<const unsigned char*>(source.data());
    const uint64_t count = number("count");
    const uint64_t stride = number("byteStride");
    const std::string& mode = gltf_member(packed, "mode").Get<std::string>();
    const bool vertices = mode == "ATTRIBUTES";
    const bool triangles = mode == "TRIANGLES";
    const bool fits =
        count * stride <= target.size() && (!triangles || count % 3 == 0) &&
        (vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4);
    auto* decode = meshopt_decodeVertexBuffer;
    if (triangles) decode = meshopt_decodeIndexBuffer;
    if (!triangles && !vertices) decode = meshopt_decodeIndexSequence;
    if (!fits || decode(target.data(), count, stride, data, source.size()) != 0)
        return fail("the file is damaged: its EXT_meshopt_compression data cannot be unpacked");
    // The third filter, OCTAHEDRAL, is for normals, which are not read.
    const std::string filter = vertices ? gltf_member(packed, "filter").Get<std::string>() : "";
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(target.data(), count, stride);
    if (filter == "QUATERNION" && stride == 8) meshopt_decodeFilterQuat(target.data(), count, stride);
    return {};
}

Result<std::vector<double>> GltfFile::read_items(const tinygltf::Accessor& like, int view_index,
                                                 uint64_t offset, uint64_t count) {
    const int components = tinygltf::GetNumComponentsInType(like.type);
    const int component_bytes = tinygltf::GetComponentSizeInBytes(like.componentType);
    if (components <= 0 || component_bytes <= 0)
        return fail("the file is damaged: an accessor has no known type");
    SCREE_TRY(spend(std::min<uint64_t>(count, UINT32_MAX) * components * sizeof(float)));
    if (view_index < 0 || count == 0) return std::vector<double>(count * components);
    SCREE_ASSIGN(const std::span<char> bytes, view(view_index));
    const auto item_bytes = static_cast<uint64_t>(components) * component_bytes;
    const uint64_t stride = std::max<uint64_t>(model_.bufferViews[view_index].byteStride, item_bytes);
    if (offset > bytes.size() || (count - 1) * stride + item_bytes > bytes.size() - offset)
        return fail("the file is damaged: an accessor lies outside its buffer view");
    std::vector<double> numbers;
    numbers.reserve(count * components);
    for (uint64_t item = 0; item < count; ++item) {
        ByteReader in({&bytes[offset + item * stride], item_bytes});
        for (int k = 0; k < components; ++k)
            numbers.push_back(read_gltf_component(in, like.componentType, like.normalized));
    }
    return numbers;
}

Result<> GltfFile::apply_sparse(const tinygltf::Accessor& accessor, GltfValues& values) {
    const auto& sparse = accessor.sparse;
    tinygltf::Accessor index_type;
    index_type.type = TINYGLTF_TYPE_SCALAR;
    index_type.componentType = sparse.indices.componentType;
    SCREE_ASSIGN(const auto items,
                 read_items(index_type, sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count));
    SCREE_ASSIGN(const auto numbers,
                 read_items(accessor, sparse.values.bufferView, sparse.values.byteOffset, sparse.count));
    for (size_t i = 0; i < items.size(); ++i) {
        const bool inside = items[i] >= 0 && items[i] < static_cast<double>(values.count());
        if (!inside)
            return fail("the file is damaged: a sparse accessor names an item that it does not have");
        std::copy_n(&numbers[i * values.components], values.components,
                    &values.numbers[static_cast<size_t>(items[i]) * values.components]);
    }
    return {};
}

Result<SharedGltfValues> GltfFile::accessor(int index, size_t components) {
    SCREE_ASSIGN(const tinygltf::Accessor* found, gltf_item(model_.accessors, index, "accessor"));
    SharedGltfValues& known = accessors_[index];
    if (!known) {
        GltfValues values;
        SCREE_ASSIGN(values.numbers, read_items(*found, found->bufferView, found->byteOffset, found->count));
        values.components = tinygltf::GetNumComponentsInType(found->type);
        if (found->sparse.isSparse) SCREE_TRY(apply_sparse(*found, values));
        known = std::make_shared<const GltfValues>(std::move(values));
    }
    if (known->components < components) return fail("the file is damaged: an accessor has the wrong type");
    return known;
}

Result<SharedGltfValues> GltfFile::decode_draco(const tinygltf::Primitive& primitive,
                                                const Value& extension) {
    SCREE_ASSIGN(const std::span<char> bytes, view(gltf_integer(extension, "bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) return fail("the file is damaged: its Draco data cannot be unpacked");
    draco::Mesh& mesh = *decoded.value();
    for (const auto& [name, index] : primitive.attributes) {
        const int id =
            mesh.GetAttributeIdByUniqueId(gltf_integer(gltf_member(extension, "attributes"), name));
        if (id < 0 || name == "NORMAL" || name == "TANGENT") continue;
        SCREE_ASSIGN(const tinygltf::Accessor* stated, gltf_item(model_.accessors, index, "accessor"));
        draco::PointAttribute& attribute = *mesh.attribute(id);
        attribute.set_normalized(stated->normalized);
        GltfValues values{std::max<size_t>(attribute.num_components(), 1)};
        SCREE_TRY(spend(mesh.num_points() * values.components * sizeof(float)));
        values.numbers.resize(mesh.num_points() * values.components);
        for (uint32_t point = 0; point < mesh.num_points(); ++point)
            attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(point)),
                                   &values.numbers[point * values.components]);
        accessors_[index] = std::make_shared<const GltfValues>(std::move(values));
    }
    SCREE_TRY(builder_->check_triangles(mesh.num_faces()));
    GltfValues indices;
    for (uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face)))
            indices.numbers.push_back(corner.value());
    }
    return std::make_shared<const GltfValues>(std::move(indices));
}

std::pair<Result<std::string>, std::string> GltfFile::image(int index) {
    const std::string number = std::to_string(index);
    const Result<const ImageSource*> source = gltf_item(images_, index, "image");
    if (!source) return {source.error(), number};
    if (const std::string& uri = (*source)->uri; !uri.empty())
        return {read_uri(uri), uri.starts_with("data:") ? number : uri};
    const Result<std::span<char>> bytes = view((*source)->view);
    if (!bytes) return {bytes.error(), number};
    return {std::string(bytes->begin(), bytes->end()), number};
}

}  // namespace scree::io
