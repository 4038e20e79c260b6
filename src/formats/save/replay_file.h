// The .replay file. See docs/save-format.md.
#pragma once

#include <fstream>

#include "formats/save/command_codec.h"

namespace scree::io {

/// Some commands, and the state hash after them.
struct ReplayBlock {
    std::vector<Command> commands;
    uint64_t hash = 0;
    bool is_last = false;
};

/// Each block reaches the file at once, so a program that crashes leaves a replay up to there.
class ReplayWriter {
public:
    [[nodiscard]] static Result<ReplayWriter> create(const std::filesystem::path& path,
                                                     const Versions& versions, bool room_to_play);
    Result<> write(ReplayBlock block);

private:
    Result<> append(std::string_view bytes);

    std::filesystem::path path_;
    std::ofstream file_;
    CommandEncoder encoder_;
};

struct ReplayFile {
    bool room_to_play = false;
    std::vector<ReplayBlock> blocks;   ///< The first has no commands.
    std::optional<std::string> fault;  ///< Why they end before the last.
};
/// Refuses one of other `versions`.
[[nodiscard]] Result<ReplayFile> read_replay(const std::filesystem::path& path, const Versions& versions);

/// Fails with both, unless they are the same.
Result<> check_same_versions(const Versions& theirs, const Versions& own);

}  // namespace scree::io
