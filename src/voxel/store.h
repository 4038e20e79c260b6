#pragma once

#include <scree/world.h>

#include <functional>
#include <memory>

#include "core/warnings.h"
#include "gpu/context.h"
#include "voxel/flight/flying_cells.h"
#include "voxel/layout.h"
#include "voxel/palette.h"
#include "voxel/pool.h"
#include "voxel/queue.h"
#include "voxel/versions.h"

namespace scree {

class Automaton;
class WorldOwner;

/// An explosion, and the tick that followed it.
struct BlastNote {
    Sphere sphere;
    uint64_t tick = 0;
};

/// A world's buffers and its queue, for the modules that run kernels on it.
class WorldStore : public std::enable_shared_from_this<WorldStore> {
public:
    [[nodiscard]] static Result<std::shared_ptr<WorldStore>> create(std::shared_ptr<gpu::Context> context,
                                                                    const WorldDesc& desc);
    WorldStore(std::shared_ptr<gpu::Context> context, WorldDesc desc, gpu::Buffer statuses);

    [[nodiscard]] gpu::Context& context() const { return *context_; }
    [[nodiscard]] const WorldDesc& desc() const { return desc_; }
    /// All the cells that the world can ever hold.
    [[nodiscard]] Box reach() const;
    [[nodiscard]] Queue& queue() { return queue_; }
    [[nodiscard]] FlyingCells& flying() { return flying_; }
    /// Null unless an engine has the world.
    [[nodiscard]] WorldOwner*& owner() { return owner_; }
    [[nodiscard]] Pool& pool() { return pool_; }
    [[nodiscard]] const std::shared_ptr<Warnings>& warnings() const { return warnings_; }
    [[nodiscard]] Palette& palette() { return palette_; }

    /// A reference that is valid only for commands recorded now, because growing the pool moves the masks.
    [[nodiscard]] WorldRef ref() const;
    /// The same, cut down to those cells of `box` that are certain to be there while the window moves.
    [[nodiscard]] WorldRef settled_ref(const Box& box) const;
    /// For an endless world, in a step that waited for all before it. The cells that come in are stale, and
    /// are not shown until settle() is called.
    void move_window(Step& step, const Box& bounds);
    void settle() { settled_ = desc_.bounds; }
    [[nodiscard]] const gpu::Buffer& state() const { return state_; }
    [[nodiscard]] const gpu::Buffer& table() const { return table_; }
    [[nodiscard]] const gpu::Buffer& dirty() const { return dirty_; }
    /// Scratch space for one step's parameters and results: an EditParams or a census.
    [[nodiscard]] const gpu::Buffer& params() const { return params_; }
    /// The storage for the items of list 0: a word for each brick coordinate.
    [[nodiscard]] Address items() const { return items_.address(); }
    [[nodiscard]] uint32_t list_words() const { return list_words_; }
    /// The words of a brick bitmap.
    [[nodiscard]] uint32_t bitmap_words() const { return bitmap_words_; }

    [[nodiscard]] Int3 chunk_counts() const;
    /// From now on, changes are noted in versions(). Call it outside a batch.
    Result<> watch_changes();
    [[nodiscard]] const Versions& versions() const { return versions_; }

    /// Gives the world its side channels, all air, unless it has them. Call it outside a batch.
    Result<> add_side_channels();
    [[nodiscard]] uint32_t channel_count() const { return side_tables_ ? kChannelCount : 1; }
    /// `world` with that channel's table. Only the cells have a pyramid.
    [[nodiscard]] WorldRef in_channel(WorldRef world, uint32_t channel) const;
    /// The table of the first smooth channel, which that of the second follows. 0 if there are none.
    [[nodiscard]] Address smooth_tables() const { return side_tables_ ? side_tables_.address() : 0; }
    /// Copies a channel's table into `to`, which has the size of table().
    void copy_table(gpu::Commands& commands, uint32_t channel, const gpu::Buffer& to) const;

    void upload_palette(gpu::Commands& commands) { palette_.upload_new_entries(commands, looks_); }
    void clear_lists(gpu::Commands& commands) const;
    /// Runs a kernel over a list that an earlier one filled.
    template <class Args>
    void dispatch_list(gpu::Commands& commands, const gpu::Shader& shader, const Args& args,
                       uint32_t list) const {
        commands.dispatch_indirect(shader, args, state_,
                                   offsetof(WorldState, lists) + list * sizeof(WorkList));
    }
    /// Stalls the queue at this step unless there is a free slot for each item of the list, and of
    /// `other_list` unless that is 0, and `more`.
    static void reserve(Step& step, uint32_t list, uint32_t spare = kSpareSlots, uint32_t more = 0,
                        uint32_t other_list = 0);
    /// Updates the pyramid over a box of at most `size` cells that starts at the ivec3 at `first_cell`.
    static void refresh(Step& step, Address first_cell, Int3 size);
    /// Updates the whole pyramid.
    void refresh_all(Step& step) const;
    /// Frees the slots of the brick coordinates in list 0 whose cells are all equal.
    void collapse(Step& step) const;

    /// Notes that this step changes cells outside a tick.
    void note_edit(const Step& step) { revision_ = edit_sequence_ = step.world.sequence; }
    /// Notes that this step wakes bricks, and changes no cell by that.
    void note_waking(const Step& step) { edit_sequence_ = step.world.sequence; }
    void note_tick(const Step& step) { revision_ = step.world.sequence; }
    /// Changes whenever a step is recorded that may change cells.
    [[nodiscard]] uint64_t revision() const { return revision_; }
    /// Whether any cell may be turf.
    [[nodiscard]] bool has_turf() const { return has_turf_; }
    void note_turf() { has_turf_ = true; }
    /// The last few, for their flashes and dust. A step that is recorded again adds none.
    [[nodiscard]] std::vector<BlastNote>& blasts() { return blasts_; }
    void note_blast(const BlastNote& blast);
    /// Whether it is certain that no brick is awake after the steps that have been recorded.
    [[nodiscard]] bool known_asleep() const;
    /// The simulation's state for this world. The store keeps it, so that a later Simulation can take it
    /// over.
    [[nodiscard]] std::shared_ptr<Automaton>& simulation() { return simulation_; }

private:
    Result<> allocate();
    Result<> initialize();

    std::shared_ptr<gpu::Context> context_;
    WorldDesc desc_;
    Box settled_ = desc_.bounds;
    bool has_turf_ = false;
    std::vector<BlastNote> blasts_;
    Int3 period_;
    uint32_t row_words_ = 0;
    uint32_t bitmap_words_ = 0;
    uint32_t list_words_ = 0;
    gpu::Buffer table_;
    gpu::Buffer pyramid_;
    gpu::Buffer state_;
    gpu::Buffer dirty_;
    gpu::Buffer side_tables_;
    Versions versions_;
    gpu::Buffer looks_;
    gpu::Buffer params_;
    gpu::Buffer items_;
    std::shared_ptr<Warnings> warnings_ = std::make_shared<Warnings>();
    Pool pool_;
    Palette palette_;
    FlyingCells flying_{desc_.bounds};
    WorldOwner* owner_ = nullptr;
    uint64_t edit_sequence_ = 0;
    uint64_t revision_ = 0;
    std::shared_ptr<Automaton> simulation_;
    Queue queue_;
};

}  // namespace scree
