// Module: formats
// Files to and from plain data. Each call waits for the disk, and each error starts with the file's path.
//
// An output appears whole or not at all: one that exists stays as it was if the disk fills up or the
// process is killed. A new output keeps the old one's permissions, and goes where a symbolic link points.
#pragma once

#include <scree/figure.h>
#include <scree/file_access.h>
#include <scree/image.h>
#include <scree/model.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace scree {

inline constexpr uint64_t kMaxVoxBytes = uint64_t{4} << 30;         ///< Of a .vox file.
inline constexpr uint64_t kMaxVoxDepth = 1000;                      ///< Scene nodes inside one another.
inline constexpr uint64_t kMaxVoxInstances = 4'000'000;             ///< Visible ones.
inline constexpr uint64_t kMaxVoxVoxels = 1'000'000'000;            ///< In all visible instances together.
inline constexpr uint64_t kMaxVoxCellBytes = uint64_t{8} << 30;     ///< Of the bricks that they touch.
inline constexpr uint64_t kMaxSaveDataBytes = uint64_t{512} << 20;  ///< Of one entry of a game's data in it.

/// Reads what is visible in frame 0 of a MagicaVoxel scene, turned so that y is up. The model's box is the
/// tight box of its cells, and starts at (0, 0, 0). Its cells are kStone, and a cell's color() is the
/// palette index that the artist sees in the editor. Where instances overlap, the last in the scene graph
/// wins. A file with no visible voxel is an error.
[[nodiscard]] Result<Model> read_vox(const std::filesystem::path& path);

/// Reads a MagicaVoxel scene as one part for each visible shape instance, in the scene graph's order, named
/// by the nearest transform above it that has a name. Coordinates and looks are those of read_vox, so the
/// parts in frame 0, drawn in order, give its cells. Keyframes are not interpolated. A file without a scene
/// graph is one part, whose frames are its models. No `model` is null. The limits are 64 parts, 256
/// PartFrames for a part, 256 cells a side for a model, and 2^27 cells in the bricks of all PartFrames'
/// boxes.
[[nodiscard]] Result<Figure> read_figure(const std::filesystem::path& path);

/// Writes gray, RGB or RGBA pixels.
Result<> write_png(const std::filesystem::path& path, const ByteImage& image);

/// Writes linear gray, RGB or RGBA pixels as 32-bit floats, without loss.
Result<> write_exr(const std::filesystem::path& path, const FloatImage& image);

/// Writes float32 values with shape (height, width, channels), or (height, width) for one channel.
Result<> write_npy(const std::filesystem::path& path, const FloatImage& image);
/// Writes int32 values with shape (height, width).
Result<> write_npy(const std::filesystem::path& path, std::span<const int32_t> values, int width);

/// Writes a .npy file of uint8 values with shape (z, y, x), piece by piece, so that they need never be in
/// memory together. Nothing appears at the path until finish() succeeds.
class NpyWriter {
public:
    [[nodiscard]] static Result<NpyWriter> create(const std::filesystem::path& path, Int3 size);

    NpyWriter(NpyWriter&&) noexcept;
    NpyWriter& operator=(NpyWriter&&) noexcept;
    NpyWriter(const NpyWriter&) = delete;
    NpyWriter& operator=(const NpyWriter&) = delete;
    ~NpyWriter();

    /// Adds the next values, any number of them: x runs fastest, then y, then z.
    Result<> append(std::span<const uint8_t> values);
    /// Puts the file in place. Fails unless exactly as many values were added as `size` holds.
    Result<> finish();

private:
    struct Impl;
    explicit NpyWriter(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
