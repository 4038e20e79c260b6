// Cells in compressed chunks, as saves and the undo history keep them. See docs/save-format.md.
#pragma once

#include <scree/model.h>

#include <functional>
#include <string>
#include <string_view>

namespace scree::io {

inline constexpr int kChunkEdge = 64;  ///< Chunk c starts at cell 64 c.

/// The chunks that a box of cells touches.
constexpr Box chunks_of(const Box& cells) { return bricks_of(bricks_of(cells)); }

struct PackedChunk {
    Int3 position;
    std::string bytes;  ///< Equal cells at equal positions give equal bytes.
};

using TakeChunk = std::function<Result<>(PackedChunk)>;

/// Hands `take` each chunk that is not all air: x runs fastest, then y, then z.
Result<> pack_chunks(const CellGrid& cells, const TakeChunk& take);

/// Equal for grids with equal cells at equal positions, however they are stored.
uint64_t hash_cells(const CellGrid& cells);

/// Hears the value of each run of equal cells, and may refuse it.
using CellCheck = std::function<Result<>(Cell)>;

/// Puts the part of a chunk that is inside the grid's box into the grid.
Result<> unpack_chunk(Int3 position, std::string_view bytes, CellGrid& cells, const CellCheck& check = {});

}  // namespace scree::io
