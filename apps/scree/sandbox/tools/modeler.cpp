#include "sandbox/tools/modeler.h"

#include <fmt/format.h>
#include <scree/engine_export.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

/// How often a still pointer looks again, since the world may move under it.
constexpr double kRecastSeconds = 0.2;

/// The target where `ray` crosses the plane of `face`, if it does so within `bounds`.
std::optional<Target> in_plane_of(const Target& face, const Ray& ray, const Box& bounds) {
    const int axis = face.normal.x != 0 ? 0 : (face.normal.z != 0 ? 2 : 1);
    const int32_t level = face.cell[axis] + (face.normal[axis] > 0 ? 1 : 0);
    const double distance = (level - ray.origin[axis]) / ray.direction[axis];
    if (!std::isfinite(distance) || distance <= 0) return std::nullopt;
    const Vec3 point = ray.origin + ray.direction * distance;
    Int3 cell = cell_of(min(max(point, to_vec3(bounds.min)), to_vec3(bounds.max - kOneCell)));
    cell[axis] = face.cell[axis];
    return Target{cell, face.normal};
}

Result<> apply_edits(LiveWorld& live, const std::vector<Edit>& edits, const std::optional<Mirror>& mirror) {
    return live.change([&]() -> Result<> {
        std::vector<Ticket<EditReport>> reports;
        for (const Edit& edit : edits) {
            reports.push_back(live.world().edit(edit));
            if (mirror) reports.push_back(live.world().edit(mirror->reflect(edit)));
        }
        if (edits.front().mode == EditMode::kPaint) live.clean_floor();
        for (const Ticket<EditReport>& report : reports) SCREE_TRY(report.wait());
        return {};
    });
}

/// Empty if `first` is.
Rearrangement followed_by(const Rearrangement& first, const Rearrangement& second) {
    if (!first) return {};
    return [=](Int3 at) { return second(first(at)); };
}

}  // namespace

void Modeler::reset() {
    cancel();
    cast_.reset();
    target_.reset();
    selection_.clear();
}

bool Modeler::cancel() {
    const bool was_busy = start_ || carried_;
    start_.reset();
    carried_.reset();
    return was_busy;
}

Modeler::Cast Modeler::cast(World& world, const Ray& ray) {
    return world.cast(std::span(&ray, 1), Brush{.tool = Tool::kDig}.aim(ray, world.materials()).hits);
}

void Modeler::take_target(LiveWorld& live, const Ray& ray, const std::optional<Hit>& hit) {
    const Box room = live.work_box();
    target_.reset();
    if (hit) {
        target_ = Target{hit->cell, hit->normal, hit->material};
    } else if (start_) {
        target_ = in_plane_of(*start_, ray, room);
    } else if (meets(ray, {room.min, {room.max.x, room.min.y, room.max.z}})) {
        target_ = in_plane_of({room.min - Int3{0, 1, 0}, {0, 1, 0}}, ray, room);
    }
    if (target_) end_ = *target_;
}

void Modeler::aim(LiveWorld& live, const std::optional<Ray>& ray, double seconds) {
    seconds_since_cast_ += seconds;
    if (cast_ && cast_->ready()) {
        if (const auto& hits = cast_->wait()) take_target(live, cast_ray_, hits->front());
        cast_.reset();
    }
    if (!ray) target_.reset();
    if (!ray || cast_) return;
    const bool moved = ray->origin != cast_ray_.origin || ray->direction != cast_ray_.direction;
    if (!moved && seconds_since_cast_ < kRecastSeconds) return;
    cast_ = cast(live.world(), *ray);
    cast_ray_ = *ray;
    seconds_since_cast_ = 0;
}

Result<> Modeler::aim_now(LiveWorld& live, const Ray& ray) {
    live.settle();
    cast_.reset();
    SCREE_ASSIGN(const auto hits, cast(live.world(), ray).wait());
    take_target(live, ray, hits.front());
    return {};
}

bool Modeler::handles(const Brush& brush) const {
    return carried_ || brush.tool == Tool::kPick || brush.tool == Tool::kSelect ||
           brush.drawn_form() != Form::kBrush;
}

Result<> Modeler::pick(LiveWorld& live, Brush& brush, const Ray& ray) {
    live.settle();
    SCREE_ASSIGN(const auto hits, cast(live.world(), ray).wait());
    if (!hits.front()) return {};
    const Int3 at = hits.front()->cell;
    SCREE_ASSIGN(const std::vector<Cell> cells, live.world().read(box_between(at, at)).wait());
    const Cell cell = cells.front();
    if (cell == Cell{}) return {};
    const bool has_entry = cell.color() != 0 && cell.color() < kDirectColor;
    brush.choose(has_entry ? live.world().palette()[cell.color() - 1] : Look{color_of(live.world(), cell)});
    brush.colored = cell.color() != 0;
    brush.material = cell.material();
    return {};
}

Result<> Modeler::press(LiveWorld& live, Brush& brush, const Ray& ray) {
    start_.reset();
    if (!carried_ && brush.tool == Tool::kPick) return pick(live, brush, ray);
    SCREE_TRY(aim_now(live, ray));
    if (carried_) return drop(live);
    if (brush.tool == Tool::kSelect) selection_.clear();
    if (!target_) return {};
    if (brush.drawn_form() == Form::kFill) return fill(live, brush);
    start_ = target_;
    return {};
}

std::optional<std::pair<Int3, Int3>> Modeler::dragged(const Brush& brush) const {
    if (!start_) return std::nullopt;
    // Building adds to the faces that are pointed at; the other tools take the cells behind them.
    const bool builds = brush.tool == Tool::kBuild;
    const Int3 first = builds ? start_->cell + start_->normal : start_->cell;
    const Int3 last = builds ? end_.cell + end_.normal : end_.cell;
    if (brush.drawn_form() != Form::kBox) return std::pair(first, last);
    const Int3 deepest = first + start_->normal * ((builds ? 1 : -1) * (brush.depth - 1));
    const Box box = unite(box_between(first, last), box_between(first, deepest));
    return std::pair(box.min, box.max - kOneCell);
}

Result<> Modeler::release(LiveWorld& live, const Brush& brush, const Ray& ray) {
    if (!start_) return {};
    Result<> aimed = aim_now(live, ray);
    const auto ends = dragged(brush);
    const std::optional<Target> start = std::exchange(start_, std::nullopt);
    if (!aimed || !ends || !start) return aimed;
    const Box box = box_between(ends->first, ends->second);
    if (brush.tool == Tool::kSelect) return select_dragged(live, *start, box);

    const MaterialTable& materials = live.world().materials();
    std::vector<Edit> edits;
    if (brush.drawn_form() == Form::kLine) {
        for (const Int3 cell : cells_along(ends->first, ends->second, brush.spacing()))
            edits.push_back(brush.edit(cell, materials));
    } else if (const Box inside = intersect(box, live.work_box());
               brush.drawn_form() == Form::kBox && !inside.empty()) {
        edits.push_back(brush.edit({}, materials));
        edits.back().shape = inside;
    }
    return edits.empty() ? Result<>() : apply_edits(live, edits, brush.mirror);
}

Result<> Modeler::select_dragged(LiveWorld& live, const Target& start, const Box& box) {
    const Box room = live.work_box();
    if (box.volume() == 1) {
        SCREE_ASSIGN(CellGrid piece, connected_cells(live.world(), start.cell, room, Connection::kPiece));
        selection_.select(std::move(piece));
        return {};
    }
    Box wanted = box;
    if (start.cell.y < room.min.y) wanted.max.y = room.max.y;
    SCREE_ASSIGN(const Census census, live.world().count(intersect(wanted, room)).wait());
    selection_.select(census.bounds);
    return {};
}

Result<> Modeler::fill(LiveWorld& live, const Brush& brush) const {
    if (!target_) return {};
    std::vector<Int3> seeds{target_->cell};
    if (brush.mirror) seeds.push_back(brush.mirror->reflect(target_->cell));
    std::vector<std::pair<CellGrid, Edit>> regions;
    for (const Int3 seed : seeds) {
        SCREE_ASSIGN(CellGrid cells,
                     connected_cells(live.world(), seed, live.work_box(), Connection::kSameLook));
        if (cells.box().empty()) continue;
        Edit edit = brush.edit({}, live.world().materials());
        if (brush.tool == Tool::kPaint) {
            edit.mode = EditMode::kPlace;
            edit.material = cells.at(seed).material();
        }
        regions.emplace_back(std::move(cells), edit);
    }
    if (regions.empty()) return {};
    return live.change([&]() -> Result<> {
        for (const auto& [cells, edit] : regions) SCREE_TRY(edit_cells(live.world(), cells, edit));
        return {};
    });
}

Result<> Modeler::select_all(LiveWorld& live) {
    cancel();
    live.settle();
    SCREE_ASSIGN(const Census census, live.world().count(live.work_box()).wait());
    selection_.select(census.bounds);
    return {};
}

Result<> Modeler::copy(LiveWorld& live) {
    SCREE_ASSIGN(Model model, selection_.read(live));
    clipboard_ = std::make_shared<const Model>(std::move(model));
    return {};
}

Result<> Modeler::cut(LiveWorld& live) {
    SCREE_TRY(copy(live));
    return selection_.erase(live);
}

Result<> Modeler::nudge(LiveWorld& live, Int3 by) {
    const Rearrangement shift = [=](Int3 at) { return at + by; };
    SCREE_ASSIGN(Model model, selection_.read(live));
    SCREE_ASSIGN(model.cells, rearranged(model.cells, shift));
    return selection_.place(live, std::move(model), shift);
}

Result<> Modeler::reorient(LiveWorld& live, Reorientation how) {
    SCREE_ASSIGN(Model model, carried_ ? Result<Model>(*carried_) : selection_.read(live));
    const Rearrangement turn = reorienting(model.cells.tight_box(), how);
    SCREE_ASSIGN(model.cells, rearranged(model.cells, turn));
    if (carried_)
        return carry(live, std::make_shared<const Model>(std::move(model)),
                     followed_by(from_selection_, turn));
    return selection_.place(live, std::move(model), turn);
}

Result<> Modeler::copy_across(LiveWorld& live, const Mirror& mirror) {
    SCREE_ASSIGN(Model model, selection_.read(live));
    SCREE_ASSIGN(model.cells, rearranged(model.cells, [&](Int3 at) { return mirror.reflect(at); }));
    return selection_.place(live, std::move(model));
}

Result<> Modeler::carry(LiveWorld& live, std::shared_ptr<const Model> model, Rearrangement from_selection) {
    const Int3 size = model->cells.box().size();
    const Int3 room = live.work_box().size();
    if (min(size, room) != size) {
        return Error{fmt::format(
            "{} × {} × {} cells do not fit in this world of {} × {} × {}; copy both into a larger new model",
            size.x, size.y, size.z, room.x, room.y, room.z)};
    }
    start_.reset();
    carried_ = std::move(model);
    from_selection_ = std::move(from_selection);
    return {};
}

Result<> Modeler::paste(LiveWorld& live) { return clipboard_ ? carry(live, clipboard_) : Result<>(); }

Result<> Modeler::move(LiveWorld& live) {
    SCREE_ASSIGN(Model model, selection_.read(live));
    return carry(live, std::make_shared<const Model>(std::move(model)), std::identity());
}

Result<> Modeler::carry_file(Device& device, LiveWorld& live, const std::string& input) {
    SCREE_ASSIGN(Scene scene, load_scene(device, {.input = input}));
    if (scene.engine.land() != nullptr || scene.land_is_live)
        return Error{input + ": it is endless, so it cannot be placed"};
    SCREE_ASSIGN(ExportedCells exported, export_cells(scene.engine, scene.functions));
    Model model = std::move(exported.model);
    SCREE_ASSIGN(model.cells, rearranged(model.cells, std::identity()));
    if (model.cells.box().empty()) return Error{input + ": it holds no cells"};
    SCREE_ASSIGN(const Census census, scene.engine.world().count().wait());
    for (const Material& theirs : scene.engine.world().materials().materials) {
        const Material* ours = live.world().materials().find(theirs.id);
        if (theirs.id >= kFirstGameMaterial && census.materials[theirs.id] > 0 &&
            (ours == nullptr || ours->name != theirs.name))
            return Error{fmt::format("{}: this world lacks its material '{}'; add both to a scene file",
                                     input, theirs.name)};
    }
    return carry(live, std::make_shared<const Model>(std::move(model)));
}

std::optional<Box> Modeler::landing(LiveWorld& live) const {
    if (!carried_ || !target_) return std::nullopt;
    const Int3 size = carried_->cells.box().size();
    const Box room = live.work_box();
    // The cells lie against the face, centered on the pointer.
    Int3 low = target_->cell + target_->normal;
    for (int axis = 0; axis < 3; ++axis) {
        if (target_->normal[axis] == 0) low[axis] -= size[axis] / 2;
        if (target_->normal[axis] < 0) low[axis] -= size[axis] - 1;
    }
    low = max(min(low, room.max - size), room.min);
    return Box{low, low + size};
}

Result<> Modeler::drop(LiveWorld& live) {
    const std::optional<Box> box = landing(live);
    if (!box) return {};
    const Rearrangement shift = [by = box->min - carried_->cells.box().min](Int3 at) { return at + by; };
    SCREE_ASSIGN(CellGrid cells, rearranged(carried_->cells, shift));
    SCREE_TRY(selection_.place(live, {std::move(cells), carried_->palette},
                               selection_.empty() ? Rearrangement() : followed_by(from_selection_, shift)));
    carried_.reset();
    return {};
}

Result<uint64_t> Modeler::set_material(LiveWorld& live, Rgb color, MaterialId material) {
    live.settle();
    World& world = live.world();
    SCREE_ASSIGN(const Census census, world.count(live.work_box()).wait());
    SCREE_ASSIGN(const CellGrid cells, read_cells(world, census.bounds));
    if (census.cells == 0) return uint64_t{0};
    SCREE_ASSIGN(CellGrid changed, CellGrid::create(cells.box()));
    uint64_t count = 0;
    for_each_cell(cells, [&](Int3 at, Cell cell) {
        if (color_of(world, cell) != color) return;
        changed.set(at, Cell::of(material, cell.color()));
        ++count;
    });
    if (count > 0)
        SCREE_TRY(live.change([&] { return write_cells(world, {std::move(changed), world.palette()}); }));
    return count;
}

}  // namespace scree::sandbox
