#include "render/canvas.h"

#include <cmath>

#include "render/shaders.h"

namespace scree {
namespace {

/// What the low preset takes for each pixel: 20 bytes to trace, 4 to shade, 16 of light, 2 of bloom and 4 to
/// show.
constexpr uint64_t kStillPixelBytes = 46;

/// Copies `count` channels from `first` on, of each pixel of `source`, into those of `image` from `to` on.
template <class T>
Result<> read_channels(gpu::Context& context, const gpu::Buffer& source, int stride, int first, int count,
                       Image<T>& image, int to = 0) {
    // Reading in pieces keeps a large picture from needing its size again in mapped memory.
    constexpr uint64_t kPiecePixels = 1 << 20;
    const uint64_t pixel_bytes = stride * sizeof(T);
    const uint64_t pixels = static_cast<uint64_t>(image.width) * image.height;
    image.values.resize(pixels * image.channels);
    SCREE_ASSIGN(const gpu::Buffer piece, context.allocate(std::min(pixels, kPiecePixels) * pixel_bytes,
                                                           gpu::Memory::kHost, "reading a picture"));
    for (uint64_t done = 0; done < pixels; done += kPiecePixels) {
        const uint64_t size = std::min(pixels - done, kPiecePixels);
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->copy(source, done * pixel_bytes, piece, 0, size * pixel_bytes);
        SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
        SCREE_TRY(context.wait(serial));
        for (uint64_t i = 0; i < size; ++i) {
            std::copy_n(piece.host<T>() + stride * i + first, count,
                        &image.values[(done + i) * image.channels + to]);
        }
    }
    return {};
}

}  // namespace

Result<Canvas> Canvas::create(gpu::Context& context, const RendererDesc& desc) {
    if (desc.width < 1 || desc.height < 1 || desc.width > kMaxPictureSide || desc.height > kMaxPictureSide) {
        return fail("a picture of {} x {} is not possible; each side must be from 1 to {}", desc.width,
                    desc.height, kMaxPictureSide);
    }
    if (std::isnan(desc.scale) || desc.scale < 0.1 || desc.scale > 1)
        return fail("a render scale must be from 0.1 to 1, not {}", desc.scale);
    const auto width = static_cast<int>(std::ceil(desc.width * desc.scale));
    const auto height = static_cast<int>(std::ceil(desc.height * desc.scale));
    const uint64_t bytes = kStillPixelBytes * width * height;
    // Buffers that were dropped count until the work that used them has finished.
    if (bytes > context.free_bytes()) SCREE_TRY(context.wait_idle());
    if (bytes > context.free_bytes()) return context.over_budget(bytes, picture_purpose(width, height));

    Canvas canvas{desc.width, desc.height};
    SCREE_ASSIGN(canvas.light, PictureBuffer::create(context, width, height));
    SCREE_ASSIGN(canvas.visibility, Visibility::create(context, width, height));
    SCREE_ASSIGN(canvas.shading, Shading::create(context, width, height));
    SCREE_ASSIGN(canvas.darkroom, Darkroom::create(context, width, height));
    if (desc.scale < 1) {
        SCREE_ASSIGN(canvas.enlarged,
                     context.allocate(sizeof(uint32_t) * desc.width * desc.height, gpu::Memory::kDevice,
                                      picture_purpose(desc.width, desc.height)));
    }
    return canvas;
}

void Canvas::enlarge(gpu::Commands& commands) const {
    if (!enlarged) return;
    const BloomArgs args{{darkroom.bytes().address(), light.width, light.height},
                         {enlarged.address(), width, height}};
    commands.pass("enlarging");
    commands.dispatch(render_shaders::kEnlarge, args,
                      {gpu::divide_up(width, kTileEdge), gpu::divide_up(height, kTileEdge)});
}

Result<ByteImage> Canvas::read_bytes(gpu::Context& context) const {
    if (!shown) return fail("there is no picture to read; draw one first");
    ByteImage image{width, height, transparent ? 4 : 3};
    SCREE_TRY(read_channels(context, bytes(), 4, 0, image.channels, image));
    return image;
}

Result<FloatImage> Canvas::read_floats(gpu::Context& context) const {
    if (!shown) return fail("there is no picture to read; draw one first");
    const bool depth = shown == View::kDepth;
    FloatImage image{light.width, light.height, depth ? 1 : (transparent ? 4 : 3)};
    SCREE_TRY(read_channels(context, light.buffer, 4, depth ? 3 : 0, depth ? 1 : 3, image));
    if (transparent) SCREE_TRY(read_channels(context, coverage, 1, 0, 1, image, 3));
    if (!enlarged) return image;
    FloatImage large{width, height, image.channels};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const size_t nearest =
                static_cast<size_t>(y * image.height / height) * image.width + x * image.width / width;
            std::copy_n(&image.values[nearest * image.channels], image.channels,
                        std::back_inserter(large.values));
        }
    }
    return large;
}

}  // namespace scree
