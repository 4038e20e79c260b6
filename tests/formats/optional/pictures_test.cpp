// JPEG, BMP and GeoTIFF.
#include <scree/picture_files.h>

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
