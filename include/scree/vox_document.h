// Module: formats
// A MagicaVoxel file with all that read_vox flattens or skips: parts, pivots, cameras and animation.
#pragma once

#include <scree/export.h>
#include <scree/material.h>
#include <scree/model.h>
#include <scree/result.h>
#include <scree/view.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

inline constexpr size_t kMaxVoxParts = 10'000;        ///< Of VoxDocument::parts, groups included.
inline constexpr uint64_t kMaxVoxPoses = 10'000'000;  ///< An animation's frames times the scene's nodes.

/// A view that the artist stored.
struct VoxCamera {
    int32_t slot = 0;  ///< The editor has 0 to 9.
    Result<Camera>
        camera;  ///< An error if the chunk is damaged, or is a panorama or of another unknown kind.
};

/// A visible instance of a model, or a named group of them.
struct VoxPart {
    std::string name;              ///< Its own, or that of the nearest group that has one. May be empty.
    std::optional<size_t> parent;  ///< The index of its group, which comes before it.
    Int3 pivot;                    ///< The point that it turns about, in the document's coordinates.
    /// For VoxDocument::shape. Instances that look alike and are turned alike share one. A group has none.
    std::optional<uint64_t> shape;
};

/// Cells that an editor has shifted, turned or flipped together.
struct VoxMove {
    Box from;     ///< The box around them, before.
    Int3 origin;  ///< Where the cell (0, 0, 0) would go,
    /// and where a step along x, y and z leads from there.
    std::array<Int3, 3> steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// Coordinates and cells are those of read_vox, until `align_with` or `take_edits` changes them. No call uses
/// the GPU.
class VoxDocument {
public:
    /// Fails where read_vox does. Waits for the disk. Errors start with the path.
    [[nodiscard]] static Result<VoxDocument> read(const std::filesystem::path& path);
    /// The same, from the content of a file.
    [[nodiscard]] static Result<VoxDocument> parse(std::string bytes);

    VoxDocument(VoxDocument&&) noexcept;
    VoxDocument& operator=(VoxDocument&&) noexcept;
    VoxDocument(const VoxDocument&) = delete;
    VoxDocument& operator=(const VoxDocument&) = delete;
    ~VoxDocument();

    /// What it was read from.
    [[nodiscard]] std::string_view bytes() const;

    /// If `model` is frame 0, perhaps moved and with one new look and material for each color, the document
    /// takes on that place and those looks and materials. Otherwise it returns false and changes nothing.
    [[nodiscard]] Result<bool> align_with(const Model& model, const MaterialTable& materials);

    /// Makes frame 0 equal to `model`, an edited copy of it in which its low corner lay at `corner`, and
    /// takes on that place. A new cell joins a part that it touches, or else a new part. Names, pivots,
    /// cameras, keyframes and hidden parts stay. A part whose cells `moves` have taken elsewhere goes with
    /// them, as do its pivot and keyframes. If it fails, the cells are as they were.
    [[nodiscard]] Result<VoxReport> take_edits(const Model& model, const MaterialTable& materials,
                                               Int3 corner, std::span<const VoxMove> moves = {});

    /// By rising slot. Slots that still have the editor's default are left out.
    [[nodiscard]] std::vector<VoxCamera> cameras() const;

    /// Whether a visible instance or group has a name.
    [[nodiscard]] bool has_names() const;
    /// Whether the scene has a node that is hidden, by itself or by its layer.
    [[nodiscard]] bool has_hidden_parts() const;
    /// Those of frame 0, in the scene graph's order. Fails past kMaxVoxParts.
    [[nodiscard]] Result<std::vector<VoxPart>> parts() const;
    /// The cells of a VoxPart::shape, turned as in the scene, with the pivot at 0. There may be none.
    [[nodiscard]] Result<Model> shape(uint64_t shape) const;

    /// Up to the last keyframe of anything visible, and 1 for a still scene.
    [[nodiscard]] uint32_t frame_count() const;
    /// The box around the cells of all frames. Fails past kMaxVoxPoses, or if a keyframe is damaged.
    [[nodiscard]] Result<Box> animation_box() const;
    /// The visible cells, in their tight box. Between keyframes, positions are interpolated and turns hold.
    [[nodiscard]] Result<Model> frame(uint32_t number) const;

    /// Writes every chunk that was read, hidden parts included, with the changes made here. Compressed
    /// models are unpacked. Waits for the disk. Errors start with the path.
    Result<> write(const std::filesystem::path& path) const;

private:
    struct Impl;
    explicit VoxDocument(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
