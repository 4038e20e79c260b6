#include "gpu/adapter.h"

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "support/support.h"

namespace scree::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::vector<gpu::Adapter> laptop() {
    return {{.info = {.name = "llvmpipe", .software = true}, .type = VK_PHYSICAL_DEVICE_TYPE_CPU},
            {.info = {.name = "Radeon RX"}, .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
            {.info = {.name = "Radeon Vega"}, .type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU}};
}

TEST(Adapters, FastestOneThatPresentsIsChosen) {
    std::vector<gpu::Adapter> all = laptop();
    EXPECT_EQ(must(gpu::choose_adapter(all, "")).info.name, "Radeon RX");
    all[1].presents = false;
    EXPECT_EQ(must(gpu::choose_adapter(all, "")).info.name, "Radeon Vega");
    EXPECT_EQ(must(gpu::choose_adapter(all, "radeon")).info.name, "Radeon Vega");
    all[2].info.lacks = "shaderInt64";
    EXPECT_EQ(must(gpu::choose_adapter(all, "")).info.name, "llvmpipe");
    all[0].presents = false;
    EXPECT_THAT(message_of(gpu::choose_adapter(all, "")), HasSubstr("no usable Vulkan device can draw"));
}

TEST(Adapters, AsyncQueueIsOfAFamilyThatOnlyComputes) {
    constexpr VkQueueFamilyProperties kDraws{VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, 1, 64};
    constexpr VkQueueFamilyProperties kCopies{VK_QUEUE_TRANSFER_BIT, 1, 64};
    constexpr VkQueueFamilyProperties kComputes{VK_QUEUE_COMPUTE_BIT, 1, 64};
    constexpr VkQueueFamilyProperties kUntimed{VK_QUEUE_COMPUTE_BIT, 1, 0};
    EXPECT_EQ(gpu::choose_async_family(std::array{kDraws, kCopies, kComputes}, 0), 2U);
    EXPECT_EQ(gpu::choose_async_family(std::array{kDraws, kDraws, kCopies, kUntimed}, 0), std::nullopt);
    EXPECT_EQ(gpu::choose_async_family(std::array{kComputes}, 0), std::nullopt);
}

TEST(Adapters, NamedOneThatCannotPresentIsRefused) {
    std::vector<gpu::Adapter> all = laptop();
    all[1].presents = false;
    for (const char* name : {"rx", "1"}) {
        EXPECT_THAT(message_of(gpu::choose_adapter(all, name)),
                    HasSubstr("'Radeon RX' cannot draw on this display; choose 'Radeon Vega'"));
    }
}

TEST(Adapters, LimitsThatAreTooLowAreNamed) {
    // The least that Vulkan 1.2 allows.
    VkPhysicalDeviceLimits limits{.maxPushConstantsSize = 128,
                                  .maxComputeSharedMemorySize = 16384,
                                  .maxComputeWorkGroupCount = {65535, 65535, 65535},
                                  .maxComputeWorkGroupInvocations = 128,
                                  .maxComputeWorkGroupSize = {128, 128, 64}};
    EXPECT_THAT(gpu::missing_limits(limits),
                AllOf(HasSubstr("maxComputeWorkGroupInvocations of 256 (it has 128)"),
                      HasSubstr("maxComputeWorkGroupSize[0]"), HasSubstr("maxComputeSharedMemorySize")));
    limits.maxComputeSharedMemorySize = 32768;
    limits.maxComputeWorkGroupInvocations = limits.maxComputeWorkGroupSize[0] = 256;
    EXPECT_EQ(gpu::missing_limits(limits), "");
    limits.maxComputeWorkGroupCount[2] = 1024;
    limits.maxPushConstantsSize = 64;
    EXPECT_THAT(gpu::missing_limits(limits),
                AllOf(HasSubstr("maxComputeWorkGroupCount[2]"), HasSubstr("maxPushConstantsSize")));
}

/// What a kernel's SPIR-V asks of a device. Shared memory is laid out as std430, which Vulkan gives as the
/// most that a driver may take.
class KernelNeeds {
public:
    /// `text` is a list of hexadecimal words, as the build embeds it.
    explicit KernelNeeds(std::string text) {
        std::ranges::replace_if(text, [](char c) { return c == '{' || c == ',' || c == '}'; }, ' ');
        std::istringstream stream(text);
        std::vector<uint32_t> words;
        for (uint32_t word = 0; stream >> std::hex >> word;) words.push_back(word);
        constexpr size_t kHeaderWords = 5;
        for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16)
            read(words[at] & 0xffff, std::span(words).subspan(at + 1, (words[at] >> 16) - 1));
    }

    [[nodiscard]] std::array<uint32_t, 3> group_size() const { return group_size_; }
    [[nodiscard]] uint32_t shared_bytes() const { return shared_.bytes; }

private:
    struct Type {
        uint32_t bytes = 0;
        uint32_t alignment = 1;

        [[nodiscard]] uint32_t stride() const { return (bytes + alignment - 1) / alignment * alignment; }
        void append(const Type& member) {
            bytes = Type{bytes, member.alignment}.stride() + member.stride();
            alignment = std::max(alignment, member.alignment);
        }
    };

    // The numbers are those of the SPIR-V specification.
    void read(uint32_t opcode, std::span<const uint32_t> operands) {
        constexpr uint32_t kLocalSize = 17;
        constexpr uint32_t kWorkgroup = 4;
        switch (opcode) {
            case 16:  // OpExecutionMode
                if (operands[1] == kLocalSize) group_size_ = {operands[2], operands[3], operands[4]};
                break;
            case 20:  // OpTypeBool
                types_[operands[0]] = {4, 4};
                break;
            case 21:  // OpTypeInt
            case 22:  // OpTypeFloat
                types_[operands[0]] = {operands[1] / 8, operands[1] / 8};
                break;
            case 23: {  // OpTypeVector
                const uint32_t bytes = types_[operands[1]].bytes * (operands[2] == 3 ? 4 : operands[2]);
                types_[operands[0]] = {bytes, bytes};
                break;
            }
            case 24:    // OpTypeMatrix
            case 28: {  // OpTypeArray
                const Type item = types_[operands[1]];
                const uint32_t count = opcode == 24 ? operands[2] : constants_[operands[2]];
                types_[operands[0]] = {item.stride() * count, item.alignment};
                break;
            }
            case 30:  // OpTypeStruct
                for (const uint32_t member : operands.subspan(1)) types_[operands[0]].append(types_[member]);
                break;
            case 32:  // OpTypePointer
                types_[operands[0]] = operands[1] == kWorkgroup ? types_[operands[2]] : Type{8, 8};
                break;
            case 43:  // OpConstant
                constants_[operands[1]] = operands[2];
                break;
            case 59:  // OpVariable
                if (operands[2] == kWorkgroup) shared_.append(types_[operands[0]]);
                break;
            default:
                break;
        }
    }

    std::map<uint32_t, Type> types_;
    std::map<uint32_t, uint32_t> constants_;
    std::array<uint32_t, 3> group_size_{};
    Type shared_;
};

TEST(Adapters, StatedNeedsCoverEveryEmbeddedKernel) {
    uint32_t max_invocations = 0;
    uint32_t max_shared = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("src"))) {
        if (entry.path().extension() != ".comp") continue;
        const std::filesystem::path name = entry.path().lexically_relative(source_path("src"));
        SCOPED_TRACE(name.string());
        const KernelNeeds needs(
            read_text((SCREE_GENERATED_DIR / *name.begin() / name.filename()).replace_extension(".inc")));
        const std::array<uint32_t, 3> size = needs.group_size();
        EXPECT_THAT(size, testing::Each(testing::Gt(0U)));
        EXPECT_THAT(size, testing::Pointwise(testing::Le(), gpu::kNeededGroupSize));
        EXPECT_LE(needs.shared_bytes(), gpu::kNeededSharedBytes);
        max_invocations = std::max(max_invocations, size[0] * size[1] * size[2]);
        max_shared = std::max(max_shared, needs.shared_bytes());
    }
    EXPECT_EQ(max_invocations, gpu::kNeededInvocations);
    EXPECT_GT(max_shared, gpu::kNeededSharedBytes * 3 / 4) << "devices would be refused for nothing";
}

}  // namespace
}  // namespace scree::test
