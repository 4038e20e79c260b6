// Cells, counts, rays, the state hash and changed regions.
#include <scree/engine_export.h>

#include <algorithm>
#include <cmath>

#include "c_api/objects.h"
#include "c_api/tickets.h"

using namespace scree;
using namespace scree::c_api;

namespace {

struct CellIds {
    Box box;
    std::vector<ScreeMaterial> materials;
};

CellIds ids_of(const ExportedCells& exported) {
    const Box& box = exported.box;
    CellIds ids{box};
    ids.materials.reserve(box.volume());
    for (int z = box.min.z; z < box.max.z; ++z) {
        for (int y = box.min.y; y < box.max.y; ++y) {
            for (int x = box.min.x; x < box.max.x; ++x)
                ids.materials.push_back(exported.model.cells.at({x, y, z}).material());
        }
    }
    return ids;
}

/// With no box, all flying cells count, also those above the world.
ScreeCounts counts_of(const Census& grid, const std::vector<FlyingCell>& flying,
                      const std::optional<Box>& box) {
    ScreeCounts counts{.total = grid.cells};
    std::ranges::copy(grid.materials, counts.materials);
    counts.materials[kAir] = 0;
    const auto floor = [](double coordinate) { return static_cast<int32_t>(std::floor(coordinate)); };
    for (const FlyingCell& one : flying) {
        if (box && !box->contains({floor(one.position.x), floor(one.position.y), floor(one.position.z)}))
            continue;
        ++counts.materials[one.cell.material()];
        ++counts.total;
    }
    return counts;
}

Ray to_ray(const ScreeRay& ray) {
    if (!(ray.max_distance > 0)) reject("a ray's `max_distance` must be above 0, not {}", ray.max_distance);
    return {to_vec3(ray.origin, "origin"), to_vec3(ray.direction, "direction"), ray.max_distance};
}

ScreeRayHit ray_hit_of(const std::optional<Hit>& hit) {
    if (!hit) return {};
    return {.hit = true,
            .material = hit->material,
            .cell = to_c(hit->cell),
            .normal = to_c(hit->normal),
            .distance = hit->distance,
            .body = hit->body,
            .character = hit->character};
}

}  // namespace

ScreeStatus scree_world_read_cells(ScreeWorldId world, ScreeBox box, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        const Box wanted = to_box(box, "box");
        issue(own, own.engine.world().read(wanted), ticket, [wanted](const std::vector<Cell>& cells) {
            return CellIds{wanted, converted(cells, &Cell::material)};
        });
    });
}

ScreeStatus scree_world_export_cells(ScreeWorldId world, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        ScreeTicketId& id = required(ticket, "ticket");
        own.require_bounded();
        const ExportDesc matter_only{.animals = false, .blades = false};
        id = own.add_child(std::make_unique<TicketObject>(
            ids_of(value_of(export_cells(own.engine, own.functions, matter_only)))));
    });
}

ScreeStatus scree_ticket_get_cells(ScreeTicketId ticket, ScreeCells* cells) {
    return with<TicketObject>(ticket, [&](TicketObject& own) {
        ScreeCells& output = required(cells, "cells");
        const auto& ids = own.result<CellIds>("cells");
        output = {.box = to_c(ids.box), .materials = ids.materials.data(), .count = ids.materials.size()};
    });
}

ScreeStatus scree_world_count_cells(ScreeWorldId world, const ScreeBox* box, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        World& cells = own.engine.world();
        const std::optional<Box> part = box != nullptr ? std::optional(to_box(*box, "box")) : std::nullopt;
        // The queue keeps its order, so the census is done when the flying cells are.
        const Ticket<Census> census = part ? cells.count(*part) : cells.count();
        issue(own, cells.flying_cells(), ticket, [census, part](const std::vector<FlyingCell>& flying) {
            return counts_of(value_of(census.wait()), flying, part);
        });
    });
}

ScreeStatus scree_ticket_get_counts(ScreeTicketId ticket, ScreeCounts* counts) {
    return get_value(ticket, counts, "counts");
}

ScreeStatus scree_world_cast_rays(ScreeWorldId world, const ScreeRay* rays, size_t count,
                                  const ScreeMaterialSet* filter, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        const std::vector<Ray> wanted = converted(array_of(rays, count, "rays"), to_ray);
        const MaterialSet stops = filter != nullptr ? to_material_set(*filter) : MaterialSet::all();
        issue(own, own.engine.world().cast(wanted, stops), ticket,
              [](const std::vector<std::optional<Hit>>& hits) { return converted(hits, ray_hit_of); });
    });
}

ScreeStatus scree_ticket_get_ray_hits(ScreeTicketId ticket, const ScreeRayHit** hits, size_t* count) {
    return get_array(ticket, hits, count, "hits");
}

ScreeStatus scree_world_hash_state(ScreeWorldId world, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        issue(own, own.engine.state_hash(), ticket, std::identity());
    });
}

ScreeStatus scree_ticket_get_hash(ScreeTicketId ticket, uint64_t* hash) {
    return get_value(ticket, hash, "hash");
}

ScreeStatus scree_world_find_changed_regions(ScreeWorldId world, uint64_t tick, ScreeTicketId* ticket) {
    return with<WorldObject>(world, [&](WorldObject& own) {
        required(ticket, "ticket");
        issue(own, own.engine.changed_regions(tick), ticket, [](const std::vector<Box>& regions) {
            return converted(regions, [](const Box& region) { return to_c(region); });
        });
    });
}

ScreeStatus scree_ticket_get_regions(ScreeTicketId ticket, const ScreeBox** regions, size_t* count) {
    return get_array(ticket, regions, count, "regions");
}
