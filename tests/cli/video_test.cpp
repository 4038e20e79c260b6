// Video, numbered frames and EXR.
#include <gmock/gmock.h>
#include <tinyexr.h>

#include <cstdlib>
#include <filesystem>

#include "cli/program.h"

namespace scree::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFallingSand = R"(
    size = [24, 24, 24]
    camera = { position = [12, 14, 50], look_at = [12, 12, 12], key = [{ time = 1, position = [40, 20, 40] }] }
    add = [{ box = { min = [0, 0, 0], max = [24, 2, 24] }, color = "#c02020" },
           { sphere = { center = [7, 18, 12], radius = 4 }, material = "sand" }]
)";

class Video : public Program {
protected:
    void SetUp() override {
        Program::SetUp();
        folder_.write("sand.toml", kFallingSand);
    }

    static Words render(const std::string& output, Words more = {}, const std::string& input = "sand.toml") {
        more.insert(more.begin(),
                    {"render", input, "-o", output, "--resolution", "32x24", "--view", "albedo"});
        return more;
    }

    [[nodiscard]] std::string file(std::string_view name) const { return read_text(folder_ / name); }

    [[nodiscard]] Words files() const {
        Words names;
        for (const fs::path& path : fs::directory_iterator(folder_.path())) names.push_back(path.filename());
        return names;
    }
};

TEST_F(Video, FramesAreStillsOfTheirMomentHoweverTheRunIsSplit) {
    output_of(render("all.npy", {"--seconds", "1", "--fps", "8", "--ticks", "2"}));
    output_of(render("part.npy", {"--seconds", "1", "--fps", "8", "--ticks", "2", "--frames", "3:5"}));
    EXPECT_THAT(files(), testing::SizeIs(1 + 8 + 2));
    EXPECT_EQ(file("part-0003.npy"), file("all-0003.npy"));
    EXPECT_EQ(file("part-0004.npy"), file("all-0004.npy"));
    EXPECT_NE(file("all-0003.npy"), file("all-0004.npy"));

    // Frame 1 is an eighth of a second in, after 7 ticks. A save keeps the path.
    output_of({"convert", "sand.toml", "sand.scree"});
    output_of(render("still.npy", {"--time", "0.125", "--ticks", "9"}, "sand.scree"));
    EXPECT_EQ(file("still.npy"), file("all-0001.npy"));
}

TEST_F(Video, TurntableIsHalfWayRoundInTheMiddleFrame) {
    const Words fixed{"--set", "camera.key=[]"};
    output_of(render("turn.png", {fixed[0], fixed[1], "--seconds", "1", "--fps", "4", "--turntable",
                                  "--ticks-per-frame", "0"}));
    output_of(render("behind.png", {fixed[0], fixed[1], "--set", "camera.position=[12,14,-26]"}));
    EXPECT_EQ(file("turn-0002.png"), file("behind.png"));
    EXPECT_NE(file("turn-0000.png"), file("behind.png"));
}

TEST_F(Video, Mp4HasEveryFrameInItsColorsWhateverItsName) {
    const std::string name = "./-y file:$(x) %d.mp4";
    output_of(render(name, {"--fps", "10"}));
    EXPECT_THAT(files(), testing::UnorderedElementsAre("sand.toml", name.substr(2)));
    fs::rename(folder_ / name, folder_ / "film.mp4");
    const std::string decode = "cd '" + folder_.path().string() +
                               "' && ffmpeg -loglevel error -i film.mp4 -pix_fmt rgb24 -f rawvideo film.rgb"
                               " && ffmpeg -loglevel error -i first.png -pix_fmt rgb24 -f rawvideo first.rgb";
    output_of(render("first.png"));
    ASSERT_EQ(std::system(decode.c_str()), 0);

    // The colr box: BT.709 primaries, the sRGB curve and the BT.709 matrix.
    EXPECT_THAT(file("film.mp4"), testing::HasSubstr(std::string("colrnclx\0\1\0\x0d\0\1", 14)));

    // The path lasts a second, and has a frame at each end.
    const std::string film = file("film.rgb");
    const std::string first = file("first.rgb");
    ASSERT_EQ(film.size(), first.size() * 11);
    double error = 0;
    for (size_t index = 0; index < first.size(); ++index) {
        error += std::abs(static_cast<uint8_t>(film[index]) - static_cast<uint8_t>(first[index]));
    }
    EXPECT_LT(error / static_cast<double>(first.size()), 6);
}

TEST_F(Video, ExrHoldsTheFloatsOfTheNpy) {
    output_of(render("a.exr"));
    output_of(render("a.npy"));
    float* rgba = nullptr;
    int width = 0;
    int height = 0;
    ASSERT_EQ(LoadEXR(&rgba, &width, &height, (folder_ / "a.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    std::string rgb;
    for (int pixel = 0; pixel < width * height; ++pixel) {
        rgb.append(reinterpret_cast<const char*>(rgba + pixel * 4), 3 * sizeof(float));
    }
    std::free(rgba);
    EXPECT_EQ(width, 32);
    EXPECT_EQ(rgb, read_npy("a.npy").data);
}

TEST_F(Video, MistakesAreNamedAndLeaveNoFile) {
    // The input is missing too, so ffmpeg was looked for before any work.
    expect_refusal(run(render("a.mp4", {}, "missing.vox"), {"PATH=/nowhere"}), 1,
                   {"a.mp4", "ffmpeg", "PATH"});
    expect_refusal(run(render("a.png", {"--turntable"})), 2, {"--turntable", "--seconds"});
    expect_refusal(run(render("a.mp4", {"--frames", "5:5"})), 2, {"--frames", "A:B"});
    expect_refusal(run(render("a.mp4", {"--frames", "31:40"})), 1, {"last frame is 30"});
    expect_refusal(run(render("a.mp4", {"--set", "camera.key.1.time=1"})), 1, {"has the time 1 too"});
    expect_refusal(run(render("a.mp4", {"--set", "camera.key.0.position=[12,10,-26]"})), 1,
                   {"frame 15", "looks at its own position"});

    const ScratchFolder programs;
    fs::permissions(programs.write("ffmpeg", "#!/bin/sh\necho No space left >&2\nexit 3\n"),
                    fs::perms::owner_all);
    expect_refusal(run(render("a.mp4"), {"PATH=" + programs.path().string()}), 1,
                   {"status 3", "No space left"});
    EXPECT_THAT(files(), testing::ElementsAre("sand.toml"));
}

}  // namespace
}  // namespace scree::test
