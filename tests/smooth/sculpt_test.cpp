#include <gmock/gmock.h>
#include <scree/mesh_tools.h>
#include <scree/scene.h>

#include <numbers>

#include "physics/yard.h"
#include "support/rng.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

class Sculpt : public Yard {
protected:
    SmoothTerrain& terrain() { return engine_.smooth(); }
    double top_at(double x, double z) {
        const auto hit = must(terrain().cast({{x, 63, z}, {0, -1, 0}}).wait());
        return hit ? hit->point.y : 0;
    }
};

TEST_F(Sculpt, ABallIsRoundAndClosed) {
    must(terrain().build(Sphere{{48, 32, 48}, 20}, kSoil));
    const MeshMeasures report = must(measure_mesh(must(terrain().mesh())));
    EXPECT_TRUE(report.closed);
    EXPECT_NEAR(report.volume, 4 * std::numbers::pi / 3 * 8000, 200);
    EXPECT_NEAR(top_at(48, 60), 48, 0.1);
}

TEST_F(Sculpt, RemeshedChunksLeaveNoCracks) {
    must(terrain().build(Box{{8, 8, 8}, {88, 40, 88}}, kSoil));
    Rng rng(2);
    for (int i = 0; i < 40; ++i) {
        const Sphere ball{
            {rng.between(0, 960) / 10.0, rng.between(300, 460) / 10.0, rng.between(0, 960) / 10.0},
            rng.between(20, 90) / 10.0};
        must(i % 3 == 0   ? terrain().dig(ball)
             : i % 3 == 1 ? terrain().build(ball, kSand)
                          : terrain().soften(ball));
    }
    EXPECT_TRUE(must(measure_mesh(must(terrain().mesh()))).closed);
}

TEST_F(Sculpt, ABurstOfEditsReservesLittleMemory) {
    for (int i = 0; i < 60; ++i) must(terrain().build(Sphere{{18.0 + i, 32, 48}, 16}, kSoil));
    EXPECT_NEAR(top_at(48, 48), 48, 0.1);
    EXPECT_LT(device_.peak_bytes(), 250'000'000U);
}

TEST_F(Sculpt, SofteningWearsASpikeDown) {
    must(terrain().build(Box{{8, 8, 8}, {88, 20, 88}}, kSoil));
    must(terrain().build(Box{{47, 8, 47}, {50, 26, 50}}, kSoil));
    for (int i = 0; i < 12; ++i) must(terrain().soften({{48, 24, 48}, 10}));
    EXPECT_LT(top_at(48.5, 48.5), 24);
    EXPECT_NEAR(top_at(20, 20), 20, 0.05);
}

TEST_F(Sculpt, AHardWallOutlastsEveryBrush) {
    must(terrain().define({.material = kStone, .hard = true}));
    must(terrain().build(Box{{40, 8, 8}, {44, 30, 88}}, kStone));
    const double volume = must(measure_mesh(must(terrain().mesh()))).volume;
    must(terrain().build(Sphere{{42, 26, 48}, 12}, kSoil));
    must(terrain().soften({{42, 30, 48}, 14}));
    must(terrain().dig(Sphere{{42, 26, 48}, 20}));
    EXPECT_DOUBLE_EQ(must(measure_mesh(must(terrain().mesh()))).volume, volume);
}

TEST_F(Sculpt, UndoRedoAndSavesKeepIt) {
    must(terrain().build(Sphere{{48, 20, 48}, 16}, kSoil));
    must(engine_.checkpoint().wait());
    must(terrain().dig(Sphere{{48, 36, 48}, 8}));
    must(engine_.undo().wait());
    EXPECT_NEAR(top_at(48, 48), 36, 0.1);
    must(engine_.redo().wait());
    EXPECT_NEAR(top_at(48, 48), 28, 0.1);
    const ScratchFolder folder;
    must(engine_.save(folder / "ball.scree").wait());
    Engine opened = must(Engine::open(device_, folder / "ball.scree"));
    EXPECT_EQ(must(opened.smooth().mesh()).indices, must(terrain().mesh()).indices);
}

// A projection from above alone would smear the stripes on the flanks.
TEST_F(Sculpt, ATextureIsNotStretchedOnAnySide) {
    auto checks = std::make_shared<ByteImage>(ByteImage{32, 32, 3});
    for (int i = 0; i < 32 * 32 * 3; ++i)
        checks->values.push_back((i / 3 % 32 / 16 + i / 3 / 512) % 2 == 0 ? 250 : 20);
    must(terrain().define({.material = kSoil, .texture = checks, .texture_size = 8}));
    must(terrain().build(Box{{24, 12, 24}, {72, 60, 72}}, kSoil));
    Renderer renderer = must(Renderer::create(device_, {64, 64}));
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, -1}}) {
        const Camera camera{
            .position = Vec3{48, 36, 48} + side * 40.0, .look_at = {48, 36, 48}, .orthographic = 32};
        must(renderer.draw_still(engine_.world(),
                                 {.camera = camera, .view = View::kAlbedo, .smooth = &terrain()}));
        const std::vector<float> albedo = must(renderer.read_floats()).values;
        for (const size_t step : {3, 64 * 3}) {
            int changes = 0;
            const size_t first = (64 * 3 + 3) * 3L;
            for (size_t i = 1; i < 58; ++i)
                changes += (albedo[first + i * step] > 0.4) != (albedo[first + (i - 1) * step] > 0.4) ? 1 : 0;
            EXPECT_EQ(changes, 7);
        }
    }
}

TEST_F(Sculpt, AMissingTextureOrModelIsNamed) {
    const ScratchFolder folder;
    const auto error_of = [&](const std::string& text) {
        return message_of(load_scene(
            device_, {.input = folder.write("scene.toml", "size = [32, 32, 32]\n" + text).string()}));
    };
    EXPECT_THAT(error_of("[[smooth]]\nmaterial = 'soil'\ntexture = 'moss.png'"), HasSubstr("moss.png"));
    EXPECT_THAT(error_of("[[body]]\nfile = 'crate.vox'\nat = [4, 4, 4]"), HasSubstr("crate.vox"));
}

}  // namespace
}  // namespace scree::test
