#include <scree/world.h>

#include "core/access.h"
#include "core/try.h"
#include "voxel/edit/edit_plan.h"
#include "voxel/store.h"

namespace scree {

Result<World> World::create(Device& device, const WorldDesc& desc) {
    SCREE_ASSIGN(auto store, WorldStore::create(context_of(device), desc));
    return World(std::move(store));
}

const Box& World::bounds() const { return store_->desc().bounds; }
bool World::endless() const { return store_->desc().endless; }
uint64_t World::seed() const { return store_->desc().seed; }
const MaterialTable& World::materials() const { return store_->desc().materials; }
const std::vector<Look>& World::palette() const { return store_->palette().entries(); }
uint64_t World::tick() const { return store_->queue().tick(); }
uint64_t World::stored_bricks() const {
    return store_->queue().used_slots() - store_->queue().status().lent_slots;
}

Ticket<EditReport> World::edit(const Edit& edit) {
    return queue_edit(*store_, plan_edit(*store_, edit), edit);
}

Ticket<EditReport> World::edit_at(const Aim& aim, const Edit& edit) {
    return queue_edit(*store_, plan_edit_at(*store_, aim, edit), edit, aim);
}

Ticket<EditReport> World::stamp(const Stamp& stamp) {
    return queue_edit(*store_, plan_stamp(*store_, stamp), stamp);
}

void World::poll() { store_->queue().advance(false); }

Result<> World::finish() {
    while (!store_->queue().empty()) store_->queue().advance(true);
    return store_->context().health();
}

}  // namespace scree
