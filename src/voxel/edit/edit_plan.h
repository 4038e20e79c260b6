#pragma once

#include <scree/limits.h>
#include <scree/world.h>

#include <cstring>
#include <vector>

#include <functional>
#include "core/turf.h"
#include "voxel/edit/cut_list.h"
#include "voxel/edit/edit_args.h"
#include "voxel/store.h"

namespace scree {

/// A change to cells that has been checked and is ready to record, as often as wanted.
struct EditPlan {
    /// kBuilding is for generated terrain and for loading, which make nothing fall and leave bodies alone.
    enum class Kind : uint8_t { kBuilding, kShape, kStamp, kExplosion };

    const gpu::Shader* source = nullptr;  ///< A kernel built on edit_begin.glsl.
    EditParams params{.value = kMixed};
    uint32_t channel = kCellChannel;
    Kind kind = Kind::kBuilding;
    std::optional<Aim> aim;
    double aim_skipped = 0;            ///< See ClippedRay.
    std::vector<gpu::Buffer> uploads;  ///< What the source reads.
    /// If above 0, the box is written in pieces of at most this many cells in x and z, each after
    /// `before_piece`. A step that stalls may then have written some.
    int32_t piece_edge = 0;
    std::function<void(gpu::Commands&, EditParams&)> before_piece;
    /// The bricks of one dispatch; a multiple of kListRow. It allows for a thousand operations for each cell,
    /// as in noise with caves. It changes no result, and all slots are still reserved before the first write.
    uint32_t part_bricks = 1U << 18;

    /// A plan for `source` to write the cells of `box` that are in the world and of a material in `filter`.
    /// Its coordinates are the world's own.
    template <class Source>
    static EditPlan over(const WorldStore& store, const Box& box, const MaterialSet& filter,
                         const gpu::Shader& source, const Source& arguments) {
        static_assert(sizeof(Source) <= sizeof(EditParams::source));
        EditPlan plan{.source = &source};
        plan.limit_to(intersect(box, store.reach()), filter);
        std::memcpy(plan.params.source, &arguments, sizeof(Source));
        return plan;
    }

    void limit_to(const Box& box, const MaterialSet& filter);
    void record(Step& step) const { record(step, step.store.desc().bounds); }
    /// Only for the cells in `within`, unless it is aimed.
    void record(Step& step, const Box& within) const;

    /// Like record, but as an event in a running world: an explosion throws cells. With `notes_cuts`, the
    /// result lists what it cuts off.
    Result<CutList> record_live(Step& step, bool notes_cuts) const;

private:
    void record(Step& step, const Box& within, EditParams own) const;
    /// The most that it can write in `bounds`.
    [[nodiscard]] Box bricks_in(const Box& box, const Box& bounds) const;
    [[nodiscard]] bool may_cut(const MaterialTable& materials) const;
    void record_piece(Step& step, const Box& box) const;
};

constexpr uint8_t turf_state(const GrassKind& kind) {
    return static_cast<uint8_t>(turf_code(static_cast<uint32_t>(kind.height) % 4,
                                          static_cast<uint32_t>(kind.health) % 7,
                                          static_cast<uint32_t>(kind.density) % 3));
}

/// The cells of `within` that are in the box around `sphere`.
Box box_around(const Sphere& sphere, const Box& within);

/// Nothing farther from a hit than this can be in the world.
inline constexpr Box kAimReach{{-2 * kMaxSide, -2 * kMaxSide, -2 * kMaxSide},
                               {2 * kMaxSide, 2 * kMaxSide, 2 * kMaxSide}};
/// Turns a plan built within kAimReach into an aimed one, which the GPU moves to where the ray hits.
Result<EditPlan> aimed(const WorldStore& store, const Aim& aim, Result<EditPlan> plan);
/// The same for a game's call, of which the world's owner is told.
Ticket<EditReport> queue_edit(WorldStore& store, Result<EditPlan> plan, const Addition& what,
                              const std::optional<Aim>& aim = {});

Result<EditPlan> plan_edit(WorldStore& store, const Edit& edit);
Result<EditPlan> plan_edit_at(WorldStore& store, const Aim& aim, const Edit& edit);
Result<EditPlan> plan_explosion(WorldStore& store, const Explosion& explosion);
Result<EditPlan> plan_stamp(WorldStore& store, const Stamp& stamp);
Result<EditPlan> plan_restore(WorldStore& store, const Model& model);
/// Like plan_restore, but leaves what is outside the model's box.
Result<EditPlan> plan_overwrite(WorldStore& store, const Model& model);
/// Replaces the bricks that each grid touches, in one step. The grids' values must be the world's own.
Result<EditPlan> plan_bricks(WorldStore& store, std::span<const CellGrid> grids, uint32_t channel);
/// Bricks that were copied out of the world, to memory that the GPU can read. At most kUploadPageSlots.
struct CopiedBricks {
    Box bricks;
    const uint32_t* entries = nullptr;  ///< As the world had them.
    Address stored = 0;                 ///< The stored ones, in that order.
};
/// Like plan_bricks, but copies nothing: their memory must outlive the plan.
Result<EditPlan> plan_copied_bricks(WorldStore& store, std::span<const CopiedBricks> copies,
                                    uint32_t channel);

/// Queues the plan, or returns its error on the ticket.
Ticket<EditReport> queue_edit(WorldStore& store, Result<EditPlan> plan);
/// If given, `cuts` is filled when the job finishes.
std::shared_ptr<JobFor<EditReport>> edit_job(EditPlan plan, std::shared_ptr<CutRecords> cuts = {});

}  // namespace scree
