#include "report.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "console.h"
#include "version.h"

namespace scree::cli {
namespace {

using Json = nlohmann::ordered_json;

struct WorldReport {
    const World& world;
    bool endless = false;
    Census census;
    Activity activity;
    uint64_t gpu_bytes = 0;
    std::optional<Player> player;
    std::vector<Body> bodies;
    std::vector<Character> characters;
    bool movers_rest = true;
    std::optional<double> cell_mm;
    uint64_t state_hash = 0;
    MaterialCounts in_bodies{};
};

Json to_json(Int3 v) { return Json::array({v.x, v.y, v.z}); }
Json to_json(Vec3 v) { return Json::array({v.x, v.y, v.z}); }
std::string hash_text(uint64_t hash) { return fmt::format("{:016x}", hash); }
std::string size_text(Int3 size) { return fmt::format("{} x {} x {}", size.x, size.y, size.z); }

std::string box_text(const Box& box) {
    return fmt::format("{} from ({}, {}, {})", size_text(box.size()), box.min.x, box.min.y, box.min.z);
}

void row(std::string_view name, const auto& value) { fmt::print("{:<11} {}\n", name, value); }

void print(const Json& report) {
    clear_progress_bar();
    fmt::print("{}\n", report.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_as_json(const WorldReport& report) {
    const Census& census = report.census;
    Json counts = Json::object();
    Json in_bodies = Json::object();
    Json ids = Json::object();
    for (const Material& material : report.world.materials().materials) {
        const uint64_t count = census.materials[material.id];
        if (material.id != kAir && count > 0) counts[material.name] = count;
        if (report.in_bodies[material.id] > 0) in_bodies[material.name] = report.in_bodies[material.id];
        ids[material.name] = material.id;
    }
    Json all({{"kind", "world"},
              {"size", report.endless ? Json() : to_json(report.world.bounds().size())},
              {"bounds", {{"min", to_json(census.bounds.min)}, {"size", to_json(census.bounds.size())}}},
              {"cells", census.cells},
              {"materials", counts},
              {"body_materials", in_bodies},
              {"material_ids", ids},
              {"tick", report.world.tick()},
              {"at_rest", report.activity.at_rest && report.movers_rest},
              {"awake_bricks", report.activity.awake_bricks},
              {"flying_cells", report.activity.flying_cells},
              {"gpu_bytes", report.gpu_bytes},
              {"hash", hash_text(census.hash)},
              {"state_hash", hash_text(report.state_hash)}});
    if (report.cell_mm) all["cell_mm"] = *report.cell_mm;
    if (report.player) all["player"] = to_json(report.player->position);
    for (const Body& body : report.bodies) all["bodies"].push_back(to_json(body.position));
    for (const Character& one : report.characters) all["characters"].push_back(to_json(one.position));
    print(all);
}

std::string state_text(const Activity& activity) {
    if (activity.at_rest) return "at rest";
    if (activity.awake_bricks == 0 && activity.flying_cells > 0)
        return fmt::format("{} cells in flight", activity.flying_cells);
    if (activity.awake_bricks == 0) return "waiting for an emitter, or for something to fall";
    return fmt::format("moving, in {} brick{}", activity.awake_bricks, activity.awake_bricks == 1 ? "" : "s");
}

void print_as_text(const WorldReport& report) {
    const Census& census = report.census;
    const Box& world = report.world.bounds();
    clear_progress_bar();
    const std::string size = world.min == Int3{} ? size_text(world.size()) : box_text(world);
    row("size", report.endless ? "endless" : size);
    if (census.cells > 0) row("bounds", box_text(census.bounds));
    if (report.cell_mm) row("cell size", fmt::format("{:g} mm", *report.cell_mm));
    row("cells", census.cells);
    for (const Material& material : report.world.materials().materials) {
        const uint64_t count = census.materials[material.id];
        if (material.id != kAir && count > 0) row("  " + material.name, count);
    }
    if (const std::optional<Player>& player = report.player) {
        row("player", fmt::format("({:.1f}, {:.1f}, {:.1f})", player->position.x, player->position.y,
                                  player->position.z));
    }
    if (!report.characters.empty()) row("characters", report.characters.size());
    if (!report.bodies.empty()) row("bodies", report.bodies.size());
    for (const Material& material : report.world.materials().materials) {
        if (report.in_bodies[material.id] > 0) row("  " + material.name, report.in_bodies[material.id]);
    }
    row("tick", report.world.tick());
    row("state", report.activity.at_rest && !report.movers_rest ? "a character or a body moves"
                                                                : state_text(report.activity));
    row("GPU memory", fmt::format("{:.1f} MiB", static_cast<double>(report.gpu_bytes) / (1 << 20)));
    row("hash", hash_text(census.hash));
    row("state hash", hash_text(report.state_hash));
}

void add_counts(MaterialCounts& counts, const CellGrid& cells) {
    const Box& box = cells.box();
    for (int32_t z = box.min.z; z < box.max.z; ++z) {
        for (int32_t y = box.min.y; y < box.max.y; ++y) {
            for (int32_t x = box.min.x; x < box.max.x; ++x) ++counts[cells.at({x, y, z}).material()];
        }
    }
    counts[kAir] = 0;
}

void add_counts(Census& census, const Census& more) {
    std::ranges::transform(census.materials, more.materials, census.materials.begin(), std::plus());
    census.cells += more.cells;
    census.bounds = unite(census.bounds, more.bounds);
}

/// DICOM measures from slice to slice along their normal, whatever the tilt of the gantry.
Vec3 spacing_of(const ScanFile& file) {
    const Scan& scan = file.scan;
    const double across = std::abs(dot(scan.z_step, normalize(cross(scan.x_step, scan.y_step))));
    return {length(scan.x_step), length(scan.y_step), file.series.empty() ? length(scan.z_step) : across};
}

void print_as_json(const ScanFile& file, std::optional<double> iso) {
    const Scan& scan = file.scan;
    Json report{{"kind", "volume"},
                {"dims", to_json(scan.dims)},
                {"spacing", to_json(spacing_of(file))},
                {"min", scan.min},
                {"max", scan.max},
                {"origin", to_json(scan.slice_origins.front())},
                {"iso", nullptr}};
    if (iso) report["iso"] = *iso;
    for (const ScanLabel& label : scan.labels)
        report["labels"].push_back({{"value", label.value}, {"volume", label.volume}});
    for (const ScanSeries& series : file.series) {
        report["series"].push_back({{"number", series.number},
                                    {"dims", to_json(series.dims)},
                                    {"modality", series.modality},
                                    {"description", series.description},
                                    {"chosen", series.number == file.series_number}});
    }
    print(report);
}

void print_as_text(const ScanFile& file, std::optional<double> iso) {
    const Scan& scan = file.scan;
    const Vec3 spacing = spacing_of(file);
    const Vec3 origin = scan.slice_origins.front() + Vec3{};  // The sum turns -0 into 0.
    clear_progress_bar();
    row("samples", size_text(scan.dims));
    row("spacing", fmt::format("{:g} x {:g} x {:g} mm", spacing.x, spacing.y, spacing.z));
    row("size", fmt::format("{:g} x {:g} x {:g} mm", spacing.x * scan.dims.x, spacing.y * scan.dims.y,
                            spacing.z * scan.dims.z));
    row("origin", fmt::format("({:g}, {:g}, {:g}) mm, LPS", origin.x, origin.y, origin.z));
    row("values", fmt::format("{:g} to {:g}", scan.min, scan.max));
    if (iso) row("level", *iso);
    if (!scan.labels.empty())
        row("labels", fmt::format("{}: this is a label map, and --label keeps one", scan.labels.size()));
    for (const ScanLabel& label : scan.labels)
        row(fmt::format("  {}", label.value), fmt::format("{:g} mm3", label.volume));
    for (const ScanSeries& series : file.series) {
        row(fmt::format("series {}", series.number),
            printable(fmt::format("{} {:<18} {:<3} {}", series.number == file.series_number ? '*' : ' ',
                                  size_text(series.dims), series.modality, series.description)));
    }
}

}  // namespace

void print_scan_report(const ScanFile& file, std::optional<double> iso, bool json) {
    if (json) {
        print_as_json(file, iso);
    } else {
        print_as_text(file, iso);
    }
}

Result<> print_world_report(const Device& device, Engine& engine, bool endless, bool json) {
    WorldReport report{engine.world(), endless || engine.world().endless()};
    SCREE_ASSIGN(report.activity, engine.simulation().activity().wait());
    SCREE_ASSIGN(report.census, engine.world().count().wait());
    SCREE_ASSIGN(report.state_hash, engine.state_hash().wait());
    report.gpu_bytes = device.peak_bytes();
    SCREE_ASSIGN(const Census beyond, engine.count_beyond_window());
    std::ranges::for_each(engine.take_warnings(), print_warning);
    add_counts(report.census, beyond);
    SCREE_ASSIGN(const std::vector<FlyingCell> flying, engine.world().flying_cells().wait());
    for (const FlyingCell& flyer : flying) ++report.census.materials[flyer.cell.material()];
    report.census.cells += flying.size();
    for (const Body& body : engine.physics().bodies()) add_counts(report.in_bodies, body.model->cells);
    report.player = engine.physics().player();
    report.bodies = engine.physics().bodies();
    report.characters = engine.physics().characters();
    report.cell_mm = engine.notes().cell_mm;
    report.movers_rest = engine.physics().at_rest();
    if (json) {
        print_as_json(report);
    } else {
        print_as_text(report);
    }
    return {};
}

void print_mesh_json(const Mesh& mesh, const MeshMeasures& measures, std::optional<double> iso,
                     std::span<const LabelMeasures> labels) {
    print_mesh_json({mesh.positions.size(), mesh.indices.size() / 3}, measures, mesh.origin, iso, labels);
}

void print_mesh_json(const MeshTotals& counts, const MeshMeasures& measures, Vec3 offset,
                     std::optional<double> iso, std::span<const LabelMeasures> labels) {
    Json report{{"vertices", counts.vertices},
                {"triangles", counts.triangles},
                {"area", measures.area},
                {"volume", measures.volume},
                {"size", Json::array({measures.size.x, measures.size.y, measures.size.z})},
                {"offset", to_json(offset)},
                {"shells", measures.shells},
                {"closed", measures.closed},
                {"iso", iso ? Json(*iso) : Json()}};
    for (const auto& [label, file, triangles, own] : labels) {
        report["labels"].push_back({{"value", label},
                                    {"file", file},
                                    {"triangles", triangles},
                                    {"volume", own.volume},
                                    {"size", Json::array({own.size.x, own.size.y, own.size.z})}});
    }
    print(report);
}

void print_map_json(const std::vector<std::string>& names, const MapDesc& area) {
    print({{"names", names},
           {"origin", {area.x, area.z}},
           {"size", {area.width, area.depth}},
           {"step", area.step}});
}

void print_bench_json(const DeviceInfo& device, std::span<const BenchResult> results) {
    Json rows = Json::array();
    for (const BenchResult& result : results) {
        rows.push_back({{"name", result.name},
                        {"ms", result.ms},
                        {"gpu_bytes", result.gpu_bytes},
                        {"hash", hash_text(result.hash)}});
        if (!result.note.empty()) rows.back()["note"] = result.note;
    }
    print({{"device", device.name}, {"driver", device.driver}, {"commit", commit()}, {"results", rows}});
}

}  // namespace scree::cli
