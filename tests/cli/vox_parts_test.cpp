// The parts, pivots, cameras and animation of a .vox file, through convert, mesh and render.
#include <scree/vox_document.h>

#include <cstring>

#include "cli/inputs.h"
#include "formats/vox_builder.h"

namespace scree::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class VoxParts : public Inputs {
protected:
    VoxParts() : Inputs("vox") { folder_.write("rig.vox", rig()); }

    static std::string camera_slot(int slot, const vox::Keys& keys) {
        return vox::chunk("rCAM", vox::word(slot) + vox::dictionary(keys));
    }

    /// In the file's axes, "body" is the cell (0, 0, 0). The group "arm" holds "hand", whose one voxel is a
    /// cell before its pivot, which is (4, 0, 0) in frame 0 and (4, 0, 2) in frame 2. Camera 0 is unused.
    static std::string rig() {
        using namespace vox;
        return file(
            dot(1) + model({2, 1, 1}, {{0, 0, 0, 2}}) + transform(0, 1) + group(1, {2, 4, 8}) +
            transform(2, 3, {}, {{"_name", "body"}}) + shape(3, 0) +
            transform(4, 5, {{"_t", "1 0 0"}}, {{"_name", "arm"}}) + group(5, {6}) +
            animated(6, 7, {{{"_t", "3 0 0"}}, {{"_f", "2"}, {"_t", "3 0 2"}}}, {{"_name", "hand\xff"}}) +
            shape(7, 1) + transform(8, 3, {}, {{"_name", "spare"}, {"_hidden", "1"}}) +
            camera_slot(0, {{"_focus", "0 0 0"}, {"_angle", "0 0 0"}, {"_radius", "1"}}) +
            camera_slot(1, {{"_focus", "3.5 0.5 1.5"}, {"_radius", "10"}, {"_fov", "20"}}) +
            camera_slot(2, {{"_focus", "0.5 0.5 0.5"}, {"_angle", "0 90 0"}, {"_radius", "20"}}) +
            camera_slot(3, {{"_focus", "0.5 0.5 0.5"}, {"_angle", "-90 0 0"}, {"_radius", "30"}}) +
            camera_slot(4, {{"_mode", "pano"}, {"_radius", "5"}}) + chunk("NOTE", word(0)));
    }

    json nodes_of(std::string_view name) {
        const std::string bytes = read_text(folder_ / name);
        return json::parse(
            bytes.substr(20, io::ByteReader(std::string_view(bytes).substr(12)).read<uint32_t>()))["nodes"];
    }

    /// The depth in the middle of a picture of 9 x 9 pixels.
    float middle_depth(std::string_view name) {
        float depth = 0;
        std::memcpy(&depth, &read_npy(name).data.at(40 * sizeof(float)), sizeof(float));
        return depth;
    }

    static Words depths(Words more) {
        more.insert(more.begin(),
                    {"render", "rig.vox", "-o", "d.npy", "--view", "depth", "--resolution", "9x9"});
        return more;
    }
};

TEST_F(VoxParts, ConvertKeepsEveryChunkEvenThroughASave) {
    EXPECT_EQ(remarks({"convert", "rig.vox", "a.scree"}), "");
    for (const char* input : {"rig.vox", "a.scree"}) {
        EXPECT_EQ(remarks({"convert", input, "out.vox"}), "");
        EXPECT_EQ(read_text(folder_ / "out.vox"), rig()) << input;
    }
    const std::string unnamed =
        vox::file(vox::dot(1) + vox::chunk("rOBJ", vox::dictionary({{"_type", "_ground"}})));
    folder_.write("unnamed.vox", unnamed);
    output_of({"convert", "unnamed.vox", "b.scree"});
    output_of({"convert", "b.scree", "out.vox"});
    EXPECT_EQ(read_text(folder_ / "out.vox"), unnamed);
    output_of({"convert", "packed.vox", "out.vox"});
    EXPECT_EQ(read_text(folder_ / "out.vox").find("TDCZ"), std::string::npos);
    EXPECT_EQ(report({"info", "out.vox"})["cells"], 8);
}

TEST_F(VoxParts, NewColorsKeepThePartsAndOtherChangesWarn) {
    EXPECT_EQ(remarks({"convert", "rig.vox", "red.vox", "--set", "color=#ff0000"}), "");
    const VoxDocument red = must(VoxDocument::read(folder_ / "red.vox"));
    EXPECT_EQ(must(red.parts()).size(), 3);
    EXPECT_EQ(must(red.frame(0)).palette[1].color, (Rgb{255, 0, 0}));
    EXPECT_THAT(remarks({"convert", "rig.vox", "cut.vox", "--region", "0,0,0,2,1,1"}),
                HasSubstr("leaves out the named parts and hidden parts and cameras and animation"));
    EXPECT_EQ(report({"info", "cut.vox"})["cells"], 1);
    EXPECT_EQ(remarks({"convert", "rig.vox", "flat.vox", "--flatten"}), "");
    EXPECT_FALSE(must(VoxDocument::read(folder_ / "flat.vox")).has_names());
}

TEST_F(VoxParts, AGlbHasANodeAtThePivotOfEachPart) {
    const json measures = report({"mesh", "rig.vox", "-o", "a.glb", "--scale", "2"});
    EXPECT_EQ(measures["volume"], 16);
    EXPECT_EQ(measures["size"], json({8, 2, 2}));
    EXPECT_EQ(nodes_of("a.glb"), json::parse(R"([
        {"name": "body", "mesh": 0, "translation": [0, 0, 2]},
        {"name": "arm", "children": [2], "translation": [2, 0, 2]},
        {"name": "hand\ufffd", "mesh": 1, "translation": [6, 0, 0]}])"));
    EXPECT_THAT(remarks({"mesh", "rig.vox", "-o", "a.glb", "--largest"}), HasSubstr("parts are merged"));
    EXPECT_EQ(nodes_of("a.glb").size(), 1);
}

TEST_F(VoxParts, RenderLooksThroughTheChosenCamera) {
    // From +x the hand hides the body; from above nothing does.
    output_of(depths({"--camera", "2"}));
    EXPECT_NEAR(middle_depth("d.npy"), 16.5, 0.01);
    output_of(depths({"--camera", "3"}));
    EXPECT_NEAR(middle_depth("d.npy"), 29.5, 0.01);
    expect_refusal(run(depths({"--camera", "0"})), 1, {"no camera 0, only 1, 2, 3, 4"});
    expect_refusal(run(depths({"--camera", "4"})), 1, {"camera 4", "pano"});
}

TEST_F(VoxParts, AVideoPlaysTheAnimationThroughTheFirstStoredCamera) {
    // The hand is in the middle only in frame 1, which lies between its keyframes. Three frames make a loop.
    output_of(depths({"--seconds", "0.5", "--fps", "10"}));
    for (int frame = 0; frame < 5; ++frame) {
        const float depth = middle_depth("d-000" + std::to_string(frame) + ".npy");
        EXPECT_EQ(std::abs(depth - 9.5) < 0.01, frame % 3 == 1) << frame << ": " << depth;
    }
}

TEST_F(VoxParts, TheAnimationOfASaveStartsAtItsFirstFrameWhateverItsTick) {
    output_of({"simulate", "rig.vox", "--ticks", "6", "-o", "later.scree"});
    for (const std::string ticks : {"0", "6"}) {
        Words words = depths({"--ticks", ticks});
        words[1] = "later.scree";
        output_of(words);
        EXPECT_EQ(std::abs(middle_depth("d.npy") - 9.5) < 0.01, ticks == "6");
    }
}

TEST(VoxDocument, RefusesEveryTruncatedPrefixAndADamagedKeyframe) {
    using namespace vox;
    const std::string whole = file(dot(1) + animated(0, 1, {{}, {{"_f", "4"}, {"_r", "3"}}}) + shape(1, 0));
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_THAT(message_of(VoxDocument::parse(whole.substr(0, size))), HasSubstr("cut short")) << size;
    EXPECT_THAT(message_of(must(VoxDocument::parse(whole)).animation_box()),
                HasSubstr("not the code of a rotation"));
}

}  // namespace
}  // namespace scree::test
