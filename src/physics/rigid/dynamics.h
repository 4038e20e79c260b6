#pragma once

#include "core/mover_state.h"
#include "physics/rigid/collision/broad_phase.h"
#include "physics/rigid/collision/character_contacts.h"
#include "physics/rigid/collision/terrain_view.h"
#include "physics/rigid/solver/joint_solver.h"

namespace scree::physics {

/// A contact that was closing fast.
struct Impact {
    BodyId body = 0;
    Vec3 point;          ///< In the world, on the body as it lies after the tick.
    Vec3 normal;         ///< It pushes the body.
    double impulse = 0;  ///< Along the normal, in kg and cells a second.
    double speed = 0;    ///< At which it was closing, in cells a second.
    /// The share of that speed which the body would lose in a head-on collision: 1 against terrain, and
    /// little against something light that can give way.
    double mass_share = 1;
};

/// One tick of the rigid bodies: broad phase, narrow phase, solver, moving, and sleep. It keeps only scratch
/// space between ticks, and its result does not depend on the number of threads.
class Dynamics {
public:
    /// `frames` has one for each of the state's bodies. All must outlive this.
    Dynamics(MoverState& state, std::vector<BodyFrame>& frames, const Colliders& colliders,
             const MaterialTable& materials);

    /// A body that reaches beyond an `endless` world's window stands still.
    void tick(const Box& world, bool endless, std::span<CharacterProxy> characters);
    /// The hardest one of each body in the last tick, in the order of the bodies.
    [[nodiscard]] const std::vector<Impact>& impacts() const { return impacts_; }
    void set_threads(size_t count) { threads_ = count; }

private:
    /// An awake body. Its slot in the solver is one more than its index among these.
    struct Mover {
        enum class Status : uint8_t {
            kMoves,
            kBlind,   ///< It has just woken, and moves by the contacts that it fell asleep with.
            kHeld,    ///< It waits for its terrain, and is an obstacle.
            kBuried,  ///< It looks for a free place, and is no obstacle.
        };
        int32_t body = 0;
        Status status = Status::kMoves;
        SweptBounds swept;  ///< If it has a slot.
        Aabb reach;
        Vec3f blocked;  ///< See MediumEffect::blocked.
        TerrainView terrain;
    };

    void enlist_awake_bodies();
    [[nodiscard]] Mover::Status find_status(Mover& mover);
    void load_slot(Mover& mover, uint32_t slot);
    void find_pairs();
    void find_contacts();
    void update_pair(ContactPair& pair, ManifoldBuilder& builder);
    /// Wakes `sleeper` if `other` moves.
    bool disturb(int32_t sleeper, int32_t other);
    void make_constraints();
    void solve();
    void advance(Mover& mover, BodyMotion motion);
    [[nodiscard]] Impact impact_on(int32_t index, const ContactConstraint& contact) const;
    void note_loads_and_impacts();
    void update_joints();
    void sleep();

    [[nodiscard]] uint32_t slot_of(int32_t body) const { return body == kNoBody ? 0 : frames_[body].slot; }
    [[nodiscard]] bool is_dynamic(int32_t body) const { return slots_[slot_of(body)].inverse_mass > 0; }
    [[nodiscard]] bool is_buried(int32_t body) const;
    [[nodiscard]] std::span<Mover> movers() { return {movers_.data(), mover_count_}; }

    MoverState& state_;
    std::vector<BodyFrame>& frames_;
    const Colliders& colliders_;
    const MaterialTable& materials_;
    size_t threads_;
    Box world_;
    bool endless_ = false;

    std::vector<Mover> movers_;  ///< It never shrinks, so that the views keep their memory.
    size_t mover_count_ = 0;
    std::vector<int32_t> mover_of_;  ///< For each body; -1 for a sleeper.
    std::vector<SolverBody> slots_;
    std::vector<uint64_t> keys_;
    ContactList old_contacts_;
    std::vector<ManifoldBuilder> builders_;
    std::vector<ContactConstraint> contacts_;
    std::vector<JointConstraint> joints_;
    std::vector<size_t> joint_indices_;
    ContactSolver solver_;
    std::vector<Impact> impacts_;
};

}  // namespace scree::physics
