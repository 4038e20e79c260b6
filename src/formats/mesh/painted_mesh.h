// The triangles of a mesh file, with what colors them.
#pragma once

#include <scree/image.h>
#include <scree/mesh.h>
#include <scree/result.h>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree::io {

enum class Wrap : uint8_t { kRepeat, kClamp, kMirror };

/// What the triangles of one material share.
struct Paint {
    bool colored = false;  ///< The file gives them some color.
    std::optional<size_t> texture;
    std::array<Wrap, 2> wraps{};
    uint8_t least_alpha = 0;  ///< The surface has a hole where its texture has less.
};

/// A point's color is that of its vertices, interpolated, times that of its texture.
struct PaintedMesh {
    std::vector<Float3> positions;          ///< In the file's own axes, from a point near the mesh.
    std::vector<Float3> colors;             ///< For each position: sRGB, from 0 to 1.
    std::vector<std::array<float, 2>> uvs;  ///< For each position, from the texture's top left.
    std::vector<std::array<uint32_t, 3>> triangles;
    std::vector<uint32_t> paint_of;  ///< For each triangle.
    std::vector<Paint> paints;
    std::vector<ByteImage> textures;           ///< RGBA.
    std::vector<std::string> warnings;         ///< Without the path.
    std::vector<std::filesystem::path> files;  ///< The others that were read with it.
};

struct MeshFileLimits {
    uint64_t bytes = 0;
    uint64_t triangles = 0;
    int texture_side = 0;
};

/// Reads an .obj, .stl, .ply, .glb or .gltf file that has triangles. Errors give the cause alone.
Result<PaintedMesh> read_painted_mesh(const std::filesystem::path& path, const MeshFileLimits& limits);

}  // namespace scree::io
