#include <scree/files.h>
#include <scree/vox_document.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include "core/for_each.h"
#include "formats/bytes.h"
#include "formats/looks.h"
#include "formats/vox/vox_camera.h"
#include "formats/vox/vox_chunks.h"
#include "formats/vox/vox_edits.h"
#include "formats/vox/vox_parts.h"
#include "formats/vox/vox_scene.h"
#include "platform/about.h"

namespace scree {

struct VoxDocument::Impl {
    std::string bytes;
    io::VoxFile file;           ///< Points into `bytes`.
    io::VoxBounds first_frame;  ///< In the scene, with y up.
    io::Long3 origin;           ///< The point of the scene that is 0 in the document's coordinates.
    bool has_names = false;
    bool has_hidden_parts = false;
    double last_keyframe = 0;
    std::bitset<io::kVoxColors> recolored;  ///< The color indices whose looks are no longer the file's.
    std::set<int32_t> changed_nodes;        ///< The ids of those that are new, or differ from their chunks.

    void note_recolored(const std::array<Look, io::kVoxColors>& before) {
        for (int index = 1; index < io::kVoxColors; ++index) {
            if (before[index] != file.looks[index]) recolored.set(index);
        }
    }

    /// Finds the names and keyframes of the visible nodes.
    void survey() {
        if (file.nodes.empty()) {
            last_keyframe = static_cast<double>(file.models.size() - 1);
            return;
        }
        const auto note = [&](const auto& keyframes) {
            if (keyframes.size() > 1) last_keyframe = std::max(last_keyframe, keyframes.rbegin()->first);
        };
        std::set<int32_t> seen;
        for (std::vector<int32_t> waiting{io::root_vox_node(file)}; !waiting.empty();) {
            const auto found = file.nodes.find(waiting.back());
            waiting.pop_back();
            if (found == file.nodes.end() || !seen.insert(found->first).second) continue;
            const io::VoxNode& node = found->second;
            has_hidden_parts = has_hidden_parts || !io::is_shown(file, node);
            if (!io::is_shown(file, node)) continue;
            has_names = has_names || !node.name.empty();
            note(node.transform_keyframes);
            note(node.model_keyframes);
            waiting.insert(waiting.end(), node.children.begin(), node.children.end());
        }
    }

    /// Whether a chunk describes a look that has changed.
    [[nodiscard]] bool is_outdated(const io::VoxChunk& chunk) const {
        if (chunk.id == "RGBA") return recolored.any();
        const auto index = io::ByteReader(chunk.content).read<uint32_t>();
        return (chunk.id == "MATL" || chunk.id == "MATT") && index < io::kVoxColors && recolored[index];
    }
};

namespace {

/// For each color of `own`, the cell that stands in its places in `other`, which lies `offset` away. None
/// unless both fill the same places, and each color has one such cell.
std::optional<std::map<uint16_t, Cell>> counterparts(const CellGrid& own, const CellGrid& other,
                                                     Int3 offset) {
    std::map<uint16_t, Cell> cells;
    bool alike = true;
    for_each_filled(own, [&](Int3 at, Cell cell) {
        const Cell found = other.at(at + offset);
        const Cell stateless = Cell::of(found.material(), found.color());
        alike = alike && found.material() != kAir &&
                cells.try_emplace(cell.color(), stateless).first->second == stateless;
    });
    for_each_filled(other, [&](Int3 at, Cell) { alike = alike && own.at(at - offset) != Cell{}; });
    return alike ? std::optional(std::move(cells)) : std::nullopt;
}

}  // namespace

VoxDocument::VoxDocument(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
VoxDocument::VoxDocument(VoxDocument&&) noexcept = default;
VoxDocument& VoxDocument::operator=(VoxDocument&&) noexcept = default;
VoxDocument::~VoxDocument() = default;

Result<VoxDocument> VoxDocument::read(const std::filesystem::path& path) {
    return io::about(path, [&]() -> Result<VoxDocument> {
        SCREE_ASSIGN(std::string bytes, io::read_vox_bytes(path));
        return parse(std::move(bytes));
    });
}

Result<VoxDocument> VoxDocument::parse(std::string bytes) {
    if (!io::kVoxMagic.starts_with(std::string_view(bytes).substr(0, io::kVoxMagic.size())))
        return fail("not a MagicaVoxel file: it does not start with \"{}\"", io::kVoxMagic);
    auto impl = std::make_unique<Impl>();
    impl->bytes = std::move(bytes);
    SCREE_ASSIGN(impl->file, io::parse_vox(impl->bytes));
    SCREE_ASSIGN(impl->first_frame, io::measure_vox_frames(impl->file, 1));
    impl->origin = impl->first_frame.low;
    impl->survey();
    return VoxDocument(std::move(impl));
}

std::string_view VoxDocument::bytes() const { return impl_->bytes; }

Result<bool> VoxDocument::align_with(const Model& model, const MaterialTable& materials) {
    const Box box = model.cells.tight_box();
    const auto [low, high] = impl_->first_frame;
    if (box.size() != io::to_int3(high - low)) return false;
    io::VoxFile& file = impl_->file;
    SCREE_ASSIGN(const Model own, io::draw_vox_frame(file, 0, low));
    const std::optional<std::map<uint16_t, Cell>> cells = counterparts(own.cells, model.cells, box.min);
    if (!cells) return false;

    auto looks = file.looks;
    auto ids = file.materials;
    for (const auto& [color, cell] : *cells) {
        const uint8_t index = own.palette[color - 1].vox_index;
        SCREE_ASSIGN(looks[index], io::look_of(cell, model, materials));
        const Material* material = materials.find(cell.material());
        if (material != nullptr && material->phase == Phase::kGas) looks[index].cloud = true;
        ids[index] = cell.material();
    }
    impl_->note_recolored(std::exchange(file.looks, looks));
    file.materials = ids;
    impl_->origin = low - io::to_long3(box.min);
    return true;
}

Result<VoxReport> VoxDocument::take_edits(const Model& model, const MaterialTable& materials, Int3 corner,
                                          std::span<const VoxMove> moves) {
    io::VoxFile& file = impl_->file;
    const auto looks = file.looks;
    const std::map<int32_t, io::VoxNode> nodes = file.nodes;
    const io::Long3 origin = impl_->first_frame.low - io::to_long3(corner);
    Result<VoxReport> report = io::take_vox_edits(file, origin, model, materials, moves);
    if (!report) {
        file.nodes = nodes;
        return report;
    }
    for (const auto& [id, node] : file.nodes) {
        const auto before = nodes.find(id);
        if (before == nodes.end() || before->second.children != node.children ||
            before->second.model != node.model || before->second.transform != node.transform)
            impl_->changed_nodes.insert(id);
    }
    impl_->survey();
    impl_->note_recolored(looks);
    impl_->origin = origin;
    const Box box = model.cells.tight_box();
    impl_->first_frame = {origin + io::to_long3(box.min), origin + io::to_long3(box.max)};
    return report;
}

std::vector<VoxCamera> VoxDocument::cameras() const {
    std::vector<VoxCamera> cameras = io::stored_cameras(impl_->file, impl_->origin);
    // Parallel rays start in the camera's plane, so that must lie before the cells, however close the zoom
    // is.
    const Box box{io::to_int3(impl_->first_frame.low - impl_->origin),
                  io::to_int3(impl_->first_frame.high - impl_->origin)};
    for (VoxCamera& stored : cameras) {
        if (!stored.camera || stored.camera->orthographic == 0) continue;
        Camera& camera = *stored.camera;
        const Vec3 forward = camera.axes().forward;
        const double overlap = length(to_vec3(box.size())) - dot(box.center() - camera.position, forward);
        camera.position = camera.position - forward * std::max(overlap, 0.0);
    }
    return cameras;
}

bool VoxDocument::has_names() const { return impl_->has_names; }
bool VoxDocument::has_hidden_parts() const { return impl_->has_hidden_parts; }

Result<std::vector<VoxPart>> VoxDocument::parts() const {
    return io::list_vox_parts(impl_->file, impl_->origin);
}

Result<Model> VoxDocument::shape(uint64_t shape) const { return io::draw_vox_shape(impl_->file, shape); }

uint32_t VoxDocument::frame_count() const {
    return static_cast<uint32_t>(std::min<double>(std::ceil(impl_->last_keyframe) + 1, UINT32_MAX));
}

Result<Box> VoxDocument::animation_box() const {
    const uint64_t nodes = std::max<size_t>(impl_->file.nodes.size(), 1);
    if (frame_count() * nodes > kMaxVoxPoses) {
        return fail("its {} frames of {} nodes are too many; the limit for their product is {}",
                    frame_count(), nodes, kMaxVoxPoses);
    }
    SCREE_ASSIGN(const io::VoxBounds bounds, io::measure_vox_frames(impl_->file, frame_count()));
    return Box{io::to_int3(bounds.low - impl_->origin), io::to_int3(bounds.high - impl_->origin)};
}

Result<Model> VoxDocument::frame(uint32_t number) const {
    return io::draw_vox_frame(impl_->file, number, impl_->origin);
}

Result<> VoxDocument::write(const std::filesystem::path& path) const {
    return io::about(path, [&]() -> Result<> {
        const io::VoxFile& file = impl_->file;
        std::string chunks;
        bool wrote_models = false;
        std::set<int32_t> unwritten_nodes = impl_->changed_nodes;
        SCREE_TRY(io::parse_vox(impl_->bytes, [&](const io::VoxChunk& chunk) {
            if (chunk.id == "XYZI" || chunk.id == "TDCZ") {
                if (std::exchange(wrote_models, true)) return;
                for (const io::VoxModel& model : file.models) io::append_model(chunks, model);
            } else if (const auto id = io::ByteReader(chunk.content).read<int32_t>();
                       (chunk.id == "nTRN" || chunk.id == "nGRP" || chunk.id == "nSHP") &&
                       impl_->changed_nodes.contains(id)) {
                if (unwritten_nodes.erase(id) > 0) io::append_node(chunks, id, file.nodes.at(id));
            } else if (chunk.id != "SIZE" && !impl_->is_outdated(chunk)) {
                chunks += chunk.id;
                io::append_ints(chunks, {static_cast<int32_t>(chunk.content.size()),
                                         static_cast<int32_t>(chunk.children.size())});
                chunks.append(chunk.content).append(chunk.children);
            }
        }));
        for (const int32_t id : unwritten_nodes) io::append_node(chunks, id, file.nodes.at(id));
        if (impl_->recolored.any()) io::append_colors(chunks, file.looks);
        for (int index = 1; index < io::kVoxColors; ++index) {
            if (impl_->recolored[index]) io::append_material(chunks, index, file.looks[index]);
        }
        const auto version = io::ByteReader(bytes().substr(io::kVoxMagic.size())).read<int32_t>();
        return io::write_vox_chunks(path, version, chunks);
    });
}

}  // namespace scree
