// What the readers of meshes share: the files beside a mesh, its textures, colors and faces.
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "core/polygon.h"
#include "core/text.h"
#include "core/triangles.h"
#include "core/try.h"
#include "formats/optional/image/bmp_runs.h"
#include "formats/optional/mesh/mesh_readers.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string text) {
    for (size_t at = text.find('%'); at != std::string::npos && at + 2 < text.size();
         at = text.find('%', at + 1)) {
        uint8_t byte = 0;
        const char* digits = &text[at + 1];
        if (std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            text.replace(at, 3, 1, static_cast<char>(byte));
        }
    }
    return text;
}

/// `relative` under `folder`, with each step in the letter case that the disk has.
fs::path in_any_case(fs::path folder, const fs::path& relative) {
    for (const fs::path& step : relative) {
        fs::path next = folder / step;
        std::error_code error;
        if (!exists(next, error)) {
            for (fs::directory_iterator entry(folder / ".", error), end; entry != end;
                 entry.increment(error)) {
                const fs::path name = entry->path().filename();
                if (lower_case(name.string()) == lower_case(step.string())) next = folder / name;
            }
        }
        folder = next;
    }
    return folder;
}

/// If there is no such file, gives the place where it should be.
fs::path find_beside(const fs::path& mesh, std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
        name = name.substr(1, name.size() - 2);
    for (const fs::path whole : {name, percent_decoded(name)}) {
        const fs::path last = whole.filename();
        for (const fs::path& guess :
             {whole, last, whole.parent_path().filename() / last, "textures" / last, "../textures" / last}) {
            fs::path found = in_any_case(mesh.parent_path().empty() ? "." : mesh.parent_path(), guess);
            if (input_size(found)) return found;
        }
    }
    return mesh.parent_path() / name;
}

Result<ByteImage> decode_texture(std::string_view bytes, int max_side) {
    std::string expanded;
    if (is_run_length_bmp(bytes)) {
        SCREE_ASSIGN(expanded, expand_bmp_runs(bytes));
        bytes = expanded;
    }
    const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    ByteImage image{.channels = 4};
    int channels = 0;
    const bool webp = WebPGetInfo(data, bytes.size(), &image.width, &image.height) != 0;
    if (!webp) stbi_info_from_memory(data, size, &image.width, &image.height, &channels);
    if (std::max(image.width, image.height) > max_side)
        return fail("it has a side of over {} pixels", max_side);
    const std::unique_ptr<uint8_t, void (*)(void*)> pixels(
        webp ? WebPDecodeRGBA(data, bytes.size(), &image.width, &image.height)
             : stbi_load_from_memory(data, size, &image.width, &image.height, &channels, 4),
        webp ? WebPFree : stbi_image_free);
    if (!pixels || image.width < 1 || image.height < 1) {
        return fail("it is not a whole PNG, JPEG, WebP, TGA or BMP picture");
    }
    image.values.assign(pixels.get(), pixels.get() + static_cast<size_t>(image.width) * image.height * 4);
    return image;
}

}  // namespace

Error mesh_cut_short(std::string_view bytes) {
    return fail("the file is cut short after {} bytes", bytes.size());
}

Result<std::string> read_under(const fs::path& path, uint64_t limit) {
    SCREE_ASSIGN(const uint64_t size, input_size(path));
    if (size >= limit)
        return fail("the file has {}; the limit is {}", format_bytes(size), format_bytes(limit));
    return read_start(path, size);
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

Result<std::string> MeshBuilder::read_beside(const std::string& name) {
    const fs::path file = find_beside(path_, name);
    SCREE_ASSIGN(std::string bytes, read_under(file, limits_.bytes));
    mesh_.files.push_back(file);
    return bytes;
}

std::optional<size_t> MeshBuilder::add_texture(std::string_view name, const Result<std::string>& bytes) {
    Result<ByteImage> image = bytes ? decode_texture(*bytes, limits_.texture_side) : bytes.error();
    if (!image) {
        mesh_.warnings.push_back(
            fmt::format("the texture {:.200} is left out: {}", name, image.error().message));
        return std::nullopt;
    }
    mesh_.textures.push_back(std::move(*image));
    return mesh_.textures.size() - 1;
}

Result<> MeshBuilder::check_triangles(double count) const {
    if (count <= static_cast<double>(limits_.triangles)) return {};
    return fail("the file holds at least {:.0f} triangles; the limit is {}", count, limits_.triangles);
}

uint32_t MeshBuilder::add_vertex(Vec3 position, const Float3& color, std::array<float, 2> uv) {
    if (!origin_ && is_finite(position)) origin_ = position;
    mesh_.positions.push_back(to_float3(position - origin_.value_or(Vec3{})));
    mesh_.colors.push_back(color);
    mesh_.uvs.push_back(uv);
    return static_cast<uint32_t>(mesh_.positions.size() - 1);
}

Result<> MeshBuilder::add_face(std::span<const uint32_t> vertices, uint32_t paint) {
    SCREE_TRY(check_triangles(static_cast<double>(mesh_.triangles.size() + vertices.size()) - 2));
    if (vertices.size() == 3) {
        mesh_.triangles.push_back({vertices[0], vertices[1], vertices[2]});
    } else {
        std::vector<Vec3> corners;
        corners.reserve(vertices.size());
        for (const uint32_t vertex : vertices) corners.push_back(to_vec3(mesh_.positions[vertex]));
        for (const auto& [a, b, c] : triangulate_face(corners))
            mesh_.triangles.push_back({vertices[a], vertices[b], vertices[c]});
    }
    mesh_.paint_of.resize(mesh_.triangles.size(), paint);
    return {};
}

void rescale_colors(std::span<Float3> colors) {
    // A few overbright materials are not such a file.
    const auto bright =
        std::ranges::count_if(colors, [](const Float3& color) { return std::ranges::max(color) > 2; });
    const auto between = std::ranges::count_if(colors, [](const Float3& color) {
        return std::ranges::max(color) > 0 && std::ranges::max(color) < 1;
    });
    if (bright <= between) return;
    for (Float3& color : colors) {
        if (color != kUnpainted) color = {color[0] / 255, color[1] / 255, color[2] / 255};
    }
}

}  // namespace scree::io
