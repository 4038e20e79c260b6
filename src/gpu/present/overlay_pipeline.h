#pragma once

#include <memory>
#include <span>

#include "gpu/graphics_stages.h"
#include "gpu/present/presenter.h"

namespace scree::gpu {

/// Draws a triangle within a Presenter's overlay, and blends it by premultiplied alpha.
class OverlayPipeline {
public:
    /// `presenter` must outlive it. The vertex shader has no input but its index.
    [[nodiscard]] static Result<std::unique_ptr<OverlayPipeline>> create(Presenter& presenter,
                                                                         const Shader& vertex,
                                                                         const Shader& fragment);
    explicit OverlayPipeline(Context& context) : context_(context), stages_(context) {}
    OverlayPipeline(const OverlayPipeline&) = delete;
    OverlayPipeline& operator=(const OverlayPipeline&) = delete;
    /// Waits for the GPU.
    ~OverlayPipeline();

    /// The viewport must be set already. `args` become the fragment shader's push constants.
    void draw(VkCommandBuffer commands, const VkRect2D& scissor, std::span<const std::byte> args) const;

private:
    Result<> open(VkRenderPass pass, const Shader& vertex, const Shader& fragment);

    Context& context_;
    GraphicsStages stages_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
};

}  // namespace scree::gpu
