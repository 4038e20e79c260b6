#include "formats/save/save_chunk.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "core/for_each.h"
#include "core/hasher.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/compression.h"

namespace scree::io {
namespace {

constexpr int kChunkBricks = 512;
constexpr size_t kCellBytes = sizeof(Cell);
/// Stands for a brick whose cells follow. No cell has this value, because no material has the id 255.
constexpr Cell kListed{0xffffffff};

struct ChunkHead {
    Int3 position;
    std::array<Cell, kChunkBricks> bricks{};
};
static_assert(sizeof(ChunkHead) == 12 + 4 * kChunkBricks);

Box bricks_in(Int3 chunk) {
    constexpr int kEdge = kChunkEdge / kBrickEdge;
    return {chunk * kEdge, (chunk + Int3{1, 1, 1}) * kEdge};
}

bool is_uniform(const Brick& cells) {
    return std::ranges::all_of(cells, [&](Cell cell) { return cell == cells[0]; });
}

// A listed brick is four planes, one for each byte of its cells. Most cells have neither color nor state,
// so three of the planes are mostly zeros.

void append_planes(std::string& bytes, const Brick& cells) {
    std::array<std::array<uint8_t, kBrickCells>, kCellBytes> planes;
    for (size_t plane = 0; plane < kCellBytes; ++plane) {
        for (size_t index = 0; index < kBrickCells; ++index) {
            planes[plane][index] = static_cast<uint8_t>(cells[index].bits >> 8 * plane);
        }
    }
    append_bytes(bytes, planes);
}

Brick read_planes(ByteReader& in) {
    Brick cells;
    for (size_t plane = 0; plane < kCellBytes; ++plane) {
        const auto values = in.read<std::array<uint8_t, kBrickCells>>();
        for (size_t index = 0; index < kBrickCells; ++index) {
            cells[index].bits |= uint32_t{values[index]} << 8 * plane;
        }
    }
    return cells;
}

/// Fills `bytes` with a chunk before compression. False if the chunk is all air.
bool encode(const CellGrid& cells, Int3 chunk, std::string& bytes) {
    const Box held = bricks_of(cells.box());
    ChunkHead head{chunk};
    bytes.assign(sizeof(head), '\0');
    size_t index = 0;
    for_each_in(bricks_in(chunk), [&](Int3 brick) {
        Cell& entry = head.bricks[index++];
        if (!held.contains(brick)) return;
        const Brick* stored = cells.stored_brick(brick);
        if (stored == nullptr || is_uniform(*stored)) {
            entry = cells.at(brick * kBrickEdge);
            return;
        }
        entry = kListed;
        append_planes(bytes, *stored);
    });
    std::memcpy(bytes.data(), &head, sizeof(head));
    return std::ranges::any_of(head.bricks, [](Cell entry) { return entry != Cell{}; });
}

Result<> check_runs(std::span<const Cell> cells, const CellCheck& check) {
    if (!check) return {};
    Cell last;
    for (const Cell cell : cells) {
        if (cell == last || cell == Cell{}) continue;
        SCREE_TRY(check(cell));
        last = cell;
    }
    return {};
}

Result<> read_brick(Cell entry, ByteReader& in, Int3 brick, CellGrid& cells, const CellCheck& check) {
    const bool wanted = bricks_of(cells.box()).contains(brick);
    if (entry != kListed) {
        SCREE_TRY(check_runs({&entry, 1}, check));
        if (wanted) cells.fill_brick(brick, entry);
        return {};
    }
    const Brick listed = read_planes(in);
    SCREE_TRY(check_runs(listed, check));
    if (wanted) cells.set_brick(brick, listed);
    return {};
}

}  // namespace

Result<> pack_chunks(const CellGrid& cells, const TakeChunk& take) {
    Compressor compressor;
    std::string bytes;
    const auto pack = [&](Int3 chunk) -> Result<> {
        if (!encode(cells, chunk, bytes)) return {};
        SCREE_ASSIGN(std::string packed, compressor.compress(bytes));
        return take({chunk, std::move(packed)});
    };
    Result<> outcome;
    for_each_in(chunks_of(cells.box()), [&](Int3 chunk) {
        if (outcome) outcome = pack(chunk);
    });
    return outcome;
}

uint64_t hash_cells(const CellGrid& cells) {
    Hasher hasher;
    std::string bytes;
    for_each_in(chunks_of(cells.box()), [&](Int3 chunk) {
        if (encode(cells, chunk, bytes)) hasher.add(bytes);
    });
    return hasher.value();
}

Result<> unpack_chunk(Int3 position, std::string_view bytes, CellGrid& cells, const CellCheck& check) {
    SCREE_ASSIGN(const std::string plain,
                 decompress(bytes, sizeof(ChunkHead) + kChunkBricks * sizeof(Brick)));
    ByteReader in(plain);
    const auto head = in.read<ChunkHead>();
    if (head.position != position) return fail("it holds another chunk's cells");
    if (in.overran() || in.left() != std::ranges::count(head.bricks, kListed) * sizeof(Brick)) {
        return fail("its length is wrong");
    }
    Result<> outcome;
    size_t index = 0;
    for_each_in(bricks_in(position), [&](Int3 brick) {
        if (outcome) outcome = read_brick(head.bricks[index++], in, brick, cells, check);
    });
    return outcome;
}

}  // namespace scree::io
