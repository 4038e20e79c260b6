#pragma once

#include <deque>

#include "persist/chunk.h"
#include "stream/stream_args.h"
#include "worldgen/valley/valley_generator.h"

namespace scree::stream {

/// The clipmap of distant terrain: keeps the rings of stream_args.h centered on a point.
class Clipmap {
public:
    [[nodiscard]] static Result<std::shared_ptr<Clipmap>> create(std::shared_ptr<gpu::Context> context,
                                                                 std::shared_ptr<ValleyGenerator> generator,
                                                                 int edge, double distance);

    /// Generates at most about `budget` columns, and returns whether the rings are now complete. Call it
    /// outside a batch.
    Result<bool> update(Int3 center, const persist::ChunkMap& regions, int64_t budget);
    /// Invalidates the columns over `cells`, so that they are generated again.
    void forget(const Box& cells);

    [[nodiscard]] ClipmapSetup setup() const;
    [[nodiscard]] double distance() const { return distance_; }

private:
    /// Boxes count in a ring's columns, and are one high.
    struct Strip {
        int ring = 0;
        Box columns;
    };

    std::optional<Strip> grow(int ring, const Box& target, int64_t budget);
    Result<> record(gpu::Commands& commands, const Strip& strip, const persist::ChunkMap& regions) const;

    std::shared_ptr<gpu::Context> context_;
    std::shared_ptr<ValleyGenerator> generator_;
    gpu::Buffer columns_;
    gpu::Buffer peaks_;
    int edge_ = 0;
    double distance_ = 0;
    std::vector<Box> held_;
    std::deque<Strip> stale_;
};

}  // namespace scree::stream
