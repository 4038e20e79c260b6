#include "scene/build.h"

#include <bit>
#include <deque>

#include "core/access.h"
#include "core/try.h"
#include "engine/contents.h"
#include "engine/engine_impl.h"
#include "physics/shapes.h"
#include "scene/camera.h"
#include "scene/layout.h"
#include "scene/nested.h"
#include "smooth/smooth_store.h"

namespace scree::scene {
namespace {

/// Queues additions far ahead of the GPU, and blames a failure on the line that asked for it.
class Filler {
public:
    explicit Filler(Engine& engine) : engine_(engine) {}

    Result<> add(const Addition& addition, const Schedule& schedule, const Place& place) {
        if (!schedule.immediate()) {
            SCREE_TRY(
                place.blame(engine_.add_emitter({addition, schedule.every, schedule.start, schedule.stop})));
            return {};
        }
        queued_.push_back({engine_.add(addition), place});
        if (const auto* stamp = std::get_if<Stamp>(&addition))
            stamped_cells_ += stamp->model->cells.box().volume();
        return queued_.size() < kMaxQueued && stamped_cells_ < kMaxStampedCells ? Result<>() : finish();
    }

    Result<> finish() {
        stamped_cells_ = 0;
        for (; !queued_.empty(); queued_.pop_front()) {
            const Result<EditReport>& report = queued_.front().ticket.wait();
            SCREE_TRY(queued_.front().place.blame(report));
        }
        return {};
    }

private:
    // Until it is done, an addition holds a report of 4 KiB, and a stamp a copy of its model.
    static constexpr size_t kMaxQueued = 1024;
    static constexpr uint64_t kMaxStampedCells = uint64_t{1} << 26;

    struct Queued {
        Ticket<EditReport> ticket;
        Place place;
    };

    Engine& engine_;
    std::deque<Queued> queued_;
    uint64_t stamped_cells_ = 0;
};

/// The world without its margin and floor.
Result<Box> content_of(const Plan& plan, std::span<const Addition> additions, const SceneDesc& desc) {
    if (plan.size) return Box{{}, *plan.size};
    if (!plan.fit && desc.region) return *desc.region;
    const Box box = fit_around(plan, additions);
    if (!box.empty()) return box;
    return plan.size_place.error("size = \"fit\" needs a box, sphere or file to fit around; give [x, y, z]");
}

/// Gives terrain what it takes from the size of the world.
void fit_terrain(Addition& addition, const Entry& entry, const Box& content,
                 std::vector<std::string>& warnings) {
    const Int3 size = content.size();
    const auto* noise = std::get_if<NoiseEntry>(&entry.what);
    if (noise != nullptr && noise->centered) {
        std::get<NoiseTerrain>(addition).island_center = content.min + Int3{size.x / 2, 0, size.z / 2};
    }
    if (auto* terrain = std::get_if<BenchmarkTerrain>(&addition)) {
        const int32_t edge =
            static_cast<int32_t>(std::bit_ceil<uint32_t>(std::clamp(std::max(size.x, size.z), 16, 1024)));
        terrain->edge = edge;
        if (size != Int3{edge, edge / 2, edge}) {
            warnings.push_back(entry.place.say(
                fmt::format("the generator makes {} x {} x {} cells, which is not the world's size", edge,
                            edge / 2, edge)));
        }
    }
}

void warn_if_lost(const Addition& addition, const Place& place, const Box& world,
                  std::vector<std::string>& warnings) {
    const std::optional<Box> extent = extent_of(addition);
    if (!extent) return;
    const Box inside = intersect(*extent, world);
    if (extent->empty()) {
        warnings.push_back(place.say("this shape holds no cells"));
    } else if (inside.empty()) {
        warnings.push_back(place.say("this entry lies outside the world, so it adds nothing"));
    } else if (std::holds_alternative<Stamp>(addition) && inside != *extent) {
        warnings.push_back(place.say("part of this model lies outside the world, and is cut off"));
    }
}

Result<> fill(Engine& engine, const Plan& plan, std::span<const Addition> additions, const Box& floor,
              const Progress& progress) {
    const Box& world = engine.world().bounds();
    Filler filler(engine);
    for (const SmoothEntry& entry : plan.smooth)
        SCREE_TRY(entry.place.blame(engine.smooth().define(entry.material)));
    for (size_t i = 0; i < additions.size(); ++i) {
        if (progress) progress("Building", static_cast<double>(i) / static_cast<double>(additions.size()));
        if (intersect(extent_of(additions[i]).value_or(world), world).empty()) continue;
        const Entry& entry = plan.entries[i];
        if (entry.sample_layer) {
            SCREE_TRY(
                entry.place.blame(add_samples(engine, std::get<Stamp>(additions[i]), *entry.sample_layer)));
            continue;
        }
        SCREE_TRY(entry.smooth ? entry.place.blame(engine.smooth().add(additions[i]))
                               : filler.add(additions[i], entry.schedule, entry.place));
    }
    if (!floor.empty()) SCREE_TRY(filler.add(Edit{.shape = floor}, {}, plan.place));
    SCREE_TRY(filler.finish());
    if (progress) progress("Building", 1);
    return {};
}

/// A copy of `old` in a world with other bounds.
Result<Engine> with_bounds(Device& device, Engine& old, const Box& bounds) {
    World& world = old.world();
    SCREE_ASSIGN(const Snapshot snapshot, world.snapshot().wait());
    SCREE_ASSIGN(Engine engine, Engine::create(device, {.world = {bounds, world.seed(), world.materials()},
                                                        .collapse = old.collapses()}));
    SCREE_TRY(engine.world().restore(snapshot.to_model(), snapshot.tick()).wait());
    for (const Emitter& emitter : old.emitters()) {
        if (emitter.start < emitter.stop) SCREE_TRY(engine.add_emitter(emitter));
    }
    engine.notes() = old.notes();
    SCREE_TRY(engine.set_wind(old.wind()));
    for (const SmoothMaterial& material : old.smooth().materials())
        SCREE_TRY(engine.smooth().define(material));
    SCREE_ASSIGN(const FieldLayers layers, smooth_samples(old));
    SCREE_TRY(store_of(engine.smooth())->load(layers));
    impl_of(old.physics()).flush();
    SCREE_ASSIGN(auto flying, store_of(world)->queue().push(FlyingCells::read_job()).wait());
    SCREE_TRY(impl_of(engine).load_flying(std::move(flying), world.palette()));
    SCREE_ASSIGN(const Ticker::State state, impl_of(old).ticker.state());
    // The readbacks would show the old walls.
    SCREE_TRY(impl_of(engine).ticker.restore({.movers = state.movers, .pending = state.pending}));
    return engine;
}

/// The box around all that a world holds.
Result<Box> box_of_contents(Engine& engine) {
    SCREE_ASSIGN(const Census census, engine.world().count().wait());
    SCREE_ASSIGN(const NestedContents contents, NestedContents::of(engine));
    Box box = unite(census.bounds, contents.extent());
    const auto add_figure = [&](Vec3 feet, const CharacterDesc& own) {
        const Vec3 side{own.radius + 0.5, 0, own.radius + 0.5};
        box = unite(
            box, {physics::cell_of(feet - side), physics::cell_of(feet + side + Vec3{1, own.height + 1, 1})});
    };
    if (const std::optional<Player>& player = engine.physics().player())
        add_figure(player->position, player->desc);
    for (const Animal& animal : contents.animals) add_figure(animal.position, {});
    for (const Character& one : contents.characters) add_figure(one.position, one.desc);
    box = intersect(box, engine.world().bounds());
    for (const Body& body : contents.bodies) box = unite(box, physics::cells_around(body));
    return box;
}

Result<Engine> resized(Device& device, Engine& saved, const Plan& plan, const SceneDesc& desc,
                       std::vector<std::string>& warnings) {
    SCREE_ASSIGN(const Box held, box_of_contents(saved));
    Box content = plan.fit && !held.empty() ? held : saved.world().bounds();
    if (plan.size) content.max = content.min + *plan.size;
    SCREE_ASSIGN(const Layout layout,
                 Layout::around(content, plan.margin.value_or(0), plan.floor.value_or(false)));
    if (unite(held, layout.world) != layout.world) {
        const Int3 needed = held.max - content.min;
        warnings.push_back(plan.size_place.say(
            fmt::format("this size cuts off part of what the world holds, which needs [{}, {}, {}]", needed.x,
                        needed.y, needed.z)));
    }
    SCREE_ASSIGN(const Box bounds, cut_to(layout.world, desc.region));
    SCREE_ASSIGN(Engine engine, with_bounds(device, saved, bounds));
    SCREE_TRY(fill(engine, plan, {}, layout.floor, {}));
    return engine;
}

}  // namespace

Result<Engine> build_world(Device& device, const Plan& plan, std::vector<Addition> additions,
                           const SceneDesc& desc, std::vector<std::string>& warnings) {
    SCREE_ASSIGN(const Box content, content_of(plan, additions, desc));
    const int32_t margin = plan.margin.value_or(desc.room_to_play ? margin_to_play(content) : 0);
    SCREE_ASSIGN(const Layout layout, plan.size_place.blame(Layout::around(
                                          content, margin, plan.floor.value_or(desc.room_to_play))));
    SCREE_ASSIGN(const Box bounds, plan.place.blame(cut_to(layout.world, desc.region)));

    std::optional<Camera> camera;
    if (desc.room_to_play) camera = camera_to_play(content, desc.aspect);
    for (size_t i = 0; i < additions.size(); ++i) {
        // A box that is cut from endless land must hold what that land has there.
        if (plan.size || plan.fit) fit_terrain(additions[i], plan.entries[i], content, warnings);
        if (plan.size && !plan.entries[i].sample_layer)
            warn_if_lost(additions[i], plan.entries[i].place, layout.world, warnings);
        const auto* terrain = std::get_if<BenchmarkTerrain>(&additions[i]);
        if (terrain != nullptr && !desc.region) camera = benchmark_camera(terrain->edge);
    }

    const WorldDesc world{bounds, plan.seed.value_or(0), plan.materials};
    SCREE_ASSIGN(Engine engine,
                 plan.place.blame(Engine::create(device, {.world = world, .collapse = false})));
    SCREE_TRY(fill(engine, plan, additions, layout.floor, desc.progress));
    engine.notes().camera = camera;
    if (desc.room_to_play && plan.floor != true) engine.notes().model_box = content;
    return engine;
}

Result<Engine> resume_world(Device& device, const std::filesystem::path& path, const Plan& plan,
                            const SceneDesc& desc, std::vector<std::string>& warnings) {
    if (!plan.entries.empty()) {
        return plan.entries[0].place.error("a saved world takes no [[add]]; add both to a scene file");
    }
    if (plan.gives("material") || plan.gives("reaction")) {
        return plan.place.error(
            "a saved world keeps its own materials; add it to a scene file that defines others");
    }
    const bool resizes = plan.size || plan.fit || plan.margin.value_or(0) > 0 || plan.floor.value_or(false);
    const OpenDesc open{.region = resizes ? std::nullopt : desc.region,
                        .seed = plan.seed,
                        .progress = desc.progress,
                        .window = plan.window,
                        .view_distance = plan.view_distance};
    SCREE_ASSIGN(Engine saved, plan.place.blame(Engine::open(device, path, open)));
    for (const SmoothEntry& entry : plan.smooth)
        SCREE_TRY(entry.place.blame(saved.smooth().define(entry.material)));
    if (!resizes) return saved;
    if (saved.world().endless())
        return plan.place.error("an endless world takes no size; --region cuts a box out of it");
    return plan.place.blame(resized(device, saved, plan, desc, warnings));
}

}  // namespace scree::scene
