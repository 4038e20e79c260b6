// PLY, as text or in either byte order: polygons or strips, with colors on vertices or faces, and textures.
#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

#include "core/number_text.h"
#include "core/text.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/optional/mesh/mesh_readers.h"

namespace scree::io {
namespace {

struct PlyType {
    size_t bytes = 0;
    double (*read)(ByteReader&) = nullptr;
    double white = 255;  ///< A color's full value.
};

template <class T>
PlyType ply_type(double white = 255) {
    return {sizeof(T), [](ByteReader& in) { return static_cast<double>(in.read<T>()); }, white};
}

struct PlyProperty {
    std::string name;
    std::optional<PlyType> count_type;  ///< Only a list has one.
    PlyType type;
    std::vector<double> values;  ///< Those of the item that was read last.
};

struct PlyElement {
    std::string name;
    uint64_t count = 0;
    std::vector<PlyProperty> properties;

    [[nodiscard]] const PlyProperty* find(std::initializer_list<std::string_view> names,
                                          bool list = false) const {
        const auto found = std::ranges::find_if(properties, [&](const PlyProperty& property) {
            return std::ranges::count(names, property.name) > 0 && property.count_type.has_value() == list;
        });
        return found == properties.end() ? nullptr : &*found;
    }
};

/// Three properties of an element that belong together.
struct PlyTriple {
    std::array<const PlyProperty*, 3> parts;

    static PlyTriple color_of(const PlyElement& element) {
        return {{element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
                 element.find({"blue", "diffuse_blue", "b"})}};
    }
    [[nodiscard]] bool whole() const { return std::ranges::count(parts, nullptr) == 0; }
    [[nodiscard]] Vec3 values() const {
        return {parts[0]->values[0], parts[1]->values[0], parts[2]->values[0]};
    }
    [[nodiscard]] Float3 color() const { return to_float3(values() * (1 / parts[0]->type.white)); }
};

struct PlyHeader {
    std::string format;
    std::vector<PlyElement> elements;
    std::vector<std::string> textures;
};

Result<PlyType> parse_ply_type(const std::string& name) {
    if (name == "char" || name == "int8") return ply_type<int8_t>();
    if (name == "uchar" || name == "uint8") return ply_type<uint8_t>();
    if (name == "short" || name == "int16") return ply_type<int16_t>();
    if (name == "ushort" || name == "uint16") return ply_type<uint16_t>(65535);
    if (name == "int" || name == "int32") return ply_type<int32_t>();
    if (name == "uint" || name == "uint32") return ply_type<uint32_t>();
    if (name == "int64") return ply_type<int64_t>();
    if (name == "uint64") return ply_type<uint64_t>();
    if (name == "float" || name == "float32") return ply_type<float>(1);
    if (name == "double" || name == "float64") return ply_type<double>(1);
    return fail("the file is damaged: '{:.40}' is not a PLY type", name);
}

Result<PlyProperty> parse_ply_property(std::istream& words) {
    PlyProperty property;
    std::string type;
    if (words >> type; type == "list") {
        words >> type;
        SCREE_ASSIGN(property.count_type, parse_ply_type(type));
        words >> type;
    }
    SCREE_ASSIGN(property.type, parse_ply_type(type));
    words >> property.name;
    return property;
}

Result<PlyHeader> parse_ply_header(std::string text) {
    std::ranges::replace(text, '\r', '\n');
    PlyHeader header;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string word;
        words >> word;
        if (word == "format") {
            words >> header.format;
        } else if (word == "element") {
            PlyElement& element = header.elements.emplace_back();
            if (!(words >> element.name >> element.count))
                return fail("the file is damaged: an element has no count");
        } else if (word == "property" && !header.elements.empty()) {
            SCREE_ASSIGN(header.elements.back().properties.emplace_back(), parse_ply_property(words));
        } else if (words >> word && lower_case(word) == "texturefile") {
            std::getline(words >> std::ws, header.textures.emplace_back());
        }
    }
    if (header.format != "ascii" && header.format != "binary_little_endian" &&
        header.format != "binary_big_endian") {
        return fail("the file is damaged: '{:.40}' is not a PLY format", header.format);
    }
    return header;
}

/// The values of a PLY file's body, one after another.
class PlyBody {
public:
    PlyBody(std::string_view file, size_t start, std::string_view format)
        : file_(file),
          rest_(file.substr(start)),
          text_(format == "ascii"),
          swaps_(format == "binary_big_endian") {}

    /// Reads the element's next item into its properties.
    Result<> read(PlyElement& element) {
        for (PlyProperty& property : element.properties) {
            const std::optional<double> count = property.count_type ? next(*property.count_type) : 1;
            if (!count) return error();
            const bool fits = *count >= 0 && *count <= static_cast<double>(rest_.size());
            if (!fits) return mesh_cut_short(file_);
            property.values.clear();
            while (static_cast<double>(property.values.size()) < *count) {
                const std::optional<double> value = next(property.type);
                if (!value) return error();
                property.values.push_back(*value);
            }
        }
        return {};
    }

private:
    [[nodiscard]] Error error() const {
        if (!text_ || rest_.size() < 2) return mesh_cut_short(file_);
        return fail("the file is damaged: line {} has something that is not a number",
                    std::ranges::count(file_.substr(0, file_.size() - rest_.size()), '\n') + 1);
    }

    std::optional<double> next(const PlyType& type) {
        if (text_) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n+"), rest_.size()));
            double value = 0;
            if (!take_number(rest_, value)) return std::nullopt;
            return value;
        }
        if (type.bytes > rest_.size()) return std::nullopt;
        std::array<char, sizeof(double)> bytes{};
        rest_.remove_prefix(rest_.copy(bytes.data(), type.bytes));
        if (swaps_) std::ranges::reverse(std::span(bytes).first(type.bytes));
        ByteReader in({bytes.data(), bytes.size()});
        return type.read(in);
    }

    std::string_view file_;
    std::string_view rest_;
    bool text_;
    bool swaps_;
};

class PlyReader {
public:
    PlyReader(PlyBody body, MeshBuilder& builder) : body_(body), builder_(builder), mesh_(builder.mesh()) {}

    /// Paint n has the file's texture n, and the last has none.
    void add_paints(const std::vector<std::string>& textures) {
        for (const std::string& name : textures) {
            const std::optional<size_t> texture = builder_.add_texture(name, builder_.read_beside(name));
            mesh_.paints.push_back({.colored = texture.has_value(), .texture = texture});
        }
        mesh_.paints.emplace_back();
    }

    Result<> read(PlyElement& element) {
        if (element.name == "vertex") return read_vertices(element);
        if (element.name == "face" || element.name == "tristrips") return read_faces(element);
        for (uint64_t item = 0; item < element.count && !element.properties.empty(); ++item)
            SCREE_TRY(body_.read(element));
        return {};
    }

    Result<> finish() {
        if (mesh_.triangles.empty()) {
            return fail("the file holds {}no triangles", mesh_.positions.empty() ? "" : "only points, and ");
        }
        rescale_colors(mesh_.colors);
        // Points that no face uses must not widen the box.
        std::vector<bool> used(mesh_.positions.size());
        for (const auto& [a, b, c] : mesh_.triangles) used[a] = used[b] = used[c] = true;
        for (size_t vertex = 0; vertex < used.size(); ++vertex) {
            if (!used[vertex]) mesh_.positions[vertex] = mesh_.positions[mesh_.triangles[0][0]];
        }
        return {};
    }

private:
    static std::array<float, 2> uv_at(double u, double v) {
        return {static_cast<float>(u), static_cast<float>(1 - v)};
    }

    void note_colors() {
        for (Paint& paint : mesh_.paints) paint.colored = true;
    }

    Result<> read_vertices(PlyElement& element) {
        const PlyTriple position{{element.find({"x"}), element.find({"y"}), element.find({"z"})}};
        if (!position.whole()) return fail("its vertices have no x, y and z");
        if (const uint64_t most = 3 * builder_.limits().triangles; element.count > most)
            return fail("the file promises {} vertices; the limit is {}", element.count, most);
        const PlyTriple color = PlyTriple::color_of(element);
        const PlyProperty* u = element.find({"s", "u", "texture_u", "texture_s"});
        const PlyProperty* v = element.find({"t", "v", "texture_v", "texture_t"});
        if (color.whole()) note_colors();
        has_uvs_ = u != nullptr && v != nullptr;
        for (uint64_t item = 0; item < element.count; ++item) {
            SCREE_TRY(body_.read(element));
            builder_.add_vertex(
                position.values(), color.whole() ? color.color() : kUnpainted,
                u != nullptr && v != nullptr ? uv_at(u->values[0], v->values[0]) : uv_at(0, 0));
        }
        vertex_count_ = mesh_.positions.size();
        return {};
    }

    Result<> read_faces(PlyElement& element) {
        const PlyProperty* indices = element.find({"vertex_indices", "vertex_index"}, true);
        if (indices == nullptr)
            return element.count == 0 ? Result<>() : fail("its faces have no vertex_indices");
        const PlyProperty* uvs = element.find({"texcoord"}, true);
        const PlyProperty* texture = element.find({"texnumber"});
        const PlyTriple color = PlyTriple::color_of(element);
        // Where vertices have colors too, those are the finer ones.
        const bool own_color = color.whole() && !mesh_.paints.back().colored;
        if (own_color) note_colors();
        for (uint64_t item = 0; item < element.count; ++item) {
            SCREE_TRY(body_.read(element));
            const bool own_uvs = uvs != nullptr && uvs->values.size() == 2 * indices->values.size();
            const double number = texture != nullptr ? texture->values[0] : 0;
            const auto plain = static_cast<uint32_t>(mesh_.paints.size() - 1);
            const bool textured = (own_uvs || has_uvs_) && number >= 0 && number < plain;
            const uint32_t paint = textured ? static_cast<uint32_t>(number) : plain;
            SCREE_TRY(add_face(indices->values, element.name == "tristrips",
                               own_color ? std::optional(color.color()) : std::nullopt,
                               own_uvs ? std::span(uvs->values) : std::span<const double>(), paint));
        }
        return {};
    }

    Result<> add_face(std::span<const double> indices, bool strip, std::optional<Float3> color,
                      std::span<const double> uvs, uint32_t paint) {
        const bool textured = mesh_.paints[paint].texture.has_value();
        corners_.clear();
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            if (strip && indices[corner] < 0) {
                corners_.clear();
                continue;
            }
            const bool known = indices[corner] >= 0 && indices[corner] < static_cast<double>(vertex_count_);
            if (!known) {
                return fail("the file is damaged: a face names vertex {}, of {}", indices[corner],
                            vertex_count_);
            }
            auto vertex = static_cast<uint32_t>(indices[corner]);
            if (color || textured) {
                // A texture takes the place of the colors that MeshLab leaves beside it.
                mesh_.positions.push_back(mesh_.positions[vertex]);
                mesh_.colors.push_back(textured ? kUnpainted : *color);
                mesh_.uvs.push_back(uvs.empty() ? mesh_.uvs[vertex]
                                                : uv_at(uvs[2 * corner], uvs[2 * corner + 1]));
                vertex = static_cast<uint32_t>(mesh_.positions.size() - 1);
            }
            corners_.push_back(vertex);
            if (strip && corners_.size() >= 3) SCREE_TRY(add_strip_triangle(paint));
        }
        return strip ? Result<>() : builder_.add_face(corners_, paint);
    }

    /// Adds the triangle that the newest corner completes.
    Result<> add_strip_triangle(uint32_t paint) {
        const size_t last = corners_.size() - 1;
        std::array triangle{corners_[last - 2], corners_[last - 1], corners_[last]};
        if (last % 2 == 1) std::swap(triangle[0], triangle[1]);
        return builder_.add_face(triangle, paint);
    }

    PlyBody body_;
    MeshBuilder& builder_;
    PaintedMesh& mesh_;
    size_t vertex_count_ = 0;  ///< The file's own, without the copies that faces make.
    bool has_uvs_ = false;
    std::vector<uint32_t> corners_;
};

}  // namespace

Result<> read_ply(std::string_view bytes, MeshBuilder& builder) {
    if (lower_case(bytes.substr(0, 3)) != "ply")
        return fail("not a PLY file: it does not start with \"ply\"");
    const size_t end = bytes.find("end_header");
    // Data may start with a line feed, so a line ends here as the first one does.
    const size_t last =
        bytes.find(bytes.substr(3).starts_with("\r") && bytes.substr(3, 2) != "\r\n" ? '\r' : '\n', end);
    if (last == std::string_view::npos) return mesh_cut_short(bytes);
    SCREE_ASSIGN(PlyHeader header, parse_ply_header(std::string(bytes.substr(0, end))));
    PlyReader reader(PlyBody(bytes, last + 1, header.format), builder);
    reader.add_paints(header.textures);
    for (PlyElement& element : header.elements) SCREE_TRY(reader.read(element));
    return reader.finish();
}

}  // namespace scree::io
