#include "formats/vox/vox_file.h"

#include <scree/files.h>
#include <scree/limits.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/number_text.h"
#include "core/text.h"
#include "core/try.h"
#include "formats/bytes.h"
#include "formats/vox/vox_packed.h"
#include "platform/disk.h"

namespace scree::io {
namespace {

using Dictionary = std::map<std::string_view, std::string_view>;

Dictionary read_dictionary(ByteReader& in) {
    Dictionary entries;
    for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
        const std::string_view key = in.take(in.read<uint32_t>());
        entries[key] = in.take(in.read<uint32_t>());
    }
    return entries;
}

std::string_view text_of(const Dictionary& entries, std::string_view key) {
    const auto found = entries.find(key);
    return found == entries.end() ? std::string_view() : found->second;
}

/// Removes the first word from `text`, and returns the number that it starts with.
std::optional<double> take_finite_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t+"), text.size()));
    std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    double value = 0;
    const bool parsed = take_number(word, value);
    return parsed && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<double> number_of(const Dictionary& entries, std::string_view key) {
    std::string_view text = text_of(entries, key);
    return take_finite_number(text);
}

bool is_hidden(const Dictionary& attributes) { return number_of(attributes, "_hidden").value_or(0) != 0; }

double frame_number_of(const Dictionary& keyframe) {
    return std::max(0.0, number_of(keyframe, "_f").value_or(0));
}

Result<VoxTransform> transform_of(const Dictionary& frame) {
    VoxTransform transform;
    std::string_view shift = text_of(frame, "_t");
    for (int axis = 0; axis < 3; ++axis) {
        const double offset = take_finite_number(shift).value_or(0);
        if (std::abs(offset) > 0x1p32) return fail("the file is damaged: a node is moved by {}", offset);
        transform.shift[axis] = static_cast<int64_t>(offset);
    }
    // Two bits each give the columns of the first two rows, and three more the rows' signs. 0 is no
    // rotation's code, and stands for none.
    const double code = number_of(frame, "_r").value_or(0);
    if (code == 0) return transform;
    const int bits = std::abs(code) < 256 ? static_cast<int>(code) : 0;
    const int first = bits & 3;
    const int second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second) {
        return fail("the file is damaged: {} is not the code of a rotation", code);
    }
    transform.source = {first, second, 3 - first - second};
    for (int axis = 0; axis < 3; ++axis) transform.sign[axis] = (bits >> (4 + axis) & 1) != 0 ? -1 : 1;
    return transform;
}

/// Reads the rest of an rCAM chunk, after the slot's number.
VoxCameraSlot read_camera_slot(ByteReader& in) {
    const Dictionary keys = read_dictionary(in);
    VoxCameraSlot slot{.mode = text_of(keys, "_mode"), .damaged = in.overran()};
    const auto take = [&](std::string_view& text) {
        const bool absent = text.empty();
        const std::optional<double> value = take_finite_number(text);
        slot.damaged = slot.damaged || (!absent && !value) || std::abs(value.value_or(0)) > 0x1p32;
        return value.value_or(0);
    };
    std::string_view focus = text_of(keys, "_focus");
    std::string_view angle = text_of(keys, "_angle");
    std::string_view radius = text_of(keys, "_radius");
    slot.focus = {take(focus), take(focus), take(focus)};
    slot.degrees = {take(angle), take(angle), take(angle)};
    slot.radius = take(radius);
    // With perspective, the frustum is the tangent of half the field of view.
    const double frustum = number_of(keys, "_frustum").value_or(std::numbers::sqrt2 - 1);
    slot.fov = number_of(keys, "_fov").value_or(std::atan(frustum) * 360 / std::numbers::pi);
    return slot;
}

/// The colors of a file without its own: a 6 x 6 x 6 cube from white down, less black, and then red, green,
/// blue and gray ramps through the ten levels that the cube skips.
std::array<Look, kVoxColors> default_looks() {
    std::array<Look, kVoxColors> looks;
    const auto rgb = [](Int3 color) {
        return Rgb{static_cast<uint8_t>(color.x), static_cast<uint8_t>(color.y),
                   static_cast<uint8_t>(color.z)};
    };
    size_t index = 1;
    for (int step = 215; step > 0; --step)
        looks[index++].color = rgb(Int3{step / 36, step / 6 % 6, step % 6} * 51);
    for (const Int3 ramp : {Int3{1, 0, 0}, Int3{0, 1, 0}, Int3{0, 0, 1}, Int3{1, 1, 1}}) {
        for (int level = 14; level > 0; --level) {
            if (level % 3 != 0) looks[index++].color = rgb(ramp * (17 * level));
        }
    }
    return looks;
}

float fraction(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

/// The editor's power slider runs from 0 to 4.
float emission(double strength, double power) {
    return fraction(strength) * std::exp2(4 * fraction(power / 4));
}

/// Gives `look` the settings of a MATL chunk. The sliders of types other than its own stay in the file,
/// without effect.
void apply_material(const Dictionary& keys, Look& look) {
    const std::string_view type = text_of(keys, "_type");
    const bool blend = type == "_blend";
    const bool metal = blend || type == "_metal";
    const bool glass = blend || type == "_glass";
    const bool cloud = type == "_media";
    // Older versions call each type's main slider its weight.
    const double weight = blend ? 0 : number_of(keys, "_weight").value_or(0);
    const auto slider = [&](std::string_view key) { return number_of(keys, key).value_or(weight); };
    if (metal || glass) look.roughness = fraction(number_of(keys, "_rough").value_or(0));
    if (metal) look.metal = fraction(slider("_metal"));
    if (glass) look.transparency = fraction(number_of(keys, "_trans").value_or(slider("_alpha")));
    if (cloud) {
        // The density is taken as the extinction coefficient for one voxel.
        constexpr double kDefaultDensity = 0.05;
        look.transparency = fraction(std::exp(-number_of(keys, "_d").value_or(kDefaultDensity)));
        look.cloud = true;
    }
    // What fills glass or a cloud absorbs, scatters or emits. Older versions number these from 0.
    const bool medium_emits = text_of(keys, "_media_type") == "_emit" || number_of(keys, "_media") == 2.0;
    if (type == "_emit" || (medium_emits && look.transparency > 0))
        look.emission = emission(slider("_emit"), number_of(keys, "_flux").value_or(0));
}

class Parser {
public:
    Parser() {
        file_.looks = default_looks();
        file_.materials.fill(kStone);
        std::iota(file_.shown_index.begin(), file_.shown_index.end(), uint16_t{0});
    }

    /// Whether the chunk is of a known kind.
    Result<bool> read_chunk(std::string_view id, ByteReader in) {
        if (id == "SIZE") {
            size_ = in.read<Int3>();
            awaits_voxels_ = true;
        } else if (id == "XYZI") {
            SCREE_TRY(read_voxels(in));
        } else if (id == "TDCZ") {
            const auto size = in.read<Int3>();
            packed_[file_.models.size()] = in.take(in.left());
            file_.models.push_back({size});
            awaits_voxels_ = false;
        } else if (id == "nTRN") {
            SCREE_TRY(read_transform(in));
        } else if (id == "nGRP") {
            read_group(in);
        } else if (id == "nSHP") {
            read_shape(in);
        } else {
            return read_appearance(id, in);
        }
        if (in.overran()) return fail("the file is damaged: a {} chunk promises more than it holds", id);
        return true;
    }

    [[nodiscard]] bool awaits_voxels() const { return awaits_voxels_; }
    Result<VoxFile> finish() {
        SCREE_TRY(unpack_vox_models(packed_, file_));
        return std::move(file_);
    }

private:
    /// Exporters shorten these chunks in many ways, so what is there counts and the rest keeps its default.
    bool read_appearance(std::string_view id, ByteReader& in) {
        if (id == "RGBA") {
            for (size_t index = 1; index < kVoxColors && in.left() >= 4; ++index) {
                file_.looks[index].color = in.read<Rgb>();
                in.take(1);
            }
        } else if (id == "LAYR") {
            const auto layer = in.read<int32_t>();
            if (is_hidden(read_dictionary(in)) && layer >= 0) file_.hidden_layers.insert(layer);
        } else if (id == "MATL") {
            read_material(in);
        } else if (id == "MATT") {
            read_old_material(in);
        } else if (id == "IMAP") {
            read_shown_order(in.take(kVoxColors));
        } else if (id == "rCAM") {
            const auto slot = in.read<int32_t>();
            file_.cameras[slot] = read_camera_slot(in);
        } else {
            return false;
        }
        return true;
    }

    Result<> read_voxels(ByteReader& in) {
        if (!size_) return fail("the file is damaged: a model has no SIZE chunk");
        const Int3 size = *size_;
        if (std::min({size.x, size.y, size.z}) < 0 || std::max({size.x, size.y, size.z}) > kMaxSide) {
            return fail("a model claims a size of {} x {} x {}; each side must be from 0 to {}", size.x,
                        size.y, size.z, kMaxSide);
        }
        file_.models.push_back({size, in.take(size_t{in.read<uint32_t>()} * 4)});
        awaits_voxels_ = false;
        return {};
    }

    VoxNode& start_node(ByteReader& in, VoxNodeKind kind) {
        VoxNode& node = file_.nodes[in.read<int32_t>()];
        const Dictionary attributes = read_dictionary(in);
        node = {.kind = kind,
                .name = kind == VoxNodeKind::kTransform ? text_of(attributes, "_name") : "",
                .hidden = is_hidden(attributes),
                .loops = number_of(attributes, "_loop").value_or(0) != 0};
        return node;
    }

    Result<> read_transform(ByteReader& in) {
        ByteReader again = in;
        VoxNode& node = start_node(in, VoxNodeKind::kTransform);
        again.read<int32_t>();
        node.attribute_bytes = again.take(again.left() - in.left());
        node.children = {in.read<int32_t>()};
        node.frame_bytes = ByteReader(in).take(in.left());
        in.read<int32_t>();  // Reserved.
        node.layer = in.read<int32_t>();
        for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
            const Dictionary frame = read_dictionary(in);
            node.transform_keyframes.try_emplace(frame_number_of(frame), transform_of(frame));
        }
        if (node.transform_keyframes.empty()) return {};
        const Result<VoxTransform>& first = node.transform_keyframes.begin()->second;
        if (!first) return first.error();
        node.transform = *first;
        return {};
    }

    void read_group(ByteReader& in) {
        VoxNode& node = start_node(in, VoxNodeKind::kGroup);
        for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
            node.children.push_back(in.read<int32_t>());
        }
    }

    void read_shape(ByteReader& in) {
        VoxNode& node = start_node(in, VoxNodeKind::kShape);
        for (auto count = in.read<uint32_t>(); count > 0 && !in.overran(); --count) {
            const auto model = in.read<int32_t>();
            node.model_keyframes.try_emplace(frame_number_of(read_dictionary(in)), model);
        }
        if (!node.model_keyframes.empty()) node.model = node.model_keyframes.begin()->second;
    }

    void read_material(ByteReader& in) {
        const auto index = in.read<uint32_t>();
        const Dictionary keys = read_dictionary(in);
        if (index < kVoxColors) apply_material(keys, file_.looks[index]);
    }

    void read_old_material(ByteReader& in) {
        enum Type : uint8_t { kMetal = 1, kGlass = 2, kEmissive = 3 };
        constexpr size_t kRoughness = 1;
        constexpr size_t kPower = 5;
        const auto index = in.read<uint32_t>();
        const auto type = in.read<uint32_t>();
        const auto weight = in.read<float>();
        const auto present = in.read<uint32_t>();
        std::array<float, kPower + 1> properties{};
        for (size_t bit = 0; bit < properties.size(); ++bit) {
            if ((present >> bit & 1) != 0) properties[bit] = in.read<float>();
        }
        if (index >= kVoxColors) return;
        Look& look = file_.looks[index];
        if (type == kMetal || type == kGlass) look.roughness = fraction(properties[kRoughness]);
        if (type == kMetal) look.metal = fraction(weight);
        if (type == kGlass) look.transparency = fraction(weight);
        if (type == kEmissive) look.emission = emission(weight, 4 * properties[kPower]);
    }

    /// `order` lists the color indices as the editor shows them. It counts only if it has each one once.
    void read_shown_order(std::string_view order) {
        if (std::set(order.begin(), order.end()).size() != kVoxColors) return;
        uint16_t shown = 0;
        for (const char index : order) file_.shown_index[static_cast<uint8_t>(index)] = ++shown;
    }

    VoxFile file_;
    std::map<size_t, std::string_view> packed_;  ///< The zlib stream of each compressed model, by its index.
    std::optional<Int3> size_;
    bool awaits_voxels_ = false;
};

struct ChunkHeader {
    std::array<char, 4> letters;
    uint32_t content_bytes;
    uint32_t children_bytes;

    [[nodiscard]] std::string_view id() const { return {letters.data(), letters.size()}; }
};

}  // namespace

Result<std::string> read_vox_bytes(const std::filesystem::path& path) {
    SCREE_ASSIGN(const uint64_t size, input_size(path));
    SCREE_ASSIGN(const std::string magic, read_start(path, kVoxMagic.size()));
    if (!kVoxMagic.starts_with(magic)) {
        return fail("not a MagicaVoxel file: it does not start with \"{}\"", kVoxMagic);
    }
    if (size > kMaxVoxBytes) {
        return fail("the file has {}; the limit is {}", format_bytes(size), format_bytes(kMaxVoxBytes));
    }
    return read_start(path, size);
}

Result<VoxFile> parse_vox(std::string_view bytes, const std::function<void(const VoxChunk&)>& visit) {
    constexpr size_t kFileHeaderBytes = 8;
    constexpr size_t kBothHeadersBytes = kFileHeaderBytes + sizeof(ChunkHeader);
    const Error cut = fail("the file is cut short after {} bytes", bytes.size());
    ByteReader in(bytes);
    in.take(kFileHeaderBytes);  // Every version so far has the same layout.
    const auto main = in.read<ChunkHeader>();
    if (in.overran()) return cut;
    if (main.id() != "MAIN") return fail("the file is damaged: it does not start with a MAIN chunk");

    // Exporters get MAIN's length wrong in three ways: they leave it 0, count too little, or count the
    // headers in. So chunks are read to the file's end, and only what follows the stated end may be junk.
    const uint64_t stated = uint64_t{main.content_bytes} + main.children_bytes;
    const bool counts_headers = stated == in.left() + sizeof(ChunkHeader) || stated == bytes.size();
    if (stated > in.left() && !counts_headers) return cut;
    Parser parser;
    while (in.left() > 0) {
        const bool past_end = stated > 0 && bytes.size() - in.left() >= kBothHeadersBytes + stated;
        const auto chunk = in.read<ChunkHeader>();
        const std::string_view content = in.take(chunk.content_bytes);
        if (in.overran() && past_end) break;
        if (in.overran()) return cut;
        SCREE_ASSIGN(const bool known, parser.read_chunk(chunk.id(), ByteReader(content)));
        const std::string_view children =
            in.take(!known && chunk.children_bytes <= in.left() ? chunk.children_bytes : 0);
        if (visit) visit({chunk.id(), content, children});
    }
    if (parser.awaits_voxels()) {
        return stated == 0 || bytes.size() < kBothHeadersBytes + stated
                   ? cut
                   : fail("a model has a SIZE chunk, but its voxels are in no XYZI or TDCZ chunk");
    }
    return parser.finish();
}

}  // namespace scree::io
