#include "formats/scan/samples.h"

#include <array>
#include <bit>
#include <cstring>
#include <fstream>
#include <functional>

#include "core/number_text.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/scan/labels.h"

namespace scree::io {
namespace {

using Kind = SampleType::Kind;

/// An IEEE 754 number of 16 bits.
struct Half {
    uint16_t bits;

    explicit operator double() const { return static_cast<float>(*this); }
    explicit operator float() const {
        const int exponent = bits >> 10 & 31;
        const auto fraction = static_cast<float>(bits & 1023);
        float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
        if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
        return bits >> 15 != 0 ? -size : size;
    }
};

template <class From, class To>
void decode(std::string_view bytes, bool big_endian, To* out) {
    const size_t count = bytes.size() / sizeof(From);
    if (std::is_same_v<From, To> && (!big_endian || sizeof(From) == 1)) {
        bytes.copy(reinterpret_cast<char*>(out), count * sizeof(From));
        return;
    }
    for (size_t i = 0; i < count; ++i) {
        std::array<char, sizeof(From)> stored;
        std::memcpy(stored.data(), &bytes[i * sizeof(From)], sizeof(From));
        if (big_endian) std::ranges::reverse(stored);
        out[i] = static_cast<To>(std::bit_cast<From>(stored));  // NOLINT(bugprone-signed-char-misuse)
    }
}

template <class T>
void decode_floats(SampleType type, std::string_view bytes, T* out) {
    const bool wide = type.bytes == 8;
    auto* decoder = wide ? decode<uint64_t, T> : decode<uint32_t, T>;
    if (type.kind == Kind::kSigned) decoder = wide ? decode<int64_t, T> : decode<int32_t, T>;
    if (type.kind == Kind::kFloat) decoder = wide ? decode<double, T> : decode<float, T>;
    if (type.bytes == 2) decoder = decode<Half, T>;
    decoder(bytes, type.big_endian, out);
}

/// The lowest and highest of the finite samples that pass `counts`. The first is higher if there is none.
template <class T, class Counts>
std::pair<double, double> range_of(const std::vector<T>& samples, Counts counts) {
    T low = std::numeric_limits<T>::max();
    T high = std::numeric_limits<T>::lowest();
    for (const T sample : samples) {
        if ((std::is_floating_point_v<T> && !std::isfinite(sample)) || !counts(sample)) continue;
        low = std::min(low, sample);
        high = std::max(high, sample);
    }
    return {low, high};
}

std::pair<double, double> stored_range(const Scan& scan) {
    const auto range = [&](const auto& samples) {
        if (!scan.no_data) return range_of(samples, [](auto) { return true; });
        return range_of(samples, [&](auto sample) { return !is_no_data(scan, sample); });
    };
    return std::visit(range, scan.samples);
}

/// GIS and climate programs fill what has no data with nearly the largest float, and need not say so.
template <class T>
void mark_fill_values(std::vector<T>& samples) {
    if constexpr (std::is_floating_point_v<T>) {
        constexpr float kMinFill = 9e36F;
        std::ranges::replace_if(samples, [](T sample) { return std::abs(sample) > kMinFill; }, NAN);
    }
}

Result<> find_range(Scan& scan) {
    const auto [low, high] = stored_range(scan);
    scan.min = scan.slope * low + scan.intercept;
    scan.max = scan.slope * high + scan.intercept;
    if (low > high || !std::isfinite(scan.max - scan.min))
        return fail("it has no data: none of its samples is a finite number");
    return {};
}

/// The median distance between slices, which a missing slice does not change.
double usual_step(const Scan& scan) {
    std::vector<double> steps;
    for (size_t k = 1; k < scan.slice_origins.size(); ++k)
        steps.push_back(length(scan.slice_origins[k] - scan.slice_origins[k - 1]));
    std::ranges::sort(steps);
    return steps.empty() ? length(scan.z_step) : steps[(steps.size() - 1) / 2];
}

void respace(Scan& scan, Vec3 spacing) {
    const double stretch = spacing.z / usual_step(scan);
    const Vec3 first = scan.slice_origins.front();
    for (Vec3& origin : scan.slice_origins) origin = first + (origin - first) * stretch;
    scan.x_step = normalize(scan.x_step) * spacing.x;
    scan.y_step = normalize(scan.y_step) * spacing.y;
    scan.z_step = scan.z_step * stretch;
}

Result<> crop(Scan& scan, const Box& region) {
    const Int3 dims = scan.dims;
    const Box box = intersect(region, {{}, dims});
    if (box.empty()) {
        return fail("the region lies outside the scan, whose samples are 0,0,0,{},{},{}", dims.x, dims.y,
                    dims.z);
    }
    scan.dims = box.size();
    const auto keep = [&](auto& samples) {
        std::remove_reference_t<decltype(samples)> kept;
        kept.reserve(box.volume());
        for (ptrdiff_t z = box.min.z; z < box.max.z; ++z) {
            for (ptrdiff_t y = box.min.y; y < box.max.y; ++y) {
                const auto row = samples.begin() + (z * dims.y + y) * dims.x;
                kept.insert(kept.end(), row + box.min.x, row + box.max.x);
            }
        }
        samples = std::move(kept);
    };
    std::visit(keep, scan.samples);
    std::vector<Vec3>& origins = scan.slice_origins;
    origins = {origins.begin() + box.min.z, origins.begin() + box.max.z};
    for (Vec3& origin : origins) origin = origin + scan.x_step * box.min.x + scan.y_step * box.min.y;
    if (scan.dims.z > 1) scan.z_step = (origins.back() - origins.front()) * (1.0 / (scan.dims.z - 1));
    return {};
}

}  // namespace

std::optional<SampleType> SampleType::parse(std::string_view name) {
    const std::string lower = lower_case(name);
    std::string_view rest = lower;
    SampleType type{.big_endian = rest.starts_with('>') || rest.ends_with("be")};
    if (rest.find_first_of("<>|=") == 0) rest.remove_prefix(1);
    if (rest.ends_with("be") || rest.ends_with("le")) rest.remove_suffix(2);
    const std::string_view word = rest.substr(0, rest.find_first_of("0123456789"));
    rest.remove_prefix(word.size());
    take_number(rest, type.bytes);
    if (!rest.empty()) return std::nullopt;
    if (word.size() > 1) type.bytes = type.bytes % 8 == 0 ? type.bytes / 8 : 0;
    if (word == "i" || word == "int") {
        type.kind = Kind::kSigned;
    } else if (word == "f" || word == "float") {
        type.kind = Kind::kFloat;
    } else if (word != "u" && word != "uint" && word != "b") {
        return std::nullopt;
    }
    return type.supported() ? std::optional(type) : std::nullopt;
}

bool SampleType::supported() const {
    return bytes == 2 || bytes == 4 || bytes == 8 || (bytes == 1 && kind != Kind::kFloat);
}

Result<Int3> scan_dims(int64_t x, int64_t y, int64_t z) {
    if (std::min({x, y, z}) < 1) return fail("a scan of {} x {} x {} holds no samples", x, y, z);
    if (std::max({x, y, z}) > kMaxScanSide || static_cast<uint64_t>(x * y * z) > kMaxScanSamples) {
        return fail("a scan of {} x {} x {} samples is too large; the limits are {} a side and {} in all", x,
                    y, z, kMaxScanSide, kMaxScanSamples);
    }
    return Int3{static_cast<int32_t>(x), static_cast<int32_t>(y), static_cast<int32_t>(z)};
}

Result<> check_holds(uint64_t held, Int3 dims, SampleType type) {
    const uint64_t needed = sample_count(dims) * type.bytes;
    if (held >= needed) return {};
    return fail("the file is cut off: its {} x {} x {} samples take {} bytes, but it holds only {}", dims.x,
                dims.y, dims.z, needed, held);
}

Samples make_samples(SampleType type, size_t count) {
    if (type.kind == Kind::kFloat && type.bytes <= 4) return std::vector<float>(count);
    if (type.bytes > 2) return std::vector<double>(count);
    if (type.kind == Kind::kSigned) return std::vector<int16_t>(count);
    if (type.bytes == 2) return std::vector<uint16_t>(count);
    return std::vector<uint8_t>(count);
}

void put_samples(Samples& samples, size_t first, SampleType type, std::string_view bytes) {
    const auto put = [&]<class T>(std::vector<T>& values) {
        assert(first + bytes.size() / type.bytes <= values.size());
        if constexpr (std::is_floating_point_v<T>) {
            decode_floats(type, bytes, &values[first]);
        } else if (type.bytes == sizeof(T)) {
            decode<T>(bytes, type.big_endian, &values[first]);
        } else {
            decode<int8_t>(bytes, false, &values[first]);
        }
    };
    std::visit(put, samples);
}

Result<Samples> decode_samples(std::string_view bytes, Int3 dims, SampleType type) {
    SCREE_TRY(check_holds(bytes.size(), dims, type));
    Samples samples = make_samples(type, sample_count(dims));
    put_samples(samples, 0, type, bytes.substr(0, sample_count(dims) * type.bytes));
    return samples;
}

Result<Samples> read_samples(const InputFile& file, uint64_t offset, Int3 dims, SampleType type) {
    constexpr size_t kPieceSamples = size_t{1} << 16;
    SCREE_ASSIGN(const uint64_t size, file.size());
    SCREE_TRY(check_holds(size - std::min(size, offset), dims, type));
    if (file.archive != nullptr) {
        SCREE_ASSIGN(const std::string bytes, file.whole());
        return decode_samples(std::string_view(bytes).substr(offset), dims, type);
    }
    const size_t count = sample_count(dims);
    Samples samples = make_samples(type, count);
    std::ifstream stream(file.path, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset));
    std::string piece;
    for (size_t first = 0; first < count; first += kPieceSamples) {
        piece.resize(std::min(kPieceSamples, count - first) * type.bytes);
        if (!stream.read(piece.data(), std::ssize(piece))) {
            return fail("cannot read: {}", std::generic_category().message(errno));
        }
        put_samples(samples, first, type, piece);
    }
    return samples;
}

Result<Samples> decode_volume(std::span<char> bytes, Int3 dims, SampleType type, size_t channels,
                              size_t volume) {
    const size_t count = sample_count(dims);
    char* first = &bytes[(volume / channels * channels * count + volume % channels) * type.bytes];
    for (size_t i = 1; channels > 1 && i < count; ++i)
        std::memcpy(first + i * type.bytes, first + i * channels * type.bytes, type.bytes);
    return decode_samples({first, count * type.bytes}, dims, type);
}

Result<uint64_t> pick_volume(uint64_t count, const ScanFileDesc& desc, std::vector<std::string>& warnings) {
    if (!desc.series) {
        if (count > 1) {
            warnings.push_back(
                fmt::format("it holds {} volumes; the first is used, and --series picks another", count));
        }
        return 0;
    }
    if (count == 1 && desc.series != 1) return fail("it holds one volume, so it has no series to pick from");
    if (*desc.series < 1 || std::cmp_greater(*desc.series, count))
        return fail("it has no series {}, only the volumes 1 to {}", *desc.series, count);
    return *desc.series - 1;
}

std::string spacing_guess(std::string_view cause, double millimeters) {
    return fmt::format("{}; a spacing of {:g} mm is assumed, and --set spacing=[X,Y,Z] sets another", cause,
                       millimeters);
}

void place(Scan& scan, Vec3 origin, Vec3 x_step, Vec3 y_step, Vec3 z_step) {
    scan.x_step = x_step;
    scan.y_step = y_step;
    scan.z_step = z_step;
    scan.slice_origins.resize(scan.dims.z);
    for (int32_t k = 0; k < scan.dims.z; ++k) scan.slice_origins[k] = origin + z_step * k;
}

void place_spaced(Scan& scan, Vec3 spacing) {
    place(scan, {}, {spacing.x, 0, 0}, {0, spacing.y, 0}, {0, 0, spacing.z});
}

void rescale(Scan& scan, double slope, double intercept) {
    scan.slope = std::abs(slope);
    scan.intercept = intercept;
    if (slope < 0) convert_to_floats(scan, [](auto sample, size_t) { return -static_cast<float>(sample); });
}

void invert_as_shown(ScanFile& file, double black, const ScanFileDesc& desc) {
    if (desc.invert) return;
    rescale(file.scan, -file.scan.slope, black - file.scan.intercept);
    file.warnings.emplace_back(
        "its low values are meant to be shown white, so they are inverted; --set invert=false keeps them");
}

void mark_no_data(Scan& scan, double low, double high) {
    const auto is_marked = [=](double sample) { return sample >= low && sample <= high; };
    const auto mark = [&]<class T>(std::vector<T>& samples) {
        if (std::ranges::none_of(samples, is_marked)) return true;
        const auto [least, most] = range_of(samples, std::not_fn(is_marked));
        // A mask has one value, and needs what is marked as its background.
        const bool is_mask = least == most;
        if (least > most || (is_mask && high < least)) return true;
        if (least == std::numeric_limits<T>::lowest()) return std::is_floating_point_v<T>;
        const auto below = static_cast<T>(std::is_integral_v<T> || is_mask ? least - 1 : NAN);
        if (std::is_integral_v<T> && !is_mask) scan.no_data = static_cast<int32_t>(below);
        if (high < least || low > most) {
            std::ranges::replace_if(samples, is_marked, below);
            return true;
        }
        for (auto row = samples.begin(); row != samples.end(); row += scan.dims.x) {
            const auto end = std::make_reverse_iterator(row + scan.dims.x);
            std::fill(row, std::find_if_not(row, end.base(), is_marked), below);
            std::fill(end, std::find_if_not(end, std::make_reverse_iterator(row), is_marked), below);
        }
        return true;
    };
    if (std::visit(mark, scan.samples)) return;
    // The type has no value left below the others.
    convert_to_floats(scan, [](auto sample, size_t) { return sample; });
    std::visit(mark, scan.samples);
}

Result<> finish_scan(Scan& scan, const ScanFileDesc& desc) {
    if (desc.spacing) respace(scan, *desc.spacing);
    const double fullness =
        dot(cross(normalize(scan.x_step), normalize(scan.y_step)), normalize(scan.z_step));
    if (std::isnan(fullness) || std::abs(fullness) < 1e-6 ||
        !std::ranges::all_of(scan.slice_origins, is_finite)) {
        return fail("its axes or its origin do not place it in space: they are flat, zero or not numbers");
    }
    if (desc.region) SCREE_TRY(crop(scan, *desc.region));
    std::visit([](auto& samples) { mark_fill_values(samples); }, scan.samples);
    SCREE_TRY(find_range(scan));
    if (desc.invert == true) rescale(scan, -scan.slope, scan.min + scan.max - scan.intercept);
    scan.labels = find_labels(scan, !scan.labels.empty() || desc.label);
    if (desc.label) return keep_label(scan, *desc.label);
    if (!std::holds_alternative<std::vector<double>>(scan.samples)) return {};
    convert_to_floats(scan, [](auto sample, size_t) { return sample; });
    return find_range(scan);
}

}  // namespace scree::io
