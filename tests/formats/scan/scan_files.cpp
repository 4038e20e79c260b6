#include "formats/scan/scan_files.h"

#include <png.h>
#include <zlib.h>

#include "support/rng.h"

namespace scree::test {

Values values_of(const Scan& scan) {
    Values values;
    std::visit([&](const auto& samples) { values.assign(samples.begin(), samples.end()); }, scan.samples);
    for (double& value : values) value = scan.slope * value + scan.intercept;
    return values;
}

void expect_placed(const Scan& scan, Vec3 origin, Vec3 x_step, Vec3 y_step, Vec3 z_step) {
    const auto expect_near = [](const char* name, Vec3 got, Vec3 wanted) {
        EXPECT_LE(length(got - wanted), 1e-5 * length(wanted) + 1e-9)
            << name << " is " << got.x << ", " << got.y << ", " << got.z;
    };
    expect_near("x_step", scan.x_step, x_step);
    expect_near("y_step", scan.y_step, y_step);
    expect_near("z_step", scan.z_step, z_step);
    ASSERT_EQ(std::ssize(scan.slice_origins), scan.dims.z);
    for (int k = 0; k < scan.dims.z; ++k)
        expect_near("an origin", scan.slice_origins[k], origin + z_step * k);
}

void expect_spaced(const Scan& scan, Vec3 spacing) {
    expect_placed(scan, {}, {spacing.x, 0, 0}, {0, spacing.y, 0}, {0, 0, spacing.z});
}

void expect_says(const std::string& message, const std::vector<std::string>& parts) {
    EXPECT_EQ(message.find('\n'), std::string::npos) << message;
    for (const std::string& part : parts) {
        EXPECT_NE(message.find(part), std::string::npos) << "'" << part << "' is not in: " << message;
    }
}

void expect_warns(const std::vector<std::string>& warnings, const std::vector<std::string>& parts) {
    ASSERT_EQ(warnings.size(), 1U) << testing::PrintToString(warnings);
    expect_says(warnings[0], parts);
}

std::string gzipped(std::string bytes) {
    constexpr int kGzipWindow = 31;
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string png_file(const PngDesc& desc, const Values& values) {
    constexpr std::array kColors{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                 PNG_COLOR_TYPE_RGBA};
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp self, png_bytep bytes, size_t count) {
        static_cast<std::string*>(png_get_io_ptr(self))->append(reinterpret_cast<char*>(bytes), count);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, desc.width, desc.height, desc.bits,
                 desc.palette.empty() ? kColors.at(desc.channels - 1) : PNG_COLOR_TYPE_PALETTE,
                 desc.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    png_set_gAMA(png, info, 1);  // A reader that applied it would change the values.
    if (!desc.palette.empty()) {
        png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(desc.palette.data()),
                     static_cast<int>(desc.palette.size() / 3));
    }
    if (!desc.alphas.empty()) {
        png_set_tRNS(png, info, reinterpret_cast<png_const_bytep>(desc.alphas.data()),
                     static_cast<int>(desc.alphas.size()), nullptr);
    }
    std::string bytes = desc.bits == 16 ? stored_as<uint16_t>(values, true) : stored_as<uint8_t>(values);
    std::vector<png_bytep> rows(desc.height);
    for (size_t y = 0; y < rows.size(); ++y) {
        rows[y] = reinterpret_cast<png_bytep>(&bytes[y * bytes.size() / rows.size()]);
    }
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

void ScanFiles::SetUp() { testing::internal::CaptureStderr(); }

void ScanFiles::TearDown() { EXPECT_EQ(testing::internal::GetCapturedStderr(), ""); }

std::filesystem::path ScanFiles::write(const std::string& name, const std::string& content) {
    create_directories((folder_ / name).parent_path());
    // Some file systems flush a file that is overwritten, which is slow.
    remove(folder_ / name);
    return folder_.write(name, content);
}

void ScanFiles::write_series(const std::string& folder, const std::vector<dicom::Tags>& slices) {
    for (size_t k = 0; k < slices.size(); ++k)
        write(fmt::format("{}/{}.dcm", folder, k), dicom::file(slices[k]));
}

ScanFile ScanFiles::read(const std::string& name, const ScanFileDesc& desc) {
    return must(read_scan(folder_ / name, desc));
}

ScanFile ScanFiles::read_back(const std::string& name, const std::string& content, const ScanFileDesc& desc) {
    write(name, content);
    return read(name, desc);
}

void ScanFiles::expect_refused(const std::string& name, const std::vector<std::string>& parts,
                               const ScanFileDesc& desc) {
    const std::string message = message_of(read_scan(folder_ / name, desc));
    EXPECT_TRUE(message.starts_with((folder_ / name).string() + ": ")) << message;
    expect_says(message, parts);
}

void ScanFiles::expect_withstands_damage(const std::string& name, const std::string& input) {
    const std::string whole = read_text(folder_ / name);
    const Values values = values_of(read(input).scan);
    for (size_t size = 0; size < whole.size(); ++size) {
        write(name, whole.substr(0, size));
        const Result<ScanFile> cut = read_scan(folder_ / input);
        if (cut) {
            ASSERT_EQ(values_of(cut->scan), values)
                << name << " was cut to " << size << " of " << whole.size();
        } else {
            expect_says(cut.error().message, {std::filesystem::path(name).filename().string()});
        }
    }
    Rng rng(whole.size());
    for (int round = 0; round < 150; ++round) {
        std::string damaged = whole;
        for (int left = rng.between(1, 4); left > 0; --left) {
            damaged[rng.between(0, static_cast<int>(whole.size()))] = static_cast<char>(rng.between(0, 256));
        }
        write(name, damaged);
        const Result<ScanFile> result = read_scan(folder_ / input);
        if (!result) continue;
        const size_t count = std::visit([](const auto& all) { return all.size(); }, result->scan.samples);
        EXPECT_EQ(count, (Box{{}, result->scan.dims}.volume()));
        EXPECT_EQ(std::ssize(result->scan.slice_origins), result->scan.dims.z);
    }
    write(name, whole);
}

}  // namespace scree::test
