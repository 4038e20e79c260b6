#pragma once

#include "engine/ticker.h"
#include "voxel/world_owner.h"

namespace scree {

/// Gives an engine's edits and rays their part in its bodies and characters, and has what edits cut off
/// followed up.
class Editor final : public WorldOwner {
public:
    /// All must outlive this.
    Editor(WorldStore& world, physics::PhysicsFront& physics, Ticker& ticker, Timeline& timeline,
           std::function<void(const Command&)> listener);
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor() override;

    void note(const Command& command) override;
    Ticket<EditReport> edit(EditPlan plan) override;
    Ticket<RayHits> cast(std::span<const Ray> rays, const MaterialSet& hits,
                         std::shared_ptr<JobFor<RayHits>> job) override;
    [[nodiscard]] bool wants_cuts() const override { return ticker_.collapses(); }
    void note_cuts(Ticket<> done, std::shared_ptr<const CutRecords> cuts) override;

private:
    Ticket<Queued<EditReport>> run_edit(Turn& turn, EditPlan plan, bool notes_cuts);
    /// Whether the host has to know where an aimed edit lands, which takes a round trip.
    [[nodiscard]] bool must_aim_here(const EditPlan& plan) const;

    WorldStore& world_;
    physics::PhysicsFront& physics_;
    Ticker& ticker_;
    Timeline& timeline_;
    std::function<void(const Command&)> listener_;
};

}  // namespace scree
