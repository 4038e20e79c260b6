// Saves of endless worlds, and what can go wrong with them.
#include <gmock/gmock.h>
#include <sqlite3.h>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "stream/plain.h"
#include "support/full_disk.h"
#include "support/rng.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

Box tower(int number) { return {{number * 150, 0, 0}, {number * 150 + 4, 20, 4}}; }

class Keeping : public testing::Test {
protected:
    Engine with_towers(int count) {
        Engine engine = must(Engine::create(device_, {.land = plain()}));
        for (int i = 0; i < count; ++i) build(engine, i);
        return engine;
    }
    static void build(Engine& engine, int number) {
        go_to(engine, tower(number).center());
        engine.add(Edit{
            .shape = tower(number), .material = kWood, .color = Rgb{9, 9, static_cast<uint8_t>(number)}});
    }
    static bool stands(Engine& engine, int number) {
        go_to(engine, tower(number).center());
        return census_of(engine, tower(number)).materials[kWood] == tower(number).volume();
    }
    void run_sql(const char* sql) {
        sqlite3* database = nullptr;
        sqlite3_open(path_.string().c_str(), &database);
        EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(database);
    }

    Device device_ = make_device();
    ScratchFolder folder_;
    std::filesystem::path path_ = folder_ / "plain.scree";
};

TEST_F(Keeping, ASaveHoldsTheChangesAndNoOtherLand) {
    Engine engine = with_towers(4);
    engine.add(Edit{.shape = Box{{384, -64, 64}, {448, 0, 128}}, .mode = EditMode::kErase});
    engine.add(Edit{.shape = Sphere{{440, 40, 0}, 5}, .material = kSand});
    must(engine.run(10));
    must(engine.save(path_).wait());
    EXPECT_LT(file_size(path_), 40'000);

    Engine opened = must(Engine::open(device_, path_));
    for (Engine* one : {&engine, &opened}) must(one->run(50));
    EXPECT_EQ(census_of(opened, opened.world().bounds()).hash,
              census_of(engine, engine.world().bounds()).hash);
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(stands(opened, i));

    Engine part = must(Engine::open(device_, path_, {.region = Box{{140, -5, -9}, {170, 30, 9}}}));
    EXPECT_EQ(census_of(part, part.world().bounds()).hash,
              census_of((go_to(opened, {150, 0, 0}), opened), part.world().bounds()).hash);
}

TEST_F(Keeping, ADamagedRegionIsReportedAndTheRestOpens) {
    must(with_towers(3).save(path_).wait());
    run_sql("UPDATE chunks SET content = substr(content, 1, 20) WHERE x = 2");
    Engine engine = must(Engine::open(device_, path_));
    EXPECT_THAT(engine.take_warnings(), testing::ElementsAre(HasSubstr("region at 128,0,0 is damaged")));
    EXPECT_TRUE(stands(engine, 0));
    EXPECT_FALSE(stands(engine, 1));
    EXPECT_TRUE(stands(engine, 2));
    run_sql("DELETE FROM chunks WHERE x = 2");
    EXPECT_THAT(must(Engine::open(device_, path_)).take_warnings(),
                testing::ElementsAre(HasSubstr("missing")));
}

TEST_F(Keeping, AFullDiskIsReportedAndLosesNothing) {
#ifdef _WIN32
    GTEST_SKIP() << "a full disk is faked with a POSIX resource limit";
#else
    Engine engine = with_towers(2);
    {
        const FullDisk full(1);
        go_to(engine, {5000, 0, 0});
        EXPECT_THAT(engine.take_warnings(), testing::ElementsAre(HasSubstr("stays in memory")));
        EXPECT_FALSE(engine.save(path_).wait());
    }
    must(engine.save(path_).wait());
    Engine opened = must(Engine::open(device_, path_));
    EXPECT_TRUE(stands(opened, 0) && stands(opened, 1));
#endif
}

// The next test starts this one as a process of its own. It builds and saves until it is killed.
TEST_F(Keeping, DISABLED_Builder) {
    const std::filesystem::path path = std::getenv("SCREE_TEST_SAVE");
    Engine engine = must(Engine::open(device_, path));
    for (int number = std::to_integer<int>(engine.notes().data["towers"].at(0));; ++number) {
        build(engine, number % 250);
        engine.notes().data["towers"] = {static_cast<std::byte>((number + 1) % 250)};
        const Ticket<> saved = engine.save(path);
        engine.add(
            Edit{.shape = Sphere{tower(number % 250).center() + Vec3{0, 0, 30}, 5}, .material = kSand});
        must(saved.wait());
        std::ofstream(path.string() + ".done", std::ios::app) << '.';
    }
}

// SCREE_TEST_KILLS=100 gives the long form.
TEST_F(Keeping, KilledAtRandomItKeepsEverySaveThatWasDone) {
#ifdef _WIN32
    GTEST_SKIP() << "it needs fork";
#else
    {
        Engine first = with_towers(0);
        first.notes().data["towers"] = {std::byte{0}};
        must(first.save(path_).wait());
    }
    setenv("SCREE_TEST_SAVE", path_.c_str(), 1);
    const char* given = std::getenv("SCREE_TEST_KILLS");
    Rng rng(8);
    int kept = 0;
    for (int kills = given != nullptr ? std::stoi(given) : 6; kills > 0; --kills) {
        const std::filesystem::path done = folder_.write("plain.scree.done", "");
        const pid_t child = fork();
        if (child == 0) {
            execl("/proc/self/exe", "test_land", "--gtest_also_run_disabled_tests", "--gtest_filter=*Builder",
                  "--gtest_brief=1", nullptr);
            _exit(1);
        }
        while (file_size(done) == 0) {
            ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        EXPECT_THAT(message_of(must(Engine::create(device_, {.world = {{{}, {8, 8, 8}}}})).claim(path_)),
                    HasSubstr("another process"));
        std::this_thread::sleep_for(std::chrono::microseconds(rng.between(0, 150'000)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);

        Engine engine = must(Engine::open(device_, path_));
        const int towers = std::to_integer<int>(engine.notes().data["towers"].at(0));
        EXPECT_THAT((towers - kept - static_cast<int>(file_size(done)) + 500) % 250, testing::AnyOf(0, 1));
        for (; kept != towers; kept = (kept + 1) % 250) ASSERT_TRUE(stands(engine, kept));
        EXPECT_THAT(engine.take_warnings(), testing::IsEmpty());
    }
#endif
}

}  // namespace
}  // namespace scree::test
