// The files that a scene adds, as cells.
#include "core/try.h"
#include "engine/contents.h"
#include "scene/file_formats.h"
#include "scene/life.h"
#include "scene/loader.h"
#include "scene/models.h"

namespace scree::scene {

Result<Loader::PlacedPart> Loader::place_part(const FileEntry& entry, const Source& source, Flatten flatten,
                                              Plan& plan) {
    SCREE_ASSIGN(const Part known, part_of(source, entry, flatten));
    for (const Mapping& mapping : entry.mappings) {
        if (!known.indexed && !std::holds_alternative<Rgb>(mapping.from)) {
            return mapping.place.error("only a .vox file has palette indices; map this file by color");
        }
    }
    Stamp stamp{known.model, entry.at.value_or(known.model->cells.box().min), entry.quarter_turns,
                entry.filter};
    SCREE_ASSIGN(const MaterialMap ids, plan.materials.merge(known.materials, plan.own_materials));
    const bool renumbers = std::ranges::any_of(known.materials.materials,
                                               [&](const Material& own) { return ids[own.id] != own.id; });
    if (renumbers || entry.material || entry.color || !entry.mappings.empty()) {
        SCREE_ASSIGN(Model model, restyled(*known.model, ids, entry, plan.materials, warnings_));
        stamp.model = std::make_shared<const Model>(std::move(model));
    }
    return PlacedPart{known, stamp, ids};
}

Result<Loader::Part> Loader::part_of(const Source& source, const FileEntry& entry, Flatten flatten) {
    const std::filesystem::path identity = identity_of(source);
    const bool tight = entry.at.has_value();
    const bool plain = source.kind == Source::Kind::kFile;
    for (const Part& part : parts_) {
        if (part.identity == identity && part.keys == entry.keys && part.tight == tight &&
            (plain || part.flatten == flatten))
            return part;
    }
    if (!plain && !entry.keys.given.empty())
        return fail("'{}' does not apply to a scene or a save", entry.keys.given[0]);
    SCREE_ASSIGN(Part part, plain ? read_file(source, entry) : read_scene(source, flatten));
    part.identity = identity;
    part.keys = entry.keys;
    part.tight = tight;
    part.flatten = flatten;
    return parts_.emplace_back(std::move(part));
}

Result<Loader::Part> Loader::read_file(const Source& source, const FileEntry& entry) {
    SCREE_ASSIGN(const FileFormat* format, format_of(source.path, entry.keys));
    SCREE_ASSIGN(FileModel file,
                 format->read({device_, source.path, entry.keys, std::exchange(samples_, {}), progress_}));
    std::ranges::move(file.warnings, std::back_inserter(warnings_));
    files_.insert(files_.end(), file.files.begin(), file.files.end());
    if (const Box box = entry.at ? file.model.cells.tight_box() : Box{};
        !box.empty() && box != file.model.cells.box()) {
        SCREE_ASSIGN(file.model, cropped(file.model, box));
    }
    return Part{std::make_shared<const Model>(std::move(file.model)), MaterialTable::built_in(),
                format->name == "vox", file.cell_mm};
}

Result<Loader::Part> Loader::read_scene(const Source& source, Flatten flatten) {
    const std::filesystem::path identity = identity_of(source);
    if (std::ranges::find(open_scenes_, identity) != open_scenes_.end()) {
        return fail("{} adds itself, in a cycle", source.path.string());
    }
    if (open_scenes_.size() >= kMaxSceneDepth) {
        return fail("scenes are nested more than {} deep", kMaxSceneDepth);
    }
    SCREE_ASSIGN(Plan plan, source.plan());
    plan.player.reset();
    open_scenes_.push_back(identity);
    std::vector<DistanceFunction> functions = std::exchange(live_, {});
    SCREE_ASSIGN(Engine engine, make_engine(source, plan, {.progress = progress_}));
    std::swap(functions, live_);
    open_scenes_.pop_back();
    if (engine.world().endless()) return plan.place.error("an endless world cannot be added to a scene");
    SCREE_TRY(bring_to_life(engine, plan, false));
    SCREE_ASSIGN(NestedContents contents, NestedContents::of(engine));
    contents.functions = std::move(functions);

    const MaterialTable& materials = engine.world().materials();
    SCREE_ASSIGN(Model model, stored_cells(engine));
    if (flatten != Flatten::kNothing) add_smooth_cells(model, std::exchange(contents.smooth, {}), materials);
    if (flatten == Flatten::kAll) {
        for (const Body& body : contents.bodies) add_body_cells(model, body, materials);
        if (contents.lamps.size() + contents.animals.size() + contents.characters.size() +
                contents.emitters.size() + contents.functions.size() >
            0) {
            warnings_.push_back(plan.place.say(
                "as a body or a timed entry it gives only cells, and no lamps, characters, animals, "
                "emitters or live functions"));
        }
        contents = {};
    }
    Box box = model.cells.tight_box();
    if (box.empty()) box = intersect(contents.extent(), contents.walls);
    if (box.empty() && contents.lamps.size() + contents.animals.size() + contents.characters.size() +
                               contents.functions.size() >
                           0)
        box = contents.walls;
    if (box.empty()) return plan.place.error("it holds no cells to add");
    SCREE_ASSIGN(model, cropped(model, box));
    return Part{std::make_shared<const Model>(std::move(model)), materials, false, engine.notes().cell_mm,
                std::make_shared<const NestedContents>(std::move(contents))};
}

}  // namespace scree::scene
