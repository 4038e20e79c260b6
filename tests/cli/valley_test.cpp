#include <gmock/gmock.h>

#include <cstring>

#include <scree/cell.h>
#include "cli/program.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, AMapsHeightsAreThoseOfTheCells) {
    const std::string region = "--region=-40,0,100,8,400,132";
    output_of({"map", "valley", region, "--layer", "height", "-o", "height.npy"});
    output_of({"convert", "valley", region, "cells.npy"});
    const Npy map = read_npy("height.npy");
    ASSERT_THAT(map.header, testing::AllOf(HasSubstr("<i4"), HasSubstr("(32, 48)")));
    const Ids ids = read_ids("cells.npy");
    for (int i = 0; i < 48 * 32; ++i) {
        int32_t height = 0;
        std::memcpy(&height, &map.data[4L * i], 4);
        ASSERT_THAT(ids.at({i % 48, height, i / 48}), testing::AnyOf(kStone, kSoil, kGrass));
        ASSERT_THAT(ids.at({i % 48, height + 1, i / 48}), testing::AnyOf(kAir, kWater, kWood, kLeaves));
    }
}

TEST_F(Program, AMapNamesItsValuesAndItsMistakes) {
    EXPECT_THAT(output_of({"map", "valley", "--layer", "grass-height", "--step", "4000", "-o", "grass.png",
                           "--json"}),
                HasSubstr(R"("names":["none","surface","short","medium","long"])"));
    expect_refusal(run({"map", "valley", "--layer", "rain", "-o", "a.png"}), 2, {"rain", "moisture"});
    expect_refusal(run({"map", "town", "-o", "a.png"}), 1, {"town", "valley"});
    expect_refusal(run({"map", "valley", "--step", "1", "-o", "a.png"}), 1, {"--step"});
}

TEST_F(Program, AnEndlessWorldIsSavedWholeAndExportedInParts) {
    folder_.write("s.toml",
                  "window = [256, 256, 256]\n[[add]]\nnoise = { height = 0 }\n[[add]]\nsphere = { center = "
                  "[0, 50, 0], radius = 4 }\nmaterial = 'sand'");
    EXPECT_THAT(output_of({"simulate", "s.toml", "--ticks", "5", "-o", "s.scree", "--json"}),
                HasSubstr(R"("size":null)"));
    expect_refusal(run({"convert", "s.scree", "s.vox"}), 1, {"endless", "--region"});
    EXPECT_THAT(output_of({"info", "s.scree", "--region=-9,30,-9,9,60,9", "--json"}),
                HasSubstr(R"("sand":280)"));
}

}  // namespace
}  // namespace scree::test
