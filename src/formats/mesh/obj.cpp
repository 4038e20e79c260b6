// Wavefront OBJ, with one material in a .mtl file for each look.
#include <charconv>

#include "core/buckets.h"
#include "core/hash.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/mesh/mesh_formats.h"

namespace scree::io {
namespace {

/// Floats get the fewest digits that read back exactly.
template <class T>
void append_number(std::string& text, std::string_view before, T number) {
    std::array<char, 32> digits{};
    text += before;
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

template <class T>
void append_line(std::string& text, std::string_view keyword, const std::array<T, 3>& numbers) {
    text += keyword;
    for (const T number : numbers) append_number(text, " ", number);
    text += '\n';
}

std::string materials_text(const Mesh& mesh, const Buckets& by_look) {
    std::string text;
    for (size_t index = 0; index < mesh.palette.size(); ++index) {
        if (by_look[index].empty()) continue;
        const Look& look = mesh.palette[index].look;
        const Vec3 color = to_vec3(Int3{look.color.r, look.color.g, look.color.b}) * (1.0 / 255);
        text += fmt::format("newmtl look{}\n", index);
        append_line(text, "Kd", to_float3(color));
        if (look.emission > 0) append_line(text, "Ke", to_float3(color * look.emission));
        text += fmt::format("d {}\nPr {}\nPm {}\n\n", 1 - look.transparency, look.roughness, look.metal);
    }
    return text;
}

/// `order` lists the triangles look by look, or is empty for a plain mesh.
Result<> write_geometry(OutputFile& file, const Mesh& mesh, std::span<const uint32_t> order,
                        const Progress& progress) {
    const bool smooth = !mesh.normals.empty();
    const auto append_vertex = [&](std::string& text, size_t vertex) {
        if (mesh.origin == Vec3{}) {
            append_line(text, "v", mesh.positions[vertex]);
        } else {
            const auto [x, y, z] = mesh.origin + to_vec3(mesh.positions[vertex]);
            append_line(text, "v", std::array{x, y, z});
        }
        if (smooth) append_line(text, "vn", mesh.normals[vertex]);
    };
    const auto append_face = [&](std::string& text, size_t place) {
        const size_t face = order.empty() ? place : order[place];
        if (!order.empty() && (place == 0 || mesh.looks[face] != mesh.looks[order[place - 1]])) {
            text += fmt::format("usemtl look{}\n", mesh.looks[face]);
        }
        text += 'f';
        for (size_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
            append_number(text, " ", mesh.indices[corner] + 1);
            if (smooth) append_number(text, "//", mesh.indices[corner] + 1);
        }
        text += '\n';
    };
    SCREE_TRY(write_records(file, mesh.positions.size(), progress, "Writing vertices", append_vertex));
    return write_records(file, triangle_count(mesh), progress, "Writing triangles", append_face);
}

/// The first line of a .mtl file, which tells whether the rest is still as Scree wrote it.
std::string checksum_line(std::string_view materials) {
    uint64_t hash = 0;
    for (const char letter : materials) hash = mix64(hash + 1 + static_cast<uint8_t>(letter));
    return fmt::format("# Scree materials {:016x}\n", hash);
}

/// The name for the .mtl file with this `text`. It replaces nothing that the user would miss.
std::string materials_name(const std::filesystem::path& path, std::string_view text,
                           std::span<const std::filesystem::path> inputs) {
    namespace fs = std::filesystem;
    // The format has no quoting, so the name must do without what would end its line or start a comment.
    std::string stem = path.stem().string();
    std::ranges::replace_if(stem, [](unsigned char c) { return c < ' ' || c == '#' || c == '\\'; }, '_');
    if (stem.starts_with(' ')) stem[0] = '_';
    const auto start_of = [](const fs::path& file, uint64_t most) {
        const Result<std::string> bytes = read_start(file, most);
        return bytes ? *bytes : std::string();
    };
    const std::string replaced = start_of(path, 1024);
    for (int number = 1;; ++number) {
        std::string name = number == 1 ? stem + ".mtl" : fmt::format("{}-{}.mtl", stem, number);
        const fs::path file = path.parent_path() / name;
        std::error_code error;
        const std::string old = start_of(file, uint64_t{1} << 24);
        const bool unchanged =
            old.starts_with(checksum_line(std::string_view(old).substr(old.find('\n') + 1)));
        const bool needed = std::ranges::any_of(
            inputs, [&](const fs::path& input) { return fs::equivalent(input, file, error); });
        const bool its_own = replaced.find("\nmtllib " + name + '\n') != std::string::npos;
        if (!fs::exists(fs::symlink_status(file, error)) || old == text || (its_own && unchanged && !needed))
            return name;
    }
}

}  // namespace

Result<> write_obj(const std::filesystem::path& path, const Mesh& mesh, const Progress& progress,
                   std::span<const std::filesystem::path> inputs) {
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    SCREE_TRY(file.write(fmt::format("# {}\n", describe_space(mesh, 'y'))));
    if (mesh.looks.empty()) {
        SCREE_TRY(write_geometry(file, mesh, {}, progress));
        return file.commit();
    }

    const Buckets by_look(triangle_count(mesh), mesh.palette.size(),
                          [&](uint32_t t) { return mesh.looks[t]; });
    std::string text = materials_text(mesh, by_look);
    text.insert(0, checksum_line(text));
    const std::string name = materials_name(path, text, inputs);
    Result<OutputFile> materials = OutputFile::create(path.parent_path() / name);
    if (!materials) return fail("{} beside it: {}", name, materials.error());
    SCREE_TRY(materials->write(text));
    SCREE_TRY(file.write(fmt::format("mtllib {}\n", name)));
    SCREE_TRY(write_geometry(file, mesh, by_look.all(), progress));
    SCREE_TRY(file.prepare());
    SCREE_TRY(materials->commit());
    return file.commit();
}

}  // namespace scree::io
