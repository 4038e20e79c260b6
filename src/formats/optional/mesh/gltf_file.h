// A glTF 2 file through tinygltf, with its binary data checked and unpacked. Errors give the cause alone.
#pragma once

#include <tiny_gltf.h>

#include <map>
#include <memory>

#include "core/try.h"
#include "formats/optional/mesh/mesh_readers.h"

namespace scree::io {

/// The member of an object, such as an extension. If there is none, a value that has no members either.
const tinygltf::Value& gltf_member(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& gltf_member(const tinygltf::ExtensionMap& extensions, const std::string& name);
int gltf_integer(const tinygltf::Value& object, const std::string& key, int absent = -1);

/// The item that an index in the file names.
template <class T>
Result<const T*> gltf_item(const std::vector<T>& items, int index, std::string_view kind) {
    if (index >= 0 && index < std::ssize(items)) return &items[index];
    return fail("the file is damaged: it has no {} {}", kind, index);
}

/// The numbers of an accessor, item after item.
struct GltfValues {
    size_t components = 1;
    std::vector<double> numbers;

    [[nodiscard]] size_t count() const { return numbers.size() / components; }
    [[nodiscard]] const double* at(size_t item) const { return &numbers[item * components]; }
};
using SharedGltfValues = std::shared_ptr<const GltfValues>;

class GltfFile {
public:
    /// Reads a .glb or .gltf file, and the buffers that it names. `bytes` and `builder` must outlive it.
    [[nodiscard]] static Result<GltfFile> open(std::string_view bytes, MeshBuilder& builder);

    /// Without buffers and images.
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }
    /// Fails unless each item has at least this many components.
    Result<SharedGltfValues> accessor(int index, size_t components);
    /// Decodes a primitive's Draco data, which its accessors then give. Returns its indices.
    Result<SharedGltfValues> decode_draco(const tinygltf::Primitive& primitive,
                                          const tinygltf::Value& extension);
    /// The encoded picture, and what messages call it.
    std::pair<Result<std::string>, std::string> image(int index);

private:
    struct ImageSource {
        std::string uri;
        int view = -1;
    };

    explicit GltfFile(MeshBuilder& builder) : builder_(&builder) {}
    Result<> parse(std::string_view text, std::string_view inside);
    /// Counts bytes that are about to be allocated.
    Result<> spend(uint64_t bytes);
    Result<std::string> read_uri(const std::string& uri);
    Result<std::span<char>> range(int64_t buffer, uint64_t offset, uint64_t size);
    Result<std::span<char>> view(int index);
    Result<> unpack_meshopt(const tinygltf::BufferView& view);
    /// `count` items that lie in a view, of the same type as those of `like`.
    Result<std::vector<double>> read_items(const tinygltf::Accessor& like, int view_index, uint64_t offset,
                                           uint64_t count);
    Result<> apply_sparse(const tinygltf::Accessor& accessor, GltfValues& values);

    MeshBuilder* builder_;
    tinygltf::Model model_;
    std::vector<std::string> buffers_;
    std::vector<ImageSource> images_;
    std::map<int, SharedGltfValues> accessors_;
    uint64_t spent_ = 0;
};

}  // namespace scree::io
