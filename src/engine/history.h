#pragma once

#include <scree/edit.h>

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "formats/save/save_chunk.h"
#include "smooth/field.h"

namespace scree {

/// Whole states of a world, to go back and forth between. Each is a list of compressed chunks, and shares
/// those that did not change with the state before it. One thread at a time may use it.
class History {
public:
    enum class Way : uint8_t { kBack, kForward };

    struct State {
        Model model;
        uint64_t tick = 0;
        std::vector<Emitter> emitters;
        FieldLayers smooth;
    };

    explicit History(uint64_t limit_bytes) : limit_bytes_(limit_bytes) {}
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() = default;

    /// Adds a state to go back to, and drops those ahead. If it fails, the history is emptied: otherwise
    /// one step back would take away more than the last change.
    Result<> remember(const State& state);

    /// The nearest state that way, which must exist. The history keeps it until finish_move.
    Result<State> start_move(Way way, const State& present);
    /// If the world took that state, puts `present` on the other side in its stead.
    void finish_move(Way way, bool taken);

    [[nodiscard]] size_t steps(Way way) const { return sides_[static_cast<size_t>(way)].size(); }
    [[nodiscard]] uint64_t bytes() const { return bytes_; }

private:
    using Chunks = std::vector<std::shared_ptr<const io::PackedChunk>>;
    struct Grid {
        Box box;
        std::shared_ptr<const Chunks> chunks;
    };
    struct Step {
        std::array<Grid, 3> grids;  ///< The cells, then the layers of smooth terrain.
        uint64_t tick = 0;
        std::shared_ptr<const std::vector<Look>> palette;
        std::shared_ptr<const std::vector<Emitter>> emitters;
    };

    std::deque<Step>& side(Way way) { return sides_[static_cast<size_t>(way)]; }
    template <class T>
    std::shared_ptr<const T> counted(T value, uint64_t content_bytes);
    Result<Grid> pack(const CellGrid& cells, const Grid& like);
    static Result<CellGrid> unpack(const Grid& grid);
    Result<Step> pack(const State& state, Way neighbor);
    void trim();

    uint64_t limit_bytes_;
    uint64_t bytes_ = 0;                     ///< Pieces count themselves here, so it must outlive them.
    std::array<std::deque<Step>, 2> sides_;  ///< By Way. The nearest step is last.
    Step leaving_;
};

}  // namespace scree
