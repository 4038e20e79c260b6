#include "engine/history.h"

#include <span>
#include <tuple>

#include "core/text.h"
#include "core/try.h"

namespace scree {
namespace {

/// The order in which chunks are packed.
bool comes_before(Int3 a, Int3 b) { return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x); }

}  // namespace

template <class T>
std::shared_ptr<const T> History::counted(T value, uint64_t content_bytes) {
    constexpr uint64_t kBookkeepingBytes = 96;
    const uint64_t size = content_bytes + sizeof(T) + kBookkeepingBytes;
    auto piece = std::make_unique<const T>(std::move(value));
    bytes_ += size;
    return {piece.release(), [this, size](const T* unused) {
                bytes_ -= size;
                delete unused;
            }};
}

Result<History::Grid> History::pack(const CellGrid& cells, const Grid& like) {
    std::span<const Chunks::value_type> old;
    if (like.chunks) old = *like.chunks;

    Chunks chunks;
    SCREE_TRY(io::pack_chunks(cells, [&](io::PackedChunk chunk) -> Result<> {
        while (!old.empty() && comes_before(old.front()->position, chunk.position)) old = old.subspan(1);
        const uint64_t size = chunk.bytes.size();
        const bool unchanged = !old.empty() && old.front()->bytes == chunk.bytes;
        chunks.push_back(unchanged ? old.front() : counted(std::move(chunk), size));
        return {};
    }));
    const uint64_t list_bytes = chunks.capacity() * sizeof(Chunks::value_type);
    return Grid{cells.box(), counted(std::move(chunks), list_bytes)};
}

Result<CellGrid> History::unpack(const Grid& grid) {
    if (grid.box.empty()) return CellGrid();
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(grid.box));
    for (const auto& chunk : *grid.chunks) SCREE_TRY(io::unpack_chunk(chunk->position, chunk->bytes, cells));
    return cells;
}

Result<History::Step> History::pack(const State& state, Way neighbor) {
    const Step like = side(neighbor).empty() ? Step() : side(neighbor).back();
    const std::vector<Look>& palette = state.model.palette;
    const bool same_palette = like.palette && *like.palette == palette;
    Step step{.tick = state.tick,
              .palette = same_palette ? like.palette : counted(palette, palette.size() * sizeof(Look)),
              .emitters = counted(state.emitters, state.emitters.size() * sizeof(Emitter))};
    for (size_t i = 0; i < step.grids.size(); ++i) {
        SCREE_ASSIGN(step.grids[i], pack(i == 0 ? state.model.cells : state.smooth[i - 1], like.grids[i]));
    }
    return step;
}

void History::trim() {
    for (std::deque<Step>& steps : sides_) {
        while (bytes_ > limit_bytes_ && !steps.empty()) steps.pop_front();
    }
}

Result<> History::remember(const State& state) {
    side(Way::kForward).clear();
    Result<Step> step = pack(state, Way::kBack);
    if (!step) {
        side(Way::kBack).clear();
        return step.error();
    }
    side(Way::kBack).push_back(std::move(*step));
    trim();
    if (side(Way::kBack).empty()) {
        return fail("this world does not fit the undo history's limit of {}", format_bytes(limit_bytes_));
    }
    return {};
}

Result<History::State> History::start_move(Way way, const State& present) {
    SCREE_ASSIGN(leaving_, pack(present, way));
    const Step& step = side(way).back();
    State state{{.palette = *step.palette}, step.tick, *step.emitters};
    for (size_t i = 0; i < step.grids.size(); ++i) {
        SCREE_ASSIGN((i == 0 ? state.model.cells : state.smooth[i - 1]), unpack(step.grids[i]));
    }
    return state;
}

void History::finish_move(Way way, bool taken) {
    if (taken) {
        side(way).pop_back();
        side(way == Way::kBack ? Way::kForward : Way::kBack).push_back(leaving_);
    }
    leaving_ = {};
    trim();
}

}  // namespace scree
