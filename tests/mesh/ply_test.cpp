#include <algorithm>

#include "formats/bytes.h"
#include "mesh/voxelize_fixture.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

using Ply = Voxelize;

/// A text file whose vertices are the corners of a square.
std::string square_ply(const std::string& faces, const std::string& data) {
    return "ply\nformat ascii 1.0\nobj_info made up\nelement vertex 5\n"
           "property float x\nproperty float y\nproperty float z\n" +
           faces + "end_header\n0 0 0\n1 0 0\n1e0 +1 0\n0 1 0\n90 90 90\n" + data;
}

const std::string kTwoFaces = "element face 2\nproperty list uchar int vertex_indices\n";

TEST_F(Ply, ReadsColorsOnFaces) {
    const std::string text =
        square_ply(kTwoFaces + "property uchar red\nproperty uchar green\nproperty uchar blue\n",
                   "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n");
    const Model model = must(shell_of("a.ply", text)).model;
    EXPECT_EQ(model.cells.box().size(), (Int3{4, 4, 1}));
    EXPECT_EQ(rgb_at(model, {3, 0, 0}), kRed);
    EXPECT_EQ(rgb_at(model, {0, 3, 0}), kBlue);
}

TEST_F(Ply, ReadsATextureWithASeam) {
    write_skin("my skin.png");
    const std::string text =
        square_ply("comment TextureFile my skin.png\n" + kTwoFaces + "property list uchar float texcoord\n",
                   "3 0 1 2 6 .1 .9 .2 .9 .2 .8\n3 0 2 3 6 .9 .9 .8 .9 .8 .8\n");
    const Model model = must(shell_of("a.ply", text)).model;
    EXPECT_EQ(rgb_at(model, {1, 0, 0}), kRed);
    EXPECT_EQ(rgb_at(model, {0, 1, 0}), kGreen);
}

TEST_F(Ply, ReadsStrips) {
    const std::string text =
        square_ply("element tristrips 1\nproperty list int int vertex_indices\n", "5 0 1 3 2 -1\n");
    EXPECT_EQ(count_of(must(shell_of("a.ply", text)).model), 16);
}

TEST_F(Ply, ReadsBigEndianDoublesFarFromTheOrigin) {
    std::string bytes =
        "ply\nformat binary_big_endian 1.0\nelement vertex 4\nproperty double x\nproperty double y\n"
        "property double z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n";
    for (const double offset : {0, 0, 0, 4, 0, 0, 4, 3, 0, 0, 3, 0}) {
        io::append_bytes(bytes, 5e6 + offset / 64);
        std::reverse(bytes.end() - sizeof(double), bytes.end());
    }
    bytes += {4, 0, 1, 2, 3};
    EXPECT_EQ(count_of(must(shell_of("a.ply", bytes)).model), 12);
}

TEST_F(Ply, NamesWhatIsWrong) {
    const auto problem = [&](const std::string& faces, const std::string& data) {
        return message_of(shell_of("a.ply", square_ply(faces, data)));
    };
    EXPECT_THAT(problem("", ""), HasSubstr("only points"));
    EXPECT_THAT(problem(kTwoFaces, "3 0 1 2\n3 0 1 7\n"), HasSubstr("vertex 7"));
    EXPECT_THAT(problem(kTwoFaces, "3 0 1 2\n3 zero 1 2\n"), HasSubstr("line 17"));
    EXPECT_THAT(problem(kTwoFaces, "3 0 1 2\n4000000000 0 1 2\n"), HasSubstr("cut short"));
}

}  // namespace
}  // namespace scree::test
