#include "render/overlay/brush.h"

#include <scree/limits.h>

#include "core/try.h"
#include "render/post/picture_buffer.h"
#include "render/shaders.h"
#include "voxel/query/packing.h"

namespace scree {

Result<Brush> pack_brush(const BrushPreview& preview, const Box& bounds) {
    SCREE_ASSIGN(const ClippedRay ray, clip_ray(preview.aim.ray, bounds));
    Brush brush{
        .hits = pack_materials(preview.aim.hits),
        .ray = ray.packed,
        .offset = preview.aim.offset,
        .color = to_floats(to_vec3({preview.color.r, preview.color.g, preview.color.b}) * (1.0 / 255))};
    if (const auto* sphere = std::get_if<Sphere>(&preview.shape)) {
        const bool fits = sphere->radius >= 0 && sphere->radius <= kMaxRadius;
        if (!is_finite(sphere->center) || !fits) {
            return fail("the brush's sphere needs a finite center and a radius from 0 to {}", kMaxRadius);
        }
        brush.center = to_floats(sphere->center);
        brush.reach = to_floats(Vec3{1, 1, 1} * sphere->radius);
        brush.sphere = 1;
    } else if (const Box& box = std::get<Box>(preview.shape); !box.empty()) {
        brush.center = to_floats(box.center());
        brush.reach = to_floats(to_vec3(box.max) - box.center());
    }
    if (preview.fixed) brush.hit.value = 1;
    return brush;
}

void aim_brush(gpu::Commands& commands, const WorldRef& world, const Brush& brush, const gpu::Buffer& aimed) {
    commands.pass("brush");
    commands.write_value(aimed, 0, brush);
    if (brush.hit.value == 0)
        commands.dispatch(render_shaders::kBrushAim, BrushArgs{world, aimed.address()}, {});
}

void draw_brush(gpu::Commands& commands, const WorldRef& traced, const gpu::Buffer& aimed,
                const Picture& bytes) {
    commands.pass("brush");
    commands.dispatch(render_shaders::kBrushDraw, BrushArgs{traced, aimed.address(), bytes},
                      tiles_of(bytes.width, bytes.height));
}

}  // namespace scree
