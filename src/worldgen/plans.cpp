#include "worldgen/plans.h"

namespace scree {
namespace {

struct Planner {
    WorldStore& store;

    Result<EditPlan> operator()(const Edit& edit) const { return plan_edit(store, edit); }
    Result<EditPlan> operator()(const Stamp& stamp) const { return plan_stamp(store, stamp); }
    Result<EditPlan> operator()(const NoiseTerrain& terrain) const { return plan_terrain(store, terrain); }
    Result<EditPlan> operator()(const BenchmarkTerrain& terrain) const {
        return plan_terrain(store, terrain);
    }
    Result<EditPlan> operator()(const Valley& valley) const { return plan_terrain(store, valley); }
    Result<EditPlan> operator()(const Explosion& explosion) const { return plan_explosion(store, explosion); }
};

}  // namespace

Result<EditPlan> plan_addition(WorldStore& store, const Addition& addition) {
    return std::visit(Planner{store}, addition);
}

}  // namespace scree
