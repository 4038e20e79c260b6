// Pictures drawn from meshes, against those that rays give.
#include "render/geometry/mesh/mesh_view.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/access.h"
#include "core/for_each.h"
#include "mesh/placed_mesh.h"
#include "render/studio.h"
#include "support/read_back.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

/// The number of values that differ by more than `tolerance`.
int values_apart(const FloatImage& a, const FloatImage& b, double tolerance) {
    int count = 0;
    for (size_t i = 0; i < a.values.size(); ++i) {
        if (a.values[i] != b.values[i] && !(std::abs(a.values[i] - b.values[i]) <= tolerance)) ++count;
    }
    return count;
}

class MeshPicture : public Studio {
protected:
    FloatImage by(DrawMethod method, View view) {
        shot_.method = method;
        shot_.view = view;
        return still();
    }
};

TEST_F(MeshPicture, IsThatOfRaysFromAnywhere) {
    Rng rng(4);
    scatter(world_, rng, 60, 12, {kStone, kGlass, kWater, kMetal, kLava, kAir});
    place({{40, 4, 40}, {44, 9, 44}}, kWood);
    place({{44, 4, 38}, {48, 12, 46}}, kAir);
    const std::vector<Camera> cameras{
        {.position = {-20.3, 50.1, -11.7}, .look_at = {32, 4, 32}},
        {.position = {90.2, 70.4, 81.1}, .look_at = {30, 9, 30}, .orthographic = 83},
        {.position = {44.0001, 6.3, 42.2}, .look_at = {43, 6, 60}, .fov = 110},  // Against a wall.
        {.position = {42.5, 6.5, 42.5}, .look_at = {0, 0, 0}},                   // Inside it.
        {.position = {30.2, 9.4, 31.1}, .look_at = {0, 3, 20}, .orthographic = 30},
    };
    for (const Camera& camera : cameras) {
        SCOPED_TRACE(camera.position.x);
        shot_.camera = camera;
        const FloatImage depth = by(DrawMethod::kRays, View::kDepth);
        const FloatImage lit = by(DrawMethod::kRays, View::kLit);
        for (const DrawMethod method : {DrawMethod::kCubes, DrawMethod::kGreedy}) {
            EXPECT_LE(values_apart(by(method, View::kDepth), depth, 1e-3), 1);
            EXPECT_LE(values_apart(by(method, View::kLit), lit, 1e-2), 9);
        }
    }
}

TEST_F(MeshPicture, HasNoCracksAtTJunctions) {
    Rng rng(2);
    for (int i = 0; i < 150; ++i) {
        const Box patch = rng.box_near({{0, 3, 0}, {kSide, 4, kSide}}, 9);
        place({{patch.min.x, 0, patch.min.z}, {patch.max.x, 4, patch.max.z}},
              rng.pick({kStone, kWood, kMetal}));
    }
    must(renderer_.resize(400, 400));
    // The floor fills each picture. In the last, every ray runs along the edges of four cells.
    for (const Camera& camera :
         {Camera{.position = {31.3, 33.1, 40.7}, .look_at = {32, 4, 32}},
          {.position = {3.1, 5.2, 2.3}, .look_at = {9, 4, 9}, .fov = 10},
          {.position = {32.05, 60, 32.05}, .look_at = {32.05, 0, 32.05}, .orthographic = 40}}) {
        shot_.camera = camera;
        EXPECT_EQ(
            values_apart(by(DrawMethod::kGreedy, View::kDepth), by(DrawMethod::kRays, View::kDepth), 1e-3),
            0);
    }
}

TEST_F(MeshPicture, HasNoCracksBetweenCubesThatTouchAlongEdges) {
    for_each_in(box_at({28, 4, 28}, {6, 2, 6}), [&](Int3 cell) {
        if ((cell.x + cell.y + cell.z) % 2 == 0) place(box_at(cell), kWood);
    });
    must(renderer_.resize(200, 200));
    shot_.camera = {.position = {25.3, 12.1, 23.9}, .look_at = {31, 5, 31}, .fov = 40};
    EXPECT_EQ(values_apart(by(DrawMethod::kGreedy, View::kDepth), by(DrawMethod::kRays, View::kDepth), 1e-3),
              0);
}

TEST_F(MeshPicture, DrawsOnlyTheFacesInView) {
    gpu::Context& context = *context_of(device_);
    Visibility visibility = must(Visibility::create(context, kSide, kSide));
    MeshView view;
    const auto triangles = [&](DrawMethod method, const Camera& camera) {
        FrameSetup frame = visibility.frame_for(camera, {0, 1, 0});
        EXPECT_TRUE(must(view.prepare(world_, {.camera = camera, .method = method}, frame, true)));
        gpu::Commands& commands = *must(context.begin());
        visibility.upload(commands, frame);
        view.draw(commands, store_of(world_)->ref(), visibility, false);
        must(context.submit(commands));
        return read_back<MeshDraw>(context, view.last_draw()).front().vertex_count / 3;
    };
    // Both see the tops of 8 x 8 cells, in one chunk of the four that the slab has.
    const Camera parallel{.position = {12, 8, 12}, .look_at = {12, 0, 12}, .orthographic = 8};
    const Camera close{.position = {12, 8, 12}, .look_at = {12, 0, 12}, .fov = 90};
    const Camera away{.position = {12, 8, 12}, .look_at = {12, 30, 12}};
    EXPECT_EQ(triangles(DrawMethod::kCubes, shot_.camera), 2 * kSide * kSide);
    EXPECT_EQ(triangles(DrawMethod::kCubes, parallel), 2 * 8 * 8);
    EXPECT_EQ(triangles(DrawMethod::kCubes, close), 2 * 8 * 8);
    EXPECT_EQ(triangles(DrawMethod::kGreedy, shot_.camera), 2 * 4);
    EXPECT_EQ(triangles(DrawMethod::kGreedy, close), 2);
    EXPECT_EQ(triangles(DrawMethod::kGreedy, away), 0);
    // Its vertices are above the centers of cells.
    EXPECT_EQ(triangles(DrawMethod::kSmooth, close), 2 * 9 * 9);
    EXPECT_EQ(triangles(DrawMethod::kSmooth, away), 0);
}

TEST_F(MeshPicture, ASmoothBallIsRoundWholeAndLitLikeTheCells) {
    // It lies in four chunks.
    constexpr Vec3 kCenter{32, 18, 32};
    constexpr double kRadius = 12;
    done(world_.edit({.shape = Sphere{kCenter, kRadius}, .material = kStone, .color = kGray}));
    const FloatImage depth = by(DrawMethod::kSmooth, View::kDepth);
    const FloatImage normals = by(DrawMethod::kSmooth, View::kNormal);
    for_each_in(box_at({25, 0, 25}, {14, 1, 14}), [&](Int3 pixel) {
        const Vec3 point{pixel.x + 0.5, 60 - depth.values[pixel.x + pixel.z * kSide], pixel.z + 0.5};
        EXPECT_NEAR(length(point - kCenter), kRadius, 0.5) << pixel;
        EXPECT_GT(dot(at(normals, pixel.x, pixel.z), normalize(point - kCenter)), 0.98) << pixel;
    });
    const FloatImage smooth = by(DrawMethod::kSmooth, View::kLit);
    const FloatImage cells = by(DrawMethod::kRays, View::kLit);
    // The slab in the sun, and in the ball's shadow.
    for (const int x : {56, 12}) EXPECT_NEAR(at(smooth, x, 32).y / at(cells, x, 32).y, 1, 0.15) << x;
    EXPECT_LT(at(smooth, 12, 32).y, at(smooth, 56, 32).y / 2);
}

TEST_F(MeshPicture, ColorsMeetAlongStraightLinesOnASmoothSurface) {
    place({{0, 0, 0}, {32, 4, 33}}, kStone, Rgb{200, 20, 20});
    shot_.camera.orthographic = 8;
    EXPECT_EQ(
        values_apart(by(DrawMethod::kSmooth, View::kAlbedo), by(DrawMethod::kRays, View::kAlbedo), 1e-3), 0);
}

TEST_F(MeshPicture, ASmoothSeaJoinsTheOneAroundTheWorldWithoutASeam) {
    place({{0, 0, 0}, {kSide, 4, kSide}}, kWater);
    shot_.sky.sea_level = 4;
    shot_.camera = {.position = {32, 14, 40}, .look_at = {32, 4, kSide}, .fov = 20};
    EXPECT_EQ(values_apart(by(DrawMethod::kSmooth, View::kLit), by(DrawMethod::kRays, View::kLit), 0.06), 0);
}

TEST_F(MeshPicture, FollowsTheWorldAndShowsEachMeshersEdges) {
    // Sixteen pixels to a cell, around the corner where four chunks meet.
    shot_.camera.position = {32.02, 60, 32.02};
    shot_.camera.look_at = {32.02, 0, 32.02};
    shot_.camera.orthographic = 4;
    shot_.wireframe = true;
    const auto lines = [](const FloatImage& albedo) {
        int count = 0;
        for (int x = 4; x < kSide - 4; ++x) count += at(albedo, x, 24).x < 0.05 ? 1 : 0;
        return count;
    };
    EXPECT_EQ(lines(by(DrawMethod::kRays, View::kAlbedo)), 0);
    EXPECT_EQ(lines(by(DrawMethod::kCubes, View::kAlbedo)), 3);
    EXPECT_EQ(lines(by(DrawMethod::kGreedy, View::kAlbedo)), 1);

    // A moving picture gets there without being waited for, even when the mesh outgrows its buffers.
    shot_.camera.orthographic = kSide;
    shot_.wireframe = false;
    shot_.view = View::kDepth;
    place({{31, 3, 31}, {32, 4, 32}}, kAir);
    done(world_.edit({.shape = Sphere{{16, 10, 16}, 9}, .material = kStone}));
    for (int frame = 0; frame < 2; ++frame) moving(1);
    const FloatImage followed = moving(1);
    EXPECT_FLOAT_EQ(followed.values[31 + 31 * kSide], 57);
    EXPECT_EQ(values_apart(followed, by(DrawMethod::kRays, View::kDepth), 1e-3), 0);
}

TEST_F(MeshPicture, PlacesMirrorsAndCutsAMeshOfItsOwn) {
    // An octahedron, whose normals are all +z until they are placed.
    const std::vector<MeshVertex> vertices{{{1, 0, 0}, 0},  {{-1, 0, 0}, 0}, {{0, 1, 0}, 0},
                                           {{0, -1, 0}, 0}, {{0, 0, 1}, 0},  {{0, 0, -1}, 0}};
    const std::vector<uint32_t> corners{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                        2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    const gpu::Buffer buffer = must(context_of(device_)->allocate(256, gpu::Memory::kHost, "a test"));
    std::ranges::copy(vertices, buffer.host<MeshVertex>());
    std::ranges::copy(corners, buffer.host<uint32_t>(128));
    PlacedMesh mesh{.vertices = buffer.address(),
                    .triangles = buffer.address() + 128,
                    .max_triangles = 8,
                    .origin = {32.5, 16, 32.5}};
    shot_.mesh = &mesh;
    for (const double mirror : {1, -1}) {
        mesh.axes = {{{20 * mirror, 0, 0}, {0, 0, -20}, {0, 10, 0}}};
        mesh.clip.reset();
        const FloatImage depth = by(DrawMethod::kRays, View::kDepth);
        EXPECT_NEAR(depth.values[36 + 34 * kSide], 60 - 23, 1e-3);
        EXPECT_TRUE(std::isinf(depth.values[0]));
        EXPECT_NEAR(at(by(DrawMethod::kRays, View::kNormal), 36, 34).y, 1, 1e-3);

        mesh.clip = Plane{{0, 1, 0}, 20};
        const FloatImage cut = by(DrawMethod::kRays, View::kDepth);
        EXPECT_NEAR(cut.values[36 + 34 * kSide], 60 - 20, 1e-3);
        EXPECT_NEAR(cut.values[46 + 34 * kSide], 60 - 18, 1e-3);
    }
}

}  // namespace
}  // namespace scree::test
