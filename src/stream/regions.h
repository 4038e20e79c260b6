// The regions of an endless world that differ from its land.
#pragma once

#include <scree/endless.h>
#include <scree/material.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "formats/save/save_chunk.h"
#include "platform/scratch_file.h"
#include "stream/stream_args.h"

namespace scree::stream {

constexpr Box cells_of_region(Int3 region) {
    return {region * kRegionEdge, (region + Int3{1, 1, 1}) * kRegionEdge};
}

/// What the threads of one world share.
class Scratch {
public:
    [[nodiscard]] io::ScratchFile& file() { return file_; }
    /// Keeps a line for the user, unless it is the last one again.
    void warn(std::string line);
    [[nodiscard]] std::vector<std::string> take_warnings();

private:
    io::ScratchFile file_;
    std::mutex mutex_;
    std::vector<std::string> warnings_;
    std::string last_;
};

/// One region's cells at one moment. It is filled once, and any thread may read it after that.
class Region {
public:
    Region(std::shared_ptr<Scratch> scratch, Int3 place)
        : scratch_(std::move(scratch)), summary_{.region = place} {}
    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;
    ~Region();

    /// The cells go to the disk, or stay in memory if that fails.
    void fill(const CellGrid& cells, const std::vector<Look>& palette, const MaterialTable& materials);
    [[nodiscard]] bool filled() const { return filled_; }

    [[nodiscard]] Int3 place() const { return summary_.region; }
    [[nodiscard]] const RegionSummary& summary() const { return summary_; }
    /// Its bytes are empty if it is all air. A failure to read them is also a warning.
    [[nodiscard]] Result<io::PackedChunk> packed() const;
    [[nodiscard]] Result<CellGrid> cells() const;

private:
    std::shared_ptr<Scratch> scratch_;
    RegionSummary summary_;
    std::optional<io::ScratchFile::Piece> piece_;
    Result<std::string> bytes_{std::string()};
    std::atomic<bool> filled_ = false;
};

Result<CellGrid> unpack_region(const io::PackedChunk& chunk);

/// By x, then z, then from the top down.
struct RegionOrder {
    bool operator()(Int3 a, Int3 b) const { return std::tuple(a.x, a.z, b.y) < std::tuple(b.x, b.z, a.y); }
};
using Regions = std::map<Int3, std::shared_ptr<const Region>, RegionOrder>;

/// Those that touch `cells`, in that order.
std::vector<std::shared_ptr<const Region>> regions_in(const Regions& regions, const Box& cells);

}  // namespace scree::stream
