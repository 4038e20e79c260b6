// Mistakes that a caller can make. Each must be an error that names its cause.
#include <cmath>

#include "c_api/c_world.h"

namespace scree::test {
namespace {

using CMisuse = CWorldTest;

constexpr ScreeBox kSmallBox{{0, 0, 0}, {4, 4, 4}};

TEST_F(CMisuse, IdsGoStaleWithTheirObjectAndItsOwners) {
    const ScreeModelId model = make_cube(2, kWood);
    const ScreeRendererId renderer = make_renderer(8, 8);
    ScreeTicketId pending = 0;
    ok(scree_world_hash_state(world_, &pending));
    EXPECT_THAT(scree_world_destroy(model), is_stale("world"));
    ok(scree_world_destroy(world_));

    const ScreeWorldId next = make_world();
    const ScreeDrawDesc frame = scree_default_draw_desc();
    EXPECT_THAT(scree_world_step(world_, 1, nullptr), is_stale("world"));
    EXPECT_THAT(scree_world_destroy(world_), is_stale("world"));
    EXPECT_THAT(scree_renderer_draw(renderer, world_, &frame), is_stale("world"));
    EXPECT_THAT(scree_ticket_poll(pending), is_stale("ticket"));
    EXPECT_THAT(scree_model_destroy(model), is_stale("model"));

    ok(scree_device_destroy(device_));
    EXPECT_THAT(scree_world_update(next), is_stale("world"));
    EXPECT_THAT(scree_renderer_destroy(renderer), is_stale("renderer"));
    EXPECT_THAT(scree_device_destroy(device_), is_stale("device"));
    EXPECT_THAT(scree_mesh_destroy(0), is_stale("mesh"));
}

TEST_F(CMisuse, ObjectsOfAnotherOwnerAreRefused) {
    ScreeStampDesc stamp = scree_default_stamp_desc();
    stamp.model = make_cube(2, kWood);
    EXPECT_THAT(scree_world_stamp(make_world(), &stamp, nullptr), is_stale("model"));

    const ScreeDeviceId first = std::exchange(device_, make_c_device());
    const ScreeDrawDesc frame = scree_default_draw_desc();
    EXPECT_THAT(scree_renderer_draw(make_renderer(8, 8), world_, &frame), is_stale("world"));
    ok(scree_device_destroy(first));
}

TEST_F(CMisuse, ATicketGivesOnlyItsOwnKindOfResult) {
    ScreeTicketId ticket = 0;
    ok(scree_world_read_cells(world_, kSmallBox, &ticket));
    uint64_t hash = 7;
    EXPECT_THAT(scree_ticket_get_hash(ticket, &hash), is_refused("gives no hash"));
    EXPECT_EQ(hash, 7);
    ok(scree_ticket_destroy(ticket));
    EXPECT_THAT(scree_ticket_wait(ticket), is_stale("ticket"));
}

TEST_F(CMisuse, NullDescriptionsAndInputsAreRefused) {
    const ScreeLoadDesc no_input = scree_default_load_desc();
    const ScreeMarchingCubesDesc no_samples = scree_default_marching_cubes_desc();
    uint64_t id = 0;
    ScreeMaterial material = 0;
    const auto null = is_refused("must not be null");
    EXPECT_THAT(scree_device_create(nullptr, &id), null);
    EXPECT_THAT(scree_world_create(device_, nullptr, &id), null);
    EXPECT_THAT(scree_world_load(device_, nullptr, &id), null);
    EXPECT_THAT(scree_world_load(device_, &no_input, &id), null);
    EXPECT_THAT(scree_world_open(device_, nullptr, &id), null);
    EXPECT_THAT(scree_world_save(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_find_material(world_, nullptr, &material), null);
    EXPECT_THAT(scree_model_create(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_edit(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_explode(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_stamp(world_, nullptr, &id), null);
    EXPECT_THAT(scree_emitter_create(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_cast_rays(world_, nullptr, 1, nullptr, &id), null);
    EXPECT_THAT(scree_body_create(world_, nullptr, &id), null);
    EXPECT_THAT(scree_character_create(world_, nullptr, &id), null);
    EXPECT_THAT(scree_world_enable_events(world_, nullptr), null);
    EXPECT_THAT(scree_renderer_create(device_, nullptr, &id), null);
    EXPECT_THAT(scree_renderer_draw(make_renderer(8, 8), world_, nullptr), null);
    EXPECT_THAT(scree_write_png("none.png", nullptr, 1, 1, 3), null);
    EXPECT_THAT(scree_world_mesh(world_, nullptr, &id), null);
    EXPECT_THAT(scree_marching_cubes(device_, &no_samples, &id), null);
    EXPECT_EQ(id, 0);
}

TEST_F(CMisuse, NullOutputsAreRefusedBeforeAnythingChanges) {
    ScreeTicketId ticket = 0;
    ok(scree_world_hash_state(world_, &ticket));
    const ScreeCharacterDesc character = scree_default_character_desc();
    const uint64_t* ids = nullptr;
    size_t count = 0;
    const auto null = is_refused("must not be null");
    EXPECT_THAT(scree_device_get_info(device_, nullptr), null);
    EXPECT_THAT(scree_world_get_info(world_, nullptr), null);
    EXPECT_THAT(scree_world_take_warning(world_, nullptr), null);
    EXPECT_THAT(scree_world_run_until_rest(world_, 1, nullptr), null);
    EXPECT_THAT(scree_world_get_material_name(world_, 0, nullptr), null);
    EXPECT_THAT(scree_world_read_cells(world_, kSmallBox, nullptr), null);
    EXPECT_THAT(scree_world_count_cells(world_, nullptr, nullptr), null);
    EXPECT_THAT(scree_world_read_colliders(world_, kSmallBox, nullptr), null);
    EXPECT_THAT(scree_world_get_bodies(world_, &ids, nullptr), null);
    EXPECT_THAT(scree_body_get_state(world_, add_body({8, 8, 8}), nullptr), null);
    EXPECT_THAT(scree_world_take_events(world_, nullptr), null);
    EXPECT_THAT(scree_world_get_camera(world_, 1, nullptr), null);
    EXPECT_THAT(scree_renderer_read(make_renderer(8, 8), false, nullptr), null);
    EXPECT_THAT(scree_ticket_get_hash(ticket, nullptr), null);
    EXPECT_THAT(scree_ticket_get_cells(ticket, nullptr), null);
    EXPECT_THAT(scree_ticket_get_ray_hits(ticket, nullptr, &count), null);
    EXPECT_THAT(scree_ticket_get_picture(ticket, nullptr), null);
    EXPECT_THAT(scree_character_create(world_, &character, nullptr), null);
    ok(scree_world_get_characters(world_, &ids, &count));
    EXPECT_EQ(count, 0);
}

TEST_F(CMisuse, WrongEditsAreRefusedAtOnce) {
    const auto attempt = [&](const auto& spoil) {
        ScreeEditDesc edit = box_edit(kSmallBox, kStone);
        spoil(edit);
        return scree_world_edit(world_, &edit, nullptr);
    };
    EXPECT_THAT(attempt([](auto& edit) { edit = {}; }), is_refused("scree_default_"));
    EXPECT_THAT(attempt([](auto& edit) { edit.mode = 3; }), is_refused("`mode` must be from 0 to 2, not 3"));
    EXPECT_THAT(attempt([](auto& edit) { edit.shape = -1; }), is_refused("`shape`"));
    EXPECT_THAT(attempt([](auto& edit) { edit.shape = SCREE_SHAPE_SPHERE; }), is_refused("SCREE_SHAPE_BOX"));
    EXPECT_THAT(attempt([](auto& edit) { edit.material = 200; }), is_refused("200"));
    EXPECT_THAT(attempt([](auto& edit) { edit.box.min.y = 9; }), is_refused("min above its max in y"));
    EXPECT_THAT(attempt([](auto& edit) { edit.shape = SCREE_SHAPE_SPHERE, edit.radius = NAN; }),
                is_refused("`radius` must be finite"));
    EXPECT_EQ(count().total, 0);
}

TEST_F(CMisuse, NumbersThatAreNotFiniteOrPastALimitAreRefused) {
    const ScreeBodyId body = add_body({8, 8, 8});
    const ScreeCharacterId character = add_character({24, 0, 24});
    const ScreeVec3 nowhere{0, NAN, 0};
    const ScreeRay still{{1, 1, 1}, {0, 0, 0}, 5};
    ScreeTicketId ticket = 0;
    EXPECT_THAT(scree_world_follow(world_, {INFINITY, 0, 0}), is_refused("`point` must be finite"));
    EXPECT_THAT(scree_world_set_wind(world_, {999, 0, 0}), is_refused("240"));
    EXPECT_THAT(scree_body_set_transform(world_, body, {}, {}), is_refused("`rotation`"));
    EXPECT_THAT(scree_body_apply_force(world_, body, {}, &nowhere), is_refused("`point` must be finite"));
    EXPECT_THAT(scree_character_steer(world_, character, {.forward = NAN}), is_refused("`forward`"));
    EXPECT_THAT(scree_world_cast_rays(world_, &still, 1, nullptr, &ticket), is_refused("direction"));
    EXPECT_THAT(scree_world_read_cells(world_, {{INT32_MIN, 0, 0}, {INT32_MAX, 1, 1}}, &ticket),
                is_refused("2^31"));
    // The volume of this box is 2^66, which is 0 in 64 bits.
    const ScreeBox huge{{0, 0, 0}, {1 << 22, 1 << 22, 1 << 22}};
    EXPECT_THAT(scree_world_read_cells(world_, huge, &ticket), is_refused("cells"));
    EXPECT_THAT(scree_world_read_smooth_collider(world_, huge, &ticket), is_refused("cells"));
    EXPECT_THAT(scree_renderer_resize(make_renderer(8, 8), 0, 8), is_refused("0 x 8"));

    ScreeDrawDesc frame = scree_default_draw_desc();
    frame.mode = 3;
    EXPECT_THAT(scree_renderer_draw(make_renderer(8, 8), world_, &frame), is_refused("`mode`"));
    EXPECT_THAT([&] { static_cast<void>(make_cube(2, 200)); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("is 200")));
}

TEST_F(CMisuse, AFailedSaveOrOpenNamesItsFile) {
    const std::string path = (folder_ / "none" / "world.scree").string();
    ScreeTicketId ticket = 0;
    const ScreeStatus queued = scree_world_save(world_, path.c_str(), &ticket);
    EXPECT_THAT(queued == SCREE_OK ? scree_ticket_wait(ticket) : queued, fails_with(SCREE_ERROR_FILE, path));
    EXPECT_THAT(scree_world_save(world_, path.c_str(), nullptr), fails_with(SCREE_ERROR_FILE, path));
    EXPECT_THAT(scree_world_open(device_, path.c_str(), &world_), fails_with(SCREE_ERROR_FILE, path));
}

}  // namespace
}  // namespace scree::test
