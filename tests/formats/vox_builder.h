// Writes small MagicaVoxel files, chunk by chunk.
#pragma once

#include <scree/geometry.h>

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "formats/bytes.h"

namespace scree::test::vox {

using Keys = std::vector<std::pair<std::string, std::string>>;
using Voxel = std::array<uint8_t, 4>;

inline std::string word(int64_t value) {
    std::string bytes;
    io::append_bytes(bytes, static_cast<int32_t>(value));
    return bytes;
}

inline std::string counted(const std::string& text) { return word(std::ssize(text)) + text; }

inline std::string dictionary(const Keys& keys) {
    std::string bytes = word(std::ssize(keys));
    for (const auto& [key, value] : keys) bytes += counted(key) + counted(value);
    return bytes;
}

inline std::string chunk(const std::string& id, const std::string& content,
                         const std::string& children = "") {
    return id + word(std::ssize(content)) + word(std::ssize(children)) + content + children;
}

inline std::string file(const std::string& chunks) { return "VOX " + word(150) + chunk("MAIN", "", chunks); }

inline std::string model(Int3 size, const std::vector<Voxel>& voxels) {
    std::string list = word(std::ssize(voxels));
    for (const Voxel& voxel : voxels) io::append_bytes(list, voxel);
    return chunk("SIZE", word(size.x) + word(size.y) + word(size.z)) + chunk("XYZI", list);
}

/// A model of one voxel.
inline std::string dot(uint8_t color) { return model({1, 1, 1}, {{0, 0, 0, color}}); }

inline std::string animated(int id, int child, const std::vector<Keys>& frames, const Keys& attributes = {},
                            int layer = -1) {
    std::string content = word(id) + dictionary(attributes) + word(child) + word(-1) + word(layer);
    content += word(std::ssize(frames));
    for (const Keys& frame : frames) content += dictionary(frame);
    return chunk("nTRN", content);
}

inline std::string transform(int id, int child, const Keys& frame = {}, const Keys& attributes = {},
                             int layer = -1) {
    return animated(id, child, {frame}, attributes, layer);
}

inline std::string group(int id, const std::vector<int>& children) {
    std::string content = word(id) + dictionary({}) + word(std::ssize(children));
    for (const int child : children) content += word(child);
    return chunk("nGRP", content);
}

inline std::string shape(int id, int model_index) {
    return chunk("nSHP", word(id) + dictionary({}) + word(1) + word(model_index) + dictionary({}));
}

inline std::string material(int index, const Keys& keys) {
    return chunk("MATL", word(index) + dictionary(keys));
}

}  // namespace scree::test::vox
