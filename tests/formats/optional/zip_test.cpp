#include <cstdlib>

#include "formats/scan/scan_files.h"

namespace scree::test {
namespace {

class Zip : public ScanFiles {
protected:
    void SetUp() override {
        ScanFiles::SetUp();
        if (kOnWindows) GTEST_SKIP() << "it runs zip through a POSIX shell";
    }
    /// Moves a folder into an archive, with the zip program.
    void pack(const std::string& name, const std::string& options = "") {
        const std::string command =
            fmt::format("cd '{}' && zip -qrm {} {}.zip {}", folder_.path().string(), options, name, name);
        ASSERT_EQ(std::system(command.c_str()), 0);
    }
    static std::string npy(double first) {
        return npy_file("<i2", "(5, 3, 4)", stored_as<int16_t>(ramp(kSmall, first)));
    }
};

TEST_F(Zip, ReadsDicomInPlaceAndPassesOverWhatAMacAdds) {
    write_series("ct/DICOM", dicom::series(kSmall));
    write("ct/__MACOSX/DICOM/._0.dcm", "resource fork");
    pack("ct");
    EXPECT_EQ(values_of(read("ct.zip").scan), ramp(kSmall));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(Zip, SeriesPicksOneOfSeveralVolumes) {
    write("two/a.npy", npy(0));
    write("two/b.npy", npy(100));
    pack("two");
    expect_warns(read("two.zip").warnings, {"--series", "2 is two/b.npy"});
    EXPECT_EQ(values_of(read("two.zip", {.series = 2}).scan), ramp(kSmall, 100));
}

TEST_F(Zip, NamesWhatIsWrong) {
    write("notes/a.txt", "no scan");
    pack("notes");
    expect_refused("notes.zip", {"holds no scan"});
    write("locked/a.npy", npy(0));
    pack("locked", "-P word");
    expect_refused("locked.zip", {"password"});

    // The directory's entry states an unpacked size at its byte 24.
    write("huge/a.npy", npy(0));
    pack("huge", "-D");
    std::string bytes = read_text(folder_ / "huge.zip");
    write("huge.zip", bytes.replace(bytes.rfind("PK\1\2") + 24, 4, stored_as<uint32_t>({4e9})));
    expect_refused("huge.zip", {"limit"});
}

TEST_F(Zip, WithstandsDamage) {
    write("a/a.npy", npy(0));
    pack("a");
    expect_withstands_damage("a.zip", "a.zip");
}

}  // namespace
}  // namespace scree::test
