#pragma once

#include <memory>

#include "gpu/context.h"
#include "gpu/graphics_stages.h"

namespace scree::gpu {

/// Rasterises triangles into a word for each pixel: what the fragment shader gave for the one with the
/// greatest depth, or 0. Both sides of a triangle are drawn.
class Raster {
public:
    /// The vertex shader has no inputs but its index and its push constants.
    [[nodiscard]] static Result<std::unique_ptr<Raster>> create(Context& context, int width, int height,
                                                                const Shader& vertex, const Shader& fragment);
    Raster(Context& context, VkExtent2D size)
        : context_(context.shared_from_this()), size_(size), stages_(context) {}
    Raster(const Raster&) = delete;
    Raster& operator=(const Raster&) = delete;
    /// Waits for the last draw.
    ~Raster();

    /// Replaces words(). `counts` begins with a VkDrawIndirectCommand.
    template <class Args>
    void draw_indirect(Commands& commands, const Args& args, const Buffer& counts) {
        static_assert(sizeof(Args) <= kMaxArgsBytes);
        record(commands, std::as_bytes(std::span(&args, 1)), counts);
    }
    /// Top row first.
    [[nodiscard]] const Buffer& words() const { return words_; }

private:
    struct Attachment {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
        Buffer memory;
    };

    Result<> check_device() const;
    Result<> make_attachment(Attachment& made, VkFormat format, VkImageUsageFlags usage,
                             VkImageAspectFlags aspect);
    Result<> make_target();
    Result<> make_pipeline(const Shader& vertex, const Shader& fragment);
    void record(Commands& commands, std::span<const std::byte> args, const Buffer& counts);

    std::shared_ptr<Context> context_;
    VkExtent2D size_;
    Attachment color_;
    Attachment depth_;
    Buffer words_;
    VkRenderPass pass_ = VK_NULL_HANDLE;
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
    GraphicsStages stages_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    Serial last_draw_ = 0;
};

}  // namespace scree::gpu
