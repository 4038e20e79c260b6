// Wavefront OBJ and its .mtl files, through tinyobjloader.
//
// The library is compiled here, with doubles for map coordinates, and under a name of its own, because a game
// that links Scree may have it with floats.
// NOLINTBEGIN(readability-identifier-naming): the library dictates these names.
#define TINYOBJLOADER_IMPLEMENTATION
#define TINYOBJLOADER_USE_DOUBLE
#define tinyobj scree_tinyobj
// NOLINTEND(readability-identifier-naming)
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "core/text.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/optional/mesh/mesh_readers.h"

namespace scree::io {
namespace {

using Words = std::vector<std::string_view>;
constexpr std::string_view kObjBlanks = " \t";

/// Calls `visit(const Words&, bool ends_file)` for each line with words. A backslash at its end continues it.
template <class Visit>
void for_each_obj_line(std::string_view text, Visit visit) {
    Words words;
    while (!text.empty()) {
        const size_t end =
            std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; }) - text.begin();
        std::string_view line = text.substr(0, end);
        const bool ends_file = end == text.size();
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        const bool continues = line.ends_with('\\') && !line.starts_with('#') && !text.empty();
        if (continues) line.remove_suffix(1);
        for (size_t start = line.find_first_not_of(kObjBlanks); start < line.size();) {
            words.push_back(line.substr(start, line.find_first_of(kObjBlanks, start) - start));
            start = line.find_first_not_of(kObjBlanks, start + words.back().size());
        }
        if (continues || words.empty()) continue;
        visit(words, ends_file);
        words.clear();
    }
}

/// The number of the line on which a face or a vertex starts. `number` counts those from 0.
size_t line_of(std::string_view text, std::string_view keyword, size_t number) {
    size_t seen = 0;
    std::string_view before;
    for_each_obj_line(text, [&](const Words& words, bool) {
        if (words[0] == keyword && (keyword == "v" || words.size() > 1) && seen++ == number)
            before = text.substr(0, words[0].data() - text.data());
    });
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

/// All after the keyword, as one name.
std::string name_in(const Words& words) {
    return fmt::format("{}", fmt::join(words.begin() + 1, words.end(), " "));
}

bool is_obj_number(std::string_view word) {
    return word.substr(0, word.find('#')).find_first_not_of("0123456789+-.,eE") == std::string_view::npos &&
           word.find_first_of("0123456789") < word.find('#') && word.find(".#") == std::string_view::npos;
}

/// The format has no counts and no end mark, so a cut shows only where it leaves a line unfinished.
bool is_unfinished(Words words) {
    words.erase(std::ranges::find_if(words, [](std::string_view word) { return word.starts_with('#'); }),
                words.end());
    const auto form = [](std::string_view word) {
        return std::pair(std::ranges::count(word, '/'), word.ends_with('/'));
    };
    return words.size() < 4 || form(words[1]) != form(words.back());
}

/// The lines that matter, in the form that the library's callbacks take: each on one line, with decimal
/// points, and with a vertex's color in place of a normal after it.
Result<std::string> plain_obj(std::string_view bytes, std::vector<std::string>& libraries) {
    std::string plain;
    bool cut = false;
    const auto add_numbers = [&](std::string_view keyword, std::span<const std::string_view> numbers) {
        plain += keyword;
        for (const std::string_view number : numbers) {
            // The library reads anything else as 0. Infinity is refused if a face uses it.
            plain += ' ';
            std::ranges::replace_copy(is_obj_number(number) ? number : "1e999", std::back_inserter(plain),
                                      ',', '.');
        }
        plain += '\n';
    };
    for_each_obj_line(bytes, [&](const Words& words, bool ends_file) {
        const std::span values = std::span(words).subspan(1);
        cut = ends_file && (words[0] == "v" || words[0] == "f") && is_unfinished(words);
        if (words[0] == "v" && values.size() < 3) {
            add_numbers("v", std::array<std::string_view, 3>{});
        } else if (words[0] == "v" || words[0] == "vt") {
            add_numbers(words[0], values.first(std::min<size_t>(values.size(), 3)));
        }
        if (words[0] == "v" && values.size() >= 6 && std::ranges::all_of(values.subspan(3, 3), is_obj_number))
            add_numbers("vn", values.subspan(3, 3));
        if (words[0] == "f" || words[0] == "usemtl")
            fmt::format_to(std::back_inserter(plain), "{} \n", fmt::join(words, " "));
        if (words[0] == "mtllib" && std::ranges::count(libraries, name_in(words)) == 0)
            libraries.push_back(name_in(words));
    });
    if (cut) return mesh_cut_short(bytes);
    return plain;
}

/// All after the keyword of a texture's line. Options get all three of their numbers, without which the
/// library takes the file's name for one.
std::string plain_texture_arguments(const Words& words) {
    std::string plain;
    for (size_t i = 1; i < words.size(); ++i) {
        const std::string_view option = words[i];
        plain.append(" ").append(option);
        for (int axis = 0; axis < 3 && (option == "-s" || option == "-o" || option == "-t"); ++axis) {
            const bool given = i + 2 < words.size() && is_obj_number(words[i + 1]);
            plain.append(" ").append(given ? words[++i] : (option == "-s" ? "1" : "0"));
        }
    }
    return plain;
}

/// Like `plain_obj`, for an .mtl file. A material with no color gets a negative one.
std::string plain_mtl(std::string_view bytes) {
    std::string plain;
    for_each_obj_line(without_byte_order_mark(bytes), [&](const Words& words, bool) {
        const std::string key = lower_case(words[0]);
        if (key == "newmtl") plain += fmt::format("newmtl {}\nKd -1 -1 -1\n", name_in(words));
        if (key == "kd" && words.size() > 1 && is_obj_number(words[1])) {
            std::string color = words.size() < 4 ? fmt::format("{0} {0} {0}", words[1]) : name_in(words);
            std::ranges::replace(color, ',', '.');
            plain += fmt::format("Kd {}\n", color);
        }
        if (key != "map_kd" && key != "map_d") return;
        plain += key == "map_d" ? "map_d" : "map_Kd";
        plain += plain_texture_arguments(words);
        plain += '\n';
    });
    return plain;
}

/// What the library's callbacks have told of an .obj file.
struct ObjContent {
    struct Corner {
        int64_t position = 0;  ///< These two count from 0, and may be out of range.
        int64_t uv = 0;
    };
    struct Face {
        size_t end = 0;  ///< Of its corners.
        uint32_t paint = 0;
    };

    std::vector<Vec3> positions;
    std::vector<std::optional<Float3>> colors;
    std::vector<std::array<double, 2>> uvs;
    std::vector<Corner> corners;
    std::vector<Face> faces;
    std::map<std::string, uint32_t> paints{{"", 0}};  ///< A number for each material that faces name.
    uint32_t paint = 0;

    static ObjContent parse(std::string plain) {
        tinyobj::callback_t calls;
        calls.vertex_cb = [](void* self, double x, double y, double z, double) {
            of(self).positions.push_back({x, y, z});
            of(self).colors.emplace_back();
        };
        calls.normal_cb = [](void* self, double r, double g, double b) {
            of(self).colors.back() = to_float3({r, g, b});
        };
        calls.texcoord_cb = [](void* self, double u, double v, double) { of(self).uvs.push_back({u, v}); };
        calls.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            of(self).add_face({indices, indices + count});
        };
        calls.usemtl_cb = [](void* self, const char* text, int) {
            const std::string name(text, std::string_view(text).find_last_not_of(' ') + 1);
            of(self).paint = of(self).paints.try_emplace(name, of(self).paints.size()).first->second;
        };
        ObjContent content;
        std::istringstream stream(std::move(plain));
        tinyobj::LoadObjWithCallback(stream, calls, &content);
        return content;
    }

    static ObjContent& of(void* self) { return *static_cast<ObjContent*>(self); }

    void add_face(std::span<const tinyobj::index_t> indices) {
        const auto from_zero = [](int64_t index, int64_t count) {
            return index < 0 ? count + index : index - 1;
        };
        for (const tinyobj::index_t& index : indices) {
            // A comment starts like this.
            if (index.vertex_index == 0 && &index - indices.data() >= 3) break;
            corners.push_back({from_zero(index.vertex_index, std::ssize(positions)),
                               from_zero(index.texcoord_index, std::ssize(uvs))});
        }
        faces.push_back({corners.size(), paint});
    }
};

class ObjReader {
public:
    explicit ObjReader(MeshBuilder& builder) : builder_(builder) {
        builder.mesh().paints = {{}, {.colored = true}};
    }

    /// `line` is the name of one file, which may hold blanks, or the names of several.
    void read_library(const std::string& line) {
        if (add_library(line)) return;
        bool found = false;
        for_each_obj_line(line, [&](const Words& words, bool) {
            for (const std::string_view name : words) found = add_library(std::string(name)) || found;
        });
        // A mesh and its materials are often renamed together.
        if (!found && !add_library(builder_.path().stem().string() + ".mtl"))
            builder_.mesh().warnings.push_back(
                fmt::format("{:.200} is missing, and its colors with it", line));
    }

    /// `text` is the file that `content` came from.
    Result<> add_faces(const ObjContent& content, std::string_view text) {
        std::vector<Surface> surfaces(content.paints.size());
        for (const auto& [name, number] : content.paints)
            surfaces[number] = surface_named(name, !content.uvs.empty());
        std::vector<Made> made(content.positions.size());
        std::vector<uint32_t> vertices;
        std::vector<size_t> short_faces;
        size_t first = 0;
        for (const ObjContent::Face& face : content.faces) {
            const std::span corners = std::span(content.corners).subspan(first, face.end - first);
            first = face.end;
            if (corners.size() < 3) {
                short_faces.push_back(&face - content.faces.data());
                continue;
            }
            const Surface& surface = surfaces[face.paint];
            bool textured = surface.textured.has_value();
            bool colored = surface.color.has_value();
            for (const auto& [position, uv] : corners) {
                SCREE_TRY(check_corner(content, position, &face - content.faces.data(), text));
                textured = textured && uv >= 0 && uv < std::ssize(content.uvs);
                colored = colored || content.colors[position];
            }
            const uint32_t paint = surface.paint(textured, colored);
            const uint32_t look = 2 * face.paint + (textured ? 1 : 0);
            vertices.clear();
            for (const auto& [position, uv] : corners) {
                Made& known = made[position];
                if (known.look != look || (textured && known.uv != uv))
                    known = {look, add_vertex(content, {position, uv}, surface, textured), uv};
                vertices.push_back(known.vertex);
            }
            SCREE_TRY(builder_.add_face(vertices, paint));
        }
        if (!short_faces.empty()) {
            builder_.mesh().warnings.push_back(fmt::format(
                "faces with fewer than three vertices are left out: {} of them, the first on line {}",
                short_faces.size(), line_of(text, "f", short_faces.front())));
        }
        return {};
    }

private:
    static constexpr uint32_t kPlain = 0;
    static constexpr uint32_t kColored = 1;

    struct Surface {
        std::optional<Float3> color;
        std::optional<uint32_t> textured;  ///< The paint with its texture.
        tinyobj::texture_option_t options{};

        [[nodiscard]] uint32_t paint(bool with_texture, bool with_color) const {
            if (with_texture) return *textured;
            return with_color ? kColored : kPlain;
        }
        [[nodiscard]] std::array<float, 2> moved(std::array<double, 2> uv) const {
            return {static_cast<float>(uv[0] * options.scale[0] + options.origin_offset[0]),
                    static_cast<float>(1 - uv[1] * options.scale[1] - options.origin_offset[1])};
        }
    };

    /// The last vertex made at a position. Neighbors share it if they give it the same look.
    struct Made {
        uint32_t look = UINT32_MAX;
        uint32_t vertex = 0;
        int64_t uv = 0;
    };

    static Result<> check_corner(const ObjContent& content, int64_t position, size_t face,
                                 std::string_view text) {
        if (position < 0 || position >= std::ssize(content.positions))
            return fail(
                "the file is damaged or cut short: a face names a vertex that is not one of its {}, on line "
                "{}",
                content.positions.size(), line_of(text, "f", face));
        if (is_finite(content.positions[position])) return {};
        return fail("the file is damaged: a vertex lacks three finite coordinates, on line {}",
                    line_of(text, "v", position));
    }

    uint32_t add_vertex(const ObjContent& content, ObjContent::Corner corner, const Surface& surface,
                        bool textured) {
        // Files carry a stray gray beside a texture or the colors of vertices.
        const Float3 own = textured ? kUnpainted : surface.color.value_or(kUnpainted);
        return builder_.add_vertex(content.positions[corner.position],
                                   content.colors[corner.position].value_or(own),
                                   textured ? surface.moved(content.uvs[corner.uv]) : std::array<float, 2>{});
    }

    bool add_library(const std::string& name) {
        const Result<std::string> bytes = builder_.read_beside(name);
        if (!bytes) return false;
        std::istringstream stream(plain_mtl(*bytes));
        tinyobj::LoadMtl(&material_numbers_, &materials_, &stream, nullptr, nullptr);
        return true;
    }

    std::optional<size_t> texture_named(const std::string& name) {
        const auto [entry, is_new] = textures_.try_emplace(name);
        if (is_new && !name.empty()) entry->second = builder_.add_texture(name, builder_.read_beside(name));
        return entry->second;
    }

    /// A copy of a texture with the holes of another: its alpha, or its gray where it is opaque.
    size_t with_mask(size_t texture, size_t mask_texture) {
        std::vector<ByteImage>& textures = builder_.mesh().textures;
        const auto [entry, is_new] = masked_.try_emplace({texture, mask_texture}, textures.size());
        if (!is_new) return entry->second;
        ByteImage image = textures[texture];
        const ByteImage& mask = textures[mask_texture];
        bool opaque = true;
        for (size_t alpha = 3; alpha < mask.values.size(); alpha += 4)
            opaque = opaque && mask.values[alpha] == UINT8_MAX;
        for (size_t i = 0; i < image.values.size() / 4; ++i) {
            const size_t row = i / image.width * mask.height / image.height;
            image.values[4 * i + 3] =
                mask.values[4 * (row * mask.width + i % image.width * mask.width / image.width) +
                            (opaque ? 0 : 3)];
        }
        textures.push_back(std::move(image));
        return entry->second;
    }

    Surface surface_named(const std::string& name, bool has_uvs) {
        const auto number = material_numbers_.find(name);
        if (name.empty() || number == material_numbers_.end()) return {};
        const tinyobj::material_t& material = materials_[number->second];
        Surface surface{.options = material.diffuse_texopt};
        if (material.diffuse[0] >= 0)
            surface.color = to_float3({material.diffuse[0], material.diffuse[1], material.diffuse[2]});
        std::optional<size_t> texture = has_uvs ? texture_named(material.diffuse_texname) : std::nullopt;
        if (!texture) return surface;
        const std::optional<size_t> mask = texture_named(material.alpha_texname);
        if (mask && mask != texture) texture = with_mask(*texture, *mask);
        const Wrap wrap = surface.options.clamp ? Wrap::kClamp : Wrap::kRepeat;
        std::vector<Paint>& paints = builder_.mesh().paints;
        surface.textured = static_cast<uint32_t>(paints.size());
        paints.push_back({true, texture, {wrap, wrap}, static_cast<uint8_t>(mask ? 128 : 0)});
        return surface;
    }

    MeshBuilder& builder_;
    std::vector<tinyobj::material_t> materials_;
    std::map<std::string, int> material_numbers_;
    std::map<std::string, std::optional<size_t>> textures_;
    std::map<std::pair<size_t, size_t>, size_t> masked_;
};

}  // namespace

Result<> read_obj(std::string_view bytes, MeshBuilder& builder) {
    std::vector<std::string> libraries;
    SCREE_ASSIGN(std::string plain, plain_obj(bytes, libraries));
    ObjReader reader(builder);
    for (const std::string& line : libraries) reader.read_library(line);
    SCREE_TRY(reader.add_faces(ObjContent::parse(std::move(plain)), bytes));
    rescale_colors(builder.mesh().colors);
    return {};
}

}  // namespace scree::io
