#include <scree/engine.h>
#include <scree/vox_source.h>

#include <cmath>
#include <span>
#include <thread>

#include "c_api/c_world.h"
#include "formats/vox_builder.h"

namespace scree::test {
namespace {

using CWorld = CWorldTest;
using testing::ElementsAre;

uint64_t hash_of(ScreeWorldId world) {
    ScreeTicketId ticket = 0;
    uint64_t hash = 0;
    ok(scree_world_hash_state(world, &ticket));
    ok(scree_ticket_get_hash(ticket, &hash));
    return hash;
}

std::vector<ScreeMaterial> cells_in(ScreeWorldId world, ScreeBox box) {
    ScreeTicketId ticket = 0;
    ScreeCells cells{};
    ok(scree_world_read_cells(world, box, &ticket));
    ok(scree_ticket_get_cells(ticket, &cells));
    return {cells.materials, cells.materials + cells.count};
}

std::span<const ScreeCollider> colliders_of(ScreeTicketId ticket) {
    const ScreeCollider* colliders = nullptr;
    size_t count = 0;
    ok(scree_ticket_get_colliders(ticket, &colliders, &count));
    return {colliders, count};
}

/// The signed volume inside a closed collider, which is positive if it is wound as the header says.
double volume_of(const ScreeCollider& collider) {
    const auto corner = [&](size_t i) {
        return Vec3{collider.vertices[i].x, collider.vertices[i].y, collider.vertices[i].z};
    };
    double volume = 0;
    for (size_t i = 0; i < 3 * collider.triangle_count; i += 3)
        volume += dot(corner(i), cross(corner(i + 1), corner(i + 2))) / 6;
    return volume;
}

TEST_F(CWorld, ReachesTheStateOfTheCppApiAndResumesItFromASave) {
    fill({{8, 10, 8}, {16, 20, 16}}, kSand);
    ok(scree_world_set_wind(world_, {4, 0, 0}));
    ScreeTicketId ticket = 0;
    ok(scree_world_step(world_, 10, &ticket));
    while (scree_ticket_poll(ticket) == SCREE_PENDING) std::this_thread::yield();
    EXPECT_EQ(scree_ticket_poll(ticket), SCREE_OK);

    Device device = must(Device::create());
    Engine engine = must(Engine::create(device, {.world = {.bounds = {{0, 0, 0}, {32, 32, 32}}}}));
    engine.world().edit({.shape = Box{{8, 10, 8}, {16, 20, 16}}, .material = kSand});
    must(engine.set_wind({4, 0, 0}));
    must(engine.run(10));
    EXPECT_EQ(hash_of(world_), must(engine.state_hash().wait()));

    const std::string path = (folder_ / "sand.scree").string();
    ok(scree_world_save(world_, path.c_str(), &ticket));
    ok(scree_ticket_wait(ticket));
    ScreeWorldId resumed = 0;
    ScreeWorldInfo info{};
    ok(scree_world_open(device_, path.c_str(), &resumed));
    ok(scree_world_get_info(resumed, &info));
    EXPECT_EQ(info.tick, 10);
    EXPECT_EQ(hash_of(resumed), hash_of(world_));
}

TEST_F(CWorld, LoadsASceneWithOverridesAndARegion) {
    const char* const override = "seed=5";
    const ScreeBox region{{0, 0, 0}, {16, 24, 8}};
    ScreeLoadDesc desc = scree_default_load_desc();
    desc.input = "dam";
    desc.overrides = &override;
    desc.override_count = 1;
    desc.region = &region;
    ok(scree_world_load(device_, &desc, &world_));
    ScreeWorldInfo info{};
    ok(scree_world_get_info(world_, &info));
    EXPECT_EQ(info.seed, 5);
    EXPECT_EQ(info.bounds.max.y, 24);
    EXPECT_GT(count().total, 0);
}

TEST_F(CWorld, ASaveCarriesTheVoxFileThatItsWorldCameFrom) {
    const std::string file =
        vox::file(vox::dot(1) + vox::transform(0, 1, {}, {{"_name", "head"}}) + vox::shape(1, 0));
    const std::string path = folder_.write("named.vox", file).string();
    ScreeLoadDesc desc = scree_default_load_desc();
    desc.input = path.c_str();
    ok(scree_world_load(device_, &desc, &world_));
    ok(scree_world_save(world_, (folder_ / "named.scree").string().c_str(), nullptr));

    Device device = make_device();
    Engine engine = must(Engine::open(device, folder_ / "named.scree"));
    std::optional<VoxSource> source =
        VoxSource::find(engine, "named.scree", {}, [](const std::string& warning) { FAIL() << warning; });
    ASSERT_TRUE(source);
    ASSERT_TRUE(must(source->write(folder_ / "again.vox")));
    EXPECT_EQ(read_text(folder_ / "again.vox"), file);
}

TEST_F(CWorld, FindsBuiltInAndAddedMaterialsByName) {
    ScreeWorldDesc desc = scree_default_world_desc();
    desc.bounds.max = {8, 8, 8};
    desc.materials_toml = "[[material]]\nname = 'brick'\n";
    ok(scree_world_create(device_, &desc, &world_));
    ScreeMaterial material = 0;
    ok(scree_world_find_material(world_, "SAND", &material));
    EXPECT_EQ(material, kSand);
    ok(scree_world_find_material(world_, "brick", &material));
    const char* name = nullptr;
    ok(scree_world_get_material_name(world_, material, &name));
    EXPECT_STREQ(name, "brick");
    ok(scree_world_get_material_name(world_, 200, &name));
    EXPECT_EQ(name, nullptr);
    EXPECT_THAT(scree_world_find_material(world_, "sandd", &material), is_refused("no material 'sandd'"));
}

TEST_F(CWorld, EditsReportWhatTheirFilterLetThemChange) {
    fill({{0, 0, 0}, {2, 1, 1}}, kWood);
    fill({{2, 0, 0}, {3, 1, 1}}, kMetal);
    ScreeEditDesc edit = box_edit({{1, 0, 0}, {4, 1, 1}}, kIce);
    edit.filter = scree_material_set_without(edit.filter, kMetal);
    ScreeTicketId ticket = 0;
    ScreeEditReport report{};
    ok(scree_world_edit(world_, &edit, &ticket));
    ok(scree_ticket_get_edit_report(ticket, &report));
    EXPECT_EQ(report.removed[kWood], 1);
    EXPECT_EQ(report.placed[kIce], 2);
    EXPECT_THAT(cells_in(world_, {{0, 0, 0}, {5, 1, 1}}), ElementsAre(kWood, kIce, kMetal, kIce, kAir));

    edit.mode = SCREE_EDIT_ERASE;
    ok(scree_world_edit(world_, &edit, nullptr));
    EXPECT_EQ(count().total, 2);
}

TEST_F(CWorld, StampsAModelWithXFastest) {
    const std::vector<ScreeMaterial> cells{kWood, kMetal, kAir, kIce, kGlass, kStone};
    ScreeModelDesc model = scree_default_model_desc();
    model.cells = cells.data();
    model.size = {3, 1, 2};
    ScreeStampDesc stamp = scree_default_stamp_desc();
    ok(scree_model_create(world_, &model, &stamp.model));
    stamp.at = {4, 0, 9};
    ok(scree_world_stamp(world_, &stamp, nullptr));
    EXPECT_EQ(cells_in(world_, {{4, 0, 9}, {7, 1, 11}}), cells);
}

TEST_F(CWorld, AnExplosionSparesWhatIsNotInItsFilter) {
    fill({{0, 0, 0}, {16, 16, 32}}, kStone);
    fill({{16, 0, 0}, {32, 16, 32}}, kMetal);
    ScreeExplosionDesc blast = scree_default_explosion_desc();
    blast.center = {16, 16, 16};
    blast.filter = scree_material_set_without(blast.filter, kMetal);
    ok(scree_world_explode(world_, &blast, nullptr));
    const ScreeCounts counts = count();
    EXPECT_LT(counts.materials[kStone], 16 * 16 * 32 - 100);
    EXPECT_EQ(counts.materials[kMetal], 16 * 16 * 32);
}

TEST_F(CWorld, AnEmitterPoursUntilItIsDestroyed) {
    ScreeEmitterDesc desc = scree_default_emitter_desc();
    desc.edit = box_edit({{16, 8, 16}, {17, 9, 17}}, kSand);
    desc.every = 4;
    ScreeEmitterId emitter = 0;
    ok(scree_emitter_create(world_, &desc, &emitter));
    run(12);
    ok(scree_emitter_destroy(world_, emitter));
    bool at_rest = false;
    ok(scree_world_run_until_rest(world_, 200, &at_rest));
    EXPECT_TRUE(at_rest);
    const ScreeBox ground{{0, 0, 0}, {32, 2, 32}};
    EXPECT_EQ(count(&ground).materials[kSand], 3);
    EXPECT_THAT(scree_emitter_destroy(world_, emitter), is_stale("emitter"));
}

TEST_F(CWorld, RaysHitWhatIsInTheirFilterAndRange) {
    fill({{0, 0, 0}, {32, 4, 32}}, kStone);
    fill({{0, 4, 0}, {32, 6, 32}}, kGlass);
    const std::vector<ScreeRay> rays{{{5.5, 20, 7.5}, {0, -2, 0}, INFINITY},
                                     {{5.5, 20, 7.5}, {0, -1, 0}, 10}};
    const ScreeMaterialSet stone = scree_material_set_with({}, kStone);
    ScreeTicketId ticket = 0;
    const ScreeRayHit* hits = nullptr;
    size_t count = 0;
    ok(scree_world_cast_rays(world_, rays.data(), rays.size(), &stone, &ticket));
    ok(scree_ticket_get_ray_hits(ticket, &hits, &count));
    ASSERT_EQ(count, 2);
    EXPECT_TRUE(hits[0].hit);
    EXPECT_EQ(hits[0].material, kStone);
    EXPECT_EQ((Int3{hits[0].cell.x, hits[0].cell.y, hits[0].cell.z}), (Int3{5, 3, 7}));
    EXPECT_EQ(hits[0].normal.y, 1);
    EXPECT_NEAR(hits[0].distance, 16, 1e-3);
    EXPECT_FALSE(hits[1].hit);
}

TEST_F(CWorld, CollidersAndRegionsFollowAnEdit) {
    world_ = make_world({128, 48, 48});
    ok(scree_world_set_collapse(world_, false));
    const ScreeBox tile{{80, 16, 16}, {96, 32, 32}};
    ScreeTicketId before = 0;
    ScreeTicketId after = 0;
    ScreeTicketId changed = 0;
    ok(scree_world_find_changed_regions(world_, 0, &changed));
    ok(scree_world_read_colliders(world_, tile, &before));
    run(2);
    fill({{84, 20, 20}, {86, 23, 24}}, kStone);
    ok(scree_world_read_colliders(world_, tile, &after));
    ok(scree_world_find_changed_regions(world_, 2, &changed));

    ASSERT_EQ(colliders_of(after).size(), 1);
    EXPECT_EQ(colliders_of(before)[0].triangle_count, 0);
    EXPECT_NE(colliders_of(before)[0].hash, colliders_of(after)[0].hash);
    EXPECT_NEAR(volume_of(colliders_of(after)[0]), 2 * 3 * 4, 1e-6);
    const ScreeBox* regions = nullptr;
    size_t count = 0;
    ok(scree_ticket_get_regions(changed, &regions, &count));
    ASSERT_EQ(count, 1);
    EXPECT_EQ(regions[0].min.x, 64);
}

TEST_F(CWorld, TheColliderOfASmoothBallLiesOnIt) {
    load("size = [32, 32, 32]\n[[add]]\nsphere = { center = [16, 16, 16], radius = 6 }\nsmooth = true\n");
    ScreeTicketId ticket = 0;
    ok(scree_world_read_smooth_collider(world_, {{4, 6, 8}, {28, 28, 28}}, &ticket));
    const ScreeCollider& ball = colliders_of(ticket)[0];
    EXPECT_NEAR(volume_of(ball), 905, 45);
    for (const ScreeVec3& corner : std::span(ball.vertices, 3 * ball.triangle_count))
        ASSERT_NEAR(length({corner.x - 16, corner.y - 16, corner.z - 16}), 6, 0.3);
}

TEST_F(CWorld, ThreadsShareAWorldAndKeepTheirOwnErrors) {
    EXPECT_THAT(scree_ticket_wait(0), is_stale("ticket"));
    std::vector<std::thread> threads;
    threads.reserve(4);
    for (int z = 0; z < 4; ++z) {
        threads.emplace_back([this, z] {
            for (int x = 0; x < 8; ++x) {
                fill({{x, 0, z}, {x + 1, 1, z + 1}}, kStone);
                EXPECT_THAT(cells_in(world_, {{x, 0, z}, {x + 1, 1, z + 1}}), ElementsAre(kStone));
            }
            EXPECT_THAT(scree_world_update(0), is_stale("world"));
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(count().total, 32);
    EXPECT_THAT(scree_last_error(), testing::HasSubstr("no ticket"));
}

}  // namespace
}  // namespace scree::test
