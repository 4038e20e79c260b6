#pragma once

#include <scree/renderer.h>

#include <optional>

#include "render/sections.h"

namespace scree {

/// The last tone-mapped picture, and references to the linear HDR buffers ("light") that it was made from.
class OutputImage {
public:
    /// The light of one section, and its coverage if the background is transparent.
    struct Light {
        Section section;
        const gpu::Buffer* pixels = nullptr;
        const gpu::Buffer* coverage = nullptr;
    };

    /// Allocates the 8-bit output. If that fails, nothing has changed.
    Result<> resize(gpu::Context& context, PixelSize size);
    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] const gpu::Buffer& bytes() const { return bytes_; }

    /// Starts a picture whose light has the size `light`, and is tone mapped in sections of up to
    /// `section_pixels`. Until finish is called, there is nothing to read.
    Result<> prepare(gpu::Context& context, PixelSize light, uint64_t section_pixels);
    /// The buffer to tone map a section into: the output itself if the section is the whole picture.
    [[nodiscard]] Picture target(const Section& section) const;
    /// Adds a tone-mapped section, and upscales it if it was rendered smaller than the output.
    void add(gpu::Commands& commands, const Light& light);
    void finish(View view) { shown_ = view; }
    /// Forgets the last picture, whose light is about to be freed.
    void clear();

    [[nodiscard]] bool has_picture() const { return shown_.has_value(); }
    [[nodiscard]] Result<ByteImage> read_bytes(gpu::Context& context) const;
    [[nodiscard]] Result<FloatImage> read_floats(gpu::Context& context) const;

private:
    [[nodiscard]] bool transparent() const { return lights_.front().coverage != nullptr; }

    PixelSize size_;
    gpu::Buffer bytes_;
    gpu::Buffer section_bytes_;  ///< The bytes of one section, before they are put in their place.
    PixelSize light_size_;
    std::vector<Light> lights_;
    std::optional<View> shown_;
};

}  // namespace scree
