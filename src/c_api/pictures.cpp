// Cameras, renderers and their pictures.
#include <scree/files.h>
#include <scree/readback.h>
#include <scree/scene.h>

#include "c_api/objects.h"
#include "c_api/tickets.h"

using namespace scree;
using namespace scree::c_api;

namespace {

/// In degrees, for a world without a camera. `scree render` frames with the same.
constexpr double kFramingFov = 28;

struct RendererObject : Object {
    static constexpr const char* kName = "renderer";
    explicit RendererObject(Renderer made) : renderer(std::move(made)) {}

    Renderer renderer;
    bool has_picture = false;
};

struct StagedPicture {
    HostImage color;
    HostImage depth;
};

Camera to_camera(const ScreeCamera& given) {
    const Camera camera{.position = to_vec3(given.position, "position"),
                        .look_at = to_vec3(given.look_at, "look_at"),
                        .up = to_vec3(given.up, "up"),
                        .fov = given.fov_degrees,
                        .orthographic = given.orthographic_height};
    check(camera.check());
    return camera;
}

ScreeCamera c_camera_of(const Camera& camera) {
    return {to_c(camera.position), to_c(camera.look_at), to_c(camera.up), camera.fov, camera.orthographic};
}

Camera own_camera(Engine& engine, double aspect) {
    const std::optional<Player>& player = engine.physics().player();
    if (player && player->view != PlayerView::kScene) return engine.physics().camera();
    return value_of(scene_camera(engine, aspect, kFramingFov));
}

Shot shot_of(WorldObject& world, const Camera& camera, const ScreeDrawDesc& given) {
    Shot shot = world.engine.shot();
    shot.camera = camera;
    shot.functions = world.functions;
    shot.preset =
        choice(given.quality, {Preset::kAuto, Preset::kLow, Preset::kDefault, Preset::kHigh}, "quality");
    shot.transparent = given.transparent;
    shot.exposure = finite(given.exposure, "exposure");
    if (finite(given.hour, "hour") > 24) reject("`hour` must be at most 24, not {}", given.hour);
    if (given.hour >= 0) {
        shot.sky.hour = given.hour;
        shot.sky.sun.reset();
    }
    if (const Vec3 sun = to_vec3(given.sun, "sun"); sun != Vec3{}) shot.sky.sun = sun;
    return shot;
}

void draw_world(RendererObject& own, WorldObject& world, const ScreeDrawDesc& given) {
    Engine& engine = world.engine;
    const bool waits = choice(given.mode, {false, true, true}, "mode");
    // Queued ticks may move the player, and so its camera.
    if (waits) check(engine.arrive());
    const GpuImage image = own.renderer.image();
    const Camera camera = given.camera != nullptr
                              ? to_camera(*given.camera)
                              : own_camera(engine, static_cast<double>(image.width) / image.height);
    if (waits && engine.world().endless()) {
        engine.follow(camera.position);
        check(engine.arrive());
    }
    const Shot shot = shot_of(world, camera, given);

    own.has_picture = false;
    if (given.mode == SCREE_DRAW_REAL_TIME) check(own.renderer.draw(engine.world(), shot));
    if (given.mode == SCREE_DRAW_STILL) check(own.renderer.draw_still(engine.world(), shot, given.samples));
    if (given.mode == SCREE_DRAW_PATH_TRACED)
        check(own.renderer.draw_traced(engine.world(), shot, given.samples));
    own.has_picture = true;
}

std::unique_ptr<TicketObject> read_picture(RendererObject& own, bool with_depth) {
    if (!own.has_picture) reject("there is no picture to read; draw one first");
    Device& device = own.parent<DeviceObject>().device;
    const Ticket<HostImage> color = read_image(device, own.renderer.image());
    const Ticket<HostImage> depth =
        with_depth ? read_image(device, value_of(own.renderer.depth())) : Result(HostImage());
    for (const Ticket<HostImage>& part : {color, depth}) {
        if (part.ready()) value_of(part.wait());
    }
    return std::make_unique<TicketObject>(
        [color, depth] { return color.ready() && depth.ready(); },
        [color, depth] { return std::any(StagedPicture{value_of(color.wait()), value_of(depth.wait())}); });
}

}  // namespace

ScreeCamera scree_default_camera() { return c_camera_of(Camera()); }

ScreeStatus scree_world_get_camera(ScreeWorldId world, double aspect, ScreeCamera* camera) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        ScreeCamera& output = required(camera, "camera");
        if (finite(aspect, "aspect") <= 0) reject("`aspect` must be above 0, not {}", aspect);
        output = c_camera_of(own_camera(own.engine, aspect));
    });
}

ScreeRendererDesc scree_default_renderer_desc() {
    return {.struct_size = sizeof(ScreeRendererDesc), .width = 1920, .height = 1080, .scale = 1};
}

ScreeDrawDesc scree_default_draw_desc() {
    return {.struct_size = sizeof(ScreeDrawDesc), .samples = 16, .hour = -1};
}

ScreeStatus scree_renderer_create(ScreeDeviceId device, const ScreeRendererDesc* desc,
                                  ScreeRendererId* renderer) {
    return with<DeviceObject>(device, [&](DeviceObject& owner) {
        const ScreeRendererDesc& given = description(desc);
        ScreeRendererId& id = required(renderer, "renderer");
        RendererDesc wanted{.width = given.width, .height = given.height, .target_ms = given.target_ms};
        if (given.scale != 0) wanted.scale = given.scale;
        id = owner.add_child(
            std::make_unique<RendererObject>(value_of(Renderer::create(owner.device, wanted))));
    });
}

ScreeStatus scree_renderer_destroy(ScreeRendererId renderer) { return destroy<RendererObject>(renderer); }

ScreeStatus scree_renderer_resize(ScreeRendererId renderer, int32_t width, int32_t height) {
    return with<RendererObject>(renderer, [&](RendererObject& own) {
        if (own.renderer.image().width == width && own.renderer.image().height == height) return;
        check(own.renderer.resize(width, height));
        own.has_picture = false;
    });
}

ScreeStatus scree_renderer_draw(ScreeRendererId renderer, ScreeWorldId world, const ScreeDrawDesc* desc) {
    return with<RendererObject>(renderer, [&](RendererObject& own) {
        draw_world(own, own.parent<DeviceObject>().child<WorldObject>(world, "the renderer's device"),
                   description(desc));
    });
}

ScreeStatus scree_renderer_read(ScreeRendererId renderer, bool with_depth, ScreeTicketId* ticket) {
    return with<RendererObject>(renderer, [&](RendererObject& own) {
        ScreeTicketId& id = required(ticket, "ticket");
        id = own.add_child(read_picture(own, with_depth));
    });
}

ScreeStatus scree_ticket_get_picture(ScreeTicketId ticket, ScreePicture* picture) {
    return with<TicketObject>(ticket, [&](TicketObject& own) {
        ScreePicture& output = required(picture, "picture");
        const auto& [color, depth] = own.result<StagedPicture>("picture");
        output = {.width = color.width,
                  .height = color.height,
                  .rgba = static_cast<const uint8_t*>(color.pixels.get())};
        output.depth_width = depth.width;
        output.depth_height = depth.height;
        output.depth = static_cast<const float*>(depth.pixels.get());
    });
}

ScreeStatus scree_write_png(const char* path, const uint8_t* pixels, int32_t width, int32_t height,
                            int32_t channels) {
    return guarded([&] {
        if (std::min(width, height) < 1 || std::max(width, height) > kMaxPictureSide)
            reject("each side of a picture must be from 1 to {}, not {} x {}", kMaxPictureSide, width,
                   height);
        if (channels != 1 && channels != 3 && channels != 4)
            reject("`channels` must be 1, 3 or 4, not {}", channels);
        const std::span values = array_of(pixels, static_cast<size_t>(width) * height * channels, "pixels");
        check(write_png(to_path(path, "path"), {width, height, channels, {values.begin(), values.end()}}));
    });
}
