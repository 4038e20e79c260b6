#pragma once

#include "physics/physics_world.h"
#include "physics/rigid/fracture/body_cells.h"
#include "voxel/edit/host_edit.h"

namespace scree {

/// A cell of a body that a reaction or a decay has changed, a few ticks ago.
struct BodyReaction {
    BodyId body = 0;
    Int3 cell;  ///< Of its model.
    MaterialId from = kAir;
    MaterialId to = kAir;
};

/// Changes the cells of bodies, splits what that disconnects, and collects the crumbs. It all happens on the
/// host, at once.
class BodyChanges {
public:
    /// Both must outlive this.
    BodyChanges(WorldStore& world, physics::PhysicsWorld& physics) : world_(world), physics_(physics) {}

    /// Whether the plan could change a body or push anything, wherever it landed.
    [[nodiscard]] bool may_be_affected_by(const EditPlan& plan) const;
    /// For a plan that is not aimed. An explosion also throws what it leaves. Gives what it did to the
    /// bodies.
    EditReport apply(const EditPlan& plan);
    /// Those of one body must be next to each other.
    void apply(std::span<const BodyReaction> reactions);
    /// Breaks the bodies that the last tick's impacts were too hard for.
    void fracture();
    /// For a model that is to become a body, or else crumbs, at `origin` plus its own coordinates.
    void add_piece(Model model, Int3 origin);
    /// The same for a model whose parts may have been joined only by the further cells of `with_struts`.
    void add_pieces(const Model& with_struts, Model model, Int3 origin);

    /// The cells that have come loose since the last call, for FlyingCells::launch_job.
    [[nodiscard]] std::vector<PackedFlyer> take_crumbs() { return std::exchange(crumbs_, {}); }

    /// The nearest body that a ray hits within `distance`.
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const MaterialSet& hits, double distance) const;
    /// Whether a ray comes within about `margin` of a body.
    [[nodiscard]] bool passes_near(const Ray& ray, double margin) const;

    /// A model's cell in the world's colors, and the reverse.
    [[nodiscard]] Cell to_world_colors(Cell cell, const Model& model);
    [[nodiscard]] Cell to_model_colors(Cell cell, Model& model) const;

private:
    /// `body` must be a copy, since the body itself may be split or removed.
    void edit_body(const Body& body, const HostEdit& edit, EditReport& report);
    /// `after` is the body's model with some cells changed.
    void change(const Body& body, Model after, bool removes);
    /// `scatter` is the speed at which crumbs fly apart.
    void replace(const Body& body, physics::Parts parts, double scatter = 0,
                 const physics::Burst& burst = {});
    /// Crumbles the smallest and oldest pieces, other than `kept`, until `count` more bodies fit. Gives how
    /// many then do.
    size_t make_room(size_t count, BodyId kept);
    void crumble(const Body& body, const Model& model, Int3 at, Cell cell, double scatter);
    void crumble(const Body& body, const Model& model);
    [[nodiscard]] const Body* find(BodyId id) const;

    WorldStore& world_;
    physics::PhysicsWorld& physics_;
    std::vector<PackedFlyer> crumbs_;
    std::map<std::weak_ptr<const Model>, double, std::owner_less<>>
        weakest_;  ///< The least strength in each model that was hit.
};

}  // namespace scree
