#include "gpu/queue_order.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

using gpu::QueueKind;
using gpu::QueueOrder;
using gpu::Scope;
using Place = QueueOrder::Place;

constexpr gpu::Serial kPicture = 7;
constexpr gpu::Serial kBeforePicture = kPicture - 1;

/// As in a game whose ticks are queued behind its pictures.
QueueOrder running_game() {
    QueueOrder order;
    order.begin_tail(1);
    order.place(Scope::kWorlds, 0);
    return order;
}

TEST(QueueOrder, TailSignalsOnlyWhileWorldsWaitBehindPictures) {
    QueueOrder order;
    EXPECT_EQ(order.begin_tail(1), 0U);
    EXPECT_EQ(order.place(Scope::kWorlds, 1), Place{});
    EXPECT_EQ(order.begin_tail(3), 0U) << "the last picture was finished before the tick came";
    EXPECT_EQ(order.place(Scope::kWorlds, 2), Place{}) << "there is no signal to wait for yet";
    for (uint64_t i = 1; i <= QueueOrder::kTailsAfterUse; ++i) EXPECT_EQ(order.begin_tail(4 + i), i);
    EXPECT_EQ(order.begin_tail(20), 0U);
    EXPECT_EQ(order.place(Scope::kWorlds, 0), Place{}) << "an older picture's signal will not do";
}

TEST(QueueOrder, WithoutAPictureAllStaysOnTheMainQueue) {
    QueueOrder order;
    for (const Scope scope : {Scope::kWorlds, Scope::kAny, Scope::kWorlds, Scope::kPictures})
        EXPECT_EQ(order.place(scope, 0), Place{});
}

TEST(QueueOrder, WorldRunsBesideTheTailAndTheNextPictureWaitsForIt) {
    QueueOrder order = running_game();
    uint64_t last_async = 0;
    for (gpu::Serial picture = kPicture; picture < 50; picture += 10) {
        EXPECT_EQ(order.place(Scope::kAny, 0), (Place{QueueKind::kMain, last_async}));
        const uint64_t rays_done = order.begin_tail(picture);
        for (int batch = 0; batch < 2; ++batch) {
            EXPECT_EQ(order.place(Scope::kPictures, 0), Place{}) << "a window waits for no tick";
            EXPECT_EQ(order.place(Scope::kWorlds, 0), (Place{QueueKind::kAsync, rays_done, ++last_async}));
        }
    }
}

TEST(QueueOrder, WorldDoesNotOvertakeABatchThatMayReadIt) {
    QueueOrder order = running_game();
    order.begin_tail(kPicture);
    EXPECT_EQ(order.place(Scope::kAny, kBeforePicture), Place{});
    EXPECT_EQ(order.place(Scope::kWorlds, kBeforePicture), Place{});
}

TEST(QueueOrder, WorldReturnsToTheMainQueueBehindItsOwnWork) {
    QueueOrder order = running_game();
    order.begin_tail(kPicture);
    const Place beside = order.place(Scope::kWorlds, kBeforePicture);
    ASSERT_EQ(beside.queue, QueueKind::kAsync);
    EXPECT_EQ(order.place(Scope::kWorlds, kPicture), (Place{QueueKind::kMain, beside.signals}));
    EXPECT_EQ(order.place(Scope::kWorlds, kPicture), Place{});
}

}  // namespace
}  // namespace scree::test
