#include "scan/volume.h"

#include <scree/limits.h>

#include <cstring>
#include <span>

#include "core/try.h"

namespace scree {
namespace {

std::span<const std::byte> bytes_of(const Scan& scan) {
    return std::visit([](const auto& samples) { return std::as_bytes(std::span(samples)); }, scan.samples);
}

uint32_t sample_bytes(const Scan& scan) {
    return std::visit([](const auto& samples) { return uint32_t{sizeof samples[0]}; }, scan.samples);
}

Vec3 step_at(const Scan& scan, int slice) {
    const int before = std::max(slice - 1, 0);
    const int after = std::min(slice + 1, scan.dims.z - 1);
    if (before == after) return scan.z_step;
    return (scan.slice_origins[after] - scan.slice_origins[before]) * (1.0 / (after - before));
}

float hair_of(const Scan& scan) {
    double shortest = std::min(length(scan.x_step), length(scan.y_step));
    double farthest = 0;
    for (int slice = 0; slice < scan.dims.z; ++slice) {
        const Vec3 origin = scan.slice_origins[slice];
        farthest = std::max(farthest, length(origin));
        if (slice > 0) shortest = std::min(shortest, length(origin - scan.slice_origins[slice - 1]));
    }
    farthest += length(scan.x_step) * scan.dims.x + length(scan.y_step) * scan.dims.y;
    const double rounding = 4 * farthest * std::numeric_limits<float>::epsilon();
    return static_cast<float>(std::clamp(rounding / shortest, 1.0 / 256, 0.25));
}

float to_float(double value) {
    constexpr double kLargest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(value, -kLargest, kLargest));
}

}  // namespace

Result<> check_scan(const Scan& scan) {
    const Int3 dims = scan.dims;
    if (std::min({dims.x, dims.y, dims.z}) < 1 || std::max({dims.x, dims.y, dims.z}) > kMaxSide) {
        return fail("a scan of {} x {} x {} is not possible; each side must be from 1 to {}", dims.x, dims.y,
                    dims.z, kMaxSide);
    }
    if (bytes_of(scan).size() != slice_bytes(scan) * dims.z || std::ssize(scan.slice_origins) != dims.z) {
        return fail("a scan of {} x {} x {} cannot have {} samples and {} slice origins", dims.x, dims.y,
                    dims.z, bytes_of(scan).size() / sample_bytes(scan), scan.slice_origins.size());
    }
    if (!std::isfinite(scan.slope + scan.intercept) || scan.slope <= 0)
        return fail("a scan needs a slope above 0 and a finite intercept");
    const Vec3 normal = cross(scan.x_step, scan.y_step);
    for (int slice = 0; slice < dims.z; ++slice) {
        const Vec3 step =
            slice == 0 ? scan.z_step : scan.slice_origins[slice] - scan.slice_origins[slice - 1];
        const bool advances = dot(normal, step) * dot(normal, scan.z_step) > 0;
        if (!advances || !is_finite(scan.slice_origins[slice] + normal + step))
            return fail("the scan's axes are flat at slice {}, or its slices are out of order", slice);
    }
    return {};
}

Result<> check_level(double iso) {
    if (!std::isfinite(iso)) return fail("the level must be a finite number");
    return {};
}

uint64_t slice_bytes(const Scan& scan) { return uint64_t{sample_bytes(scan)} * scan.dims.x * scan.dims.y; }

Result<Volume> Volume::create(gpu::Context& context, const Scan& scan, int slices) {
    if (std::holds_alternative<std::vector<double>>(scan.samples))
        return fail("a scan's samples must be floats or integers, not doubles");
    std::vector<SlicePlace> places(scan.dims.z);
    for (int slice = 0; slice < scan.dims.z; ++slice) {
        places[slice] = {.origin = to_floats(scan.slice_origins[slice]),
                         .step = to_floats(step_at(scan, slice))};
    }
    const std::span<const std::byte> place_bytes = std::as_bytes(std::span(places));
    Volume volume;
    SCREE_ASSIGN(volume.samples_,
                 context.allocate(slice_bytes(scan) * slices, gpu::Memory::kDevice, "a scan"));
    SCREE_ASSIGN(volume.slices_, context.allocate(place_bytes.size(), gpu::Memory::kDevice, "a scan"));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->write(volume.slices_, 0, place_bytes);
    SCREE_TRY(context.submit(*commands));

    const uint32_t bits = 8 * sample_bytes(scan);
    const bool is_signed = std::holds_alternative<std::vector<int16_t>>(scan.samples);
    volume.ref_ = {.samples = volume.samples_.address(),
                   .slices = volume.slices_.address(),
                   .dims = scan.dims,
                   .x_step = to_floats(scan.x_step),
                   .y_step = to_floats(scan.y_step),
                   .sample_bits = bits,
                   .sample_mask = is_signed ? ~0U : ~0U >> (32 - bits)};
    volume.slope_ = scan.slope;
    volume.intercept_ = scan.intercept;
    volume.min_ = scan.min;
    volume.left_handed_ = dot(cross(scan.x_step, scan.y_step), scan.z_step) < 0;
    volume.hair_ = hair_of(scan);
    return volume;
}

Result<> Volume::load(gpu::Context& context, const Scan& scan, int first, int end) {
    // Mapped memory is slow to allocate, so all samples pass through a little of it.
    constexpr size_t kPieceBytes = size_t{4} << 20;
    const auto bytes = bytes_of(scan).subspan(slice_bytes(scan) * first, slice_bytes(scan) * (end - first));
    SCREE_ASSIGN(const gpu::Buffer piece,
                 context.allocate(std::min(bytes.size(), kPieceBytes), gpu::Memory::kHost, "a scan"));
    for (size_t done = 0; done < bytes.size(); done += kPieceBytes) {
        const size_t count = std::min(bytes.size() - done, kPieceBytes);
        std::memcpy(piece.host<std::byte>(), &bytes[done], count);
        SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
        commands->copy(piece, 0, samples_, done, count);
        SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
        SCREE_TRY(context.wait(serial));
    }
    ref_.first_slice = first;
    sample_count_ = bytes.size() / sample_bytes(scan);
    return {};
}

SampleLevel Volume::level(double value) const {
    float threshold = to_float((value - intercept_) / slope_);
    if (slope_ * threshold + intercept_ > value)
        threshold = std::nextafter(threshold, std::numeric_limits<float>::lowest());
    return {threshold, std::min(threshold, to_float((min_ - intercept_) / slope_))};
}

}  // namespace scree
