#include <zlib.h>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

using MetaImage = ScanFiles;

std::string meta_header(const std::string& more, const std::string& data = "LOCAL") {
    return "ObjectType = Image\r\nNDims = 3\r\nDimSize = 4 3 5\r\nElementType = MET_SHORT\r\n" + more +
           "ElementDataFile = " + data + "\n";
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             static_cast<uLong>(bytes.size()));
    return packed.substr(0, size);
}

TEST_F(MetaImage, EachLayoutGivesTheSameVolume) {
    const Values values = ramp(kSmall, -20);
    const std::string samples = stored_as<int16_t>(values);
    write("the data.raw", "junk" + samples);
    for (int k = 0; k < kSmall.z; ++k)
        write(fmt::format("s{:02}.raw", k + 1), samples.substr(24 * static_cast<size_t>(k), 24));
    for (const std::string& content :
         {meta_header("") + samples,
          meta_header("BinaryDataByteOrderMSB = True\n") + stored_as<int16_t>(values, true),
          meta_header("CompressedData = True\n") + deflated(samples),
          meta_header("BinaryData = False\n") + fmt::format("{}", fmt::join(values, " ")),
          meta_header("HeaderSize = -1\n", "the data.raw"), meta_header("", "s%02d.raw 1 5 1"),
          meta_header("", "LIST") + "s01.raw\ns02.raw\ns03.raw\ns04.raw\ns05.raw\n"}) {
        EXPECT_EQ(values_of(read_back("a.mhd", content).scan), values) << content.substr(0, 140);
    }
}

TEST_F(MetaImage, IsPlacedByItsMatrixInItsUnit) {
    const std::string samples = stored_as<int16_t>(ramp(kSmall));
    const std::string place =
        "ElementSpacing = 1 2 3\nOffset = 5 6 7\nTransformMatrix = 0 1 0 -1 0 0 0 0 1\n";
    expect_placed(read_back("a.mha", meta_header(place + "DistanceUnits = cm\n") + samples).scan,
                  {50, 60, 70}, {0, 10, 0}, {-20, 0, 0}, {0, 0, 30});
    expect_warns(read_back("a.mha", meta_header("DistanceUnits = furlong\n") + samples).warnings,
                 {"'furlong'", "--set spacing"});
}

TEST_F(MetaImage, NamesWhatIsWrong) {
    write("a.mhd", meta_header("", "gone.raw"));
    expect_refused("a.mhd", {"gone.raw"});
    write("a.mha", meta_header("DimSize = 16384 16384 16384\n") + "xx");
    expect_refused("a.mha", {"limit"});
    write("a.mha", meta_header("DimSize = 2000 2000 2000\nCompressedData = True\n") + deflated("xx"));
    expect_refused("a.mha", {"cut off"});
}

TEST_F(MetaImage, WithstandsDamage) {
    const std::string samples = stored_as<int16_t>(ramp(kSmall));
    write("a.mha", meta_header("") + samples);
    expect_withstands_damage("a.mha", "a.mha");
    write("b.mha", meta_header("CompressedData = True\n") + deflated(samples));
    expect_withstands_damage("b.mha", "b.mha");
}

}  // namespace
}  // namespace scree::test
