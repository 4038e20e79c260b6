#pragma once

#include <scree/renderer.h>

#include <optional>

#include "render/sections.h"

namespace scree {

/// The last finished picture, and where the light that it was made from lies.
class OutputImage {
public:
    /// The light of one section, and its coverage if the background is transparent.
    struct Light {
        Section section;
        const gpu::Buffer* pixels = nullptr;
        const gpu::Buffer* coverage = nullptr;
    };

    /// Allocates the finished bytes. If that fails, nothing has changed.
    Result<> resize(gpu::Context& context, PixelSize size);
    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] const gpu::Buffer& bytes() const { return bytes_; }

    /// Starts a picture whose light has the size `light`, and is tone mapped in sections of up to
    /// `section_pixels`. Until finish is called, there is nothing to read.
    Result<> prepare(gpu::Context& context, PixelSize light, uint64_t section_pixels);
    /// Where a section is to be tone mapped: the finished bytes themselves, if it is all of them.
    [[nodiscard]] Picture target(const Section& section) const;
    /// Takes in a section that has been tone mapped, and enlarges it if the light is smaller than the output
    /// image.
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
