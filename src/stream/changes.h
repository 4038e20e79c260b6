#pragma once

#include "stream/regions.h"
#include "stream/worker.h"
#include "voxel/store.h"

namespace scree::stream {

/// A part of a job. It tells whether it is done; one that is not is called again, and must never be held.
struct Stage {
    std::function<Result<bool>(Step&)> record;
    bool waits = false;  ///< For all earlier steps to finish.
};
Ticket<> queue_stages(WorldStore& store, std::vector<Stage> stages);

/// Finds out which regions of the window have changed, and takes copies of them in the background.
class Changes {
public:
    [[nodiscard]] static Result<std::unique_ptr<Changes>> create(WorldStore& store);

    /// Stages that bring regions() up to date, but for those in `staying`.
    [[nodiscard]] std::vector<Stage> collect(const Box& staying);
    /// Takes the regions of `cells` to be unchanged, as this step leaves them.
    void mark_unchanged(const Step& step, const Box& cells);

    /// For each region of the window, the last step that wrote to it.
    [[nodiscard]] const gpu::Buffer& versions() const { return versions_; }
    /// The box around all regions of the window that have ever changed, by a copy of stamps().
    [[nodiscard]] Box around(const Box& window, const gpu::Buffer& versions) const;

    [[nodiscard]] Regions& regions() { return regions_; }
    /// What a move that failed has left unfilled. It never counts as changed.
    [[nodiscard]] std::vector<Box>& unfilled() { return unfilled_; }
    /// Adds a region from a save.
    Result<> adopt(const io::PackedChunk& chunk, const WorldDesc& world, const std::vector<Look>& palette);
    /// The places of those that have been filled since the last call.
    [[nodiscard]] std::vector<Int3> take_filled();
    /// It fills regions, so a task that it is given finds all earlier ones filled.
    [[nodiscard]] Worker& worker() { return worker_; }
    [[nodiscard]] Scratch& scratch() { return *scratch_; }

private:
    struct Collection;
    [[nodiscard]] size_t index_of(Int3 region) const;
    [[nodiscard]] std::vector<Int3> changed_in(const Box& window, const gpu::Buffer& versions) const;
    void hand_over(WorldStore& store, Collection& collection);
    Result<bool> read_next(Step& step, Collection& collection);

    Int3 counts_;
    gpu::Buffer versions_;
    std::vector<uint32_t> unchanged_at_;
    std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>();
    Regions regions_;
    std::vector<Box> unfilled_;
    std::deque<std::shared_ptr<const Region>> filling_;
    Worker worker_;
};

}  // namespace scree::stream
