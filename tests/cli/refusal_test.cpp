// Help, wrong usage and bad input.
#include <gmock/gmock.h>

#include "cli/program.h"
#include "formats/vox_builder.h"
#include "support/full_disk.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kBlock = "size = [64, 64, 64]\nadd.box = { min = [0, 0, 0], max = [9, 9, 9] }";

TEST_F(Program, HelpShowsExamplesOfEachCommand) {
    const std::string overview = output_of({"--help"});
    for (const std::string name : {"play", "render", "simulate", "convert", "info", "bench", "devices"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + name + " "));
        EXPECT_THAT(output_of({name, "--help"}), HasSubstr("Examples:\n  scree " + name));
    }
    EXPECT_THAT(output_of({"--version"}), testing::MatchesRegex("scree [0-9.]+ \\(([0-9a-f]+|unknown)\\)\n"));
}

TEST_F(Program, WrongUsageEndsWithStatus2) {
    const std::vector<std::pair<Words, std::string>> cases{
        {{"paint"}, "'paint' is not a command"},
        {{"info"}, "INPUT"},
        {{"info", "town", "--colour"}, "--colour"},
        {{"info", "town", "--set", "seed"}, "KEY=VALUE"},
        {{"info", "town", "--region", "0,0,0,4,4"}, "six whole numbers"},
        {{"info", "town", "--region", "4,0,0,4,4,4"}, "to be above"},
        {{"info", "town", "--memory", "lots"}, "2GiB"},
        {{"convert", "town"}, "OUT"},
        {{"simulate", "town"}, "--ticks N or --until-rest"},
        {{"simulate", "town", "--ticks", "-1"}, "0 or more"},
        {{"render", "town"}, "--output"},
        {{"render", "town", "-o", "a.png", "--resolution", "0x5"}, "sides from 1 to 16384"},
        {{"render", "town", "-o", "a.png", "--view", "xray"}, "lit, albedo, normal or depth"},
        {{"render", "town", "-o", "a.png", "--method", "splats"}, "rays, cubes, greedy or smooth"},
        {{"play", "--method", "rays", "--wireframe"}, "rays have no edges"},
    };
    for (const auto& [arguments, cause] : cases) expect_refusal(run(arguments), 2, {cause});
}

TEST_F(Program, BadFileIsNamedAndTheOutputStays) {
    folder_.write("block.toml", kBlock);
    output_of({"convert", "block.toml", "out.scree"});
    const std::string save = read_text(folder_ / "out.scree");
    const std::string model = vox::file(vox::dot(1));
    const std::vector<std::pair<std::string, std::string>> files{
        {"empty.toml", ""},
        {"empty.vox", ""},
        {"empty.scree", ""},
        {"cut.toml", std::string(kBlock.substr(0, 40))},
        {"cut.vox", model.substr(0, model.size() - 3)},
        {"cut.scree", save.substr(0, save.size() / 2)},
        {"save.toml", save},
        {"save.vox", save},
        {"model.scree", model},
        {"notes.txt", "hello"},
    };
    for (const auto& [name, content] : files) {
        folder_.write(name, content);
        expect_refusal(run({"convert", name, "out.scree"}), 1, {"scree: " + name + ":"});
    }
    expect_refusal(run({"convert", "gone.vox", "out.scree"}), 1, {"gone.vox", "No such file"});
    expect_refusal(run({"convert", "iland", "out.scree"}), 1, {"iland", "island"});
    EXPECT_EQ(read_text(folder_ / "out.scree"), save);
}

TEST_F(Program, BadOutputIsRefusedBeforeTheInputIsRead) {
    expect_refusal(run({"simulate", "gone.toml", "--ticks", "9", "-o", "no/a.scree"}), 1, {"no/a.scree"});
    expect_refusal(run({"render", "gone.toml", "-o", "a.gif"}), 1, {"a.gif", "one of .png, .exr, .npy"});
    expect_refusal(run({"convert", "gone.toml", "gone.toml"}), 1, {"one of .scree, .vox, .png, .npy"});
}

TEST_F(Program, FullDiskLeavesTheOldOutput) {
    folder_.write("block.toml", kBlock);
    const auto run_on_full_disk = [&](const Words& words) {
        const FullDisk full(2000);
        return run(words, {"MESA_SHADER_CACHE_DISABLE=true"});
    };
    if (run_on_full_disk({"info", "block.toml"}).status < 0)
        GTEST_SKIP()
            << "this Vulkan driver keeps its memory in files, so it dies of the limit that fakes a full disk";
    for (const std::string name : {"old.scree", "old.npy"}) {
        folder_.write(name, "old");
        expect_refusal(run_on_full_disk({"convert", "block.toml", name}), 1, {name, "too large"});
        EXPECT_EQ(read_text(folder_ / name), "old");
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 3);
}

TEST_F(Program, WorldOverTheBudgetIsRefused) {
    folder_.write("big.toml", "size = [4096, 1024, 4096]");
    expect_refusal(run({"info", "big.toml", "--memory", "16MiB"}), 1, {"big.toml", "budget"});
}

TEST_F(Program, MissingDeviceIsNamed) {
    const Words no_driver{"VK_ICD_FILENAMES=none.json", "VK_DRIVER_FILES=none.json"};
    expect_refusal(run({"info", "town"}, no_driver), 1, {"Vulkan"});
    expect_refusal(run({"devices"}, no_driver), 1, {"Vulkan"});
    expect_refusal(run({"info", "town", "--device", "abacus"}), 1, {"abacus"});
}

}  // namespace
}  // namespace scree::test
