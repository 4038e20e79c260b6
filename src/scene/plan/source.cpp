#include "scene/plan/source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/scene.h>
#include <scree/terrain.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/text.h"
#include "core/try.h"
#include "scene/built_in.h"
#include "scene/file_formats.h"
#include "scene/plan/override.h"
#include "scene/plan/saved_keys.h"
#include "scene/scan/phantom.h"

namespace scree::scene {
namespace {

namespace fs = std::filesystem;

Result<Value> read_scene_file(const fs::path& path) {
    const std::string name = path.string();
    std::error_code error;
    const uintmax_t bytes = fs::file_size(path, error);
    if (error) return fail(ErrorCode::kFile, "{}: cannot read it: {}", name, error.message());
    if (bytes == 0) return fail("{}: the file is empty", name);
    if (bytes > kMaxSceneBytes) {
        return fail("{}: the file has {}; the limit for a scene file is {}", name, format_bytes(bytes),
                    format_bytes(kMaxSceneBytes));
    }
    std::string text(bytes, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(text.data(), static_cast<std::streamsize>(bytes))) {
        return fail(ErrorCode::kFile, "{}: cannot read it: {}", name, std::generic_category().message(errno));
    }
    return parse_toml(text, name);
}

Value scene_around(const fs::path& model) {
    const Place place = Place::of(model.string());
    const Value file{Value::Kind::kText, "file", place,
                     model.has_filename() ? model.filename().string() : model.string()};
    const Value entry{Value::Kind::kTable, "add", place, "", {file}};
    Value root{.place = place, .items = {{Value::Kind::kArray, "add", place, "", {entry}}}};
    if (!is_function(model, {})) root.items.push_back({Value::Kind::kText, "size", place, "fit"});
    return root;
}

/// Whether `key`, or the key that it most resembles, belongs to an entry and not to the scene.
bool means_entry_key(std::string_view key) {
    Names names = kEntryKeys.known;
    const auto entry_keys = static_cast<ptrdiff_t>(names.size());
    names.insert(names.end(), kSceneKeys.known.begin(), kSceneKeys.known.end());
    return std::ranges::find(names, nearest(key, names)) - names.begin() < entry_keys;
}

/// The fields of `desc` that are keys of a plain file's entry.
std::vector<Override> options_of(const SceneDesc& desc) {
    std::vector<Override> options;
    const auto add = [&](const std::string& key, Value::Kind kind, int64_t integer, std::string text = {}) {
        const Value value{
            .kind = kind, .place = Place::of("--" + key), .text = std::move(text), .integer = integer};
        options.push_back({{"add", "0", key}, value});
    };
    if (desc.series) add("series", Value::Kind::kInteger, *desc.series);
    if (!desc.iso.empty()) add("iso", Value::Kind::kText, 0, desc.iso);
    if (desc.label) add("label", Value::Kind::kInteger, *desc.label);
    if (desc.cells) add("cells", Value::Kind::kInteger, *desc.cells);
    if (desc.shell) add("shell", Value::Kind::kFlag, 1);
    return options;
}

Result<Value> read_tree(const Source& source) {
    const std::string name = source.path.string();
    switch (source.kind) {
        case Source::Kind::kBuiltIn:
            return parse_toml(find_built_in(name)->text, name);
        case Source::Kind::kSceneFile:
            return read_scene_file(source.path);
        case Source::Kind::kFile:
            return scene_around(source.path);
        case Source::Kind::kSave:
            break;
    }
    return Value{.place = Place::of(name)};
}

}  // namespace

const BuiltIn* find_built_in(std::string_view name) {
    const auto found = std::ranges::find(built_ins(), lower_case(name), &BuiltIn::name);
    return found == built_ins().end() ? nullptr : &*found;
}

Result<Source> Source::find(const std::string& name, const fs::path& folder) {
    if (const BuiltIn* scene = find_built_in(name)) {
        return Source{scene->function ? Kind::kFile : Kind::kBuiltIn, scene->name};
    }
    if (name.empty()) return fail("the name of the input is empty");
    if (lower_case(name) == kPhantom) return Source{Kind::kFile, kPhantom};
    const fs::path path = folder / name;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status) && !path.has_extension()) {
        return fail("{}: no such file or built-in scene; the built-in scenes are {}, and the scan {}",
                    path.string(), fmt::join(built_in_scenes(), ", "), kPhantom);
    }
    if (error) return fail(ErrorCode::kFile, "{}: cannot read it: {}", path.string(), error.message());
    if (fs::is_directory(status)) return Source{Kind::kFile, path};

    const std::string extension = lower_case_extension(path);
    if (extension == ".toml") return Source{Kind::kSceneFile, path};
    if (extension == ".scree") return Source{Kind::kSave, path};
    return Source{Kind::kFile, path};
}

Result<Plan> Source::plan(const SceneDesc& desc) const {
    SCREE_ASSIGN(Value root, read_tree(*this));
    std::optional<io::SavedWorld> saved;
    if (kind == Kind::kSave && !desc.overrides.empty()) {
        SCREE_ASSIGN(saved, io::read_save_without_cells(path, {kRulesVersion, kGeneratorVersion}));
    }
    for (const std::string& assignment : desc.overrides) {
        SCREE_ASSIGN(Override change, Override::parse(assignment));
        if (kind == Kind::kFile ? means_entry_key(change.path[0]) : change.path[0] == "shape") {
            change.path.insert(change.path.begin(), {"add", "0"});
        }
        if (saved) add_saved_keys(root, *saved, change);
        SCREE_TRY(change.apply(root));
    }
    for (const Override& option : options_of(desc)) {
        if (kind != Kind::kFile) {
            return fail("{}: --{} does not apply to a scene or a save; an [[add]] takes it as a key",
                        path.string(), option.path.back());
        }
        SCREE_TRY(option.apply(root));
    }
    return read_plan(root, saved ? &*saved : nullptr);
}

}  // namespace scree::scene
