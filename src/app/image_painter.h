#pragma once

#include <scree/image.h>
#include <scree/ui.h>

#include <deque>
#include <memory>
#include <optional>

#include "app/image_args.h"
#include "gpu/present/overlay_pipeline.h"

namespace scree {

struct UiImage::Texels {
    const gpu::Context* context = nullptr;  ///< Kept alive by `buffer`.
    gpu::Buffer buffer;
    int width = 0;
    int height = 0;
};

namespace app {

/// Draws images among Dear ImGui's own triangles. Its Vulkan backend in Debian 12, version 1.86, has no
/// texture but the font's, so this class has a pipeline of its own, which a draw callback binds.
class ImagePainter {
public:
    /// `presenter` must outlive it.
    [[nodiscard]] static Result<std::unique_ptr<ImagePainter>> create(gpu::Presenter& presenter);
    explicit ImagePainter(gpu::Context& context) : context_(context) {}

    [[nodiscard]] Result<UiImage> load(const ByteImage& image);

    /// Lets go of the last frame's images. Their buffers are freed once the GPU is done with them.
    void begin_frame() {
        draws_.clear();
        picture_.reset();
    }
    /// Adds `image` to the current Dear ImGui window, stretched to `area`.
    void paint(const UiImage& image, const Rect& area);
    /// Puts `picture` under this frame's interface, stretched to `area` of a window of this size.
    void set_picture(const GpuImage& picture, const Rect& area, VkExtent2D window);
    /// Where the callbacks record, while Dear ImGui's draw data is rendered.
    void set_commands(VkCommandBuffer commands) { commands_ = commands; }
    /// For the first callback of a frame.
    void record_picture() const;

private:
    struct Draw {
        const ImagePainter* painter = nullptr;
        UiImage image;
        UiImageArgs args{};
    };

    struct Picture {
        UiImageArgs args{};
        Rect area;
    };

    void record(const Rect& clip, const UiImageArgs& args) const;

    gpu::Context& context_;
    std::unique_ptr<gpu::OverlayPipeline> pipeline_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::optional<Picture> picture_;
    std::deque<Draw> draws_;  ///< A deque, since the callbacks point at its elements.
};

}  // namespace app
}  // namespace scree
