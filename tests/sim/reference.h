// A plain CPU version of the tick, as docs/simulation.md describes it: one dense array, no sleep and no
// caches.
#pragma once

#include <scree/world.h>

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "core/brick_bits.h"
#include "voxel/flight/flight_args.h"
#include "voxel/flow/flow_layout.h"

namespace scree::test {

struct ReferenceField;

class ReferenceTick {
public:
    /// `cells` are as World::read gives them for the world's bounds.
    ReferenceTick(const WorldDesc& desc, std::vector<Cell> cells, std::vector<Look> palette);

    /// In the units of gas_flow.h.
    void set_wind(Int3 wind) { wind_ = wind; }
    void advance();
    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
    [[nodiscard]] const std::vector<PackedFlyer>& flyers() const { return flyers_; }
    /// Where the flow field differs from these nodes of the GPU's, or empty.
    [[nodiscard]] std::string difference_from(std::span<const PackedNode> nodes) const;
    /// The most bricks that have had a flow field at once.
    [[nodiscard]] size_t most_held() const { return most_held_; }

private:
    friend struct ReferenceField;
    using Bricks = std::set<Int3, bitmask::Order>;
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
        std::array<bool, 8> held{};
    };

    static constexpr uint8_t kStirredState = 15;
    static constexpr uint8_t kFallingState = 31;

    // Cells outside the world read as a solid of material 255.
    [[nodiscard]] Cell at(Int3 cell) const;
    void set(Int3 cell, Cell value);
    [[nodiscard]] const Material& material(Cell cell) const { return materials_[cell.material()]; }
    [[nodiscard]] bool is_fluid(Cell cell) const;
    [[nodiscard]] bool has_state(Cell cell) const { return is_fluid(cell) && cell.material() != kAir; }
    [[nodiscard]] bool is_liquid(Cell cell) const;
    [[nodiscard]] bool is_lasting_gas(Cell cell) const;
    [[nodiscard]] bool is_buoyant(Cell cell) const;
    [[nodiscard]] bool is_standing(Cell cell) const;
    [[nodiscard]] bool can_enter(Cell fluid, Cell other) const;
    [[nodiscard]] bool displaces(Cell heavy, Cell light) const;
    [[nodiscard]] uint32_t mobility(Cell cell, int scale) const;
    [[nodiscard]] static Cell with_state(Cell cell, int state);

    // reference_blocks.cpp
    void step_block(Int3 low);
    void hold(Block& block, Int3 low) const;
    void meet(Block& block, int i, int j, uint32_t roll) const;
    void react(Block& block, uint32_t rng) const;
    void fall(Block& block, uint32_t rng, uint32_t air_hesitation) const;
    void slide(Block& block, uint32_t rng) const;
    [[nodiscard]] bool is_pushed(Cell cell) const;
    [[nodiscard]] bool is_restless_gas(Cell cell) const;
    void drift_pair(Block& block, int low, int axis, int roll, int eddy) const;
    void drift(Block& block, uint32_t rng, Int3 eddies) const;

    // reference_moves.cpp
    [[nodiscard]] bool is_spray(Int3 brick) const;
    [[nodiscard]] bool is_in_downpour(Int3 brick) const;
    [[nodiscard]] uint32_t scramble(uint32_t value) const;
    uint32_t& claim(Int3 cell);
    void make_moves();

    // reference_drops.cpp. Only liquids and the gases that they displace fly here.
    [[nodiscard]] bool blocks(Int3 cell, Cell flyer) const;
    [[nodiscard]] uint32_t landing_tag(const PackedFlyer& flyer) const;
    [[nodiscard]] Int3 unburied(const PackedFlyer& flyer, uint32_t rng) const;
    void fly(PackedFlyer& flyer) const;
    void fly();
    void land();

    // reference_flow.cpp
    void make_field();
    [[nodiscard]] bool is_held(Int3 brick) const;
    [[nodiscard]] bool is_stirring(Int3 brick) const;
    [[nodiscard]] bool holds(Int3 cell, Cell liquid) const;
    void kick(const PackedFlyer& drop);
    [[nodiscard]] Bricks plan_flow() const;
    void flow(const Bricks& wanted);

    // reference_levelling.cpp
    void level();
    void find_pieces(Int3 brick, std::vector<Piece>& pieces) const;
    void describe(Piece& piece) const;
    std::vector<Body*> join(const std::vector<Piece>& pieces, std::vector<Body>& bodies) const;
    void measure(const std::vector<Piece>& pieces, const std::vector<Body*>& body_of) const;
    void wake(const std::vector<Piece>& pieces, const std::vector<Body*>& body_of);
    void pair(const Piece& giver, const Piece& taker, uint32_t lane);

    WorldDesc desc_;
    std::array<Material, kMaterialIdCount> materials_;
    std::vector<Cell> cells_;
    std::vector<Move> moves_;
    std::map<uint32_t, uint32_t> claims_;
    std::vector<Look> palette_;
    std::vector<PackedFlyer> flyers_;
    std::shared_ptr<ReferenceField> field_;
    Bricks waking_;
    Int3 wind_;
    size_t most_held_ = 0;
    uint32_t move_slots_;
    uint64_t tick_ = 0;
    uint32_t salt_ = 0;
};

}  // namespace scree::test
