// Compares small pictures with those in golden/. After a change that is meant to show, run these tests with
// SCREE_UPDATE_GOLDEN=1 on lavapipe, and look at the new pictures before you commit them.
#include <cstdlib>

#include "cli/program.h"
#include "formats/image/raster.h"

namespace scree::test {
namespace {

class Golden : public Program {
protected:
    void expect_matches(const std::string& name, const Words& options) {
        const std::filesystem::path golden = source_path("tests/cli/golden");
        const bool updates = std::getenv("SCREE_UPDATE_GOLDEN") != nullptr;
        const std::filesystem::path output = (updates ? golden : folder_.path()) / name;
        Words words{"render", golden / "yard.toml", "--resolution", "160x90", "-o", output};
        words.insert(words.end(), options.begin(), options.end());
        output_of(words);

        const std::string drawn = must(io::Raster::read({output})).bytes;
        const std::string expected = must(io::Raster::read({golden / name})).bytes;
        ASSERT_EQ(drawn.size(), expected.size());
        // Drivers round differently, which sends a few rays past an edge.
        double sum = 0;
        double outliers = 0;
        for (size_t i = 0; i < drawn.size(); ++i) {
            const int difference =
                std::abs(static_cast<uint8_t>(drawn[i]) - static_cast<uint8_t>(expected[i]));
            sum += difference;
            outliers += difference > 24 ? 1 : 0;
        }
        EXPECT_LT(sum / static_cast<double>(drawn.size()), 0.5);
        EXPECT_LT(outliers / static_cast<double>(drawn.size()), 0.002);
    }
};

TEST_F(Golden, LowPreset) { expect_matches("low.png", {"--preset", "low", "--antialias", "4"}); }
TEST_F(Golden, DefaultPreset) { expect_matches("default.png", {"--preset", "default", "--antialias", "4"}); }
TEST_F(Golden, Night) {
    expect_matches("night.png", {"--preset", "default", "--antialias", "4", "--set", "sky.hour=21"});
}
TEST_F(Golden, Mesh) {
    expect_matches("mesh.png", {"--preset", "low", "--antialias", "4", "--method", "greedy", "--wireframe"});
}
TEST_F(Golden, PathTraced) { expect_matches("traced.png", {"--samples", "16"}); }

}  // namespace
}  // namespace scree::test
