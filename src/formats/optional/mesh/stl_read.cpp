// STL, as text or binary.

#include "core/number_text.h"
#include "core/text.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/optional/mesh/mesh_readers.h"

namespace scree::io {
namespace {

constexpr std::string_view kStlBlanks = " \t\r\n";

std::string_view take_stl_word(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(kStlBlanks), rest.size()));
    const std::string_view word = rest.substr(0, rest.find_first_of(kStlBlanks));
    rest.remove_prefix(word.size());
    return word;
}

/// Takes three numbers from `rest`. `bytes` is the whole file, for the message if it is cut short.
Result<Vec3> take_stl_position(std::string_view& rest, std::string_view bytes) {
    Vec3 position;
    for (int axis = 0; axis < 3; ++axis) {
        std::string_view number = take_stl_word(rest);
        if (number.starts_with('+')) number.remove_prefix(1);
        if (take_number(number, position[axis])) continue;
        if (rest.empty()) return mesh_cut_short(bytes);
        return fail("the file is damaged: a vertex has '{:.40}' in place of a number", number);
    }
    return position;
}

Result<> read_text_stl(std::string_view bytes, MeshBuilder& builder) {
    std::string text = lower_case(bytes);
    // Programs write numbers as their user's language does.
    std::ranges::replace(text, ',', '.');
    std::string_view rest = text;
    if (!take_stl_word(rest).starts_with("solid")) return fail("not an STL file");
    bool ended = false;
    bool in_loop = false;
    std::vector<uint32_t> corners;
    for (std::string_view last, word; !(word = take_stl_word(rest)).empty(); last = word) {
        // A solid's name may hold any word, so "vertex" counts only inside a loop.
        if (word == "loop" && last == "outer") in_loop = true;
        ended = !in_loop && (ended || word.starts_with("endsolid") || (word == "solid" && last == "end"));
        if (word == "endloop" || (word == "loop" && last == "end")) {
            SCREE_TRY(builder.add_face(std::exchange(corners, {}), 0));
            in_loop = false;
        }
        if (word != "vertex" || !in_loop) continue;
        SCREE_ASSIGN(const Vec3 position, take_stl_position(rest, bytes));
        corners.push_back(builder.add_vertex(position));
    }
    return ended ? Result<>() : mesh_cut_short(bytes);
}

/// A triangle's last two bytes may hold five bits of each color. Materialise's programs, which say so in the
/// header, put red lowest and clear the top bit; the others put blue lowest and set it.
std::optional<Float3> stl_color(uint16_t bits, bool materialise) {
    if ((bits >> 15 == 0) != materialise || bits == 0) return std::nullopt;
    const auto part = [bits](int shift) { return static_cast<float>(bits >> shift & 31) / 31; };
    return materialise ? Float3{part(0), part(5), part(10)} : Float3{part(10), part(5), part(0)};
}

}  // namespace

Result<> read_stl(std::string_view bytes, MeshBuilder& builder) {
    constexpr uint64_t kHeaderBytes = 80;
    constexpr uint64_t kTriangleBytes = 50;
    builder.mesh().paints = {{}, {.colored = true}};
    ByteReader in(bytes);
    const bool materialise = in.take(kHeaderBytes).find("COLOR=") != std::string_view::npos;
    uint64_t triangles = in.read<uint32_t>();
    // A program that writes to a pipe cannot go back to fill in the count.
    if (triangles == 0 && in.left() % kTriangleBytes == 0) triangles = in.left() / kTriangleBytes;
    // Text in place of the count would promise gigabytes. Some programs pad the end.
    if (in.overran() || triangles * kTriangleBytes > in.left()) {
        if (!bytes.starts_with('\0') && bytes.find('\0') > bytes.find_last_not_of('\0'))
            return read_text_stl(bytes, builder);
        if (in.overran()) return mesh_cut_short(bytes);
        return fail("the file is cut short: it promises {} triangles, and holds {}", triangles,
                    in.left() / kTriangleBytes);
    }
    SCREE_TRY(builder.check_triangles(static_cast<double>(triangles)));
    for (uint64_t triangle = 0; triangle < triangles; ++triangle) {
        const auto vectors = in.read<std::array<Float3, 4>>();  // The first is the normal.
        const std::optional<Float3> color = stl_color(in.read<uint16_t>(), materialise);
        const auto corner = [&](size_t k) {
            return builder.add_vertex(to_vec3(vectors[k]), color.value_or(kUnpainted));
        };
        SCREE_TRY(builder.add_face(std::array{corner(1), corner(2), corner(3)}, color ? 1 : 0));
    }
    return {};
}

}  // namespace scree::io
