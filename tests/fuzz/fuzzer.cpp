// A libFuzzer target for each of Scree's parsers. SCREE_FUZZ names the one to run; see scripts/fuzz.sh.
#include <scree/scree.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>

#include "formats/compression.h"
#include "formats/mesh/painted_mesh.h"
#include "formats/save/replay_file.h"
#include "formats/save/save_sections.h"
#include "option_values.h"
#include "scene/plan/override.h"
#include "scene/plan/plan.h"
#include "sdf/user_file.h"

namespace scree {
namespace {

using Target = std::function<void(std::string_view)>;

void ignore(const auto& /*result*/) {}

/// A target that reads a file with this extension, in the working folder.
Target from_file(const std::string& extension,
                 const std::function<void(const std::filesystem::path&)>& read) {
    return [name = "input-" + std::to_string(getpid()) + extension, read](std::string_view bytes) {
        std::ofstream(name, std::ios::binary) << bytes;
        read(name);
    };
}

void read_scene(std::string_view text) {
    if (const auto root = io::parse_toml(text, "scene")) ignore(scene::read_plan(*root));
}

void apply_override(std::string_view text) {
    io::Value root = *io::parse_toml("size = [8, 8, 8]\nadd = [{ noise = {} }]", "scene");
    if (const auto change = scene::Override::parse(std::string(text)); change && change->apply(root))
        ignore(scene::read_plan(root));
}

// Checksums would keep a fuzzer out of what is inside a save's frames, so these two start there.
void read_chunk(std::string_view bytes) {
    CellGrid cells = *CellGrid::create({{3, 0, 0}, {60, 64, 70}});
    ignore(io::unpack_chunk({}, *io::Compressor().compress(bytes), cells));
}

void read_sections(std::string_view text) {
    if (const auto world = io::from_json<io::WorldSection>(text)) ignore(world->materials.check());
    if (const auto notes = io::from_json<io::NotesSection>(text)) ignore(notes->camera_path.check());
}

void read_commands(std::string_view bytes) {
    ignore(io::CommandDecoder().decode(*io::Compressor().compress(bytes)));
}

void read_options(std::string_view text) {
    using namespace cli;
    std::apply([&](auto... parse) { (ignore(parse(text)), ...); },
               std::make_tuple(parse_ticks, parse_frames, parse_resolution, parse_region, parse_bytes,
                               parse_cut, parse_level, parse_fps, parse_scale));
}

std::map<std::string, Target> targets() {
    std::map<std::string, Target> all{
        {"vox", from_file(".vox",
                          [](const auto& path) {
                              ignore(read_vox(path));
                              ignore(read_figure(path));
                              const Result<VoxDocument> document = VoxDocument::read(path);
                              if (!document) return;
                              static_cast<void>(document->cameras());
                              ignore(document->parts());
                              ignore(document->frame(document->frame_count() / 2));
                          })},
        {"scree", from_file(".scree",
                            [](const auto& path) {
                                ignore(io::read_save(path, {kRulesVersion, kGeneratorVersion}));
                            })},
        {"replay", from_file(".replay",
                             [](const auto& path) {
                                 ignore(io::read_replay(path, {kRulesVersion, kGeneratorVersion}));
                             })},
        {"commands", read_commands},
        {"chunk", read_chunk},
        {"json", read_sections},
        {"toml", read_scene},
        {"override", apply_override},
        {"option", read_options},
        {"glsl", [](std::string_view text) { ignore(sdf::read_user_file(text, "function")); }},
    };
    for (const std::string name : {"png", "jpg", "bmp", "exr", "r16", "tiff"}) {
        all[name] = from_file("." + name, [](const auto& path) { ignore(read_picture(path)); });
    }
    for (const std::string name : {"nii", "npy", "nrrd", "mha", "tif", "dcm", "zip"}) {
        all[name] = from_file("." + name, [](const auto& path) { ignore(read_scan(path)); });
    }
    for (const std::string name : {"obj", "ply", "stl", "glb", "gltf"}) {
        all[name] = from_file("." + name, [](const auto& path) {
            ignore(io::read_painted_mesh(path, {1 << 24, 1 << 20, 1024}));
        });
    }
    return all;
}

Target chosen_target() {
    const char* name = std::getenv("SCREE_FUZZ");
    const auto all = targets();
    if (name != nullptr && all.contains(name)) return all.at(name);
    for (const auto& [known, target] : all) std::cout << known << '\n' << std::flush;
    std::_Exit(0);
}

}  // namespace
}  // namespace scree

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const scree::Target target = scree::chosen_target();
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
