// JPEG, BMP and GeoTIFF.
#include <scree/picture_files.h>

#include "formats/image/raster.h"
#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

class HeavyPictures : public ScanFiles {
protected:
    static std::string input(const std::string& name) {
        return read_text(source_path("tests/cli/inputs/" + name));
    }
    static std::string bmp_slice() {
        return read_text(
            *std::filesystem::directory_iterator(source_path("tests/cli/inputs/scans/bmp-slices")));
    }
};

TEST_F(HeavyPictures, AFolderOfJpegsIsAScan) {
    for (const char* name : {"a/1.jpg", "a/2.jpg", "a/3.jpg"}) write(name, input("heightmaps/hill.jpg"));
    const Scan scan = read("a").scan;
    EXPECT_EQ(scan.dims, (Int3{64, 64, 3}));
    EXPECT_GT(scan.max, 240);
}

/// 5 x 3 pixels, in which color n is the gray 16 n.
std::string run_length_bmp(double bits, std::initializer_list<uint8_t> runs) {
    std::string file = "BM" + stored_as<uint32_t>({0, 0, 54 + 64, 40, 5, 3}) +
                       stored_as<uint16_t>({1, bits}) +
                       stored_as<uint32_t>({bits == 8 ? 1.0 : 2.0, 0, 0, 0, 16, 0});
    for (int color = 0; color < 16; ++color) file += stored_as<uint32_t>({color * double{0x101010}});
    return file.append(runs.begin(), runs.end());
}

TEST_F(HeavyPictures, ReadsRunLengthBmps) {
    for (const std::string& whole :
         {run_length_bmp(8, {2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 1, 9, 0, 2, 2, 1, 2, 5}),
          run_length_bmp(4, {2, 0x77, 0, 3, 0x12, 0x30, 0, 0, 1, 0x90, 0, 2, 2, 1, 2, 0x55})}) {
        const io::Raster picture = must(io::Raster::read({write("a.bmp", whole)}));
        std::vector<uint32_t> colors(picture.pixel_count());
        for (size_t i = 0; i < colors.size(); ++i) colors[i] = picture.gray(i) / 16;
        EXPECT_EQ(colors, (std::vector<uint32_t>{0, 0, 0, 5, 5, 9, 0, 0, 0, 0, 7, 7, 1, 2, 3}));
        for (size_t size = 2; size < whole.size(); ++size)
            EXPECT_FALSE(io::Raster::read({write("a.bmp", whole.substr(0, size))})) << size;
    }
}

TEST_F(HeavyPictures, ACutFileIsRefused) {
    const std::map<std::string, std::string> files{{"a.jpg", input("heightmaps/hill.jpg")},
                                                   {"a.tif", input("heightmaps/dem.tif")},
                                                   {"a.bmp", bmp_slice()}};
    for (const auto& [name, whole] : files) {
        const Box box = must(read_picture(write(name, whole))).model.cells.tight_box();
        EXPECT_FALSE(box.empty());
        // The last two bytes of a JPEG only mark its end.
        for (size_t size = 0; size + 2 < whole.size(); size += 1 + size / 40) {
            expect_says(message_of(read_picture(write(name, whole.substr(0, size)))), {name});
        }
    }
}

TEST_F(HeavyPictures, AStatedSizePastTheLimitIsRefused) {
    std::string jpeg = input("heightmaps/hill.jpg");
    write("a.jpg", jpeg.replace(jpeg.find("\xff\xc0") + 5, 4, stored_as<uint16_t>({60000, 60000}, true)));
    write("a.bmp", bmp_slice().replace(18, 8, stored_as<int32_t>({60000, 60000})));
    for (const char* name : {"a.jpg", "a.bmp"})
        expect_says(message_of(read_picture(folder_ / name)), {"60000", "limit"});
}

}  // namespace
}  // namespace scree::test
