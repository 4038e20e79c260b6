#include "render/geometry/grass/grass_map.h"

#include <scree/limits.h>

#include <bit>
#include <cmath>
#include <utility>

#include "core/try.h"
#include "render/geometry/grass/blades.h"
#include "render/shaders.h"

namespace scree::grass {
namespace {

constexpr const char* kGrassMapPurpose = "the grass";

}  // namespace

Result<> GrassMap::upload_models(gpu::Context& context, const std::vector<BladeModel>& own) {
    SCREE_ASSIGN(const std::vector<uint32_t> words, blade_models(own));
    ref_.tallest = 0;
    for (uint32_t height = 0; height < 4; ++height) {
        const auto models = std::span(words).subspan(size_t{blade_model(height, 0, 0)} * kBladeColumns,
                                                     size_t{blade_model(1, 0, 0)} * kBladeColumns);
        ref_.tallest |= static_cast<uint32_t>(std::bit_width(std::ranges::max(models))) << 8 * height;
    }
    SCREE_ASSIGN(setup_, context.allocate(sizeof(GrassMapRef) + kMaxFootprints * sizeof(PackedPrint),
                                          gpu::Memory::kDevice, kGrassMapPurpose));
    SCREE_ASSIGN(models_,
                 context.allocate(words.size() * sizeof(uint32_t), gpu::Memory::kDevice, kGrassMapPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->write(models_, 0, std::as_bytes(std::span(words)));
    SCREE_TRY(context.submit(*commands));
    own_ = own;
    return {};
}

Result<> GrassMap::prepare(WorldStore& store, const Blades& blades, const GrassMapDesc& desc) {
    SCREE_TRY(store.watch_changes());
    if (std::exchange(world_, store.weak_from_this()).lock().get() != &store) survey_.reset();
    if (!models_ || blades.models != own_) SCREE_TRY(upload_models(store.context(), blades.models));
    const Box& world = store.desc().bounds;
    const Int3 low{world.min.x & -64, world.min.y, world.min.z & -64};
    const int32_t whole = (std::max(world.max.x - low.x, world.max.z - low.z) + 63) & -64;
    const bool fits = whole <= desc.max_cells && !store.desc().endless;
    const int32_t edge = std::min(whole, desc.max_cells);
    const uint64_t cells = uint64_t{1} * edge * edge;
    if (edge != ref_.edge) {
        SCREE_ASSIGN(map_, store.context().allocate(cells * 10, gpu::Memory::kDevice, kGrassMapPurpose));
        survey_.reset();
    }
    ref_ = {.texels = map_.address(),
            .tips = map_.address() + cells * 9,
            .tiles = map_.address() + cells * 8,
            .models = models_.address(),
            .prints = setup_.address() + sizeof(GrassMapRef),
            .origin = low,
            .edge = edge,
            .tallest = ref_.tallest,
            .fade = fits ? 1e9F : static_cast<float>(edge) / 2 - 34,
            .wind = blades.wind >= 0 ? static_cast<float>(std::min(blades.wind, 3.0)) : 0,
            .seconds = static_cast<float>(std::fmod(desc.seconds, 60))};
    for (int axis = 0; axis < 3 && !fits; axis += 2) {
        const double middle = std::clamp<double>(desc.eye[axis], world.min[axis], world.max[axis]);
        ref_.origin[axis] = (static_cast<int32_t>(middle) - edge / 2 + 32) & -64;
    }
    prints_.clear();
    for (const Footprint& print : desc.footprints.first(std::min(desc.footprints.size(), kMaxFootprints))) {
        const Vec3 center = print.center - to_vec3(ref_.origin);
        if (length(center) < kMaxSide && print.age < kRecoverySeconds && print.radius > 0) {
            prints_.push_back({to_floats(center), static_cast<float>(std::min(print.radius, 128.0)),
                               static_cast<float>(std::max(print.age, 0.0) / kRecoverySeconds)});
        }
    }
    return {};
}

void GrassMap::record(gpu::Commands& commands, const WorldRef& world) {
    const auto groups = static_cast<uint32_t>(ref_.edge / 8);
    commands.pass("planting");
    commands.write_value(setup_, 0, ref_);
    commands.fill(map_, 0, ref_.tips - ref_.texels);
    const Box cells = intersect({world.min, world.max},
                                {{ref_.origin.x, world.min.y, ref_.origin.z},
                                 {ref_.origin.x + ref_.edge, world.max.y, ref_.origin.z + ref_.edge}});
    const bool is_in_place = survey_ && survey_->origin == ref_.origin && survey_->cells == cells;
    GrassMapArgs args{.world = world,
                      .map = address(),
                      .since = is_in_place ? static_cast<uint32_t>(survey_->revision) : 0};
    survey_ = {ref_.origin, cells, world_.lock()->revision()};
    commands.dispatch(render_shaders::kFindTurf, args, {groups, groups});
    for (; args.round <= kPlantingRounds + 1; ++args.round)
        commands.dispatch(render_shaders::kPlant, args, {groups / 2, groups / 2});
    if (prints_.empty()) return;
    commands.write(setup_, sizeof(GrassMapRef), std::as_bytes(std::span(prints_)));
    commands.dispatch(render_shaders::kTrample, args, {static_cast<uint32_t>(prints_.size())});
}

}  // namespace scree::grass
