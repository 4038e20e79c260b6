// The parts of read_painted_mesh. Errors give the cause alone.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "formats/mesh/painted_mesh.h"

namespace scree::io {

inline constexpr Float3 kUnpainted{1, 1, 1};

Error mesh_cut_short(std::string_view bytes);

/// Fails for a file of `limit` bytes or more.
Result<std::string> read_under(const std::filesystem::path& path, uint64_t limit);

std::string_view without_byte_order_mark(std::string_view text);

/// Brings colors that a file has from 0 to 255 into the range from 0 to 1.
void rescale_colors(std::span<Float3> colors);

/// What each reader fills in.
class MeshBuilder {
public:
    MeshBuilder(std::filesystem::path path, const MeshFileLimits& limits)
        : path_(std::move(path)), limits_(limits) {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const MeshFileLimits& limits() const { return limits_; }
    [[nodiscard]] PaintedMesh& mesh() { return mesh_; }

    /// Reads a file that the mesh names: perhaps as a URI, with backslashes, in another letter case, or where
    /// it was on another machine.
    Result<std::string> read_beside(const std::string& name);
    /// Adds the picture in `bytes` to the textures and gives its number, or else adds a warning.
    std::optional<size_t> add_texture(std::string_view name, const Result<std::string>& bytes);

    /// Fails if the file holds more triangles than the limit.
    [[nodiscard]] Result<> check_triangles(double count) const;
    /// Returns the vertex's number.
    uint32_t add_vertex(Vec3 position, const Float3& color = kUnpainted, std::array<float, 2> uv = {});
    /// Adds a polygon of those vertices. It may be concave. Fewer than three add nothing.
    Result<> add_face(std::span<const uint32_t> vertices, uint32_t paint);

private:
    std::filesystem::path path_;
    MeshFileLimits limits_;
    PaintedMesh mesh_;
    /// The first vertex. Surveys lie millions of meters from 0, where floats are too coarse.
    std::optional<Vec3> origin_;
};

Result<> read_obj(std::string_view bytes, MeshBuilder& builder);
Result<> read_stl(std::string_view bytes, MeshBuilder& builder);
Result<> read_ply(std::string_view bytes, MeshBuilder& builder);
Result<> read_gltf(std::string_view bytes, MeshBuilder& builder);

}  // namespace scree::io
