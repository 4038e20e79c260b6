#include "render/post/output_image.h"

#include <algorithm>

#include "render/shaders.h"

namespace scree {
namespace {

/// Which values of each pixel to copy, and where they go in the image's.
struct Channels {
    int stride;
    int first;
    int count;
    int to = 0;
};

/// Copies a section without its margin to its place in `image`. `source` holds the section with the margin.
template <class T>
Result<> read_section(gpu::Context& context, const gpu::Buffer& source, const Section& section,
                      Channels channels, Image<T>& image) {
    // Reading in pieces keeps a large picture from needing its size again in mapped memory.
    constexpr int kPiecePixels = 1 << 20;
    const auto& [kept, drawn] = section;
    const uint64_t row_bytes = sizeof(T) * channels.stride * drawn.width;
    const int piece_rows = std::min(kPiecePixels / drawn.width, kept.height);
    SCREE_ASSIGN(const gpu::Buffer piece,
                 context.allocate(piece_rows * row_bytes, gpu::Memory::kHost, "reading a picture"));
    image.values.resize(static_cast<size_t>(image.width) * image.height * image.channels);
    for (int top = kept.y; top < kept.y + kept.height; top += piece_rows) {
        const int rows = std::min(piece_rows, kept.y + kept.height - top);
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->copy(source, (top - drawn.y) * row_bytes, piece, 0, rows * row_bytes);
        SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
        SCREE_TRY(context.wait(serial));
        for (int row = 0; row < rows; ++row) {
            const T* from = piece.host<T>(row * row_bytes) + ptrdiff_t{kept.x - drawn.x} * channels.stride +
                            channels.first;
            T* to = &image.values[(static_cast<size_t>(top + row) * image.width + kept.x) * image.channels +
                                  channels.to];
            for (ptrdiff_t x = 0; x < kept.width; ++x)
                std::copy_n(from + x * channels.stride, channels.count, to + x * image.channels);
        }
    }
    return {};
}

}  // namespace

Result<> OutputImage::resize(gpu::Context& context, PixelSize size) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxPictureSide) {
        return fail("a picture of {} x {} is not possible; each side must be from 1 to {}", size.width,
                    size.height, kMaxPictureSide);
    }
    SCREE_ASSIGN(bytes_, allocate_large(context, sizeof(uint32_t) * size.pixels(), size));
    size_ = size;
    section_bytes_ = {};
    clear();
    return {};
}

void OutputImage::clear() {
    lights_.clear();
    shown_.reset();
}

Result<> OutputImage::prepare(gpu::Context& context, PixelSize light, uint64_t section_pixels) {
    clear();
    light_size_ = light;
    const uint64_t bytes = sizeof(uint32_t) * section_pixels;
    if ((light == size_ && section_pixels >= size_.pixels()) || section_bytes_.bytes() >= bytes) return {};
    section_bytes_ = {};
    SCREE_ASSIGN(section_bytes_, context.allocate(bytes, gpu::Memory::kDevice, picture_purpose(size_)));
    return {};
}

Picture OutputImage::target(const Section& section) const {
    const PixelSize size = section.size();
    return {size == size_ ? bytes_.address() : section_bytes_.address(), size.width, size.height};
}

void OutputImage::add(gpu::Commands& commands, const Light& light) {
    lights_.push_back(light);
    const auto& [kept, drawn] = light.section;
    if (light.section.size() == size_) return;
    const auto column = [&](int x) { return static_cast<int>(int64_t{x} * size_.width / light_size_.width); };
    const auto row = [&](int y) { return static_cast<int>(int64_t{y} * size_.height / light_size_.height); };
    const SectionArgs args{
        .from = target(light.section),
        .to = {bytes_.address(), size_.width, size_.height},
        .filled = {column(kept.x), row(kept.y), column(kept.x + kept.width) - column(kept.x),
                   row(kept.y + kept.height) - row(kept.y)},
        .first_x = drawn.x,
        .first_y = drawn.y,
        .step_x = static_cast<float>(light_size_.width) / static_cast<float>(size_.width),
        .step_y = static_cast<float>(light_size_.height) / static_cast<float>(size_.height)};
    commands.pass("enlarging");
    commands.dispatch(render_shaders::kUpscale, args, tiles_of(args.filled.width, args.filled.height));
}

Result<ByteImage> OutputImage::read_bytes(gpu::Context& context) const {
    if (!shown_) return fail("there is no picture to read; draw one first");
    ByteImage image{size_.width, size_.height, transparent() ? 4 : 3};
    SCREE_TRY(read_section(context, bytes_, Section::whole(size_), {4, 0, image.channels}, image));
    return image;
}

Result<FloatImage> OutputImage::read_floats(gpu::Context& context) const {
    if (!shown_) return fail("there is no picture to read; draw one first");
    const bool depth = shown_ == View::kDepth;
    FloatImage image{light_size_.width, light_size_.height, depth ? 1 : (transparent() ? 4 : 3)};
    for (const Light& light : lights_) {
        SCREE_TRY(
            read_section(context, *light.pixels, light.section, {4, depth ? 3 : 0, depth ? 1 : 3}, image));
        if (transparent())
            SCREE_TRY(read_section(context, *light.coverage, light.section, {1, 0, 1, 3}, image));
    }
    if (light_size_ == size_) return image;
    FloatImage large{size_.width, size_.height, image.channels};
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) {
            const size_t nearest = static_cast<size_t>(y * image.height / large.height) * image.width +
                                   x * image.width / large.width;
            std::copy_n(&image.values[nearest * image.channels], image.channels,
                        std::back_inserter(large.values));
        }
    }
    return large;
}

}  // namespace scree
