// The chunks of a MagicaVoxel file, in the file's own axes (z up), before its scene graph is followed.
#pragma once

#include <scree/cell.h>
#include <scree/geometry.h>
#include <scree/result.h>

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace scree::io {

using Long3 = Vector3<int64_t>;

/// A turn or mirroring that keeps to the axes, then a shift.
struct VoxTransform {
    Int3 source{0, 1, 2};  ///< The axis that each axis of the result comes from.
    Int3 sign{1, 1, 1};
    Long3 shift;

    bool operator==(const VoxTransform&) const = default;
    [[nodiscard]] Long3 point(Long3 from) const {
        return Long3{from[source.x] * sign.x, from[source.y] * sign.y, from[source.z] * sign.z} + shift;
    }
    /// The cell that holds the image of this cell's center.
    [[nodiscard]] Long3 cell(Long3 from) const { return min(point(from), point(from + Long3{1, 1, 1})); }
    [[nodiscard]] VoxTransform inverse() const {
        VoxTransform back;
        for (int axis = 0; axis < 3; ++axis) {
            back.source[source[axis]] = axis;
            back.sign[source[axis]] = sign[axis];
        }
        back.shift = -back.point(shift);
        return back;
    }
    /// This transform, applied after `inner`.
    [[nodiscard]] VoxTransform after(const VoxTransform& inner) const {
        VoxTransform both{.shift = point(inner.shift)};
        for (int axis = 0; axis < 3; ++axis) {
            both.source[axis] = inner.source[source[axis]];
            both.sign[axis] = inner.sign[source[axis]] * sign[axis];
        }
        return both;
    }
};

struct VoxModel {
    Int3 size;
    std::string_view voxels;  ///< Four bytes each: x, y, z and a color index, of which 0 is empty.
};

enum class VoxNodeKind : uint8_t { kTransform, kGroup, kShape };

struct VoxNode {
    VoxNodeKind kind = VoxNodeKind::kTransform;
    VoxTransform transform;  ///< In frame 0.
    std::vector<int32_t> children;
    std::optional<int32_t> model;  ///< In frame 0.
    /// By frame number, from 0. A keyframe holds until the next, and the first also holds before its own.
    /// A damaged one keeps its error, so that a reader of frame 0 alone does not fail on it.
    std::map<double, Result<VoxTransform>> transform_keyframes;
    std::map<double, int32_t> model_keyframes;  ///< By the same.
    std::string_view name;                      ///< Of a transform.
    /// Of a transform that was read: its chunk between its id and its child, and, until it is moved, after
    /// its child.
    std::string_view attribute_bytes;
    std::string_view frame_bytes;
    int32_t layer = -1;
    bool hidden = false;
    bool loops = false;  ///< Its keyframes repeat after the last.
};

/// An rCAM chunk. The editor writes ten, whether or not the artist has stored a view in them.
struct VoxCameraSlot {
    std::string_view mode;
    Vec3 focus;
    Vec3 degrees;       ///< Pitch, yaw and roll.
    double radius = 0;  ///< The distance from the focus.
    double fov = 0;     ///< Vertical, in degrees.
    bool damaged = false;
};

inline constexpr int kVoxColors = 256;

struct VoxFile {
    std::vector<VoxModel> models;
    std::deque<std::string> unpacked;  ///< The voxels of compressed and edited models, which point here.
    std::map<int32_t, VoxNode> nodes;
    std::set<int32_t> hidden_layers;
    std::map<int32_t, VoxCameraSlot> cameras;
    std::array<Look, kVoxColors> looks;  ///< By the color index that voxels hold.
    std::array<MaterialId, kVoxColors>
        materials;  ///< By the same. The format has none, so they start as stone.
    std::array<uint16_t, kVoxColors> shown_index;  ///< By the same: its number in the editor, from 1.
};

inline constexpr std::string_view kVoxMagic = "VOX ";

/// The whole of a file, if it starts with kVoxMagic and is within kMaxVoxBytes.
Result<std::string> read_vox_bytes(const std::filesystem::path& path);

/// A chunk inside MAIN. Only one of an unknown kind has children; those of others follow as chunks.
struct VoxChunk {
    std::string_view id;
    std::string_view content;
    std::string_view children;
};

/// The result points into `bytes`, which start with kVoxMagic. `visit` sees each chunk, in the file's order.
Result<VoxFile> parse_vox(std::string_view bytes, const std::function<void(const VoxChunk&)>& visit = {});

}  // namespace scree::io
