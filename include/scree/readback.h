// Module: gpu
#pragma once

#include <scree/device.h>
#include <scree/ticket.h>

#include <memory>

namespace scree {

/// The pixels of a GpuImage in host memory: four bytes each, without padding.
struct HostImage {
    std::shared_ptr<const void> pixels;
    int width = 0;
    int height = 0;
};

/// Queues a copy of an image, such as Renderer::image or Renderer::depth, and does not wait. Later frames do
/// not disturb it.
[[nodiscard]] Ticket<HostImage> read_image(Device& device, const GpuImage& image);

}  // namespace scree
