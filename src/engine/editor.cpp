#include "engine/editor.h"

#include "core/try.h"
#include "physics/character/cylinders.h"
#include "voxel/query/jobs.h"

namespace scree {
namespace {

Ticket<EditReport> with_bodies(Ticket<EditReport> of_grid, EditReport of_bodies) {
    SCREE_AWAIT_INTO(EditReport report, of_grid);
    std::ranges::transform(report.removed, of_bodies.removed, report.removed.begin(), std::plus());
    std::ranges::transform(report.placed, of_bodies.placed, report.placed.begin(), std::plus());
    report.painted += of_bodies.painted;
    if (of_bodies.hit) report.hit = of_bodies.hit;
    co_return report;
}

Ticket<RayHits> with_bodies(Ticket<RayHits> of_grid, RayHits of_bodies) {
    SCREE_AWAIT_INTO(RayHits hits, of_grid);
    for (size_t i = 0; i < hits.size(); ++i) {
        const std::optional<Hit>& body = of_bodies[i];
        if (std::optional<Hit>& hit = hits[i]; body && (!hit || body->distance < hit->distance)) hit = body;
    }
    co_return hits;
}

void cast_at_characters(std::span<const CharacterState> characters, const Ray& ray,
                        std::optional<Hit>& nearest) {
    for (const CharacterState& one : characters) {
        const std::optional<CharacterHit> hit = physics::cast_at({one.id, one.position, {}, &one.desc}, ray);
        if (!hit || (nearest && nearest->distance <= hit->distance)) continue;
        const Vec3 along = max(hit->normal, -hit->normal);
        const int axis = along.y > 0 ? 1 : (along.x >= along.z ? 0 : 2);
        nearest = {.cell = physics::cell_of(ray.origin + normalize(ray.direction) * hit->distance),
                   .distance = hit->distance,
                   .character = one.id};
        nearest->normal[axis] = hit->normal[axis] < 0 ? -1 : 1;
    }
}

}  // namespace

Editor::Editor(WorldStore& world, physics::PhysicsFront& physics, Ticker& ticker, Timeline& timeline,
               std::function<void(const Command&)> listener)
    : world_(world), physics_(physics), ticker_(ticker), timeline_(timeline), listener_(std::move(listener)) {
    world_.owner() = this;
}

Editor::~Editor() { world_.owner() = nullptr; }

void Editor::note(const Command& command) {
    // What the game has written into the movers came first.
    physics_.flush();
    listener_(command);
}

Ticket<EditReport> Editor::edit(EditPlan plan) {
    physics_.flush();
    const auto start = [this, own = std::make_shared<EditPlan>(std::move(plan)), notes_cuts = wants_cuts()](
                           Turn& turn) { return run_edit(turn, std::move(*own), notes_cuts); };
    return outcome_of(timeline_.add<Queued<EditReport>>(start));
}

bool Editor::must_aim_here(const EditPlan& plan) const {
    if (!plan.aim) return false;
    const BodyChanges& bodies = ticker_.body_changes();
    // The host must know where it lands, for its flash and for what it throws.
    if (plan.kind == EditPlan::Kind::kExplosion) return true;
    return bodies.passes_near(plan.aim->ray, length(to_vec3(max(-plan.params.min, plan.params.max))) +
                                                 std::abs(plan.aim->offset) + 2);
}

Ticket<Queued<EditReport>> Editor::run_edit(Turn& turn, EditPlan plan, bool notes_cuts) {
    BodyChanges& bodies = ticker_.body_changes();
    std::optional<Hit> hit;
    if (must_aim_here(plan)) {
        const Aim aim = std::exchange(plan.aim, std::nullopt).value();
        SCREE_CO_ASSIGN(auto job, cast_job({&aim.ray, 1}, ticker_.planned_bounds(), aim.hits));
        SCREE_AWAIT_INTO(const RayHits& hits,
                         with_bodies(turn.push(std::move(job)),
                                     RayHits(1, bodies.cast(aim.ray, aim.hits, aim.ray.max_distance))));
        hit = hits.front();
        if (!hit) co_return Queued<EditReport>{Result(EditReport())};
        const Int3 shift = hit->cell + hit->normal * aim.offset;
        for (Int3* corner : {&plan.params.origin, &plan.params.min, &plan.params.max})
            *corner = *corner + shift;
    }
    EditReport of_bodies = plan.aim ? EditReport() : bodies.apply(plan);
    of_bodies.hit = hit;
    const auto cuts = notes_cuts ? std::make_shared<CutRecords>() : nullptr;
    const Ticket<EditReport> of_grid = turn.push(edit_job(std::move(plan), cuts));
    if (cuts) ticker_.expect(aftermath_of(without_value(of_grid), cuts));
    ticker_.launch_crumbs(turn);
    physics_.publish();
    co_return Queued<EditReport>{with_bodies(of_grid, of_bodies)};
}

Ticket<RayHits> Editor::cast(std::span<const Ray> rays, const MaterialSet& hits,
                             std::shared_ptr<JobFor<RayHits>> job) {
    physics_.flush();
    const auto start = [this, own = std::vector(rays.begin(), rays.end()), hits,
                        job = std::move(job)](Turn& turn) -> Ticket<Queued<RayHits>> {
        const Ticket<RayHits> of_grid = turn.push(job);
        const MoverState& movers = physics_.world().state();
        if (movers.bodies.empty() && movers.characters.empty()) return Result(Queued<RayHits>{of_grid});
        RayHits of_bodies;
        for (const Ray& ray : own) {
            of_bodies.push_back(ticker_.body_changes().cast(ray, hits, ray.max_distance));
            if (hits == MaterialSet::all()) cast_at_characters(movers.characters, ray, of_bodies.back());
        }
        return Result(Queued<RayHits>{with_bodies(of_grid, std::move(of_bodies))});
    };
    return outcome_of(timeline_.add<Queued<RayHits>>(start));
}

void Editor::note_cuts(Ticket<> done, std::shared_ptr<const CutRecords> cuts) {
    timeline_.then(
        [this, aftermath = aftermath_of(std::move(done), std::move(cuts))] { ticker_.expect(aftermath); });
}

}  // namespace scree
