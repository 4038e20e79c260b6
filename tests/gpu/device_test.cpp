#include <gmock/gmock.h>

#include <cstdlib>
#include <iostream>
#include <numeric>

#include "core/access.h"
#include "gpu/context.h"
#include "support/support.h"

namespace scree::test {
namespace {

using gpu::Memory;
using testing::AllOf;
using testing::HasSubstr;

constexpr uint64_t kMebibyte = 1 << 20;

TEST(Device, IsChosenByIndexOrByPartOfItsName) {
    const std::vector<DeviceInfo> all = must(Device::list());
    const auto usable = std::ranges::find(all, "", &DeviceInfo::lacks);
    ASSERT_NE(usable, all.end());
    const Device by_index = must(Device::create({std::to_string(usable - all.begin())}));
    EXPECT_EQ(by_index.info().name, usable->name);
    EXPECT_GT(by_index.budget_bytes(), 0U);
    EXPECT_LE(by_index.budget_bytes(), usable->memory_bytes / 4 * 3);

    std::string part = usable->name.substr(1);
    for (char& letter : part) letter = static_cast<char>(std::toupper(letter));
    EXPECT_EQ(must(Device::create({part})).info().name, usable->name);
    EXPECT_THAT(message_of(Device::create({"abacus"})),
                AllOf(HasSubstr("'abacus'"), HasSubstr(usable->name)));
}

TEST(Device, KeepsItsKernelsInAFileAndReplacesADamagedOne) {
    const ScratchFolder folder;
    const DeviceDesc desc{.cache_folder = folder / "new" / "cache"};
    must(Device::create(desc));
    const std::filesystem::path file = *std::filesystem::directory_iterator(desc.cache_folder);
    const std::string whole = read_text(file);
    const auto written = std::filesystem::last_write_time(file) - std::chrono::hours(1);
    std::filesystem::last_write_time(file, written);
    must(Device::create(desc));
    EXPECT_EQ(std::filesystem::last_write_time(file), written) << "nothing was added";

    folder.write(file.string(), whole.substr(0, whole.size() - 6) + "damage");
    must(Device::create(desc));
    EXPECT_EQ(read_text(file), whole);
    must(Device::create({.cache_folder = file / "not a folder"}));
}

TEST(Device, AdoptedOneWorksAndIsLeftOpen) {
    Device own = make_device();
    VulkanHandles handles = vulkan_handles(own);
    {
        const Device adopted = must(adopt_device(handles, {.budget_bytes = kMebibyte}));
        EXPECT_EQ(adopted.info().name, own.info().name);
        EXPECT_TRUE(context_of(adopted)->allocate(kMebibyte, Memory::kDevice, "a test"));
        EXPECT_FALSE(context_of(adopted)->allocate(2 * kMebibyte, Memory::kDevice, "a test"));
    }
    EXPECT_TRUE(context_of(own)->allocate(kMebibyte, Memory::kDevice, "a test"));
    handles.queue_family = 99;
    EXPECT_THAT(message_of(adopt_device(handles)), HasSubstr("queue family 99, lacks a compute queue"));
    EXPECT_THAT(message_of(adopt_device({})), HasSubstr("needs its instance"));
}

// "llvmpipe (LLVM 15.0.6, 256 bits)" has most digits in its name.
TEST(Device, IndexPastTheListIsNotTakenForPartOfAName) {
    for (size_t index = must(Device::list()).size(); index < 10; ++index) {
        EXPECT_THAT(message_of(Device::create({std::to_string(index)})),
                    HasSubstr("no Vulkan device matches"));
    }
}

#ifndef _WIN32
[[noreturn]] void create_without_drivers() {
    const ScratchFolder folder;
    for (const char* variable : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) {
        setenv(variable, (folder / "none.json").c_str(), 1);
    }
    std::cerr << message_of(Device::create());
    std::filesystem::remove(folder.path());
    std::_Exit(0);
}
#endif

TEST(Device, WithoutADriverNamesTheRemedy) {
#ifdef _WIN32
    GTEST_SKIP() << "under Wine, a program cannot hide the drivers";
#else
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(create_without_drivers(), testing::ExitedWithCode(0),
                "no Vulkan device found.*mesa-vulkan-drivers");
#endif
}

TEST(HostMemory, ALargeBufferIsReusedForTheNextOfItsSize) {
    const Device device = must(Device::create());
    gpu::Context& context = *context_of(device);
    const auto allocate = [&](uint64_t mebibytes) {
        return must(context.allocate(mebibytes * kMebibyte, Memory::kHost, "a frame"));
    };
    *allocate(8).host<uint32_t>() = 0x5c4ee;
    EXPECT_EQ(allocate(9).bytes(), 9 * kMebibyte);
    EXPECT_EQ(*allocate(8).host<uint32_t>(), 0x5c4ee);
}

TEST(Memory, StaysWithinTheBudgetAndComesBack) {
    Device device = make_device(4 * kMebibyte);
    gpu::Context& context = *context_of(device);
    gpu::Buffer most = must(context.allocate(3 * kMebibyte, Memory::kDevice, "apples"));
    EXPECT_THAT(message_of(context.allocate(2 * kMebibyte, Memory::kDevice, "pears")),
                AllOf(HasSubstr("pears"), HasSubstr("2 MiB more"), HasSubstr("budget of 4 MiB")));
    EXPECT_THAT(message_of(context.allocate(uint64_t{1} << 40, Memory::kHost, "plums")), HasSubstr("plums"));
    const gpu::Buffer host = must(context.allocate(8 * kMebibyte, Memory::kHost, "a copy"));
    EXPECT_EQ(device.allocated_bytes(), 3 * kMebibyte);

    // A buffer that is dropped while commands use it lasts until they have run.
    gpu::Commands& commands = *must(context.begin());
    commands.fill(most, 7);
    commands.copy(most, 0, host, 0, most.bytes());
    most = {};
    must(context.submit(commands));
    most = must(context.allocate(4 * kMebibyte, Memory::kDevice, "pears"));
    EXPECT_EQ(host.host<uint32_t>()[3 * kMebibyte / 4 - 1], 7U);

    most = {};
    must(device.wait_idle());
    EXPECT_EQ(device.allocated_bytes(), 0U);
    EXPECT_EQ(device.peak_bytes(), 4 * kMebibyte);
}

TEST(Commands, SeeEarlierOnesAndAreTimedByPass) {
    Device device = make_device();
    gpu::Context& context = *context_of(device);
    std::vector<uint32_t> words(40'000);  // More than Vulkan writes in one command.
    std::iota(words.begin(), words.end(), 0);
    const gpu::Buffer middle = must(context.allocate(words.size() * 4, Memory::kDevice, "a test"));
    const gpu::Buffer host = must(context.allocate(words.size() * 4, Memory::kHost, "a test"));
    device.set_timing(Timing::kPasses);
    for (int batch = 0; batch < 3; ++batch) {
        gpu::Commands& commands = *must(context.begin());
        commands.pass(batch < 2 ? "up" : "down");
        if (batch == 0) commands.write(middle, 0, std::as_bytes(std::span(words)));
        if (batch == 1) commands.fill(middle, 9, 8, 4);
        if (batch == 2) commands.copy(middle, 0, host, 0, words.size() * 4);
        must(context.submit(commands));
    }
    must(device.wait_idle());
    words[2] = 9;
    EXPECT_TRUE(std::equal(words.begin(), words.end(), host.host<uint32_t>()));

    std::string passes;
    for (const PassTime& time : device.take_timings()) passes += time.name + std::to_string(time.count);
    EXPECT_EQ(passes, "up2down1");
    EXPECT_TRUE(device.take_timings().empty());
}

TEST(Commands, LongDispatchesFoldWithinVulkansLimit) {
    for (const uint32_t count : {0U, 1U, 32'768U, 32'769U, 65'536U, 1'048'577U, 1U << 28}) {
        const gpu::Groups groups = gpu::linear_groups(count);
        const uint64_t total = uint64_t{groups.x} * groups.y * groups.z;
        EXPECT_LE(std::max(groups.x, groups.y), 65'535U);
        EXPECT_GE(total, count);
        EXPECT_LT(total, count + groups.y);
    }
}

TEST(Device, SmallBuffersShareBlocksThatAreGivenBack) {
    Device device = make_device();
    gpu::Context& context = *context_of(device);
    for (const gpu::Memory memory : {gpu::Memory::kDevice, gpu::Memory::kHost}) {
        std::vector<gpu::Buffer> buffers(100);
        for (gpu::Buffer& buffer : buffers) buffer = must(context.allocate(100, memory, "a test"));
        EXPECT_EQ(buffers.front().handle(), buffers.back().handle());

        const gpu::Buffer read = must(context.allocate(4 * buffers.size(), gpu::Memory::kHost, "a test"));
        gpu::Commands& commands = *must(context.begin());
        commands.overlap([&] {
            for (uint32_t i = 100; i-- > 0;) commands.fill(buffers[i], i);
        });
        for (uint64_t i = 0; i < buffers.size(); ++i) commands.copy(buffers[i], 96, read, 4 * i, 4);
        must(context.wait(must(context.submit(commands))));
        for (uint32_t i = 0; i < buffers.size(); ++i) ASSERT_EQ(read.host<uint32_t>()[i], i);
    }
    must(device.wait_idle());
    EXPECT_EQ(device.allocated_bytes(), 0U);
    const Result<gpu::Buffer> refused =
        context.allocate(device.budget_bytes() + 1, gpu::Memory::kDevice, "a test");
    EXPECT_EQ(refused.error().code, ErrorCode::kOutOfMemory);
}

}  // namespace
}  // namespace scree::test
