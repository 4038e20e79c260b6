#include "formats/save/replay_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "formats/bytes.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

constexpr std::string_view kReplayMagic = "ScreeRep";
constexpr uint32_t kReplayFormat = 1;
constexpr uint64_t kMaxReplayBytes = uint64_t{1} << 30;

Result<> check_ticks(std::span<const Command> commands) {
    for (const Command& given : commands) {
        const auto* advance = std::get_if<command::Advance>(&given);
        if (advance != nullptr && advance->ticks > command::kMaxStepTicks)
            return fail("it has too long a step");
    }
    return {};
}

}  // namespace

Result<> check_same_versions(const Versions& theirs, const Versions& own) {
    if (theirs.rules == own.rules && theirs.generator == own.generator) return {};
    return fail("it was made with rules {} and generator {}, and this Scree has rules {} and generator {}",
                theirs.rules, theirs.generator, own.rules, own.generator);
}

Result<ReplayWriter> ReplayWriter::create(const std::filesystem::path& path, const Versions& versions,
                                          bool room_to_play) {
    ReplayWriter writer;
    writer.path_ = path;
    writer.file_.open(path, std::ios::binary);
    std::string head(kReplayMagic);
    append_bytes(head, std::array{kReplayFormat, versions.rules, versions.generator, room_to_play ? 1U : 0U});
    SCREE_TRY(writer.append(head));
    return writer;
}

Result<> ReplayWriter::append(std::string_view bytes) {
    if (file_ << bytes << std::flush) return {};
    return fail("{}: cannot write it: {}", path_.string(), std::generic_category().message(errno));
}

Result<> ReplayWriter::write(ReplayBlock block) {
    SCREE_ASSIGN(const std::string packet, encoder_.encode(std::move(block.commands)));
    std::string bytes;
    append_bytes(bytes, std::array{static_cast<uint32_t>(packet.size()), block.is_last ? 1U : 0U});
    append_bytes(bytes, block.hash);
    return append(bytes + packet);
}

Result<ReplayFile> read_replay(const std::filesystem::path& path, const Versions& versions) {
    return about(path, [&]() -> Result<ReplayFile> {
        SCREE_ASSIGN(const std::string bytes, read_start(path, kMaxReplayBytes));
        ByteReader in(bytes);
        if (in.take(kReplayMagic.size()) != kReplayMagic) return fail("it is not a replay");
        const auto [format, rules, generator, flags] = in.read<std::array<uint32_t, 4>>();
        if (in.overran()) return fail("the replay is cut off before its start");
        if (format != kReplayFormat)
            return fail("it has replay format {}, and this Scree reads format {}", format, kReplayFormat);
        SCREE_TRY(check_same_versions({rules, generator}, versions));
        ReplayFile file{.room_to_play = (flags & 1) != 0};
        CommandDecoder decoder;
        while (!file.fault && (file.blocks.empty() || !file.blocks.back().is_last)) {
            const auto [size, is_last] = in.read<std::array<uint32_t, 2>>();
            const auto hash = in.read<uint64_t>();
            Result<std::vector<Command>> commands = decoder.decode(in.take(size));
            if (const Result<> valid = commands ? check_ticks(*commands) : commands.error(); !valid) {
                file.fault = in.overran() ? "is cut off" : fmt::format("is damaged ({})", valid.error());
            } else {
                file.blocks.push_back({std::move(*commands), hash, is_last != 0});
            }
        }
        if (file.blocks.empty()) return fail("the replay {} before its start", file.fault.value_or(""));
        return file;
    });
}

}  // namespace scree::io
