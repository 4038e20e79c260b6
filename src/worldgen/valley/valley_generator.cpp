#include "worldgen/valley/valley_generator.h"

#include <scree/limits.h>

#include "core/access.h"
#include "core/try.h"
#include "formats/toml/grass_reader.h"
#include "worldgen/plans.h"
#include "worldgen/shaders.h"

namespace scree {
namespace {

constexpr uint64_t kNodeBytes = uint64_t{16} * kNodeTableEdge * kNodeTableEdge;
constexpr size_t kRuleCount = kBiomeNames.size() * kMoistureNames.size() * kDrainageNames.size();
static_assert(kKindsInRule == kMaxGrassKinds && kTurfMaterial == kGrass);

Result<> put_rule(const GrassRule& rule, std::vector<uint8_t>& codes) {
    const auto number = [](auto value) { return static_cast<uint32_t>(value); };
    const size_t index =
        (number(rule.biome) * kMoistureNames.size() + number(rule.moisture)) * kDrainageNames.size() +
        number(rule.drainage);
    if (index >= kRuleCount || rule.kinds.size() > kMaxGrassKinds) {
        return fail("a grass rule needs known conditions, and at most {} kinds", kMaxGrassKinds);
    }
    for (size_t i = 0; i < kKindsInRule; ++i) {
        codes[index * kKindsInRule + i] =
            rule.kinds.empty() ? 0 : turf_state(rule.kinds[i * rule.kinds.size() / kKindsInRule]);
    }
    return {};
}

MapPoint point_of(const Column& column) {
    const auto fact = [&](int index) { return column.facts >> 4 * index & 15; };
    MapPoint point{
        .height = (column.shelf_high > column.shelf_low ? std::max(column.shelf_high, column.ground)
                                                        : column.ground) -
                  1,
        .biome = static_cast<Biome>(fact(0)),
        .moisture = static_cast<Moisture>(fact(1)),
        .drainage = static_cast<Drainage>(fact(2)),
        .soil = static_cast<SoilKind>(fact(3)),
        .settlement = fact(4) != 0};
    if (column.water > column.ground) point.water = column.water;
    if (const uint32_t code = column.facts >> 20; code != 0) {
        point.grass = {static_cast<GrassHeight>(turf_height(code)),
                       static_cast<GrassHealth>(turf_health(code)),
                       static_cast<GrassDensity>(turf_density(code))};
    }
    return point;
}

Result<> check_map(const MapDesc& desc) {
    if (desc.step < 1 || desc.width < 1 || desc.depth < 1 ||
        int64_t{desc.width} * desc.depth > kMaxMapPoints) {
        return fail("a map needs a step of at least 1, and from 1 to {} points", kMaxMapPoints);
    }
    const int64_t last = std::max(desc.x + (desc.width - int64_t{1}) * desc.step,
                                  desc.z + (desc.depth - int64_t{1}) * desc.step);
    if (std::min(desc.x, desc.z) < -kMaxCoordinate || last > kMaxCoordinate) {
        return fail("a map must stay within {} cells of the origin", kMaxCoordinate);
    }
    return {};
}

}  // namespace

Result<std::shared_ptr<ValleyGenerator>> ValleyGenerator::create(gpu::Context& context, const Valley& valley,
                                                                 uint64_t seed) {
    std::vector<uint8_t> codes(kRuleCount * kKindsInRule);
    for (const auto* rules : {&io::built_in_grass_rules(), &valley.grass}) {
        for (const GrassRule& rule : *rules) SCREE_TRY(put_rule(rule, codes));
    }
    constexpr const char* kPurpose = "the valley's generator";
    auto made = std::make_shared<ValleyGenerator>();
    SCREE_ASSIGN(made->tables_, context.allocate(kNodeBytes + codes.size(), gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(made->columns_, context.allocate(sizeof(Column) * kSurveyEdge * kSurveyEdge,
                                                  gpu::Memory::kDevice, kPurpose));
    SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
    commands->fill(made->tables_, 0);
    commands->write(made->tables_, kNodeBytes, std::as_bytes(std::span(codes)));
    SCREE_TRY(context.submit(*commands));
    made->args_ = {.nodes = made->tables_.address(),
                   .rules = made->tables_.address() + kNodeBytes,
                   .columns = made->columns_.address(),
                   .seed = static_cast<uint32_t>(mix64(seed)),
                   .shape = static_cast<uint32_t>(valley.shape)};
    return made;
}

int32_t ValleyGenerator::max_columns(int32_t step) {
    return std::clamp(((kNodeTableEdge - 2 * kNodeMargin - 2) << kNodeShift) / step, 1, kSurveyEdge);
}

void ValleyGenerator::record(gpu::Commands& commands, const MapDesc& area, bool sills) const {
    const auto over = [](Int3 counts) {
        return gpu::Groups{gpu::divide_up(counts.x, 8), gpu::divide_up(counts.z, 8)};
    };
    const auto squares = [&](int32_t count) {
        return ((count - 1) * area.step >> kNodeShift) + 2 * kNodeMargin + 2;
    };
    SurveyArgs args = args_;
    args.first = {(area.x >> kNodeShift) - kNodeMargin, 0, (area.z >> kNodeShift) - kNodeMargin};
    args.counts = {squares(area.width), 0, squares(area.depth)};
    commands.pass("land");
    for (; args.round < 4; ++args.round)
        commands.dispatch(worldgen_shaders::kNetwork, args, over(args.counts));
    args.first = {area.x, 0, area.z};
    args.counts = {area.width, 0, area.depth};
    args.step = area.step;
    args.round = sills ? 1 : 0;
    commands.dispatch(worldgen_shaders::kSurvey, args, over(args.counts));
}

EditPlan plan_valley(WorldStore& store, const std::shared_ptr<ValleyGenerator>& generator,
                     const MaterialSet& filter) {
    constexpr int32_t kHighest = 8192;
    Box box = store.reach();
    box.max.y = std::min(box.max.y, kHighest);
    store.note_turf();
    EditPlan plan = EditPlan::over(store, box, filter, worldgen_shaders::kValley, ValleySource{});
    plan.piece_edge = kSurveyEdge;
    plan.before_piece = [generator](gpu::Commands& commands, EditParams& params) {
        const Box bricks = bricks_of({params.min, params.max});
        const Int3 first = bricks.min * kBrickEdge;
        const Int3 size = bricks.size() * kBrickEdge;
        generator->record(commands, {first.x, first.z, size.x, size.z}, true);
        const ValleySource source{generator->columns().address(), first.x, first.z, generator->seed()};
        std::memcpy(params.source, &source, sizeof(source));
    };
    return plan;
}

Result<EditPlan> plan_terrain(WorldStore& store, const Valley& valley) {
    SCREE_ASSIGN(const auto generator, ValleyGenerator::create(store.context(), valley, store.desc().seed));
    return plan_valley(store, generator, valley.filter);
}

Ticket<EditReport> generate(World& world, const Valley& valley) {
    return queue_edit(*store_of(world), plan_terrain(*store_of(world), valley));
}

Result<std::vector<MapPoint>> read_map(Device& device, const Valley& valley, uint64_t seed,
                                       const MapDesc& desc, const Progress& progress) {
    SCREE_TRY(check_map(desc));
    gpu::Context& context = *context_of(device);
    SCREE_ASSIGN(const auto generator, ValleyGenerator::create(context, valley, seed));
    const int32_t edge = ValleyGenerator::max_columns(desc.step);
    const uint64_t bytes = sizeof(Column) * kSurveyEdge * std::min(edge, desc.depth);
    SCREE_ASSIGN(const gpu::Buffer copy, context.allocate(bytes, gpu::Memory::kHost, "a map"));
    std::vector<MapPoint> points(static_cast<size_t>(desc.width) * desc.depth);
    const auto place = [&](int32_t first, int32_t index) {
        return static_cast<int32_t>(first + int64_t{index} * desc.step);
    };
    for (int32_t z = 0; z < desc.depth; z += edge) {
        if (progress) progress("Mapping", static_cast<double>(z) / desc.depth);
        for (int32_t x = 0; x < desc.width; x += edge) {
            const MapDesc piece{place(desc.x, x), place(desc.z, z), std::min(edge, desc.width - x),
                                std::min(edge, desc.depth - z), desc.step};
            SCREE_ASSIGN(gpu::Commands* const commands, context.begin());
            generator->record(*commands, piece, true);
            commands->copy(generator->columns(), 0, copy, 0, bytes);
            SCREE_ASSIGN(const gpu::Serial serial, context.submit(*commands));
            SCREE_TRY(context.wait(serial));
            for (int32_t row = 0; row < piece.depth; ++row) {
                const std::span columns(copy.host<Column>(sizeof(Column) * kSurveyEdge * row), piece.width);
                std::ranges::transform(columns, points.begin() + int64_t{z + row} * desc.width + x, point_of);
            }
        }
    }
    if (progress) progress("Mapping", 1);
    return points;
}

}  // namespace scree
