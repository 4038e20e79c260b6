// Module: stream
#pragma once

#include <scree/edit.h>
#include <scree/function.h>

#include <functional>
#include <optional>
#include <vector>

namespace scree {

inline constexpr int32_t kRegionEdge =
    64;  ///< An endless world moves, and keeps changes, by cubes of this many cells.
inline constexpr double kMaxViewDistance = 65536;  ///< In cells.

inline constexpr Int3 kDefaultWindow{1024, 512, 1024};

/// A terrain generator that the game supplies.
struct Generator {
    /// Gives the cells of a box of whole regions. They may depend on nothing but their position.
    std::function<Result<Model>(const Box& cells)> make;
    /// If so, `make` is called on another thread, one call at a time, and no frame waits for it. Ticks do.
    bool background = true;

    /// A generator that bakes `function` at DistanceFunction::time. The frame waits for the bake.
    [[nodiscard]] static Generator of(const DistanceFunction& function,
                                      const MaterialTable& materials = MaterialTable::built_in()) {
        return {[function, materials](const Box& cells) { return function.bake(cells, materials); }, false};
    }
};

/// What an endless world is made of. Its *window* of live cells follows the player or the camera.
struct Land {
    /// Applied in order to each area that enters the window. The first Valley among them is also drawn beyond
    /// the window, as distant terrain.
    std::vector<Addition> additions;
    Generator generator;  ///< If `make` is set, it runs before the additions. It is not stored in a save.
    Vec3 start;           ///< Where the window is at first.
    /// Each side is 256, 512, 1,024 or 2,048. By default it is kDefaultWindow. Only cells in the window
    /// move, so its size is part of the world, and one that does not fit the memory budget is refused.
    std::optional<Int3> window;
    double view_distance = 32768;  ///< A small memory budget shortens it.
};

}  // namespace scree
