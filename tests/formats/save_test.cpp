#include "formats/save/save.h"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include <random>

#include "core/for_each.h"
#include "formats/compression.h"
#include "support/full_disk.h"
#include "support/support.h"

namespace scree::test {
namespace {

namespace fs = std::filesystem;
using io::SavedWorld;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr io::Versions kVersions{3, 2};
constexpr Box kBounds{{-13, -3, 59}, {11, 18, 70}};

Model random_model(const Box& box) {
    Model model{must(CellGrid::create(box)), {{{1, 2, 3}, 0.1F, 0.2F, 0.3F, 4}, {{200, 0, 9}}}};
    std::mt19937 random(7);
    const std::array choices{Cell(), Cell::of(kSand), Cell::of(kStone, 2),
                             Cell::of(kLava, kDirectColor + 77, 255)};
    for_each_in(box,
                [&](Int3 at) { model.cells.set(at, at.y < 8 ? Cell::of(kWater) : choices[random() % 4]); });
    return model;
}

SavedWorld sample_world() {
    SavedWorld world{kVersions, ~uint64_t{0}, (uint64_t{1} << 53) + 1, MaterialTable::built_in(),
                     random_model(kBounds)};
    world.materials.materials.push_back(
        {64, "miël'; \"--", Phase::kLiquid, 1400.1, 1.0 / 3, {{1, 2, 3}}, 0.7F, {kSand, 0.001}});
    world.materials.reactions.push_back({64, kLava, kSand, kStone, 0.1});
    const auto model = std::make_shared<const Model>(random_model({{1, 7, 1}, {4, 10, 3}}));
    world.emitters = {
        {Edit{Sphere{{0.1, 2, 3}, 4.7}, EditMode::kPaint, kSand, Rgb{4, 5, 6}, {kAir, 64}}, 4, 60, 600},
        {Stamp{model, {1, -2, 3}, -3, ~MaterialSet{kStone}}, 0, 9},
        {Stamp{model}},
        {NoiseTerrain{1.5, 2.5, 3.5, 4, 0.5, 6.5, {7, 8, 9}, -10, {kWater}}},
        {BenchmarkTerrain{true, 32, {}}},
    };
    world.camera = Camera{{1, 2, 3}, {4, 5, 6.1}, {1, 0, 0}, 45, 12};
    world.sky = {15.5, Vec3{1, 2, 3}, -4};
    world.data = {{"", {}}, {std::string("a'\0\xff", 4), {std::byte{0}, std::byte{200}}}};
    return world;
}

int differences(const CellGrid& a, const CellGrid& b) {
    int count = 0;
    for_each_in(a.box(), [&](Int3 at) { count += a.at(at) == b.at(at) ? 0 : 1; });
    return count;
}

class SaveFile : public testing::Test {
protected:
    void SetUp() override { must(io::write_save(path_, world_)); }

    [[nodiscard]] Result<SavedWorld> read() const { return io::read_save(path_, kVersions); }

    Result<SavedWorld> read_as(const std::string& bytes) {
        fs::remove(path_);
        return io::read_save(folder_.write(path_.filename().string(), bytes), kVersions);
    }

    /// Runs a statement on the file, with `content` compressed in the place of its question mark.
    void change(const char* sql, std::string_view content = {}) {
        const std::string packed = must(io::Compressor().compress(content));
        sqlite3* database = nullptr;
        sqlite3_stmt* statement = nullptr;
        sqlite3_open(path_.string().c_str(), &database);
        sqlite3_prepare_v2(database, sql, -1, &statement, nullptr);
        sqlite3_bind_blob64(statement, 1, packed.data(), packed.size(), SQLITE_STATIC);
        EXPECT_EQ(sqlite3_step(statement), SQLITE_DONE);
        sqlite3_finalize(statement);
        sqlite3_close(database);
    }

    ScratchFolder folder_;
#ifdef _WIN32
    fs::path path_ = folder_ / "my wörld#%41.scree";  // A name cannot hold a question mark there.
#else
    fs::path path_ = folder_ / "my wörld?#%41.scree";
#endif
    SavedWorld world_ = sample_world();
};

TEST_F(SaveFile, GivesBackTheWorld) {
    const SavedWorld loaded = must(read());
    EXPECT_EQ(loaded.seed, world_.seed);
    EXPECT_EQ(loaded.tick, world_.tick);
    EXPECT_TRUE(loaded.materials == world_.materials);
    EXPECT_TRUE(loaded.model.palette == world_.model.palette);
    EXPECT_TRUE(loaded.model.cells.box() == kBounds);
    EXPECT_EQ(differences(loaded.model.cells, world_.model.cells), 0);
    EXPECT_TRUE(loaded.camera == world_.camera);
    EXPECT_TRUE(loaded.sky == world_.sky);
    EXPECT_TRUE(loaded.data == world_.data);
}

TEST_F(SaveFile, GivesBackEveryKindOfEmitter) {
    const std::vector<Emitter> emitters = must(read()).emitters;
    ASSERT_EQ(emitters.size(), 5);
    EXPECT_TRUE(emitters[0].every == 4 && emitters[0].start == 60 && emitters[0].stop == 600);
    EXPECT_TRUE(emitters[1].every == 0 && emitters[1].stop == Emitter().stop);

    const auto& edit = std::get<Edit>(emitters[0].what);
    EXPECT_TRUE(edit.shape == Shape(Sphere{{0.1, 2, 3}, 4.7}) && edit.mode == EditMode::kPaint);
    EXPECT_TRUE(edit.material == kSand && edit.color == Rgb({4, 5, 6}) &&
                edit.filter == MaterialSet({kAir, 64}));

    const auto& stamp = std::get<Stamp>(emitters[1].what);
    const Model& original = *std::get<Stamp>(world_.emitters[1].what).model;
    EXPECT_TRUE(stamp.at == Int3({1, -2, 3}) && stamp.quarter_turns == -3 &&
                stamp.filter == ~MaterialSet{kStone});
    EXPECT_TRUE(stamp.model->cells.box() == original.cells.box() && stamp.model->palette == original.palette);
    EXPECT_EQ(differences(stamp.model->cells, original.cells), 0);
    EXPECT_TRUE(std::get<Stamp>(emitters[2].what).model == stamp.model);

    const auto& noise = std::get<NoiseTerrain>(emitters[3].what);
    EXPECT_TRUE(noise.height == 1.5 && noise.amplitude == 2.5 && noise.wavelength == 3.5 &&
                noise.octaves == 4);
    EXPECT_TRUE(noise.caves == 0.5 && noise.island_radius == 6.5 && noise.island_center == Int3({7, 8, 9}));
    EXPECT_TRUE(noise.shore == -10 && noise.filter == MaterialSet{kWater});

    const auto& benchmark = std::get<BenchmarkTerrain>(emitters[4].what);
    EXPECT_TRUE(benchmark.storm && benchmark.edge == 32 && benchmark.filter == MaterialSet());
}

TEST_F(SaveFile, RegionKeepsItsCoordinatesAndEndsWithTheWorld) {
    const Box region{{-5, 1, 65}, {30, 12, 90}};
    const SavedWorld loaded = must(io::read_save(path_, kVersions, region));
    EXPECT_TRUE(loaded.model.cells.box() == intersect(region, kBounds));
    EXPECT_EQ(differences(loaded.model.cells, world_.model.cells), 0);
    EXPECT_THAT(message_of(io::read_save(path_, kVersions, Box{{}, {1, 1, 1}})),
                HasSubstr("outside the world"));
}

TEST_F(SaveFile, RejectsEveryTruncatedPrefix) {
    for (uintmax_t size = file_size(path_) - 1; size > 0; --size) {
        resize_file(path_, size);
        ASSERT_THAT(message_of(read()), HasSubstr("cut short")) << size;
    }
}

TEST_F(SaveFile, DamageIsReportedOrChangesNothing) {
    const std::string whole = read_text(path_);
    int refused = 0;
    for (size_t index = 0; index < whole.size(); ++index) {
        // The head of each page holds its structure, and zeros are mostly unused space.
        if (index % 4096 >= 24 && (whole[index] == 0 || index % 7 != 0)) continue;
        std::string damaged = whole;
        damaged[index] = static_cast<char>(damaged[index] ^ 1 << index % 8);
        const Result<SavedWorld> loaded = read_as(damaged);
        if (!loaded) {
            ++refused;
            ASSERT_THAT(loaded.error().message, StartsWith(path_.string() + ": "));
            continue;
        }
        ASSERT_EQ(differences(world_.model.cells, loaded->model.cells), 0) << index;
        ASSERT_TRUE(loaded->tick == world_.tick && loaded->data == world_.data) << index;
    }
    EXPECT_GT(refused, 100);
}

TEST_F(SaveFile, NoticesMissingAndMovedChunks) {
    change("DELETE FROM chunks WHERE grid = 0 AND x = 0 AND y = 0 AND z = 0");
    EXPECT_THAT(message_of(read()), HasSubstr("should be 8 chunks, not 7"));
    change("UPDATE chunks SET z = 0 WHERE grid = 0 AND x = 0 AND y = 0");
    EXPECT_THAT(message_of(read()), HasSubstr("another chunk's cells"));
    change("UPDATE chunks SET content = ?", std::string(size_t{4} << 20, '\0'));
    EXPECT_THAT(message_of(read()), HasSubstr("claims to hold 4 MiB"));
}

TEST_F(SaveFile, RefusesWhatNoWorldCanHold) {
    world_.model.cells.set(kBounds.min, Cell::of(99));
    must(io::write_save(path_, world_));
    EXPECT_THAT(message_of(read()), HasSubstr("material 99"));
    const auto with_world = [&](const std::string& keys) {
        change("UPDATE sections SET content = ? WHERE name = 'world'",
               R"({"materials": [{"id": 0, "name": "air", "phase": "gas", "density": 1}], )" + keys + "}");
        return message_of(read());
    };
    EXPECT_THAT(with_world(R"("grids": [{"box": {"max": [9000, 9000, 9000]}}])"), HasSubstr("too large"));
    EXPECT_THAT(with_world(R"("tick": -1)"), HasSubstr("whole number in range"));
    EXPECT_THAT(with_world(R"("grids": 5)"), HasSubstr("wrong type"));
    EXPECT_THAT(with_world(R"("grids": [])"), HasSubstr("grid 0 is missing"));
}

TEST_F(SaveFile, IgnoresUnknownSectionsAndKeys) {
    change("INSERT INTO sections VALUES ('weather', ?)", "rain");
    change("UPDATE sections SET content = ? WHERE name = 'notes'", R"({"sky": {"hour": 7, "fog": 1}})");
    EXPECT_EQ(must(read()).sky.hour, 7);
}

TEST_F(SaveFile, UnusableCameraDoesNotCostTheWorld) {
    world_.camera = Camera{.fov = std::nan("")};
    must(io::write_save(path_, world_));
    EXPECT_FALSE(must(read()).camera);
}

TEST_F(SaveFile, NamesNewerForeignAndEmptyFiles) {
    EXPECT_THAT(message_of(io::read_save(path_, {2, 2})), HasSubstr("version 3 of the rules"));
    EXPECT_THAT(message_of(io::read_save(path_, {3, 1})), HasSubstr("version 2 of the generator"));
    change("PRAGMA user_version = 99");
    EXPECT_THAT(message_of(read()), AllOf(HasSubstr("newer Scree"), HasSubstr("version 99 of the format")));
    change("PRAGMA application_id = 0");
    EXPECT_THAT(message_of(read()), HasSubstr("not a world saved by Scree"));
    EXPECT_THAT(message_of(read_as("VOX ")), HasSubstr("not a world saved by Scree"));
    EXPECT_EQ(message_of(read_as("")), path_.string() + ": the file is empty");
}

TEST_F(SaveFile, FullDiskOrAKillLeavesTheOldSaveAndNoLitter) {
#ifdef _WIN32
    GTEST_SKIP() << "a full disk is faked with a POSIX resource limit";
#else
    const std::string old = read_text(path_);
    ++world_.tick;
    const auto save = [&](FullDisk::Outcome outcome) {
        const FullDisk full(old.size() / 2, outcome);
        return io::write_save(path_, world_);
    };
    EXPECT_THAT(message_of(save(FullDisk::Outcome::kFails)), StartsWith(path_.string() + ": cannot write"));
    EXPECT_EXIT((void)save(FullDisk::Outcome::kKills), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(read_text(path_) == old);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
#endif
}

}  // namespace
}  // namespace scree::test
