// A material and a generator of a game's own: honey runs into the pits of an endless waffle.
#include <scree/scree.h>

#include <iostream>

using namespace scree;

// Any function of position will do. This one fills whole bricks, which is the quick way.
Result<Model> waffle(const Box& box, MaterialId batter) {
    SCREE_ASSIGN(CellGrid cells, CellGrid::create(box));
    const Box bricks = bricks_of(box);
    for (int z = bricks.min.z; z < bricks.max.z; ++z) {
        for (int x = bricks.min.x; x < bricks.max.x; ++x) {
            const int top = (x & 3) == 0 || (z & 3) == 0 ? 1 : 0;
            for (int y = bricks.min.y; y < std::min(top, bricks.max.y); ++y)
                cells.fill_brick({x, y, z}, Cell::of(batter));
        }
    }
    return Model{std::move(cells)};
}

Result<> pour_honey() {
    MaterialTable materials = MaterialTable::built_in();
    SCREE_ASSIGN(const MaterialId batter,
                 materials.add(Material{.name = "batter", .look = {{222, 170, 92}}}));
    SCREE_ASSIGN(const MaterialId honey,
                 materials.add(Material{.name = "honey",
                                        .phase = Phase::kLiquid,
                                        .density = 1400,
                                        .viscosity = 0.6,
                                        .look = {.color = {200, 110, 10}, .roughness = 0.1F}}));
    const Land land{.generator = {[batter](const Box& box) { return waffle(box, batter); }},
                    .window = Int3{256, 256, 256}};
    SCREE_ASSIGN(Device device, Device::create());
    SCREE_ASSIGN(Engine engine, Engine::create(device, {.world = {.materials = materials}, .land = land}));

    const Vec3 far_away{1'000'020, 0, 20};
    engine.follow(far_away);
    SCREE_TRY(engine.arrive());
    engine.add(Edit{.shape = Sphere{far_away + Vec3{0, 14, 0}, 8}, .material = honey});
    SCREE_TRY(engine.run(120));
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    std::cout << census.materials[honey] << " cells of honey\n";

    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {.width = 320, .height = 200}));
    SCREE_TRY(renderer.draw_still(engine.world(), {.camera = {far_away + Vec3{20, 40, 30}, far_away}}, 4));
    SCREE_ASSIGN(const ByteImage picture, renderer.read_bytes());
    return write_png("waffle.png", picture);
}

int main() {
    const Result<> outcome = pour_honey();
    if (!outcome) std::cerr << outcome.error().message << '\n';
    return outcome ? 0 : 1;
}
