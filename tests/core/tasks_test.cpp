#include "core/tasks.h"

#include <gtest/gtest.h>

#include "core/parallel.h"

namespace scree::test {
namespace {

TEST(Tasks, MayWaitForOneAnotherDeeperThanThereAreThreads) {
    const std::function<int(int)> depth_of = [&](int levels) {
        return levels == 0 ? 0 : 1 + Task<int>([&] { return depth_of(levels - 1); }).get();
    };
    EXPECT_EQ(depth_of(200), 200);

    std::atomic<int> calls = 0;
    in_parallel(20, [&](size_t) { in_parallel(20, [&](size_t) { ++calls; }); });
    EXPECT_EQ(calls, 400);
}

TEST(Tasks, OneThatIsDroppedHasEitherFinishedOrNeverStarts) {
    std::atomic<int> running = 0;
    for (int round = 0; round < 1000; ++round) {
        {
            const Task<> task([&] {
                ++running;
                std::this_thread::yield();
                --running;
            });
        }
        ASSERT_EQ(running, 0);
    }
}

}  // namespace
}  // namespace scree::test
