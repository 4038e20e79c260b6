// An artist's work in the real program's window, with its panels showing.
#include <gmock/gmock.h>
#include <scree/engine.h>
#include <scree/export.h>
#include <scree/files.h>
#include <scree/ui.h>
#include <scree/vox_document.h>

#include <cmath>
#include <map>
#include <numbers>
#include <tuple>

#include "app/program_window.h"
#include "core/for_each.h"
#include "formats/vox_builder.h"
#include "support/heavy_formats.h"
#include "support/support.h"

namespace scree::test {
namespace {

class Modeling : public ProgramWindow {
protected:
    /// Each cell's red, green and blue, by its x, y and z.
    using Colors = std::map<std::tuple<int, int, int>, std::tuple<int, int, int>>;

    /// What the bars and the tool's panel leave of the window.
    static constexpr Rect kPicture{232, 64, 568, 512};
    static constexpr Rgb kRed{214, 64, 56};
    static constexpr Rgb kBlue{64, 124, 212};
    static constexpr Rgb kCream{250, 232, 160};

    Modeling() { resolution_ = "800x600"; }

    Engine saved(const std::string& name) {
        keys({"ctrl+shift+s"});
        enter(name);
        wait_for_message("Saved " + name);
        if (!device_) device_ = make_device();
        return must(Engine::open(*device_, folder_ / name));
    }
    void learn_camera() { camera_ = saved("camera.scree").notes().camera.value(); }

    void point_at(Vec3 point) {
        const Camera::Axes axes = camera_.axes();
        const Vec3 offset = point - camera_.position;
        const double scale =
            kPicture.height / 2 / dot(offset, axes.forward) / std::tan(camera_.fov * std::numbers::pi / 360);
        move_to(std::lround(kPicture.x + kPicture.width / 2 + dot(offset, axes.right) * scale),
                std::lround(kPicture.y + kPicture.height / 2 - dot(offset, axes.up) * scale));
    }
    void move_to(int64_t x, int64_t y) {
        desktop_.xdotool({"mousemove", std::to_string(x), std::to_string(y)});
    }
    void click_pixel(int x, int y) {
        move_to(x, y);
        click();
    }
    void click_on(Vec3 point) {
        point_at(point);
        click();
    }
    void drag(Vec3 from, Vec3 to) {
        point_at(from);
        desktop_.xdotool({"mousedown", "1"});
        point_at(to);
        desktop_.xdotool({"mouseup", "1"});
    }
    void repeat(const std::string& key, size_t times) { keys(std::vector(times, key)); }

    static void put(Colors& colors, const Box& box, Rgb color) {
        for_each_in(box, [&](Int3 at) { colors[{at.x, at.y, at.z}] = {color.r, color.g, color.b}; });
    }
    static Colors colors_of(const Model& model, Int3 origin = {}) {
        Colors colors;
        for_each_filled(model.cells, [&](Int3 at, Cell cell) {
            if (cell.color() != 0)
                put(colors, {at + origin, at + origin + Int3{1, 1, 1}},
                    model.palette.at(cell.color() - 1).color);
        });
        return colors;
    }
    Colors saved_colors(const std::string& name) {
        return colors_of(must(saved(name).world().snapshot().wait()).to_model());
    }

    /// Two pieces: a red bar, and a blue cube.
    void open_pieces() {
        Model model{must(CellGrid::create({{}, {16, 4, 16}})), {{.color = kRed}, {.color = kBlue}}};
        for_each_in({{0, 0, 0}, {8, 2, 4}}, [&](Int3 at) { model.cells.set(at, Cell::of(kStone, 1)); });
        for_each_in({{12, 0, 12}, {16, 4, 16}}, [&](Int3 at) { model.cells.set(at, Cell::of(kStone, 2)); });
        must(write_vox(folder_ / "pieces.vox", model, MaterialTable::built_in()));
        launch({"pieces.vox", "--set", "camera.position=[14,40,44]", "--set", "camera.look_at=[8,0,8]",
                "--set", "camera.fov=35"});
        wait_for_title("pieces.vox - Scree");
        move_to(500, 300);
        learn_camera();
    }

    std::optional<Device> device_;
    Camera camera_;
};

TEST_F(Modeling, BuildsColorsMirrorsAndExportsAHouse) {
    launch({});
    wait_for_title("Start");
    move_to(400, 8);
    keys({"ctrl+n"});
    enter("house");
    wait_for_title("house.scree - Scree");
    learn_camera();

    // An export that fails keeps the old file, and the name that was typed.
    folder_.write("house.vox", "old");
    keys({"ctrl+e"});
    enter("house");
    keys({"r"});
    wait_for_message("house.vox: there are no cells");
    keys({"Return"});
    wait_for_title("Replace the file?");
    EXPECT_EQ(read_text(folder_ / "house.vox"), "old");
    keys({"Escape"});

    // The left half: walls, a stepped roof and a fence, in the first color.
    keys({"F7"});
    repeat("bracketright", 5);
    drag({24.5, 0, 27.5}, {31.5, 0, 36.5});
    repeat("bracketleft", 5);
    click_pixel(65, 394);  // Cream.
    keys({"c", "F9"});
    click_on({28.5, 3.5, 37});
    keys({"b", "F7"});
    click_pixel(21, 416);  // Red.
    for (int step = 0; step < 4; ++step) drag({24.5 + 2 * step, 6.0 + step, 27.5}, {31.5, 6.0 + step, 36.5});
    click_pixel(131, 416);  // Blue.
    keys({"F8"});
    drag({24.5, 0, 41.5}, {29.5, 0, 41.5});
    keys({"c", "F7"});
    drag({26.5, 2.5, 37}, {27.5, 3.5, 37});
    keys({"F6"});
    drag({24.5, 0, 44.5}, {27.5, 0, 44.5});  // Paint on the floor is not exported.
    keys({"x", "F7"});
    drag({30.5, 0.5, 37}, {31.5, 3.5, 37});
    keys({"ctrl+a", "ctrl+d", "ctrl+e"});
    enter("house");
    keys({"r"});
    wait_for_message("Saved house.vox");

    Colors house;
    put(house, {{24, 0, 27}, {40, 6, 37}}, kCream);
    for (int step = 0; step < 4; ++step)
        put(house, {{24 + 2 * step, 6 + step, 27}, {40 - 2 * step, 7 + step, 37}}, kRed);
    for (const int x : {24, 34}) put(house, {{x, 0, 41}, {x + 6, 1, 42}}, kBlue);
    for (const int x : {26, 36}) put(house, {{x, 2, 36}, {x + 2, 4, 37}}, kBlue);
    for_each_in({{30, 0, 36}, {34, 4, 37}}, [&](Int3 at) { house.erase({at.x, at.y, at.z}); });
    EXPECT_EQ(colors_of(must(read_vox(folder_ / "house.vox")), {24, 0, 27}), house);
    keys({"ctrl+q"});
    EXPECT_EQ(program_->wait(), 0);
}

TEST_F(Modeling, MovesTurnsCopiesAndPlacesPiecesAndChangesAMaterial) {
    open_pieces();
    // The cube passes through the bar, which is whole again afterward.
    keys({"z"});
    click_on({14.5, 4, 14.5});
    keys({"ctrl+l"});
    click_on({4.5, 2, 2.5});
    keys({"Next", "Prior", "Prior"});
    click_on({0.5, 2, 3.5});
    keys({"ctrl+r"});
    Colors expected;
    put(expected, {{2, 3, 0}, {6, 7, 4}}, kBlue);
    put(expected, {{2, 0, -2}, {6, 2, 6}}, kRed);
    EXPECT_EQ(saved_colors("turned.scree"), expected);

    // A box from the floor takes all above it.
    drag({0.5, 0, 8.5}, {12.5, 0, -3.5});
    keys({"ctrl+x", "ctrl+z", "ctrl+v"});
    click_on({14.5, 0, 2.5});
    put(expected, {{12, 3, 0}, {16, 7, 4}}, kBlue);
    put(expected, {{12, 0, -2}, {16, 2, 6}}, kRed);
    EXPECT_EQ(saved_colors("pasted.scree"), expected);

    keys({"ctrl+a", "Delete", "ctrl+i"});
    enter("pieces.vox");
    click_on({8.5, 0, 8.5});
    keys({"y"});
    click_on({14.5, 4, 14.5});
    click_pixel(110, 218);  // Change their material.
    wait_for_message("Cells that are now wood: 64");
    Engine engine = saved("placed.scree");
    EXPECT_EQ(must(engine.world().count({{12, 0, 12}, {16, 4, 16}}).wait()).materials[kWood], 64);
    EXPECT_EQ(must(engine.world().count({{-30, 0, -30}, {40, 30, 40}}).wait()).cells, 128);
}

TEST_F(Modeling, KeepsNamedAndMovedPartsAndPickedGlassThroughASaveAndAnExport) {
    std::vector<vox::Voxel> slab;
    for_each_in({{}, {4, 4, 1}}, [&](Int3 at) {
        slab.push_back({static_cast<uint8_t>(at.x), static_cast<uint8_t>(at.y), 0, 7});
    });
    // The stone slab is the cells (0..3, 0, 0..3), and the pane is (8, 0, 1).
    folder_.write("two.vox",
                  vox::file(vox::model({4, 4, 1}, slab) + vox::dot(9) + vox::transform(0, 1) +
                            vox::group(1, {2, 4}) + vox::transform(2, 3, {}, {{"_name", "slab"}}) +
                            vox::shape(3, 0) + vox::transform(4, 5, {{"_t", "6 0 0"}}, {{"_name", "pane"}}) +
                            vox::shape(5, 1) + vox::material(9, {{"_type", "_glass"}, {"_trans", "0.5"}})));
    launch({"two.vox", "--set", "camera.position=[4,30,14]", "--set", "camera.look_at=[4,0,2]", "--set",
            "camera.fov=35"});
    wait_for_title("two.vox - Scree");
    move_to(500, 300);
    learn_camera();
    keys({"y"});
    click_on({8.5, 1, 1.5});
    keys({"b"});
    click_on({1.5, 1, 1.5});
    // The pane rises by three cells, of which one is undone.
    keys({"z"});
    drag({6.5, 0, 3.5}, {10.5, 0, -0.5});
    keys({"Prior", "Prior", "Prior", "ctrl+z"});
    saved("work.scree");
    keys({"ctrl+o"});
    enter("work.scree");
    wait_for_message("Opened work.scree");
    for (const char* name : {"out.vox", "out.glb"}) {
        keys({"ctrl+e"});
        wait_for_title("Export");
        enter(name);
        wait_for_message(std::string("Saved ") + name);
    }

    const VoxDocument written = must(VoxDocument::read(folder_ / "out.vox"));
    const std::vector<VoxPart> parts = must(written.parts());
    ASSERT_THAT(parts, testing::ElementsAre(testing::Field(&VoxPart::name, "slab"),
                                            testing::Field(&VoxPart::name, "pane")));
    EXPECT_EQ(colors_of(must(written.shape(parts[0].shape.value()))).size(), 17);
    EXPECT_EQ(parts[1].pivot - parts[0].pivot, (Int3{6, 2, 0}));
    EXPECT_EQ(must(written.frame(0)).cells.at({1, 1, 1}), Cell::of(kStone, 9));
    EXPECT_THAT(read_text(folder_ / "out.glb"), testing::HasSubstr("\"pane\""));
}

TEST_F(Modeling, RecoversUnsavedWorkAfterACrashAndKeepsAWrongPath) {
    open_pieces();
    click_on({8.5, 0, 8.5});
    const auto autosaves = [&] {
        return std::ranges::count_if(std::filesystem::recursive_directory_iterator(logs_.path()),
                                     [](const auto& entry) { return entry.path().extension() == ".scree"; });
    };
    wait_for("an autosave", [&] { return autosaves() == 1; });
    program_.reset();

    read_ = 0;
    launch({});
    wait_for_title("Recover your work?");
    keys({"Return"});
    wait_for_title("* - Scree");
    EXPECT_EQ(saved_colors("recovered.scree").count({8, 0, 8}), 1);
    wait_for("the autosave's removal", [&] { return autosaves() == 0; });

    keys({"ctrl+o"});
    enter("pieces.vo");
    wait_for_message("pieces.vo: ");
    keys({"End"});
    enter("x");
    wait_for_title("pieces.vox - Scree");
}

TEST_F(Modeling, KeepsItsWorkBehindAScanAndSavesAPhoto) {
    SCREE_NEED_HEAVY_FORMATS();
    open_pieces();
    click_on({8.5, 0, 8.5});
    wait_for_title("camera.scree*");
    std::string samples(size_t{8} * 8 * 8, '\0');
    for_each_in({{2, 2, 2}, {6, 6, 6}}, [&](Int3 at) { samples[at.x + 8 * at.y + 64 * at.z] = 100; });
    desktop_.drop(folder_.write(
        "cube.nrrd",
        "NRRD0004\ntype: uint8\ndimension: 3\nsizes: 8 8 8\nspacings: 1 1 1\nencoding: raw\n\n" + samples));
    wait_for_title("cube.nrrd - ");
    keys({"ctrl+q"});
    wait_for_title("Save your work?");
    keys({"Escape"});
    wait_for_title("cube.nrrd - ");
    keys({"ctrl+b"});
    wait_for_title("camera.scree* - Scree");

    keys({"F4"});
    wait_for_title("photo");
    click_pixel(400, 300);
    wait_for_message("Focused");
    click_pixel(330, 18);  // Quality.
    click_pixel(310, 46);  // Draft.
    click_pixel(490, 18);
    enter("48");
    click_pixel(616, 18);
    enter("32");
    click_pixel(150, 18);  // Save photo.
    enter("photo");
    wait_for_message("Saved photo.png");
    EXPECT_EQ(read_text(folder_ / "photo.png").substr(16, 8), std::string("\0\0\0\x30\0\0\0\x20", 8));
}

}  // namespace
}  // namespace scree::test
