#include "render/render_targets.h"

#include <array>

namespace scree {

uint64_t RenderTargets::bytes_per_pixel(LightPath path) {
    // Bytes per pixel: G-buffer 20, occlusion 4, light 16, coverage 4, rasterized mesh 24, tone-mapped output
    // 4.
    constexpr uint64_t kAlways = 72;
    // The bytes per pixel that Shading, Lighting and PathTracer add, for each LightPath.
    constexpr std::array<uint64_t, 4> kLighting{65, 227, 380, 192};
    return kAlways + kLighting.at(static_cast<size_t>(path));
}

uint64_t RenderTargets::max_pixels(const gpu::Context& context) {
    // The path tracer's buffer is the largest.
    constexpr uint64_t kLargestPixelBytes = 200;
    return context.max_buffer_bytes() / kLargestPixelBytes;
}

uint64_t RenderTargets::bytes() const {
    return visibility.gbuffer().bytes() + visibility.sunlight().bytes() + light.buffer.bytes() +
           shading.bytes() + lighting.bytes() + tracer.bytes() + coverage.bytes();
}

Result<> RenderTargets::fit(gpu::Context& context, PixelSize whole, const Section& section, PixelSize wanted,
                            uint64_t pixel_limit) {
    const PixelSize size = section.size();
    if (size.width > capacity.width || size.height > capacity.height ||
        capacity.pixels() > std::max(pixel_limit, wanted.pixels())) {
        *this = {};
        SCREE_TRY(light.resize(context, wanted, wanted));
        SCREE_ASSIGN(visibility, Visibility::create(context, wanted.width, wanted.height));
        SCREE_ASSIGN(shading, Shading::create(context, wanted));
        capacity = wanted;
    }
    visibility.set_view(whole, section.drawn);
    return light.resize(context, size, capacity);
}

}  // namespace scree
