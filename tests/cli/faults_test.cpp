#include <gmock/gmock.h>

#include "cli/program.h"

namespace scree::test {
namespace {

TEST_F(Program, ALostDeviceFullMemoryOrCtrlCEndsWithAMessageAndTheLastSaveWhole) {
    folder_.write(
        "s.toml",
        "size = [32, 32, 32]\n[[add]]\nsphere = { center = [16, 20, 16], radius = 6 }\nmaterial = 'sand'");
    output_of({"convert", "s.toml", "s.scree"});
    const std::string saved = read_text(folder_ / "s.scree");
    for (const auto& [fault, message] :
         {std::pair{"lost", "lost"}, {"full", "memory"}, {"interrupt", "interrupted"}}) {
        for (const int after : {0, 3, 5}) {
            // By then, all memory has been allocated.
            if (after == 5 && fault == std::string("full")) continue;
            const Outcome outcome =
                run({"simulate", "s.scree", "--ticks", "40", "-o", "s.scree"},
                    {"--default-signal=INT", std::string("LD_PRELOAD=") + SCREE_FAULTY_VULKAN,
                     "ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0",
                     std::string("SCREE_FAULT=") + fault, "SCREE_FAULT_AFTER=" + std::to_string(after)});
            EXPECT_EQ(outcome.status, fault == std::string("interrupt") ? -1 : 1) << fault << after;
            EXPECT_THAT(outcome.err, testing::HasSubstr(message));
            ASSERT_EQ(read_text(folder_ / "s.scree"), saved);
            EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 2);
        }
    }
}

}  // namespace
}  // namespace scree::test
