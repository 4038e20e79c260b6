#pragma once

#include "core/try.h"
#include "gpu/context.h"
#include "render/post/picture.h"

namespace scree {

struct PixelSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] uint64_t pixels() const { return static_cast<uint64_t>(width) * height; }
    /// Scales each side by about `scale`. The aspect ratio never decreases, so the view is not cropped.
    [[nodiscard]] PixelSize scaled(double scale) const;
    friend bool operator==(const PixelSize&, const PixelSize&) = default;
};

/// Names a picture in an error about memory.
inline std::string picture_purpose(PixelSize size) {
    return fmt::format("a picture of {} x {}", size.width, size.height);
}

/// For a kernel with an invocation for each pixel.
inline gpu::Groups tiles_of(int width, int height) {
    return {gpu::divide_up(width, kTileEdge), gpu::divide_up(height, kTileEdge), 1};
}

/// Allocates a buffer that covers a whole picture and is accessed only once or twice. It falls back to host
/// memory if the device budget is tight, so that a picture of any size can be drawn.
[[nodiscard]] Result<gpu::Buffer> allocate_large(gpu::Context& context, uint64_t bytes, PixelSize picture);

/// Owns the pixels of a Picture.
struct PictureBuffer {
    static constexpr uint64_t kPixelBytes = 4 * sizeof(float);

    gpu::Buffer buffer;
    int width = 0;
    int height = 0;

    /// Sets the size, and leaves the pixels undefined. It allocates only if the buffer is too small for
    /// `size` or far too large, and then makes room for `capacity`.
    Result<> resize(gpu::Context& context, PixelSize size, PixelSize capacity);

    [[nodiscard]] PixelSize size() const { return {width, height}; }
    [[nodiscard]] Picture ref() const { return {buffer.address(), width, height}; }
    [[nodiscard]] gpu::Groups tiles() const { return tiles_of(width, height); }
};

}  // namespace scree
