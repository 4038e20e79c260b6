#include <scree/picture_files.h>

#include <cmath>

#include "c_api/c_world.h"

namespace scree::test {
namespace {

class CPicture : public CWorldTest {
protected:
    /// The camera looks down -z, from 24 cells before a wall that fills the lower left of the picture.
    void SetUp() override {
        camera_.position = {16, 16, 28};
        camera_.look_at = {16, 16, 0};
        camera_.fov_degrees = 40;
        frame_.camera = &camera_;
        frame_.quality = SCREE_QUALITY_LOW;
        frame_.transparent = true;
        frame_.sun = {0, 1, 2};
        build_wall({220, 20, 20});
    }

    void build_wall(ScreeColor color) const {
        ScreeEditDesc wall = box_edit({{0, 0, 0}, {16, 16, 4}}, kStone);
        wall.has_color = true;
        wall.color = color;
        ScreeTicketId ticket = 0;
        ok(scree_world_edit(world_, &wall, &ticket));
        ok(scree_ticket_wait(ticket));
    }

    [[nodiscard]] ScreeTicketId draw_and_read(ScreeRendererId renderer) const {
        ScreeTicketId ticket = 0;
        ok(scree_renderer_draw(renderer, world_, &frame_));
        ok(scree_renderer_read(renderer, true, &ticket));
        return ticket;
    }

    static ScreePicture picture_of(ScreeTicketId ticket) {
        ScreePicture picture{};
        ok(scree_ticket_get_picture(ticket, &picture));
        return picture;
    }

    /// Checks the middle of each quarter of the picture. `channel` is the wall's brightest.
    static void expect_wall(const ScreePicture& picture, int channel) {
        for (const int row : {1, 3}) {
            for (const int column : {1, 3}) {
                const uint8_t* const pixel = picture.rgba + 4 * (picture.height * row / 4 * picture.width +
                                                                 picture.width * column / 4);
                const float depth = picture.depth[picture.depth_height * row / 4 * picture.depth_width +
                                                  picture.depth_width * column / 4];
                const bool is_wall = row == 3 && column == 1;
                EXPECT_EQ(pixel[3], is_wall ? 255 : 0);
                EXPECT_THAT(depth, testing::FloatNear(is_wall ? 24 : INFINITY, 0.01F));
                EXPECT_TRUE(!is_wall || pixel[channel] > pixel[1] + 60);
            }
        }
    }

    ScreeCamera camera_ = scree_default_camera();
    ScreeDrawDesc frame_ = scree_default_draw_desc();
};

TEST_F(CPicture, FramesKeepTheirColorAndDepthWhileLaterOnesAreDrawn) {
    const ScreeRendererId renderer = make_renderer(48, 32);
    const ScreeTicketId red = draw_and_read(renderer);
    build_wall({20, 20, 220});
    ok(scree_ticket_destroy(draw_and_read(renderer)));
    ok(scree_renderer_resize(renderer, 64, 48));
    ScreeTicketId blue = 0;
    EXPECT_THAT(scree_renderer_read(renderer, true, &blue), is_refused("draw one first"));
    blue = draw_and_read(renderer);

    EXPECT_EQ(picture_of(red).width, 48);
    expect_wall(picture_of(red), 0);
    EXPECT_EQ(picture_of(blue).depth_height, 48);
    expect_wall(picture_of(blue), 2);
}

TEST_F(CPicture, AScaledStillHasSmallerDepthAndCanBeWritten) {
    frame_.mode = SCREE_DRAW_STILL;
    frame_.samples = 1;
    const ScreePicture picture = picture_of(draw_and_read(make_renderer(48, 32, 0.5)));
    EXPECT_EQ(picture.depth_width, 24);
    expect_wall(picture, 0);

    const std::string path = (folder_ / "wall.png").string();
    ok(scree_write_png(path.c_str(), picture.rgba, picture.width, picture.height, 4));
    EXPECT_EQ(must(read_picture(path, {.kind = PictureKind::kHeightmap})).model.cells.box().max.x, 48);
}

TEST_F(CPicture, GivesTheCameraOfAScene) {
    load("size = [8, 8, 8]\n[camera]\nposition = [1, 2, 30]\nlook_at = [4, 4, 4]\nfov = 50\n");
    ok(scree_world_get_camera(world_, 1, &camera_));
    EXPECT_EQ(camera_.position.z, 30);
    EXPECT_EQ(camera_.fov_degrees, 50);
}

}  // namespace
}  // namespace scree::test
