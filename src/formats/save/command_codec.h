// Commands as bytes. docs/save-format.md has the layout.
#pragma once

#include <scree/command.h>

#include <map>

#include "formats/compression.h"
#include "formats/save/save_sections.h"

namespace scree::io {

struct CommandSection {
    std::vector<Command> commands;
    std::vector<GridRecord> grids;  ///< The models that no earlier packet had. Their chunks follow the JSON.
    /// For each place in the commands that holds a model: its number among all packets' grids, or none.
    std::vector<std::optional<uint32_t>> uses;
};

/// Makes *packets* of commands. A model is in the first that names it, so they must be decoded in order.
class CommandEncoder {
public:
    [[nodiscard]] Result<std::string> encode(std::vector<Command> commands);

private:
    Compressor compressor_;
    std::map<std::weak_ptr<const Model>, uint32_t, std::owner_less<>> numbers_;
};

class CommandDecoder {
public:
    [[nodiscard]] Result<std::vector<Command>> decode(std::string_view packet);

private:
    std::vector<std::shared_ptr<const Model>> models_;
    uint64_t bytes_ = 0;  ///< About what those take.
};

}  // namespace scree::io
