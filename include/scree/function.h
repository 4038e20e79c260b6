// Module: sdf
// Cells from a distance function in GLSL; docs/distance-functions.md describes its source.
#pragma once

#include <scree/device.h>
#include <scree/material.h>
#include <scree/model.h>
#include <scree/progress.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

inline constexpr uint64_t kMaxFunctionBytes = uint64_t{1} << 20;  ///< Of a function's source.

class FunctionProgram;

/// A compiled function, and how it becomes cells: cell c is solid where the function is at most 0 at
/// (c - origin + 0.5) * cell_size. Copies share the program; dropping the last one waits for the GPU.
struct DistanceFunction {
    std::shared_ptr<FunctionProgram> program;
    double cell_size = 1;  ///< In the function's units, from 1e-9 to 1e9.
    /// Scales the distance that a ray advances in each sphere-tracing step; from 0.001 to 1,000.
    double step_scale = 1;
    double time = 0;  ///< In seconds. A renderer adds the world's ticks to it.
    Int3 origin;
    std::optional<MaterialId> material;  ///< Wins over `scene_material`.
    std::optional<Rgb> color;            ///< Wins over `scene_color`. Five bits of each channel are kept.

    /// A mistake is reported as "`name`:LINE: reason". Sets `cell_size` to the source's default.
    [[nodiscard]] static Result<DistanceFunction> compile(Device& device, std::string_view source,
                                                          const std::string& name = "function");
    /// The same, for a file.
    [[nodiscard]] static Result<DistanceFunction> read(Device& device, const std::filesystem::path& path);

    /// What was assumed in compiling it, such as noise for a texture. Each reads "`name`:LINE: text".
    [[nodiscard]] std::vector<std::string> warnings() const;

    /// Whether it has a program, and its numbers are in range.
    Result<> check() const;

    /// The cells of `box`, for a world with these materials. Waits for the GPU.
    [[nodiscard]] Result<Model> bake(const Box& box,
                                     const MaterialTable& materials = MaterialTable::built_in(),
                                     const Progress& progress = {}) const;

    /// A box, a little loose, around the solid cells within 8,192 of `origin`. It is empty if there are none,
    /// and missing if they reach that far. Waits for the GPU.
    [[nodiscard]] Result<std::optional<Box>> extent() const;
};

}  // namespace scree
