#include <scree/engine.h>

#include "core/for_each.h"
#include "engine/engine_impl.h"
#include "formats/bytes.h"
#include "physics/rigid/rigid_state.h"
#include "physics/rigid/shape/body_shape.h"
#include "platform/about.h"
#include "worldgen/plans.h"

namespace scree {
namespace {

Result<Ticker::State> ticker_state_of(const io::SavedWorld& saved, const std::optional<Box>& region) {
    Ticker::State state{saved.movers};
    Result<PendingWork> pending = PendingWork::from_bytes(saved.pending, saved.movers.bodies);
    if (!pending) return fail("the save is damaged: its pending work: {}", pending.error());
    state.pending = std::move(*pending);
    if (region) {
        const auto is_cut = [&](Vec3 point) {
            return min(max(point, to_vec3(region->min)), to_vec3(region->max)) != point;
        };
        MoverState& movers = state.movers;
        if (movers.player && is_cut(movers.player->position)) movers.player.reset();
        SCREE_TRY(physics::check_rigid_state(movers));
        physics::erase_bodies(movers, [&](const Body& body) {
            return intersect(*region, physics::cells_around(body)).empty();
        });
        std::erase_if(movers.animals, [&](const Animal& animal) { return is_cut(animal.position); });
        std::erase_if(movers.characters, [&](const Character& one) { return is_cut(one.position); });
        // The readbacks show cells that are gone, and lack the new walls.
        return state;
    }
    for (const auto& [from, to] :
         {std::pair(&saved.colliders, &state.colliders), {&saved.readbacks, &state.readbacks}}) {
        for (const std::string& bytes : *from) {
            Result<physics::Readback> readback = physics::Readback::from_bytes(bytes);
            if (!readback) return fail("the save is damaged: a readback: {}", readback.error());
            to->push_back(std::make_shared<const physics::Readback>(std::move(*readback)));
        }
    }
    return state;
}

Result<stream::BacklogEntry> backlog_entry_of(WorldStore& store, const io::LateFiring& firing) {
    SCREE_ASSIGN(EditPlan plan, plan_addition(store, firing.emitter.what));
    return stream::BacklogEntry{firing, std::make_shared<const EditPlan>(std::move(plan))};
}

/// Fills a bounded world with its part of an endless one.
Result<> load_part_of_land(World& world, const io::SavedWorld& saved, const io::SavedLand& land,
                           const Generator& generator) {
    WorldStore& store = *store_of(world);
    Model first;
    if (generator.make) {
        const Box regions = io::chunks_of(world.bounds());
        SCREE_ASSIGN(first, generator.make({regions.min * kRegionEdge, regions.max * kRegionEdge}));
    }
    SCREE_TRY(world.restore(first, saved.tick).wait());
    for (const Addition& addition : land.additions) {
        SCREE_ASSIGN(EditPlan plan, plan_addition(store, addition));
        plan.kind = EditPlan::Kind::kBuilding;
        SCREE_TRY(queue_edit(store, std::move(plan)).wait());
    }
    for (const io::PackedChunk& chunk : land.regions) {
        SCREE_ASSIGN(CellGrid cells, persist::unpack_region(chunk));
        for_each_in(cells.box(), [&](Int3 at) {
            if (cells.at(at).bits >= kWaiting) cells.set(at, Cell{cells.at(at).bits - kWaiting});
        });
        SCREE_TRY(queue_edit(store, plan_overwrite(store, {std::move(cells), saved.model.palette})).wait());
    }
    std::vector<RecordStep> steps;
    for (const io::LateFiring& firing : land.backlog) {
        SCREE_ASSIGN(const stream::BacklogEntry entry, backlog_entry_of(store, firing));
        entry.add_steps(world.bounds(), steps);
    }
    return steps.empty() ? Result<>() : store.queue().push(make_job(std::move(steps))).wait();
}

Result<> load_flow(std::string_view bytes, WorldStore& store, Automaton& automaton) {
    if (bytes.empty()) return {};
    std::vector<PackedNode> nodes;
    io::ByteReader in(bytes);
    while (in.left() > 0) nodes.push_back(in.read<PackedNode>());
    const Result<> valid = in.overran() ? fail("its length is wrong") : check_nodes(nodes);
    if (!valid) return fail("the save is damaged: its flow field: {}", valid.error());
    return store.queue().push(automaton.write_flow_job(std::move(nodes))).wait();
}

/// Cells index the palette, so it keeps its order.
Result<> load_palette(WorldStore& store, const std::vector<Look>& palette) {
    for (const Look& look : palette) SCREE_TRY(store.palette().color_for(look));
    if (store.palette().entries().size() != palette.size())
        return fail("the save is damaged: its palette repeats a color");
    return {};
}

}  // namespace

Result<> Engine::Impl::load_flying(std::vector<PackedFlyer> flyers, const std::vector<Look>& palette) {
    std::erase_if(flyers, [&](const PackedFlyer& flyer) { return !store.reach().contains(flyer.cell); });
    if (flyers.empty()) return {};
    for (PackedFlyer& flyer : flyers) {
        constexpr Int3 kFastest{kMaxFlightSpeed, kMaxFlightSpeed, kMaxFlightSpeed};
        const Cell cell{flyer.value};
        const bool indexed = cell.color() > 0 && cell.color() < kDirectColor;
        if (cell.material() == kAir || world.materials().find(cell.material()) == nullptr ||
            (indexed && cell.color() > palette.size()) || cell.state() >= kObstacleState) {
            return fail(
                "the save is damaged: a flying cell has a material, a color or a state that it does not "
                "define");
        }
        SCREE_ASSIGN(const uint16_t color,
                     indexed ? store.palette().color_for(palette[cell.color() - 1]) : cell.color());
        flyer = {flyer.cell, Cell::of(cell.material(), color, cell.state()).bits,
                 min(max(flyer.velocity, -kFastest), kFastest),
                 flyer.fraction & ((1U << 3 * kFlightBits) - 1)};
    }
    return store.queue().push(FlyingCells::launch_job(std::move(flyers), false)).wait();
}

Result<> Engine::Impl::load(const io::SavedWorld& saved, const OpenDesc& desc) {
    if (!saved.land) {
        SCREE_TRY(world.restore(saved.model, saved.tick).wait());
    } else if (!streamer) {
        SCREE_TRY(load_part_of_land(world, saved, *saved.land, desc.generator));
    } else {
        SCREE_TRY(load_palette(store, saved.model.palette));
        for (const io::PackedChunk& chunk : saved.land->regions) SCREE_TRY(chunks.adopt(chunk));
        for (const io::LateFiring& firing : saved.land->backlog) {
            SCREE_ASSIGN(streamer->backlog()->emplace_back(), backlog_entry_of(store, firing));
            emitters.reserve_id(firing.emitter.id);
        }
        SCREE_TRY(streamer->fill(saved.tick));
    }
    SCREE_ASSIGN(auto entries, emitters.prepare(saved.emitters));
    emitters.restore(std::move(entries));
    for (const SmoothMaterial& material : saved.smooth_materials) SCREE_TRY(smooth.define(material));
    SCREE_TRY(store_of(smooth)->load(saved.smooth));
    std::vector<PackedFlyer> flyers;
    io::ByteReader flying(saved.flying);
    while (flying.left() > 0) flyers.push_back(flying.read<PackedFlyer>());
    SCREE_TRY(load_flying(std::move(flyers), saved.model.palette));
    // A part of a world has new walls, so its liquid starts from rest.
    if (!desc.region) SCREE_TRY(load_flow(saved.flow, store, impl_of(simulation)));
    ticker.set_collapse(saved.collapse);
    SCREE_TRY(set_wind(saved.wind));
    SCREE_ASSIGN(Ticker::State state, ticker_state_of(saved, desc.region));
    SCREE_TRY(ticker.restore(std::move(state)));
    notes = {saved.camera, saved.sky,    saved.data,    saved.camera_path,
             saved.lamps,  saved.blades, saved.cell_mm, saved.model_box};
    if (saved.land) damage = saved.land->damage;
    return ticker.update_camera(true);
}

Result<Engine> Engine::open(Device& device, const std::filesystem::path& path, const OpenDesc& desc) {
    SCREE_ASSIGN(const io::SavedWorld saved, io::read_save(path, kSaveVersions, desc.region, desc.progress));
    return io::about(path, [&]() -> Result<Engine> {
        const Box& bounds = saved.model.cells.box();
        EngineDesc made{
            {bounds, desc.seed.value_or(saved.seed), saved.materials}, desc.simulation, desc.history_bytes};
        if (saved.land && saved.land->has_generator && !desc.generator.make) {
            return fail("its land is made by a game's own generator, so only that game can open it");
        }
        if (saved.land && made.world.seed != saved.seed) return fail("an endless world keeps its seed");
        if (saved.land && !desc.region) {
            made.land = {saved.land->additions, desc.generator, bounds.center(),
                         desc.window.value_or(saved.land->window.value_or(bounds.size())),
                         desc.view_distance.value_or(saved.land->view_distance)};
        }
        made.collapse = false;
        SCREE_ASSIGN(auto impl, Impl::create(device, made));
        SCREE_TRY(impl->load(saved, desc));
        impl->opened_from = path;
        for (const std::string& warning : saved.warnings)
            impl->store.warnings()->add(path.string() + ": " + warning);
        return Engine(std::move(impl));
    });
}

}  // namespace scree
