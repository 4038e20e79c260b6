// Commands as bytes, and replays.
#include <gmock/gmock.h>
#include <scree/replay.h>

#include <fstream>
#include <random>

#include "engine/site.h"
#include "formats/compression.h"

namespace scree::test {
namespace {

class Replays : public Site {
protected:
    static std::vector<Command> one_of_each() {
        using namespace command;  // NOLINT(google-build-using-namespace)
        const auto block = block_of({4, 4, 4}, kWood);
        const auto figure = std::make_shared<const Figure>(Figure{{{"\xff", {{0, block}}}}});
        return {Add{place(Sphere{{20, 12, 16}, 4}, kSand)},
                ChangeHistory{},
                Add{Explosion{{}, 5}, Aim{{{30, 40, 8}, {0, -1, 0}}}},
                Advance{3},
                ChangeHistory{ChangeHistory::Action::kUndo},
                Add{Stamp{block, {4, kGround, 4}}},
                Sculpt{place(Sphere{{40, 2, 26}, 4}, kSoil)},
                Soften{{{40, 4, 26}, 3}},
                AddEmitter{Emitter::spring(box_at({8, 9, 24}, {1, 1, 1}), kSand)},
                SetWind{{3, 0, 0}},
                SetCollapse{false},
                SetPlayer{std::nullopt, Player{.position = {10, kGround, 14}}},
                Steer{Steering{.right = 1}},
                SetAnimal{std::nullopt, Animal{.position = {38, kGround, 8}}},
                AddBody{{.model = block, .position = {30, 20, 20}, .id = 5}},
                PushBody{5, {900, 0, 0}},
                AddJoint{{JointKind::kBall, 5, 0, {30, 24, 20}}},
                AddCharacter{{.position = {24, kGround, 26},
                              .order = {.chase = kPlayerId},
                              .desc = {.figure = figure},
                              .id = 9}},
                Advance{20},
                SetCharacter{9, {.velocity = Vec3{0, 20, 0}}},
                SetBody{5, {.density = 90}},
                RemoveEmitter{1},
                RemoveJoint{1},
                Advance{20},
                RemoveBody{5},
                RemoveCharacter{9}};
    }
    Engine twin() {
        Engine made = must(Engine::create(device_, {.world = {kYard, 3}}));
        made.add(place(Box{{}, {kYard.max.x, kGround, kYard.max.z}}, kSoil));
        must(made.run(8));
        return made;
    }
    /// Gives the hash at its end.
    uint64_t record() {
        Engine engine = twin();
        must(engine.record(path_, {.hash_every = 10}));
        for (const Command& command : one_of_each()) must(engine.apply(command));
        engine.physics().player().value().yaw = 2;
        engine.world().edit(erase(box_at({20, 0, 16}, {3, 3, 3})));
        engine.simulation().step(7);
        must(engine.run(30));
        EXPECT_FALSE(engine.roll_back(done(engine.capture())));
        return done(engine.state_hash());
    }

    ScratchFolder folder_;
    std::filesystem::path path_ = folder_ / "a.replay";
};

TEST_F(Replays, AnUndoToBeforeTheStartIsRefused) {
    Engine engine = twin();
    engine.checkpoint();
    must(engine.record(path_));
    engine.checkpoint();
    done(engine.undo());
    EXPECT_THAT(message_of(engine.undo()), testing::HasSubstr("before its start"));
    must(engine.stop_recording());
    done(engine.undo());
}

TEST_F(Replays, CommandsDoTheSameAfterATripThroughBytes) {
    Engine first = twin();
    Engine second = twin();
    const uint64_t before = done(first.state_hash());
    for (const Command& command : one_of_each()) must(first.apply(command));
    for (const Command& command : must(commands_from_bytes(must(commands_to_bytes(one_of_each())))))
        must(second.apply(command));
    EXPECT_EQ(done(first.state_hash()), done(second.state_hash()));
    EXPECT_NE(done(first.state_hash()), before);
}

TEST_F(Replays, OnePlaysBackInStepsOfAnySize) {
    const uint64_t hash = record();
    Engine engine = twin();
    Replay replay = must(Replay::open(path_));
    EXPECT_EQ(replay.ticks_left(), 80);
    EXPECT_FALSE(replay.warning());
    while (replay.ticks_left() > 0) must(replay.step(engine, std::min<uint64_t>(replay.ticks_left(), 7)));
    must(replay.run(engine, 0));
    EXPECT_EQ(done(engine.state_hash()), hash);
}

TEST_F(Replays, OneNamesTheFirstTickThatDiffers) {
    record();
    EXPECT_THAT(must(Replay::open(path_)).run(engine_, 80).error().message,
                testing::HasSubstr("recorded in another world"));
    Engine engine = twin();
    Replay replay = must(Replay::open(path_));
    must(replay.run(engine, 25));
    engine.add(place(box_at({46, kGround, 1}, {1, 1, 1}), kGlass));
    EXPECT_THAT(replay.run(engine, 55).error().message,
                testing::HasSubstr("at tick 30; it was the same at tick 20"));
}

TEST_F(Replays, OneThatIsCutPlaysUpToThereAndOneOfOtherRulesIsRefused) {
    record();
    std::filesystem::resize_file(path_, std::filesystem::file_size(path_) - 200);
    Replay replay = must(Replay::open(path_));
    EXPECT_THAT(replay.warning().value_or(""), testing::HasSubstr("is cut off"));
    EXPECT_THAT(replay.ticks_left(), testing::AllOf(testing::Ge(40), testing::Lt(80)));
    Engine engine = twin();
    must(replay.run(engine, replay.ticks_left()));

    std::fstream(path_, std::ios::in | std::ios::out | std::ios::binary).seekp(12).put(1);
    EXPECT_THAT(Replay::open(path_).error().message,
                testing::HasSubstr("rules 1 and generator 1, and this Scree has rules " +
                                   std::to_string(kRulesVersion)));
}

// The frame's checksum would refuse nearly any damage, so the numbers inside it are changed.
TEST_F(Replays, MangledCommandsAreRefusedOrHarmless) {
    const std::vector<std::byte> whole = must(commands_to_bytes(one_of_each()));
    for (size_t size = 0; size < whole.size(); size += 7)
        EXPECT_FALSE(commands_from_bytes(std::span(whole).first(size)));
    const std::string head(reinterpret_cast<const char*>(whole.data()), 8);
    const std::string plain =
        must(io::decompress({reinterpret_cast<const char*>(whole.data()) + 8, whole.size() - 8}, 1 << 20));
    std::array<int, 2> outcomes{};
    for (uint32_t seed = 0; seed < 60; ++seed) {
        std::mt19937 rng(seed);
        std::string bytes = plain;
        for (int i = 0; i < 4; ++i) {
            const size_t at = bytes.find(".0", rng() % bytes.size());
            if (at != std::string::npos) bytes.replace(at, 2, std::array{"e9", "e5", "e2", "99"}[rng() % 4]);
        }
        if (seed % 4 == 0) bytes[rng() % bytes.size()] = static_cast<char>(rng());
        const std::string packet = head + must(io::Compressor().compress(bytes));
        const Result<std::vector<Command>> commands = commands_from_bytes(std::as_bytes(std::span(packet)));
        if (!commands) continue;
        Engine engine = twin();
        for (const Command& command : *commands)
            ++outcomes[engine.apply(std::holds_alternative<command::Advance>(command)
                                        ? Command(command::Advance{1})
                                        : command)
                           ? 1
                           : 0];
        must(engine.run(1));
    }
    EXPECT_GT(std::min(outcomes[0], outcomes[1]), 5);
}

}  // namespace
}  // namespace scree::test
