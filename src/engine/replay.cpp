#include <scree/replay.h>

#include "core/try.h"
#include "engine/engine_impl.h"
#include "formats/bytes.h"

namespace scree {

Result<std::vector<std::byte>> commands_to_bytes(std::span<const Command> commands) {
    std::string bytes;
    io::append_bytes(bytes, kSaveVersions);
    SCREE_ASSIGN(const std::string packet, io::CommandEncoder().encode({commands.begin(), commands.end()}));
    bytes += packet;
    const std::span all = std::as_bytes(std::span(bytes));
    return std::vector<std::byte>(all.begin(), all.end());
}

Result<std::vector<Command>> commands_from_bytes(std::span<const std::byte> bytes) {
    io::ByteReader in({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    const auto [rules, generator] = in.read<std::array<uint32_t, 2>>();
    const Result<> same =
        in.overran() ? fail("it is cut off") : io::check_same_versions({rules, generator}, kSaveVersions);
    Result<std::vector<Command>> commands =
        same ? io::CommandDecoder().decode(in.take(in.left())) : same.error();
    if (!commands) return fail("a packet of commands is refused: {}", commands.error());
    return commands;
}

struct Replay::Impl {
    struct Check {
        uint64_t tick = 0;
        uint64_t recorded = 0;
        Ticket<uint64_t> hash;
    };

    /// Applies commands until the next would advance beyond `ticks`. Gives the ticks that are left over.
    Result<uint64_t> play(Engine& engine, uint64_t ticks) {
        for (; block < file.blocks.size(); ++block, next = 0) {
            for (std::vector<Command>& commands = file.blocks[block].commands; next < commands.size();
                 ++next) {
                auto* advance = std::get_if<command::Advance>(&commands[next]);
                const uint64_t now = advance != nullptr ? std::min(advance->ticks, ticks) : 0;
                SCREE_TRY(
                    apply(engine, advance != nullptr ? Command(command::Advance{now}) : commands[next]));
                ticks -= now;
                played += now;
                if (advance == nullptr) continue;
                advance->ticks -= now;
                if (advance->ticks > 0) return 0;
            }
            checks.push_back({played, file.blocks[block].hash, engine.state_hash()});
        }
        return ticks;
    }

    Result<> apply(Engine& engine, const Command& command) {
        const Result<> applied = engine.apply(command);
        if (applied) return {};
        // A world that differs is the likely cause.
        SCREE_TRY(compare(true));
        return fail("{}: its command at tick {} fails: {}", name, played, applied.error());
    }

    Result<> compare(bool waits) {
        for (; !checks.empty() && (waits || checks.front().hash.ready()); checks.pop_front()) {
            const Check& check = checks.front();
            SCREE_ASSIGN(const uint64_t hash, Result(check.hash.wait()));
            if (hash != check.recorded && !agreed)
                return fail(
                    "{}: it was recorded in another world; give the same input, with the same settings and "
                    "size",
                    name);
            if (hash != check.recorded)
                return fail("{}: the world differs from the recording at tick {}; it was the same at tick {}",
                            name, check.tick, *agreed);
            agreed = check.tick;
        }
        return {};
    }

    std::string name;
    io::ReplayFile file;
    std::optional<std::string> warning;
    uint64_t length = 0;
    uint64_t played = 0;
    size_t block = 0;
    size_t next = 0;  ///< In that block.
    std::deque<Check> checks;
    std::optional<uint64_t> agreed;
};

Result<Replay> Replay::open(const std::filesystem::path& path) {
    auto impl = std::make_unique<Impl>();
    impl->name = path.string();
    SCREE_ASSIGN(impl->file, io::read_replay(path, kSaveVersions));
    for (const io::ReplayBlock& block : impl->file.blocks) {
        for (const Command& given : block.commands) {
            if (const auto* advance = std::get_if<command::Advance>(&given)) impl->length += advance->ticks;
        }
    }
    if (impl->file.fault)
        impl->warning = fmt::format("{}: the replay {}, and plays up to there: {} ticks", impl->name,
                                    *impl->file.fault, impl->length);
    return Replay(std::move(impl));
}

Replay::Replay(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

const std::optional<std::string>& Replay::warning() const { return impl_->warning; }
bool Replay::room_to_play() const { return impl_->file.room_to_play; }
uint64_t Replay::ticks_left() const { return impl_->length - impl_->played; }

Result<> Replay::step(Engine& engine, uint64_t ticks) {
    SCREE_TRY(impl_->compare(false));
    SCREE_ASSIGN(const uint64_t beyond, impl_->play(engine, ticks));
    if (beyond > 0) engine.step(beyond);
    return {};
}

Result<> Replay::run(Engine& engine, uint64_t ticks) {
    // In pieces, so that a world which differs is not run to the end.
    constexpr uint64_t kPiece = 240;
    do {  // NOLINT(cppcoreguidelines-avoid-do-while)
        SCREE_ASSIGN(const uint64_t beyond, impl_->play(engine, std::min(ticks, kPiece)));
        SCREE_TRY(impl_->compare(true));
        SCREE_TRY(engine.run(beyond));
        ticks -= std::min(ticks, kPiece);
    } while (ticks > 0);
    return {};
}

}  // namespace scree
