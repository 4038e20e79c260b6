#pragma once

#include <array>
#include <deque>

#include "persist/chunk.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/turn.h"

namespace scree::persist {

/// The host's copy of a world's bricks, which saves, undo and the window of an endless world all work from.
/// Bringing it up to date costs only the regions whose versions have changed.
class ChunkStore {
public:
    using Maps = std::array<ChunkMap, kChannelCount>;

    /// `world` must outlive this.
    explicit ChunkStore(WorldStore& world);

    /// Starts to track changes, outside a batch. Until then, every region counts as changed.
    Result<> watch();

    /// Brings maps() up to date for the regions that touch `boxes`, as they are at this point of `turn`. With
    /// no boxes, it takes the whole world. New chunks are filled later, in the background.
    Ticket<> capture(Turn& turn, std::optional<std::vector<Box>> boxes = {});
    /// Done when every chunk that exists now is filled.
    Ticket<> filled();
    /// Moves the filling on, and gives the regions of the cells that have been filled since the last call.
    std::vector<Int3> poll();

    /// An edit that writes the chunks into a channel, and air into the regions `cleared`. A chunk that cannot
    /// be read is left out of an endless world, and fails a bounded one.
    Ticket<std::shared_ptr<const EditPlan>> plan_writing(Chunks chunks, std::vector<Int3> cleared,
                                                         uint32_t channel);
    /// Notes that, as `step` leaves them, the regions of `cells` agree with maps().
    void mark_captured(const Step& step, const Box& cells, uint32_t channel = kCellChannel);
    /// The box around the regions of the world that have chunks or have changed, by a copy of the region's
    /// versions.
    [[nodiscard]] Box changed_box(const uint32_t* versions) const;

    [[nodiscard]] Maps& maps() { return maps_; }
    /// Adds a chunk of cells from a save.
    Result<> adopt(const io::PackedChunk& packed);
    /// Cells that a failed move of the window has left unfilled. They never count as changed.
    [[nodiscard]] std::vector<Box>& unfilled() { return unfilled_; }
    /// Of the chunks that exist but are not in maps(), and so are held only by checkpoints.
    [[nodiscard]] uint64_t retired_bytes() const;

private:
    /// A region that has changed, with its bricks' entries.
    struct Changed {
        Int3 region;
        uint32_t channel = 0;
        uint32_t version = 0;
        const uint32_t* entries = nullptr;
    };
    struct Survey;
    struct Transfer;

    [[nodiscard]] bool has_changed(Int3 region, uint32_t channel, const uint32_t* versions) const;
    void record_survey(Step& step, const Survey& survey) const;
    [[nodiscard]] std::vector<Changed> changes_in(const Survey& survey) const;
    Result<std::vector<std::shared_ptr<Transfer>>> plan_transfers(std::span<const Changed> changes);
    void keep_recent(std::span<const std::shared_ptr<Transfer>> transfers);
    /// Null unless all of the chunks are in recent transfers.
    Result<std::shared_ptr<const EditPlan>> plan_from_recent(const Chunks& chunks,
                                                             std::span<const Int3> cleared, uint32_t channel);
    Ticket<> fill(Ticket<> copied, std::shared_ptr<Transfer> transfer);

    WorldStore& world_;
    std::shared_ptr<ChunkHeap> heap_ = std::make_shared<ChunkHeap>();
    Maps maps_;
    std::vector<uint32_t> seen_;  ///< For each region and channel, the version that maps() has.
    std::vector<Box> unfilled_;
    std::deque<Ticket<>> filling_;
    /// The latest transfers of a bounded world, from which an undo needs to unpack and upload nothing.
    std::deque<std::shared_ptr<Transfer>> recent_;
    std::vector<Int3> newly_filled_;
};

}  // namespace scree::persist
