#include "engine/contents.h"

#include <map>

#include "core/access.h"
#include "core/for_each.h"
#include "core/srgb.h"
#include "physics/character/crowd.h"
#include "physics/physics_front.h"
#include "physics/rigid/shape/body_shape.h"
#include "smooth/smooth_store.h"

namespace scree {
namespace {

/// Calls `visit(Int3, Cell)` for each sample that is inside the terrain.
template <class Visit>
void for_each_inside(const FieldLayers& samples, Visit visit) {
    for (const CellGrid& layer : samples) {
        for_each_filled(layer, [&](Int3 at, Cell sample) {
            if (density_of(sample.bits) >= kInsideDensity) visit(at, sample);
        });
    }
}

/// What a solid may take the place of.
MaterialSet yielding_materials(const MaterialTable& materials) {
    MaterialSet set = materials.loose();
    set.add(kAir);
    return set;
}

Box cells_around(const PosedModel& posed) {
    const Box own = posed.model->cells.tight_box();
    Box around;
    for_each_in(Box{{0, 0, 0}, {2, 2, 2}}, [&](Int3 side) {
        Vec3 corner;
        for (int axis = 0; axis < 3; ++axis) corner[axis] = side[axis] == 0 ? own.min[axis] : own.max[axis];
        const Int3 at =
            physics::cell_of(posed.position + posed.rotation * (corner - posed.pivot) * posed.scale);
        around = unite(around, {at, at + Int3{1, 1, 1}});
    });
    return around;
}

}  // namespace

Result<Model> stored_cells(Engine& engine) {
    SCREE_ASSIGN(const Snapshot snapshot, engine.world().snapshot().wait());
    Model model = snapshot.to_model();
    if (const std::optional<Box>& own = engine.notes().model_box) {
        Box floor = model.cells.box();
        floor.max.y = std::min(floor.max.y, own->min.y);
        for_each_in(floor, [&](Int3 at) {
            if (model.cells.at(at) == Cell::of(kStone)) model.cells.set(at, {});
        });
    }
    return model;
}

Result<FieldLayers> smooth_samples(Engine& engine) { return store_of(engine.smooth())->samples(); }

Box solid_box(const FieldLayers& samples) {
    Box box;
    for_each_inside(samples, [&](Int3 at, Cell) { box = unite(box, {at, at + Int3{1, 1, 1}}); });
    return box;
}

void add_smooth_cells(Model& model, const FieldLayers& samples, const MaterialTable& materials) {
    const MaterialSet yields = yielding_materials(materials);
    for_each_inside(samples, [&](Int3 at, Cell sample) {
        if (model.cells.box().contains(at) && yields.contains(model.cells.at(at).material()))
            model.cells.set(at, Cell::of(sample.material(), sample.color()));
    });
}

void add_flying_cells(Model& model, std::span<const FlyingCell> flying) {
    for (const FlyingCell& flyer : flying) {
        Int3 at = physics::cell_of(flyer.position);
        while (model.cells.at(at) != Cell{}) ++at.y;
        if (model.cells.box().contains(at)) model.cells.set(at, flyer.cell);
    }
}

PosedModel posed_body(const Body& body) {
    return {body.model, body.position, body.rotation, body.model->cells.tight_box().center()};
}

std::vector<PosedModel> posed_animals(Engine& engine) {
    physics::PhysicsFront& physics = impl_of(engine.physics());
    physics.flush();
    std::vector<PosedModel> limbs;
    physics.world().herd().add_models(limbs);
    physics::add_character_models(physics.world().state().characters, limbs);
    return limbs;
}

void add_body_cells(Model& model, const Body& body, const MaterialTable& materials) {
    add_posed_cells(model, posed_body(body), yielding_materials(materials));
}

void add_posed_cells(Model& model, const PosedModel& posed, const MaterialSet& yields) {
    // A little off the center, so that rounding does not decide for a body that lies half a cell aside.
    constexpr Vec3 kSamplePoint{0.501, 0.501, 0.501};
    // The first .vox palette is kept whole, with the entries that no cell uses.
    if (std::ranges::none_of(model.palette, &Look::vox_index) && model.palette.size() < kMaxPaletteSize / 2)
        std::ranges::copy_if(posed.model->palette, std::back_inserter(model.palette), &Look::vox_index);
    std::map<uint16_t, uint16_t> colors;
    const auto color_for = [&](uint16_t own) {
        if (own == 0 || own > posed.model->palette.size()) return own;
        const auto [known, is_new] = colors.try_emplace(own);
        if (!is_new) return known->second;
        const Look& look = posed.model->palette[own - 1];
        const auto is_same = [&](const Look& other) {
            return other == look && other.vox_index == look.vox_index;
        };
        const size_t place = std::ranges::find_if(model.palette, is_same) - model.palette.begin();
        if (place >= kMaxPaletteSize) return known->second = direct_color_of(look.color);
        if (place == model.palette.size()) model.palette.push_back(look);
        return known->second = static_cast<uint16_t>(place + 1);
    };
    for_each_in(intersect(cells_around(posed), model.cells.box()), [&](Int3 at) {
        const Vec3 inside = posed.pivot + posed.rotation.inverse() *
                                              (to_vec3(at) + kSamplePoint - posed.position) *
                                              (1 / posed.scale);
        const Cell cell = posed.model->cells.at(physics::cell_of(inside));
        if (cell != Cell{} && yields.contains(model.cells.at(at).material()))
            model.cells.set(at, Cell::of(cell.material(), color_for(cell.color()), cell.state()));
    });
}

}  // namespace scree
