#include <gmock/gmock.h>
#include <scree/files.h>

#include <map>
#include <random>

#include "core/for_each.h"
#include "formats/vox_builder.h"
#include "support/support.h"

namespace scree::test::vox {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class VoxFigure : public testing::Test {
protected:
    using CellBits = std::map<std::array<int, 3>, uint32_t>;

    std::filesystem::path write(const std::string& bytes) {
        std::filesystem::remove(folder_ / "figure.vox");
        return folder_.write("figure.vox", bytes);
    }
    Figure figure_of(const std::string& chunks) { return must(read_figure(write(file(chunks)))); }
    std::string error_of(const std::string& chunks) { return message_of(read_figure(write(file(chunks)))); }

    static void add_cells(const Model& from, CellBits& cells) {
        for_each_filled(from.cells, [&](Int3 at, Cell cell) { cells[{at.x, at.y, at.z}] = cell.bits; });
    }
    static void expect_same_as_read_vox(const Figure& figure, const std::filesystem::path& path) {
        const Model whole = must(read_vox(path));
        CellBits expected;
        CellBits found;
        add_cells(whole, expected);
        for (const FigurePart& part : figure.parts) {
            add_cells(*part.frames.at(0).model, found);
            EXPECT_TRUE(part.frames[0].model->palette == whole.palette) << path;
        }
        EXPECT_TRUE(found == expected) << path;
    }
    static std::vector<uint32_t> frames_of(const FigurePart& part) {
        std::vector<uint32_t> numbers(part.frames.size());
        std::ranges::transform(part.frames, numbers.begin(), &PartFrame::frame);
        return numbers;
    }

    /// A body and an arm that turns in frame 3, in a group that moves in frame 5, and a hidden part.
    static std::string robot() {
        return dot(1) + model({4, 1, 1}, {{0, 0, 0, 2}, {3, 0, 0, 3}}) +
               animated(0, 1, {{{"_f", "5"}, {"_t", "-20 0 0"}}, {}, {{"_f", "9"}, {"_t", "-20 0 0"}}},
                        {{"_name", "robot"}}) +
               group(1, {2, 4, 6}) + transform(2, 3) + shape(3, 0) +
               animated(4, 5, {{{"_t", "5 0 2"}}, {{"_f", "3"}, {"_t", "5 0 2"}, {"_r", "17"}}},
                        {{"_name", "arm"}}) +
               shape(5, 1) + transform(6, 3, {}, {{"_hidden", "1"}});
    }
    /// Shows model 0 with `count` keyframes, `step` cells apart.
    static std::string sliding(int count, int step) {
        std::vector<Keys> frames(count);
        for (int frame = 0; frame < count; ++frame)
            frames[frame] = {{"_f", std::to_string(frame)}, {"_t", std::to_string(frame * step)}};
        return animated(0, 1, frames, {{"_name", "sled\n"}}) + shape(1, 0);
    }

    ScratchFolder folder_;
};

TEST_F(VoxFigure, KeepsNamesPivotsAndTheFramesThatChange) {
    const Figure figure = figure_of(robot());
    expect_same_as_read_vox(figure, folder_ / "figure.vox");
    EXPECT_EQ(figure.frame_count, 10);
    ASSERT_EQ(figure.parts.size(), 2);
    EXPECT_EQ(figure.parts[0].name, "robot");
    EXPECT_THAT(frames_of(figure.parts[0]), ElementsAre(0, 5));
    const FigurePart& arm = figure.parts[1];
    EXPECT_EQ(arm.name, "arm");
    ASSERT_THAT(frames_of(arm), ElementsAre(0, 3, 5));
    EXPECT_EQ(arm.frames[0].pivot, (Vec3{5, 2, 1}));
    EXPECT_EQ(arm.frames[0].model->cells.box(), (Box{{3, 2, 0}, {7, 3, 1}}));
    EXPECT_EQ(arm.frames[1].pivot, arm.frames[0].pivot);
    EXPECT_EQ(arm.frames[1].model->cells.box(), (Box{{4, 2, -1}, {5, 3, 3}}));
    EXPECT_EQ(arm.frames[2].pivot, (Vec3{-15, 2, 1}));
    EXPECT_EQ(arm.frames[2].model->cells.at({-16, 2, -1}).color(), 3);
}

TEST_F(VoxFigure, SwapsAShapesModelsAndMayStartEmpty) {
    const std::string models = word(1) + dictionary({{"_f", "4"}}) + word(0) + dictionary({{"_f", "2"}});
    const Figure figure =
        figure_of(model({1, 1, 1}, {}) + dot(7) + chunk("nSHP", word(0) + dictionary({}) + word(2) + models));
    EXPECT_EQ(figure.frame_count, 5);
    ASSERT_THAT(frames_of(figure.parts.at(0)), ElementsAre(0, 4));
    EXPECT_TRUE(figure.parts[0].frames[0].model->cells.box().empty());
    EXPECT_EQ(figure.parts[0].frames[1].model->cells.at({}).color(), 7);
}

TEST_F(VoxFigure, ModelsWithoutAGraphAreFramesOfOnePart) {
    const Figure figure = figure_of(chunk("PACK", word(3)) + dot(1) + dot(1) + dot(2));
    EXPECT_EQ(figure.frame_count, 3);
    ASSERT_EQ(figure.parts.size(), 1);
    EXPECT_THAT(frames_of(figure.parts[0]), ElementsAre(0, 2));
}

TEST_F(VoxFigure, ADamagedLaterKeyframeDoesNotStopReadVox) {
    EXPECT_THAT(error_of(dot(1) + animated(0, 1, {{}, {{"_f", "2"}, {"_r", "5"}}}) + shape(1, 0)),
                HasSubstr("figure.vox: part 0: frame 2: the file is damaged"));
    EXPECT_TRUE(read_vox(folder_ / "figure.vox"));
}

TEST_F(VoxFigure, RefusesWhatIsPastTheLimits) {
    EXPECT_EQ(figure_of(dot(1) + group(0, std::vector(64, 1)) + shape(1, 0)).parts.size(), 64);
    EXPECT_THAT(error_of(dot(1) + group(0, std::vector(65, 1)) + shape(1, 0)), HasSubstr("too many parts"));
    EXPECT_EQ(figure_of(dot(1) + sliding(256, 1)).parts.at(0).frames.size(), 256);
    EXPECT_THAT(error_of(dot(1) + sliding(257, 1)), HasSubstr("(\"sled?\"): it changes in too many frames"));
    EXPECT_THAT(error_of(dot(1) + sliding(1025, 0)), HasSubstr("too many keyframes"));
    EXPECT_THAT(error_of(dot(1) + sliding(2, 1 << 30)), HasSubstr("from the figure's origin"));
    EXPECT_THAT(error_of(model({257, 1, 1}, {{0, 0, 0, 1}})), HasSubstr("256 a side"));
    EXPECT_THAT(error_of(model({256, 256, 256}, {{0, 0, 0, 1}, {255, 255, 255, 1}}) + sliding(9, 1)),
                HasSubstr("too many cells"));
    EXPECT_THAT(error_of(dot(1) + transform(0, 1, {{"_f", "1e12"}}) + shape(1, 0)),
                HasSubstr("whole number"));
}

TEST_F(VoxFigure, RefusesBrokenGraphs) {
    EXPECT_THAT(error_of(dot(1) + transform(0, 1) + group(1, {0})), HasSubstr("cycle"));
    EXPECT_THAT(error_of(dot(1) + transform(0, 9)), HasSubstr("node 9"));
    EXPECT_THAT(error_of(dot(1) + shape(0, 5)), HasSubstr("model 5"));
    std::string doubling = dot(1);
    for (int level = 0; level <= static_cast<int>(kMaxVoxDepth); ++level)
        doubling += group(level, {level + 1, level + 1});
    EXPECT_THAT(error_of(doubling), HasSubstr("too deeply"));
    EXPECT_THAT(error_of(doubling + group(80, {})), HasSubstr("no visible voxels"));
}

TEST_F(VoxFigure, RejectsEveryTruncatedPrefix) {
    const std::string whole = file(robot());
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_FALSE(read_figure(write(whole.substr(0, size)))) << size;
}

TEST_F(VoxFigure, DamagedFilesFailOrAgreeWithReadVox) {
    std::mt19937 random(20);
    for (int round = 0; round < 500; ++round) {
        std::string damaged = file(robot());
        damaged[random() % damaged.size()] = static_cast<char>(random());
        const std::filesystem::path path = write(damaged);
        const Result<Figure> figure = read_figure(path);
        if (figure && read_vox(path)) expect_same_as_read_vox(*figure, path);
    }
}

TEST_F(VoxFigure, CorpusFilesAgreeWithReadVox) {
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    for (const char* name :
         {"axes", "character", "crabby", "hierarchy", "keyframes", "mayor", "robo", "voxedit-cat"}) {
        const std::filesystem::path path = corpus_path() / "vox" / (std::string(name) + ".vox");
        expect_same_as_read_vox(must(read_figure(path)), path);
    }
}

}  // namespace
}  // namespace scree::test::vox
