#include "app/image_painter.h"

#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/shaders.h"
#include "app/ui_items.h"
#include "core/try.h"

namespace scree::app {
namespace {

constexpr int kMaxImageEdge = 8192;

static_assert(sizeof(UiImageArgs) == 40);

UiImageArgs stretched(const gpu::Buffer& texels, int width, int height, const Rect& area) {
    return {.texels = texels.address(),
            .width = static_cast<uint32_t>(width),
            .height = static_cast<uint32_t>(height),
            .left = static_cast<float>(area.x),
            .top = static_cast<float>(area.y),
            .texels_per_pixel_x = static_cast<float>(width / area.width),
            .texels_per_pixel_y = static_cast<float>(height / area.height),
            .opacity = 1,
            .bilinear = 0};
}

void copy_as_rgba(const ByteImage& image, uint8_t* rgba) {
    const int green = image.channels >= 3 ? 1 : 0;
    const bool has_alpha = image.channels % 2 == 0;
    for (size_t at = 0; at < image.values.size(); at += image.channels) {
        const uint8_t* from = &image.values[at];
        const std::array texel{from[0], from[green], from[2 * green],
                               has_alpha ? from[image.channels - 1] : uint8_t{255}};
        rgba = std::ranges::copy(texel, rgba).out;
    }
}

}  // namespace

Result<std::unique_ptr<ImagePainter>> ImagePainter::create(gpu::Presenter& presenter) {
    auto painter = std::make_unique<ImagePainter>(presenter.context());
    SCREE_ASSIGN(painter->pipeline_, gpu::OverlayPipeline::create(presenter, app_shaders::kImageCover,
                                                                  app_shaders::kImageFilter));
    return painter;
}

Result<UiImage> ImagePainter::load(const ByteImage& image) {
    if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > kMaxImageEdge) {
        return fail("an image for the interface cannot be {}x{} pixels; each side must be from 1 to {}",
                    image.width, image.height, kMaxImageEdge);
    }
    const uint64_t texels = static_cast<uint64_t>(image.width) * image.height;
    if (image.channels < 1 || image.channels > 4 || image.values.size() != texels * image.channels) {
        return fail(
            "an image of {}x{} pixels cannot have {} channels and {} values; give 1 to 4 channels, and a "
            "value for each in each pixel",
            image.width, image.height, image.channels, image.values.size());
    }
    const uint64_t bytes = 4 * texels;
    SCREE_ASSIGN(const gpu::Buffer staging, context_.allocate(bytes, gpu::Memory::kHost, "an image"));
    SCREE_ASSIGN(gpu::Buffer buffer, context_.allocate(bytes, gpu::Memory::kDevice, "an image"));
    copy_as_rgba(image, staging.host<uint8_t>());
    SCREE_ASSIGN(gpu::Commands* const commands, context_.begin());
    commands->copy(staging, 0, buffer, 0, bytes);
    SCREE_TRY(context_.submit(*commands));
    return UiImage{std::make_shared<UiImage::Texels>(
        UiImage::Texels{&context_, std::move(buffer), image.width, image.height})};
}

void ImagePainter::paint(const UiImage& image, const Rect& area) {
    const UiImage::Texels& texels = *image.texels;
    if (texels.context != &context_ || !has_area(area)) return;
    UiImageArgs args = stretched(texels.buffer, texels.width, texels.height, area);
    args.opacity = ImGui::GetStyle().Alpha;
    draws_.push_back({this, image, args});
    const ImDrawCallback callback = [](const ImDrawList*, const ImDrawCmd* command) {
        const Draw& draw = *static_cast<const Draw*>(command->UserCallbackData);
        const ImVec4 clip = command->ClipRect;
        draw.painter->record({clip.x, clip.y, clip.z - clip.x, clip.w - clip.y}, draw.args);
    };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect({args.left, args.top},
                        {static_cast<float>(area.x + area.width), static_cast<float>(area.y + area.height)},
                        true);
    canvas.AddCallback(callback, &draws_.back());
    canvas.PopClipRect();
    canvas.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

void ImagePainter::set_picture(const GpuImage& picture, const Rect& area, VkExtent2D window) {
    if (!has_area(area)) return;
    picture_ = {stretched(*picture.pixels, picture.width, picture.height, area), area};
    picture_->args.bilinear = 1;
    // The window may have shrunk since the area was laid out.
    picture_->area.width = std::min(area.width, window.width - area.x);
    picture_->area.height = std::min(area.height, window.height - area.y);
}

void ImagePainter::record_picture() const {
    if (picture_) record(picture_->area, picture_->args);
}

// The backend has set the viewport to the whole window.
void ImagePainter::record(const Rect& clip, const UiImageArgs& args) const {
    const Point start{std::max(clip.x, 0.0), std::max(clip.y, 0.0)};
    const Point end{clip.x + clip.width, clip.y + clip.height};
    if (end.x <= start.x || end.y <= start.y) return;
    const VkRect2D scissor{{static_cast<int32_t>(start.x), static_cast<int32_t>(start.y)},
                           {static_cast<uint32_t>(end.x - start.x), static_cast<uint32_t>(end.y - start.y)}};
    pipeline_->draw(commands_, scissor, std::as_bytes(std::span(&args, 1)));
}

}  // namespace scree::app
