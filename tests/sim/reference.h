// A plain CPU version of the tick, as docs/simulation.md describes it: one dense array, no sleep and no
// caches.
#pragma once

#include <scree/world.h>

#include <array>
#include <cstdint>
#include <vector>

namespace scree::test {

class ReferenceTick {
public:
    /// `cells` are as World::read gives them for the world's bounds.
    ReferenceTick(const WorldDesc& desc, std::vector<Cell> cells);

    void advance();
    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

private:
    struct Move {
        Int3 from;
        Int3 to;
        uint32_t tag;
    };
    struct Body;
    struct Piece;
    struct Block {
        std::array<Cell, 8> cells;
        std::array<bool, 8> done{};
    };

    static constexpr uint8_t kStirredState = 15;
    static constexpr uint8_t kFallingState = 31;
    static constexpr uint32_t kShove = 1U << 28;

    // Cells outside the world read as a solid of material 255.
    [[nodiscard]] Cell at(Int3 cell) const;
    void set(Int3 cell, Cell value);
    [[nodiscard]] const Material& material(Cell cell) const { return materials_[cell.material()]; }
    [[nodiscard]] bool is_fluid(Cell cell) const;
    [[nodiscard]] bool has_state(Cell cell) const { return is_fluid(cell) && cell.material() != kAir; }
    [[nodiscard]] bool is_liquid(Cell cell) const;
    [[nodiscard]] bool is_standing(Cell cell) const {
        return is_liquid(cell) && cell.state() != kFallingState;
    }
    [[nodiscard]] bool displaces(Cell heavy, Cell light) const;
    [[nodiscard]] uint32_t mobility(Cell cell, int scale) const;
    [[nodiscard]] static Cell with_state(Cell cell, int state);

    // reference_blocks.cpp
    void step_block(Int3 low);
    void meet(Block& block, int i, int j, uint32_t roll) const;
    void react(Block& block, uint32_t rng) const;
    void fall(Block& block, uint32_t rng) const;
    void slide(Block& block, uint32_t rng) const;
    void drift(Block& block, uint32_t rng) const;

    // reference_moves.cpp
    [[nodiscard]] bool is_spray(Int3 brick) const;
    [[nodiscard]] uint32_t scramble(uint32_t value) const;
    void shove_task(Int3 brick, Int3 shift);
    void shove(Int3 cell);
    void make_moves();

    // reference_levelling.cpp
    void level();
    void find_pieces(Int3 brick, std::vector<Piece>& pieces) const;
    void describe(Piece& piece) const;
    std::vector<Body*> join(const std::vector<Piece>& pieces, std::vector<Body>& bodies) const;
    void pair(const Piece& giver, const Piece& taker, uint32_t lane);

    WorldDesc desc_;
    std::array<Material, kMaterialIdCount> materials_;
    std::vector<Cell> cells_;
    std::vector<Move> moves_;
    uint32_t move_slots_;
    uint64_t tick_ = 0;
    uint32_t salt_ = 0;
};

}  // namespace scree::test
