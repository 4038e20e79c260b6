// Ticks that run beside the last picture.
#include <gmock/gmock.h>
#include <scree/readback.h>
#include <scree/renderer.h>
#include <scree/simulation.h>
#include <scree/vulkan.h>

#include "core/access.h"
#include "gpu/context.h"
#include "support/support.h"

namespace scree::test {
namespace {

struct Film {
    std::vector<std::vector<std::byte>> frames;
    uint64_t hash = 0;
    int async_batches = 0;
};

/// Sand falls and is dug at, under a brush. Each edit and tick is queued while a picture is drawn.
Film play(Device device, Preset preset) {
    constexpr int kFrames = 12;
    const int side = device.info().software ? 96 : 2048;
    World world = must(World::create(device, {.bounds = {{0, 0, 0}, {64, 64, 64}}}));
    Simulation simulation = must(Simulation::create(world));
    must(world.edit({.shape = Box{{0, 0, 0}, {64, 4, 64}}, .material = kStone}).wait());
    must(world.edit({.shape = Box{{16, 24, 16}, {48, 56, 48}}, .material = kSand}).wait());
    must(simulation.step(1).wait());
    Renderer renderer = must(Renderer::create(device, {side, side, 1}));
    const Shot shot{.camera = {.position = {90, 60, 100}, .look_at = {32, 24, 32}},
                    .brush = BrushPreview{.aim = {{{32, 63, 32}, {0, -1, 0}}}, .shape = Sphere{{}, 6}},
                    .preset = preset,
                    .seconds = 0};
    gpu::Context& context = *context_of(device);
    const gpu::Serial first = context.last_submitted();

    std::vector<Ticket<HostImage>> copies;
    for (int frame = 0; frame < kFrames; ++frame) {
        must(renderer.draw(world, shot));
        world.edit({.shape = Sphere{{16.0 + 3 * frame, 40, 48}, 5}, .material = kAir});
        const Ticket<> ticks = simulation.step(2);
        copies.push_back(read_image(device, renderer.image()));
        must(ticks.wait());
    }

    Film film{.hash = must(world.count(world.bounds()).wait()).hash};
    for (const Ticket<HostImage>& copy : copies) {
        const HostImage image = must(copy.wait());
        const auto* bytes = static_cast<const std::byte*>(image.pixels.get());
        film.frames.emplace_back(bytes, bytes + ptrdiff_t{4} * side * side);
    }
    for (gpu::Serial serial = first + 1; serial <= context.last_submitted(); ++serial) {
        if (context.time_of(serial).value_or(gpu::BatchTime{}).queue == gpu::QueueKind::kAsync)
            ++film.async_batches;
    }
    return film;
}

TEST(AsyncQueue, ChangesNoPictureAndNoCell) {
    const Device own = make_device();
    VulkanHandles two = vulkan_handles(own);
    // Lavapipe has one queue. In both roles it runs nothing side by side, but takes the same submissions.
    if (two.async_queue == VK_NULL_HANDLE) {
        two.async_queue_family = two.queue_family;
        two.async_queue = two.queue;
    }
    VulkanHandles one = two;
    one.async_queue = VK_NULL_HANDLE;
    for (const Preset preset : {Preset::kLow, Preset::kDefault}) {
        const Film serial = play(must(adopt_device(one)), preset);
        const Film overlapped = play(must(adopt_device(two)), preset);
        EXPECT_EQ(serial.async_batches, 0);
        EXPECT_GT(overlapped.async_batches, 0);
        EXPECT_EQ(overlapped.hash, serial.hash);
        EXPECT_TRUE(serial.frames.front() != serial.frames.back());
        EXPECT_TRUE(overlapped.frames == serial.frames);
    }
}

TEST(AsyncQueue, FamilyThatIsNotThereIsRefused) {
    const Device own = make_device();
    VulkanHandles handles = vulkan_handles(own);
    handles.async_queue_family = 99;
    handles.async_queue = handles.queue;
    EXPECT_THAT(message_of(adopt_device(handles)), testing::HasSubstr("no queue family 99 with compute"));
}

}  // namespace
}  // namespace scree::test
