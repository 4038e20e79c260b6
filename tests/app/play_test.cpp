// The sandbox, in the real program's window.
#include <gmock/gmock.h>
#include <scree/engine.h>
#include <scree/export.h>
#include <scree/files.h>
#include <scree/voxelize.h>

#include <cstdlib>
#include <optional>

#include "app/program_window.h"
#include "core/for_each.h"
#include "support/heavy_formats.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr uint64_t kFloorCells = 32 * 4 * 32;

// A floor that fills the picture.
std::string pit(const std::string& color = "#808080") {
    return R"(size = [32, 32, 32]
[camera]
position = [16, 30, 24]
look_at = [16, 4, 16]
fov = 25
[[add]]
box = { min = [0, 0, 0], max = [32, 4, 32] }
material = "stone"
color = ")" +
           color + "\"\n";
}

bool is_red(Rgb color) { return color.r > 2 * color.g && color.r > 2 * color.b; }
bool is_blue(Rgb color) { return color.b > color.r + 40; }
bool is_green(Rgb color) { return color.g > color.r + 30 && color.g > color.b + 30; }

class Play : public ProgramWindow {
protected:
    Play() { folder_.write("pit.toml", pit()); }

    void save_as(const std::string& name) {
        keys({"ctrl+shift+s"});
        enter(name);
        wait_for_message("Saved " + name);
    }

    struct Saved {
        Census census;
        uint64_t tick = 0;
        Camera camera;
        std::vector<Emitter> emitters;
    };
    Saved read_save(const std::string& name) {
        if (!device_) device_ = make_device();
        Engine engine = must(Engine::open(*device_, folder_ / name));
        Census census = must(engine.world().count().wait());
        for (const FlyingCell& drop : must(engine.world().flying_cells().wait())) {
            ++census.materials[drop.cell.material()];
            --census.materials[kAir];
        }
        return {census, engine.world().tick(), engine.notes().camera.value(), engine.emitters()};
    }

    std::optional<Device> device_;
};

TEST_F(Play, PlacesAndRemovesEmittersAndBlasts) {
    start({"pit.toml"});
    keys({"space", "t", "2"});
    click();
    keys({"r"});
    desktop_.xdotool({"mousemove", "60", "200"});
    click();
    save_as("both.scree");
    const std::vector<Emitter> both = read_save("both.scree").emitters;
    ASSERT_EQ(both.size(), 2U);
    EXPECT_EQ(std::get<Edit>(both[0].what).material, kWater);
    EXPECT_EQ(std::get<Edit>(both[1].what).mode, EditMode::kErase);

    keys({"u"});
    click();
    keys({"f"});
    click();
    save_as("blasted.scree");
    const Saved blasted = read_save("blasted.scree");
    ASSERT_EQ(blasted.emitters.size(), 1U);
    EXPECT_EQ(blasted.emitters[0].id, both[0].id);
    EXPECT_GT(blasted.census.materials[kFire], 0);
    EXPECT_LT(blasted.census.materials[kStone], kFloorCells);

    keys({"ctrl+z", "ctrl+z"});
    save_as("undone.scree");
    EXPECT_EQ(read_save("undone.scree").emitters.size(), 2U);
    EXPECT_EQ(read_save("undone.scree").census.cells, kFloorCells);
}

TEST_F(Play, WithoutACameraLooksAtTheGroundThatCellsWillFallOn) {
    folder_.write("drop.toml", R"(size = [32, 64, 32]
        add = [{ box = { min = [2, 38, 2], max = [4, 40, 4] }, material = "sand" }])");
    start({"drop.toml"});
    save_as("drop.scree");
    EXPECT_EQ(read_save("drop.scree").camera.look_at, (Vec3{16, 20, 16}));
}

TEST_F(Play, PoursSavesAndReopens) {
    start({"pit.toml"});
    keys({"2"});
    desktop_.xdotool({"mousedown", "1"});
    wait_for_pixel(5, 200, is_blue);
    desktop_.xdotool({"mouseup", "1"});
    wait_for_title("pit.toml* - Scree");
    keys({"space", "ctrl+s", "Return"});
    wait_for_message("Saved pit.scree");
    wait_for_title("pit.scree - paused");
    keys({"ctrl+q"});
    EXPECT_EQ(program_->wait(), 0);
    EXPECT_THAT(messages(), Not(HasSubstr("Validation")));
    const Saved poured = read_save("pit.scree");
    EXPECT_GT(poured.census.materials[kWater], 100);
    EXPECT_EQ(poured.census.materials[kStone], kFloorCells);
    EXPECT_EQ(read_text(folder_ / "pit.toml"), pit());

    // Saving over INPUT takes a yes.
    const std::string bytes = read_text(folder_ / "pit.scree");
    read_ = 0;
    start({"pit.scree"});
    keys({"ctrl+s", "Return"});
    wait_for_title("Replace the file?");
    keys({"Escape"});
    save_as("again.scree");
    EXPECT_EQ(read_text(folder_ / "pit.scree"), bytes);
    EXPECT_EQ(read_save("again.scree").census.materials, poured.census.materials);
    EXPECT_GE(read_save("again.scree").tick, poured.tick);

    keys({"x"});
    click();
    keys({"ctrl+shift+s"});
    enter("pit");
    keys({"r"});
    wait_for_message("Saved pit.scree");
    EXPECT_LT(read_save("pit.scree").census.cells, poured.census.cells);
}

TEST_F(Play, ExportsAnEditedModelWithoutTheFloor) {
    SCREE_NEED_HEAVY_FORMATS();
    Model block{must(CellGrid::create({{}, {24, 8, 24}}))};
    for_each_in(block.cells.box(), [&](Int3 at) { block.cells.set(at, Cell::of(kStone)); });
    must(write_vox(folder_ / "block.vox", block, MaterialTable::built_in()));
    start({"block.vox"});
    keys({"x"});
    click();
    wait_for_title("block.vox* - Scree");
    save_as("house.vox");
    wait_for_title("block.vox - Scree");
    EXPECT_FALSE(exists(folder_ / "house.vox.scree"));
    const Model house = must(read_vox(folder_ / "house.vox"));
    EXPECT_EQ(house.cells.box(), block.cells.box());
    uint64_t cells = 0;
    for_each_filled(house.cells, [&](Int3, Cell) { ++cells; });
    EXPECT_LT(cells, block.cells.box().volume());

    save_as("house.stl");
    EXPECT_EQ(must(voxelize_mesh(folder_ / "house.stl", {.cells = 24})).model.cells.box(), block.cells.box());
}

TEST_F(Play, UndoesAStrokeAfterItsSandHasMovedAndRedoesIt) {
    start({"pit.toml"});
    keys({"space"});
    save_as("before.scree");
    click();
    save_as("poured.scree");
    keys({"n", "n", "n"});
    save_as("fallen.scree");
    keys({"ctrl+z"});
    save_as("undone.scree");
    keys({"ctrl+y"});
    save_as("redone.scree");

    const Saved before = read_save("before.scree");
    const Saved fallen = read_save("fallen.scree");
    EXPECT_GT(fallen.census.materials[kSand], 100);
    EXPECT_EQ(fallen.tick, before.tick + 3);
    EXPECT_NE(fallen.census.hash, read_save("poured.scree").census.hash);
    EXPECT_EQ(read_save("undone.scree").census.hash, before.census.hash);
    EXPECT_EQ(read_save("undone.scree").tick, before.tick);
    EXPECT_EQ(read_save("redone.scree").census.hash, fallen.census.hash);

    keys({"e"});
    desktop_.xdotool({"mousedown", "3", "mousemove_relative", "30", "0", "mouseup", "3"});
    save_as("moved.scree");
    EXPECT_GT(read_save("moved.scree").camera.position.y, before.camera.position.y);
}

TEST_F(Play, AClickRightAfterAnUndoIsNotLost) {
    start({"pit.toml"});
    keys({"space"});
    click();
    save_as("poured.scree");
    desktop_.xdotool({"key", "--delay", "0", "ctrl+z", "click", "1"});
    save_as("again.scree");
    EXPECT_GT(read_save("again.scree").census.materials[kSand], 100);
}

TEST_F(Play, ARecordingPlaysBackToTheSameCells) {
    start({"pit.toml", "--record", "pit.replay"});
    keys({"space"});
    click();
    keys({"n", "n", "ctrl+z", "ctrl+y", "n"});
    save_as("played.scree");
    keys({"ctrl+q"});
    wait_until("the end", [&] { return program_->status().has_value(); });
    Child simulate({SCREE_PROGRAM, "simulate", "pit.toml", "--replay", "pit.replay", "-o", "replayed.scree"},
                   folder_.path(), folder_ / "log");
    EXPECT_EQ(simulate.wait(), 0) << read_text(folder_ / "log");
    EXPECT_THAT(read_text(folder_ / "log"), testing::Not(testing::HasSubstr("warning")));
    EXPECT_GT(read_save("replayed.scree").census.materials[kSand], 100);
    EXPECT_EQ(read_save("replayed.scree").census.hash, read_save("played.scree").census.hash);

    read_ = 0;
    start({"pit.toml", "--replay", "pit.replay"});
    wait_for_message("The replay has ended");
    save_as("watched.scree");
    EXPECT_EQ(read_save("watched.scree").census.materials[kSand],
              read_save("played.scree").census.materials[kSand]);
}

TEST_F(Play, FollowsItsSceneFileAndItsWindow) {
    start({"pit.toml"});
    folder_.write("pit.toml", pit("#c01010"));
    wait_for_pixel(5, 200, is_red);
    folder_.write("pit.toml", "sizee = 3\n");
    wait_for_message("sizee");
    folder_.write("pit.toml", pit("#10c010"));
    wait_for_pixel(5, 200, is_green);

    desktop_.xdotool({"windowsize", std::to_string(desktop_.window()), "600", "420"});
    wait_for_pixel(595, 210, is_green);
    folder_.write("pit.png", "mine");
    keys({"F12"});
    wait_for_message("Saved pit-2.png");
    EXPECT_THAT(read_text(folder_ / "pit-2.png"), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(read_text(folder_ / "pit.png"), "mine");

    keys({"F2", "n", "n"});  // Shows the panels, and lets two frames lay them out.
    desktop_.xdotool(
        {"mousemove", "28", "14", "click", "1", "mousemove", "50", "68", "click", "1"});  // File > Open
    wait_for_title("pit.toml - Open");
    enter("missing.vox");
    wait_for_message("missing.vox");
    desktop_.drop(folder_.write("red pit.toml", pit("#c01010")));
    wait_for_title("red pit.toml - paused");
    desktop_.close_window();
    EXPECT_EQ(program_->wait(), 0);
}

TEST_F(Play, FollowsAFunctionAndKeepsItThroughAMistake) {
    const auto paint = [&](const std::string& color) {
        folder_.write("floor.glsl",
                      "float scene(vec3 p, float time) { return p.y; }\n"
                      "vec3 scene_color(vec3 p, float time) { return " +
                          color + "; }\n");
    };
    paint("vec3(0.8, 0.1, 0.1)");
    start({"floor.glsl"});
    wait_for_pixel(240, 380, is_red);
    paint("green");
    wait_for_message("floor.glsl:2: 'green'");
    wait_for_pixel(240, 380, is_red);
    paint("vec3(0.1, 0.8, 0.1)");
    wait_for_pixel(240, 380, is_green);
}

TEST_F(Play, FollowsASliceStripAsItIsPainted) {
    const auto paint = [&](std::array<uint8_t, 4> rgba) {
        ByteImage strip{16, 256, 4};
        strip.values.resize(size_t{16} * 256 * 4);
        for (size_t i = strip.values.size() / 2; i < strip.values.size(); ++i) strip.values[i] = rgba[i % 4];
        must(write_png(folder_ / "strip.png", strip));
    };
    paint({0, 0, 0, 0});
    start({"strip.png", "--set", "camera.position=[8,30,12]", "--set", "camera.look_at=[8,8,8]"});
    paint({192, 16, 16, 255});
    wait_for_pixel(200, 200, is_red);
    paint({16, 192, 16, 255});
    wait_for_pixel(200, 200, is_green);
}

TEST_F(Play, SwitchesTheMethodAndTheWireframe) {
    // The picture is narrower than a cell, and the edge between two runs down its middle.
    folder_.write("pit.toml", pit("#c01010"));
    start({"pit.toml", "--method", "cubes", "--wireframe", "--set", "camera.fov=1"});
    const auto wait_for_edge = [&](bool shown) {
        wait_for(shown ? "an edge" : "no edge", [&] {
            const Rgb floor = desktop_.pixel(180, 380);
            return is_red(floor) && shown == (desktop_.pixel(240, 380).r < floor.r * 0.9);
        });
    };
    wait_for_edge(true);
    keys({"m"});
    wait_for_message("Method: Greedy");
    wait_for_edge(false);
    for (const std::string method : {"Smooth", "Rays", "Cubes"}) {
        keys({"m"});
        wait_for_message("Method: " + method);
    }
    keys({"g"});
    wait_for_edge(true);
    keys({"g"});
    wait_for_edge(false);
}

TEST_F(Play, AsksBeforeLosingWorkAndKeepsItWhenASaveFails) {
    start({"pit.toml"});
    click();
    wait_for_title("pit.toml* - Scree");
    const auto asks_and_is_cancelled = [&] {
        wait_for_title("Save your work?");
        keys({"Escape"});
        wait_for_title("pit.toml* - Scree");
    };
    desktop_.close_window();
    asks_and_is_cancelled();
    folder_.write("pit.toml", pit("#c01010"));
    asks_and_is_cancelled();
    desktop_.drop(folder_.write("other.toml", pit()));
    asks_and_is_cancelled();

    keys({"ctrl+o"});
    enter("other.toml");
    wait_for_title("Save your work?");
    keys({"Delete"});
    wait_for_title("other.toml - Scree");

    click();
    keys({"ctrl+q"});
    wait_for_title("Save your work?");
    keys({"Return"});
    enter("no-folder/work");
    wait_for_message("no-folder/work.scree");
    wait_for_title("other.toml* - Save as");
    enter("work");
    EXPECT_EQ(program_->wait(), 0);
    EXPECT_GT(read_save("work.scree").census.materials[kSand], 100);
}

TEST_F(Play, PausesAtTheMemoryBudgetAndStillDigsAndSaves) {
    // At tick 1 a sheet of sand is due, whose bricks would take 128 MiB.
    const std::string scene = pit() + "[[add]]\nbox = { min = [0, 40, 0], max = [2048, 41, 2048] }\n";
    folder_.write("pit.toml", scene + "material = \"sand\"\nstart = 1\n");
    launch({"pit.toml", "--set", "size=[2048,48,2048]", "--memory", "64MiB", "-o", "rescued.scree"});
    wait_for_message("Paused");
    wait_for_title("pit.toml - paused at tick 1 ");
    desktop_.xdotool({"mousemove", "240", "200"});
    keys({"Escape", "F2", "x"});
    click();
    keys({"ctrl+s"});
    wait_for_message("Saved rescued.scree");
    EXPECT_LT(read_save("rescued.scree").census.cells, kFloorCells);
    EXPECT_GT(read_save("rescued.scree").census.cells, kFloorCells / 2);
}

TEST_F(Play, RefusesInOneLineWhatItCannotOpen) {
    const auto refusal = [&](const std::vector<std::string>& arguments) {
        launch(arguments);
        EXPECT_EQ(program_->wait(), 1);
        EXPECT_EQ(std::ranges::count(messages(), '\n'), 1) << messages();
        return messages();
    };
    folder_.write("empty.vox", "");
    EXPECT_THAT(refusal({"empty.vox"}), HasSubstr("empty.vox"));
    EXPECT_THAT(refusal({"pit.toml", "-o", "pit.toml"}), HasSubstr(".scree"));
    unsetenv("DISPLAY");
    EXPECT_THAT(refusal({"pit.toml"}), HasSubstr("no display"));
}

TEST_F(Play, WalksThrowsSculptsAndTakesAPhoto) {
    start({"pit.toml"});
    keys({"l", "b"});
    desktop_.xdotool({"mousedown", "1"});
    wait_for_title("pit.toml*");
    desktop_.xdotool({"mouseup", "1"});
    keys({"o"});
    click();
    keys({"k"});
    wait_for_title("on foot");
    keys({"F4"});
    wait_for_title("photo");
    save_as("walk.scree");
    Device device = make_device();
    Engine engine = must(Engine::open(device, folder_ / "walk.scree"));
    EXPECT_FALSE(engine.smooth().extent().empty());
    EXPECT_EQ(engine.physics().bodies().size(), 1);
    EXPECT_EQ(engine.physics().player().value().view, PlayerView::kThirdPerson);
}

TEST_F(Play, TravelsByTheMapOfAValley) {
    start({"valley", "--set", "window=[256,256,256]", "--set", "view_distance=0", "--set", "wildlife=0"});
    keys({"j"});
    wait_for_title("map: Rivers");
    desktop_.xdotool({"mousemove", "300", "230", "sleep", "1"});
    click();
    wait_for_message("Going to x");
    save_as("far.scree");
    Device device = make_device();
    EXPECT_GT(must(Engine::open(device, folder_ / "far.scree")).physics().player().value().position.x, 2000);
}

}  // namespace
}  // namespace scree::test
