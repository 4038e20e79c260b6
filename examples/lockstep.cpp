// One world in two processes, which exchange only commands.
//
//     lockstep host 4000 &
//     lockstep join 4000
//
// Time goes in turns. In each, the guest sends its commands, and the host adds its own and sends all back.
// Both then apply those. The host begins alone, and the guest catches up on the turns that it has missed.
// Both end by printing the same state hash.
#include <enet/enet.h>
#include <scree/scree.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace scree;  // NOLINT(google-build-using-namespace)

constexpr int kTurns = 40;
constexpr int kTurnsAlone = 15;
constexpr uint64_t kTicksInTurn = 6;
constexpr uint32_t kPatienceMs = 120'000;

/// A reliable, ordered line to one other process on this machine.
class Line {
public:
    /// With a port of 0, the host takes any that is free.
    Result<> open(bool hosts, uint16_t port) {
        ENetAddress address{0, port};
        if (enet_initialize() != 0 || enet_address_set_host_ip(&address, "127.0.0.1") != 0)
            return Error{"ENet does not start"};
        own_.reset(enet_host_create(hosts ? &address : nullptr, 1, 1, 0, 0));
        if (!own_ || (!hosts && enet_host_connect(own_.get(), &address, 1, 0) == nullptr))
            return Error{"the port cannot be opened"};
        return {};
    }
    [[nodiscard]] uint16_t port() const { return own_->address.port; }

    Result<> meet() {
        SCREE_ASSIGN(const ENetEvent event, next(ENET_EVENT_TYPE_CONNECT));
        other_ = event.peer;
        enet_peer_timeout(other_, 0, kPatienceMs, kPatienceMs);
        return {};
    }
    Result<> send(std::span<const Command> commands) {
        SCREE_ASSIGN(const std::vector<std::byte> bytes, commands_to_bytes(commands));
        enet_peer_send(other_, 0, enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE));
        enet_host_flush(own_.get());
        return {};
    }
    Result<std::vector<Command>> receive() {
        SCREE_ASSIGN(const ENetEvent event, next(ENET_EVENT_TYPE_RECEIVE));
        Result<std::vector<Command>> commands =
            commands_from_bytes(std::as_bytes(std::span(event.packet->data, event.packet->dataLength)));
        enet_packet_destroy(event.packet);
        return commands;
    }
    /// The guest hangs up once it has all turns, and the host waits for that.
    Result<> part(bool hangs_up) {
        if (hangs_up) enet_peer_disconnect_later(other_, 0);
        SCREE_TRY(next(ENET_EVENT_TYPE_DISCONNECT));
        enet_host_flush(own_.get());
        return {};
    }

private:
    Result<ENetEvent> next(ENetEventType wanted) {
        ENetEvent event{};
        if (enet_host_service(own_.get(), &event, kPatienceMs) <= 0 || event.type != wanted)
            return Error{"the other side is gone"};
        return event;
    }

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> own_{nullptr, enet_host_destroy};
    ENetPeer* other_ = nullptr;
};

/// What a player does in a turn. Each pours its own material, and walks a character whose id is its number.
std::vector<Command> commands_of(CharacterId player, int turn) {
    const double z = player == 1 ? 14 : 34;
    const double x = 6 + turn * 7 % 36;
    std::vector<Command> commands{
        command::Add{Edit{.shape = Sphere{{x, 20, z}, 2}, .material = player == 1 ? kSand : kWater}}};
    if (turn == (player == 1 ? 0 : kTurnsAlone))
        commands.emplace_back(command::AddCharacter{{.position = {4, 4, z}, .id = player}});
    if (turn % 10 == 5)
        commands.emplace_back(command::SetCharacter{player, {Order{.goal = Vec3{x, 4, 48 - z}}}});
    return commands;
}

void apply_turn(Engine& engine, const std::vector<Command>& commands) {
    // A command that is refused is refused on both sides, and changes nothing.
    for (const Command& command : commands) {
        if (const Result<> applied = engine.apply(command); !applied)
            std::fprintf(stderr, "%s\n", applied.error().message.c_str());
    }
    engine.step(kTicksInTurn);
    engine.poll();
}

Result<> host(Line& line, Engine& engine) {
    std::vector<std::vector<Command>> turns;
    for (int turn = 0; turn < kTurns; ++turn) {
        if (turn == kTurnsAlone) {
            std::printf("waiting on port %d\n", line.port());
            std::fflush(stdout);
            SCREE_TRY(line.meet());
            for (const std::vector<Command>& missed : turns) SCREE_TRY(line.send(missed));
        }
        std::vector<Command>& commands = turns.emplace_back(commands_of(1, turn));
        if (turn >= kTurnsAlone) {
            SCREE_ASSIGN(const std::vector<Command> theirs, line.receive());
            commands.insert(commands.end(), theirs.begin(), theirs.end());
            SCREE_TRY(line.send(commands));
        }
        apply_turn(engine, commands);
    }
    return line.part(false);
}

Result<> join(Line& line, Engine& engine) {
    SCREE_TRY(line.meet());
    for (int turn = 0; turn < kTurns; ++turn) {
        if (turn >= kTurnsAlone) SCREE_TRY(line.send(commands_of(2, turn)));
        SCREE_ASSIGN(const std::vector<Command> commands, line.receive());
        apply_turn(engine, commands);
    }
    return line.part(true);
}

Result<> run(const std::vector<std::string>& words) {
    if (words.size() != 2 || (words[0] != "host" && words[0] != "join"))
        return Error{"usage: lockstep host|join PORT"};
    SCREE_ASSIGN(Device device, Device::create());
    SCREE_ASSIGN(Engine engine, Engine::create(device, {.world = {{{}, {48, 32, 48}}}}));
    engine.add(Edit{.shape = Box{{}, {48, 4, 48}}});
    Line line;
    SCREE_TRY(
        line.open(words[0] == "host", static_cast<uint16_t>(std::strtol(words[1].c_str(), nullptr, 10))));
    SCREE_TRY(words[0] == "host" ? host(line, engine) : join(line, engine));
    SCREE_ASSIGN(const uint64_t hash, engine.state_hash().wait());
    std::printf("%zu characters at tick %" PRIu64 "; state hash %016" PRIx64 "\n",
                engine.physics().characters().size(), engine.world().tick(), hash);
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    const scree::Result<> played = run({argv + 1, argv + argc});
    if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());
    return played ? 0 : 1;
}
