// A game that owns its window and its Vulkan device. It shows Scree's picture, and draws a triangle of its
// own against Scree's depth. Esc ends it.
#include <scree/scree.h>
#include <scree/vulkan.h>

#include <iostream>

#include "stage.h"

scree::Result<> play(Stage& stage) {
    using namespace scree;
    SCREE_ASSIGN(Device device,
                 adopt_device({stage.instance, stage.gpu, stage.device, Stage::kFamily, stage.queue}));
    SCREE_ASSIGN(Engine engine, Engine::create(device, {.world = {.bounds = {{}, {64, 64, 64}}}}));
    engine.add(Edit{.shape = Box{{0, 0, 0}, {64, 4, 64}}, .material = kGrass});
    engine.add(Edit{.shape = Box{{0, 4, 38}, {64, 24, 40}}, .color = Rgb{40, 90, 220}});
    SCREE_TRY(engine.add_emitter(Emitter::spring(Sphere{{50, 50, 52}, 2}, kSand)));
    SCREE_ASSIGN(Renderer renderer, Renderer::create(device, {Stage::kSide, Stage::kSide}));

    while (stage.is_open()) {
        engine.poll();
        engine.step();
        SCREE_TRY(
            renderer.draw(engine.world(), {.camera = {{32, 16, 90}, {32, 16, 0}}, .preset = Preset::kLow}));
        SCREE_ASSIGN(const GpuImage depth, renderer.depth());
        stage.draw(vulkan_buffer(renderer.image()), vulkan_buffer(depth));
    }
    return {};
}

int main() {
    try {
        Stage stage;
        const scree::Result<> outcome = play(stage);
        if (outcome) return 0;
        std::cerr << outcome.error().message << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return 1;
}
