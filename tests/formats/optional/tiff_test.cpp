#include <tiffio.h>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

struct TiffDesc {
    Int3 dims = kSmall;
    std::string mode = "w";  ///< "wb" is big-endian, and "w8" BigTIFF.
    int bits = 16;
    int format = SAMPLEFORMAT_UINT;
    int channels = 1;
    int compression = COMPRESSION_NONE;
    bool tiled = false;
    std::string description;
    double per_unit = 72;
};

void write_tiff_page(TIFF* file, const TiffDesc& desc, std::string_view samples) {
    constexpr int kTile = 16;
    TIFFSetField(file, TIFFTAG_IMAGEWIDTH, desc.dims.x);
    TIFFSetField(file, TIFFTAG_IMAGELENGTH, desc.dims.y);
    TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, desc.bits);
    TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, desc.format);
    TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, desc.channels);
    TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(file, TIFFTAG_PHOTOMETRIC, desc.channels == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    TIFFSetField(file, TIFFTAG_COMPRESSION, desc.compression);
    TIFFSetField(file, TIFFTAG_XRESOLUTION, desc.per_unit);
    TIFFSetField(file, TIFFTAG_YRESOLUTION, desc.per_unit / 2);
    if (!desc.description.empty()) TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, desc.description.c_str());
    const size_t row = (desc.dims.x * desc.channels * desc.bits + 7) / 8;
    if (desc.tiled) {
        TIFFSetField(file, TIFFTAG_TILEWIDTH, kTile);
        TIFFSetField(file, TIFFTAG_TILELENGTH, kTile);
        const size_t pixel = desc.bits / 8;
        for (int top = 0; top < desc.dims.y; top += kTile) {
            for (int left = 0; left < desc.dims.x; left += kTile) {
                std::string tile(pixel * kTile * kTile, '\0');
                for (int y = top; y < std::min(top + kTile, desc.dims.y); ++y) {
                    samples.copy(&tile[(y - top) * kTile * pixel], kTile * pixel, y * row + left * pixel);
                }
                TIFFWriteTile(file, tile.data(), left, top, 0, 0);
            }
        }
    } else {
        TIFFSetField(file, TIFFTAG_ROWSPERSTRIP, 2);
        for (int y = 0; y < desc.dims.y; ++y) {
            TIFFWriteScanline(file, std::string(samples.substr(y * row, row)).data(), y, 0);
        }
    }
    TIFFWriteDirectory(file);
}

class TiffStack : public ScanFiles {
protected:
    void write_stack(const std::string& name, const TiffDesc& desc, std::string_view samples) {
        TIFF* file = TIFFOpen(write(name, "").string().c_str(), desc.mode.c_str());
        const size_t page = samples.size() / desc.dims.z;
        for (int k = 0; k < desc.dims.z; ++k) write_tiff_page(file, desc, samples.substr(k * page, page));
        TIFFClose(file);
    }
    ScanFile read_stack(const TiffDesc& desc,
                        const std::string& samples = stored_as<uint16_t>(ramp(kSmall))) {
        write_stack("a.tif", desc, samples);
        return read("a.tif");
    }
};

TEST_F(TiffStack, EachLayoutAndCompressionGivesTheSameVolume) {
    constexpr Int3 kDims{21, 19, 3};
    const Values values = ramp(kDims, 0, 50);
    for (const char* mode : {"w", "wb", "w8"}) {
        for (const int compression :
             {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS}) {
            for (const bool tiled : {false, true}) {
                const Scan scan =
                    read_stack({.dims = kDims, .mode = mode, .compression = compression, .tiled = tiled},
                               stored_as<uint16_t>(values))
                        .scan;
                EXPECT_EQ(values_of(scan), values) << mode << ' ' << compression << ' ' << tiled;
                expect_spaced(scan, {1, 1, 1});
            }
        }
    }
}

TEST_F(TiffStack, ReadsSignedFloatColoredAndOneBitPixels) {
    const Values values = ramp(kSmall, -30);
    EXPECT_EQ(values_of(read_stack({.format = SAMPLEFORMAT_INT}, stored_as<int16_t>(values)).scan), values);
    EXPECT_EQ(
        values_of(read_stack({.bits = 32, .format = SAMPLEFORMAT_IEEEFP}, stored_as<float>(values)).scan),
        values);
    const std::string colors = stored_as<uint8_t>({9, 9, 9, 0, 100, 0});
    EXPECT_EQ(values_of(read_stack({.dims = {1, 1, 2}, .bits = 8, .channels = 3}, colors).scan),
              (Values{9, 59}));
    EXPECT_EQ(values_of(read_stack({.dims = {3, 1, 2}, .bits = 1}, "\xa0\x40").scan),
              (Values{1, 0, 1, 0, 1, 0}));
}

TEST_F(TiffStack, HonorsTheSpacingOfImageJAndOme) {
    const std::string imagej = "ImageJ=1.54f\nimages=5\nslices=5\nunit=\\u00B5m\nspacing=30\n";
    expect_spaced(read_stack({.description = imagej, .per_unit = 0.1}).scan, {0.01, 0.02, 0.03});
    const std::string ome =
        R"(<?xml version="1.0"?><OME><Image><Pixels DimensionOrder="XYZCT" SizeC="1" SizeT="1" SizeZ="5" )"
        R"(PhysicalSizeX="500" PhysicalSizeY="250" PhysicalSizeZ="2" PhysicalSizeZUnit="mm"/></Image></OME>)";
    expect_spaced(read_stack({.description = ome}).scan, {0.5, 0.25, 2});
}

TEST_F(TiffStack, HyperstackGivesItsFirstChannel) {
    const ScanFile file =
        read_stack({.dims = {1, 1, 6}, .description = "ImageJ=1.54f\nimages=6\nchannels=2\nslices=3\n"},
                   stored_as<uint16_t>(ramp({1, 1, 6})));
    EXPECT_EQ(values_of(file.scan), (Values{0, 2, 4}));
    expect_warns(file.warnings, {"2 volumes"});
}

TEST_F(TiffStack, ImageJStackWithOneDirectoryEqualsItsTwin) {
    const std::string description = std::string("ImageJ=1.54f\nimages=5\nslices=5\n") + '\0';
    const auto size = static_cast<double>(description.size());
    const auto entry = [](double tag, double type, double count, double value) {
        return stored_as<uint16_t>({tag, type}, true) + stored_as<uint32_t>({count, value}, true);
    };
    constexpr double kDirectoryEnd = 8 + 2 + 7 * 12 + 4;
    const std::string file = "MM" + stored_as<uint16_t>({42, 0, 8, 7}, true) + entry(256, 4, 1, 4) +
                             entry(257, 4, 1, 3) + entry(258, 3, 1, 16 << 16) + entry(262, 3, 1, 1 << 16) +
                             entry(270, 2, size, kDirectoryEnd) + entry(273, 4, 1, kDirectoryEnd + size) +
                             entry(279, 4, 1, 24) + std::string(4, '\0') + description +
                             stored_as<uint16_t>(ramp(kSmall), true);
    EXPECT_EQ(values_of(read_back("a.tif", file).scan), ramp(kSmall));
    expect_withstands_damage("a.tif", "a.tif");
}

TEST_F(TiffStack, LonePageIsOneSliceUnlessItsDescriptionPromisesMore) {
    const std::string samples = stored_as<uint16_t>(ramp({4, 3, 1}));
    expect_warns(read_stack({.dims = {4, 3, 1}}, samples).warnings, {"one slice"});
    write_stack("a.tif", {.dims = {4, 3, 1}, .description = R"({"shape": [500, 3, 4], "truncated": true})"},
                samples);
    expect_refused("a.tif", {"cut off", "500 pictures"});
}

TEST_F(TiffStack, FolderOfSlicesIsInNaturalOrder) {
    for (int k = 1; k <= 11; ++k) {
        write_stack(fmt::format("ct/rec{}.TIF", k), {.dims = {1, 1, 1}}, stored_as<uint16_t>({1000.0 * k}));
    }
    write_stack("ct/preview.tif", {.dims = {2, 2, 1}}, std::string(8, 'a'));
    const ScanFile file = read("ct");
    EXPECT_EQ(values_of(file.scan), ramp({1, 1, 11}, 1000, 1000));
    expect_warns(file.warnings, {"11 of its 12"});
}

TEST_F(TiffStack, WithstandsDamage) {
    for (const char* mode : {"w", "w8"}) {
        write_stack("a.tif", {.dims = {4, 3, 2}, .mode = mode, .compression = COMPRESSION_LZW},
                    stored_as<uint16_t>(ramp({4, 3, 2})));
        expect_withstands_damage("a.tif", "a.tif");
    }
}

}  // namespace
}  // namespace scree::test
