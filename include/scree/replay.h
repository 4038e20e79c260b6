// Module: engine
// Commands as bytes, for a network, and replays of them. Engine::record writes a replay.
#pragma once

#include <scree/engine.h>

#include <cstddef>
#include <span>

namespace scree {

/// The bytes hold the models that the commands name, and the version of the rules.
[[nodiscard]] Result<std::vector<std::byte>> commands_to_bytes(std::span<const Command> commands);
/// Bytes from anywhere are safe to give it. Engine::apply then checks what the commands say.
[[nodiscard]] Result<std::vector<Command>> commands_from_bytes(std::span<const std::byte> bytes);

/// Plays recorded commands into an engine whose world is as it was when the recording began.
class Replay {
public:
    /// Refuses a replay of other rules. One that is cut or damaged opens up to there.
    [[nodiscard]] static Result<Replay> open(const std::filesystem::path& path);

    Replay(Replay&&) noexcept;
    Replay& operator=(Replay&&) noexcept;
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

    /// A line for the user, if it is cut or damaged.
    [[nodiscard]] const std::optional<std::string>& warning() const;
    /// See RecordDesc.
    [[nodiscard]] bool room_to_play() const;
    [[nodiscard]] uint64_t ticks_left() const;

    /// Queues `ticks`, with the commands that come before each and after the last. Past the end, the world
    /// runs on by itself. It never waits, and fails once a state hash is known to differ, with its tick.
    Result<> step(Engine& engine, uint64_t ticks);
    /// Steps, and waits for the ticks and their hashes.
    Result<> run(Engine& engine, uint64_t ticks);

private:
    struct Impl;
    explicit Replay(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
