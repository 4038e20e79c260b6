// The shortcuts that rays take through the far land.
#include <scree/renderer.h>
#include <scree/terrain.h>

#include <numeric>

#include "stream/plain.h"

namespace scree::test {
namespace {

class FarRays : public testing::Test {
protected:
    FloatImage still(int width, int height, const Shot& shot, int traced_samples = 0) {
        go_to(engine_, shot.camera.position);
        Renderer renderer = must(Renderer::create(device_, {width, height}));
        must(traced_samples > 0 ? renderer.draw_traced(engine_.world(), shot, traced_samples)
                                : renderer.draw_still(engine_.world(), shot, 4));
        return must(renderer.read_floats());
    }

private:
    Device device_ = make_device();
    Engine engine_ = must(Engine::create(device_, {.world = {.seed = 1},
                                                   .land = Land{.additions = {Valley{}},
                                                                .start = {448, 120, 224},
                                                                .window = Int3{256, 256, 256},
                                                                .view_distance = 1200}}));
};

// Every third pixel of a picture three times as large has the same ray, but starts from other rays of the
// beam.
TEST_F(FarRays, TheBeamSkipsNoLand) {
    constexpr int kWidth = 128;
    constexpr int kHeight = 64;
    const Shot shot{.camera = {{448, 120, 224}, {548, 112, 254}, {0, 1, 0}, 20}, .view = View::kDepth};
    const FloatImage small = still(kWidth, kHeight, shot);
    const FloatImage large = still(3 * kWidth, 3 * kHeight, shot);
    int distant = 0;
    int different = 0;
    for (int i = 0; i < kWidth * kHeight; ++i) {
        const float depth = small.values[i];
        const float other = large.values[(i / kWidth * 3 + 1) * 3 * kWidth + i % kWidth * 3 + 1];
        distant += depth > 200 && std::isfinite(depth) ? 1 : 0;
        different += depth == other || std::abs(depth - other) < 0.01F * depth ? 0 : 1;
    }
    EXPECT_GT(distant, kWidth * kHeight / 4);
    EXPECT_LE(different, 2) << "only rounding may move a ray past an edge";
}

TEST_F(FarRays, ConesGatherTheLightThatThePathTracerFinds) {
    const Shot shot{.camera = {{448, 200, 224}, {548, 160, 254}, {0, 1, 0}, 30}, .sky = {.hour = 17}};
    const auto total = [](const FloatImage& image) {
        return std::accumulate(image.values.begin(), image.values.end(), 0.0);
    };
    EXPECT_NEAR(total(still(48, 32, shot)) / total(still(48, 32, shot, 16)), 1, 0.03);
}

}  // namespace
}  // namespace scree::test
