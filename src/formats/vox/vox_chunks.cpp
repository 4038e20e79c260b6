#include "formats/vox/vox_chunks.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

/// Nothing for a matte look.
VoxEntries material_of(const Look& look) {
    VoxEntries entries;
    const auto add = [&](std::string_view key, auto value) {
        entries.emplace_back(key, fmt::format("{}", value));
    };
    const bool clear = look.transparency > 0;
    if (clear && look.cloud) {
        add("_type", "_media");
        add("_d", std::log(1.0 / look.transparency));
    } else if (clear) {
        add("_type", look.metal > 0 ? "_blend" : "_glass");
        add("_rough", look.roughness);
        add("_metal", look.metal);
        add("_trans", look.transparency);
        add("_alpha", look.transparency);
        add("_ior", "0.3");
    } else if (look.emission > 0) {
        add("_type", "_emit");
    } else if (look.metal > 0 || look.roughness != 1) {
        add("_type", "_metal");
        add("_rough", look.roughness);
        add("_metal", look.metal);
    }
    const bool glows = look.emission > 0;
    if (clear && (glows || look.cloud)) {
        add("_media_type", glows ? "_emit" : "_scatter");
        add("_media", glows ? 2 : 1);
    }
    if (glows) {
        const float flux = std::clamp(std::ceil(std::log2(look.emission)), 0.0F, 4.0F);
        add("_emit", std::min(look.emission / std::exp2(flux), 1.0F));
        add("_flux", flux);
    }
    return entries;
}

}  // namespace

void append_ints(std::string& bytes, std::initializer_list<int32_t> values) {
    for (const int32_t value : values) append_bytes(bytes, value);
}

void append_dictionary(std::string& bytes, const VoxEntries& entries) {
    append_bytes(bytes, static_cast<uint32_t>(entries.size()));
    for (const auto& [key, value] : entries) {
        for (const std::string_view text : {key, std::string_view(value)}) {
            append_bytes(bytes, static_cast<uint32_t>(text.size()));
            bytes += text;
        }
    }
}

void append_chunk(std::string& bytes, std::string_view id, std::initializer_list<int32_t> start,
                  std::string_view rest) {
    bytes += id;
    append_ints(bytes, {static_cast<int32_t>(start.size() * sizeof(int32_t) + rest.size()), 0});
    append_ints(bytes, start);
    bytes += rest;
}

void append_model(std::string& bytes, const VoxModel& model) {
    append_chunk(bytes, "SIZE", {model.size.x, model.size.y, model.size.z});
    append_chunk(bytes, "XYZI", {static_cast<int32_t>(model.voxels.size() / 4)}, model.voxels);
}

namespace {

VoxEntries keyframe_entries(double frame, const VoxTransform& transform) {
    const auto [x, y, z] = transform.shift;
    VoxEntries entries{{"_t", fmt::format("{} {} {}", x, y, z)}};
    // The code that the reader's transform_of explains.
    int rotation = transform.source.x | transform.source.y << 2;
    for (int axis = 0; axis < 3; ++axis) rotation |= transform.sign[axis] < 0 ? 16 << axis : 0;
    if (transform != VoxTransform{.shift = transform.shift})
        entries.emplace_back("_r", fmt::format("{}", rotation));
    if (frame != 0) entries.emplace_back("_f", fmt::format("{}", frame));
    return entries;
}

/// What follows the child in a transform's chunk.
std::string frames_of(const VoxNode& node) {
    if (!node.frame_bytes.empty()) return std::string(node.frame_bytes);
    std::map<double, Result<VoxTransform>> keyframes = node.transform_keyframes;
    if (keyframes.empty()) keyframes.emplace(0, node.transform);
    std::string bytes;
    constexpr int32_t kReserved = -1;
    append_ints(bytes, {kReserved, node.layer, static_cast<int32_t>(keyframes.size())});
    for (const auto& [frame, transform] : keyframes)
        append_dictionary(bytes, keyframe_entries(frame, *transform));
    return bytes;
}

}  // namespace

void append_node(std::string& bytes, int32_t id, const VoxNode& node) {
    VoxEntries attributes;
    if (!node.name.empty()) attributes.emplace_back("_name", node.name);
    if (node.loops) attributes.emplace_back("_loop", "1");
    std::string content(node.attribute_bytes);
    if (content.empty()) append_dictionary(content, attributes);
    if (node.kind == VoxNodeKind::kTransform) {
        append_bytes(content, node.children.front());
        append_chunk(bytes, "nTRN", {id}, content + frames_of(node));
    } else if (node.kind == VoxNodeKind::kGroup) {
        append_bytes(content, static_cast<uint32_t>(node.children.size()));
        for (const int32_t child : node.children) append_bytes(content, child);
        append_chunk(bytes, "nGRP", {id}, content);
    } else {
        append_bytes(content, static_cast<uint32_t>(node.model_keyframes.size()));
        for (const auto& [frame, model] : node.model_keyframes) {
            append_bytes(content, model);
            const bool is_still = node.model_keyframes.size() == 1 && frame == 0;
            append_dictionary(content,
                              is_still ? VoxEntries() : VoxEntries{{"_f", fmt::format("{}", frame)}});
        }
        append_chunk(bytes, "nSHP", {id}, content);
    }
}

void append_colors(std::string& bytes, const std::array<Look, kVoxColors>& looks) {
    std::string colors;
    // The chunk starts at index 1, and ends with the unused index 0.
    for (int index = 1; index <= kVoxColors; ++index) {
        append_bytes(colors, looks[index % kVoxColors].color);
        colors.push_back('\xff');
    }
    append_chunk(bytes, "RGBA", {}, colors);
}

void append_material(std::string& bytes, int index, const Look& look) {
    const VoxEntries entries = material_of(look);
    std::string dictionary;
    append_dictionary(dictionary, entries);
    if (!entries.empty()) append_chunk(bytes, "MATL", {index}, dictionary);
}

Result<> write_vox_chunks(const std::filesystem::path& path, int32_t version, std::string_view chunks) {
    if (chunks.size() > UINT32_MAX)
        return fail("it would have {}, and the format holds 4 GiB", format_bytes(chunks.size()));
    std::string header(kVoxMagic);
    append_ints(header, {version});
    header += "MAIN";
    append_ints(header, {0, static_cast<int32_t>(chunks.size())});
    SCREE_ASSIGN(OutputFile file, OutputFile::create(path));
    SCREE_TRY(file.write(header));
    SCREE_TRY(file.write(chunks));
    return file.commit();
}

}  // namespace scree::io
