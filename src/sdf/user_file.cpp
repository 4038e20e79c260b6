#include "sdf/user_file.h"

#include <algorithm>

#include "core/text.h"
#include "core/try.h"
#include "sdf/glsl_compiler.h"
#include "sdf/webgl.h"

namespace scree::sdf {
namespace {

/// The shapes of a shader site are about a unit across.
constexpr double kMapCellSize = 1.0 / 32;

/// Code is ASCII, so the other characters of a UTF-16 file can only be in its comments.
std::string narrowed(std::string_view source) {
    const size_t low = source.starts_with("\xff\xfe") ? 0 : 1;
    std::string text;
    for (size_t i = 2; i + 1 < source.size(); i += 2)
        text += source[i + 1 - low] == 0 ? source[i + low] : '?';
    return text;
}

/// `source` without what an editor, a web page or another host of shaders has added.
std::string cleaned(std::string_view source) {
    if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
    const bool wide = source.starts_with("\xff\xfe") || source.starts_with("\xfe\xff");
    std::string text = wide ? narrowed(source) : std::string(source);
    constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
    for (size_t at = 0; (at = text.find(kNoBreakSpace, at)) != std::string::npos;) text.replace(at, 2, "  ");
    for (const std::string_view directive : {"#version", "#extension"}) {
        for (size_t at = 0; (at = text.find(directive, at)) != std::string::npos;) text.replace(at, 2, "//");
    }
    // No macro may be defined with a name that starts with GL_.
    for (size_t at = 0; (at = text.find("GL_ES", at)) != std::string::npos;) text.replace(at, 2, "IS");
    return text + '\n';
}

/// The macros that browsers and shader sites predefine, except any that the file always defines itself.
std::string site_macros(std::string_view text) {
    const bool own = text.find("define HW_PERFORMANCE") != std::string_view::npos &&
                     text.find("ndef HW_PERFORMANCE") == std::string_view::npos;
    return fmt::format("#define IS_ES 1\n{}", own ? "" : "#define HW_PERFORMANCE 1\n");
}

/// Whether the file defines `result name(vec3, float)`. Fails if it defines that name only in other ways.
Result<bool> defines(const Outline& outline, std::string_view result, std::string_view name,
                     const std::string& file) {
    const std::vector<Outline::Function> found = outline.functions(name);
    for (const Outline::Function& function : found) {
        if (function.result == result && function.parameter_types() == "vec3, float") return true;
    }
    if (found.empty()) return false;
    return fail("{0}:{1}: '{2}' must be declared as {3} {2}(vec3 p, float time)", file, found[0].line, name,
                result);
}

/// What follows a call to get the distance from its result: the first component of a vector, or the field of
/// a struct that is named like a distance, or else its first number.
std::optional<std::string> distance_in(const Outline& outline, std::string_view type) {
    const auto is_number = [](std::string_view name) { return name == "float" || name.starts_with("vec"); };
    if (is_number(type)) return ".x";
    std::vector<Outline::Variable> fields = outline.fields(type);
    std::erase_if(fields, [&](const Outline::Variable& field) { return !is_number(field.type); });
    std::ranges::stable_partition(fields,
                                  [](const Outline::Variable& field) { return field.type == "float"; });
    std::ranges::stable_partition(fields, [](const Outline::Variable& field) {
        const std::string name = lower_case(field.name);
        return is_any(name, {"d", "sd", "sdf"}) || name.find("dist") != std::string::npos;
    });
    if (fields.empty()) return std::nullopt;
    return fmt::format(".{}.x", fields[0].name);
}

/// The variables that are given the whole result of `map`, as in `h = map(p)`.
NameSet variables_assigned_from(const Tokens& tokens, std::string_view map) {
    NameSet results;
    for (size_t i = 2; i < tokens.size(); ++i) {
        if (tokens.text_at(i) == map && tokens.text_at(i - 1) == "=" &&
            tokens.text_at(tokens.skip(i + 1)) != ".")
            results.insert(tokens.text_at(i - 2));
    }
    return results;
}

/// The component of `map`'s result by which the shader marches its rays, as in `t += map(p).y`, or in `h =
/// map(p)` and then `t += h.w`.
std::optional<std::string> marched_component(const Tokens& tokens, std::string_view map) {
    const NameSet results = variables_assigned_from(tokens, map);
    std::optional<std::string> found;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const bool adds =
            tokens.text_at(i) == "+=" || (tokens.text_at(i) == "+" && tokens.text_at(i + 1) == "=");
        for (size_t at = i + 1, end = adds ? tokens.find(i, {";", ","}) : i; at < end; ++at) {
            const bool calls = tokens.text_at(at) == map;
            const size_t dot = calls ? tokens.skip(at + 1) : at + 1;
            const std::string_view component = tokens.text_at(dot + 1);
            if (!(calls || results.contains(tokens.text_at(at))) || tokens.text_at(dot) != "." ||
                component.size() != 1)
                continue;
            // Other components are often added to a glow, so the usual one wins wherever it occurs.
            if (is_any(component, {"x", "r"})) return std::nullopt;
            if (!found && is_any(component, {"y", "z", "w", "g", "b", "a"}))
                found = fmt::format(".{}", component);
        }
    }
    return found;
}

/// A pasted shader's distance function, and the statements that ask it for a distance.
struct PastedMap {
    std::string_view name;
    std::string body;
    std::vector<std::string> warnings;
};

/// A second parameter that is a float is the time, and any others are 0.
PastedMap call_of(Outline& outline, std::string_view name, const Outline::Function& map,
                  const std::string& file) {
    PastedMap call{name};
    std::string arguments = "p";
    for (size_t i = 1; i < map.parameters.size(); ++i) {
        const auto& [type, parameter, written] = map.parameters[i];
        const bool is_time = i == 1 && type == "float" && !written;
        call.body += fmt::format("{}{} extra{} = {}; ", outline.fields(type).empty() ? "" : kUserPrefix,
                                 type.starts_with("sampler") ? "NoiseTexture" : type, i,
                                 is_time ? "function_time" : "{}");
        arguments += fmt::format(", extra{}", i);
        if (written || (is_time && is_any(lower_case(parameter), {"t", "time", "itime", "tm"}))) continue;
        call.warnings.push_back(fmt::format(
            "{}:{}: '{}' is given {} for '{}'; define float scene(vec3 p, float time) to pass another value",
            file, map.line, name, is_time ? "the time" : "0", parameter));
    }
    if (name != "map") {
        call.warnings.push_back(fmt::format(
            "{}:{}: '{}' is taken for the distance; define float scene(vec3 p, float time) to use another",
            file, map.line, name));
    }
    std::string distance = distance_in(outline, map.result).value_or("");
    if (map.result.starts_with("vec"))
        distance = marched_component(outline.tokens(), name).value_or(distance);
    call.body += fmt::format("return {}{}({}){};", kUserPrefix, name, arguments, distance);
    return call;
}

/// `map` or, in a whole shader, a function with another name that is common for it.
std::optional<PastedMap> find_map(Outline& outline, bool whole_shader, const std::string& file) {
    for (const std::string_view name : {"map", "Map", "sceneSDF", "sdScene", "scene", "Scene", "GetDist",
                                        "getDist", "getDistance", "sdf", "SDF", "de", "DE", "df"}) {
        std::vector<Outline::Function> maps = outline.functions(name);
        std::erase_if(maps, [&](const Outline::Function& map) {
            return map.parameters.empty() || map.parameters[0].type != "vec3" ||
                   !distance_in(outline, map.result);
        });
        const auto by_count = [](const Outline::Function& map) { return map.parameters.size(); };
        if (!maps.empty()) return call_of(outline, name, std::ranges::min(maps, {}, by_count), file);
        if (!whole_shader) break;
    }
    return std::nullopt;
}

Result<> build_bridge(Outline& outline, const std::string& name, UserFile& file) {
    const auto call = [](std::string_view function) {
        return fmt::format("{}{}(p, function_time)", kUserPrefix, function);
    };
    const Result<bool> has_scene = defines(outline, "float", "scene", name);
    const bool native = has_scene && *has_scene;
    const std::string_view entry = outline.functions("mainImage").empty() ? "main" : "mainImage";
    const bool whole_shader = !outline.functions(entry).empty();
    const std::optional<PastedMap> map = native ? PastedMap{"scene", fmt::format("return {};", call("scene"))}
                                                : find_map(outline, whole_shader, name);
    // Drop the shader's own lighting code: it is unused, and may need features that a compute shader lacks.
    const bool sets_up =
        whole_shader && outline.keep_only({map ? map->name : "map", "scene_color", "scene_material"}, entry);
    if (!map) {
        SCREE_TRY(has_scene);
        const std::vector<Outline::Function> maps = outline.functions("map");
        return fail("{}:{}: the file defines neither float scene(vec3 p, float time) nor float map(vec3 p)",
                    name, maps.empty() ? outline.last_line() : maps[0].line);
    }
    file.warnings = map->warnings;
    SCREE_ASSIGN(const bool paints, defines(outline, "vec3", "scene_color", name));
    SCREE_ASSIGN(const bool has_material, defines(outline, "uint", "scene_material", name));
    file.cell_size = native ? 1 : kMapCellSize;
    file.bridge = fmt::format(
        "\nfloat user_distance(vec3 p) {{ {} }}\n"
        "vec3 user_color(vec3 p) {{ return {}; }}\n"
        "uint user_material(vec3 p) {{ return {}; }}\n"
        "const bool kUserPaints = {};\n",
        map->body, paints ? call("scene_color") : "vec3(0)", has_material ? call("scene_material") : "STONE",
        paints);
    if (sets_up) {
        file.bridge += fmt::format(
            "bool set_up_user() {{ vec2 pixel = site_pixel.xy; {}{}({}); return true; }}\nbool "
            "user_is_set_up = set_up_user();\n",
            kUserPrefix, entry, entry == "main" ? "" : "site_color, pixel");
    }
    return {};
}

}  // namespace

Result<UserFile> read_user_file(std::string_view source, const std::string& name) {
    const std::string text = cleaned(source);
    if (text.find('\0') != std::string::npos) return fail("{}: this is not a text file", name);
    SCREE_ASSIGN(const std::string plain, preprocess(site_macros(text), text, name));
    Outline outline(plain);
    UserFile file;
    if (const Result<> built = build_bridge(outline, name, file); !built) file.flaw = built.error();
    std::ranges::move(adapt_webgl(outline, name), std::back_inserter(file.warnings));
    file.code = outline.rewritten();
    return file;
}

}  // namespace scree::sdf
