// Pours sand into a pond, counts the cells and draws them to pond.png.
#include <scree/scree.h>

#include <iostream>

scree::Result<> pour_and_draw() {
    using namespace scree;
    SCREE_ASSIGN(Device device, Device::create());
    SCREE_ASSIGN(Engine engine, Engine::create(device, {.world = {.bounds = {{0, 0, 0}, {48, 48, 48}}}}));
    World& world = engine.world();

    // These calls only queue work. Waiting for a ticket waits for all that came before it, too.
    world.edit({.shape = Box{{0, 0, 0}, {48, 8, 48}}, .material = kGrass});
    world.edit({.shape = Box{{4, 2, 4}, {44, 8, 44}}, .mode = EditMode::kErase});
    world.edit({.shape = Box{{4, 2, 4}, {44, 6, 44}}, .material = kWater});
    world.edit({.shape = Sphere{{24, 36, 24}, 8}, .material = kSand});
    SCREE_TRY(engine.run(400));
    SCREE_ASSIGN(const Census census, world.count().wait());
    std::cout << census.materials[kSand] << " cells of sand, " << census.materials[kWater] << " of water\n";

    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {.width = 480, .height = 320}));
    SCREE_TRY(renderer.draw_still(world, {.camera = Camera().framing(census.bounds, 1.5)}, 4));
    SCREE_ASSIGN(const ByteImage picture, renderer.read_bytes());
    return write_png("pond.png", picture);
}

int main() {
    const scree::Result<> outcome = pour_and_draw();
    if (!outcome) std::cerr << outcome.error().message << '\n';
    return outcome ? 0 : 1;
}
