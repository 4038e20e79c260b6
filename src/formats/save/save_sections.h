// The JSON sections of a save: everything in it but cells and a game's bytes.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/try.h"
#include "formats/save/save.h"

namespace scree::io {

inline constexpr uint32_t kSaveApplicationId = 0x53637265;  ///< "Scre"
inline constexpr uint64_t kMaxJsonBytes = uint64_t{64} << 20;

Result<> check_section_size(std::string_view name, uint64_t bytes, uint64_t max_bytes);

/// The section that holds one entry of a game's data.
inline std::string data_section(uint64_t index) { return "data/" + std::to_string(index); }

/// Describes a model whose cells are in the table of chunks.
struct GridRecord {
    Box box;
    std::vector<Look> palette;
    uint64_t chunks = 0;
};

/// An emitter. Where it stamps, `grid` stands in for the stamp's model.
struct EmitterRecord {
    Emitter emitter;
    uint32_t grid = 0;
};

struct BodyRecord {
    BodyState body;
    uint32_t grid = 0;
};

/// If it has a width, its texture is in the section that texture_section names.
struct SmoothRecord {
    SmoothMaterial material;
    uint16_t width = 0;
    uint16_t height = 0;
};
inline std::string texture_section(MaterialId id) { return "texture/" + std::to_string(id); }

/// The rows of the table of chunks that hold an endless world's regions. Those of lower grids hold
/// damaged regions whose places have been changed since.
inline constexpr int64_t kRegionGrid = -1;

struct LateFiringRecord {
    EmitterRecord emitter;
    Box window;
    std::vector<Int3> received;
};

struct LandRecord {
    std::vector<EmitterRecord> additions;
    bool has_generator = false;
    std::optional<Int3> window;
    double view_distance = 0;
    uint64_t regions = 0;
    std::vector<LateFiringRecord> backlog;
    uint64_t missing_regions = 0;
};

struct WorldSection {
    static constexpr std::string_view kName = "world";
    uint64_t seed = 0;
    uint64_t tick = 0;
    MaterialTable materials;
    std::vector<GridRecord> grids;  ///< The world's own comes first.
    std::vector<EmitterRecord> emitters;
    std::optional<PlayerState> player;
    std::vector<BodyRecord> bodies;
    std::vector<AnimalState> animals;
    int wildlife = 0;
    std::vector<SmoothRecord> smooth_materials;
    std::vector<uint32_t> smooth_grids;
    std::optional<LandRecord> land;
    std::optional<Steering> steering;
    WildlifeProgress wildlife_progress;
    uint32_t colliders = 0;  ///< These two count the sections that readback_section names, in this order.
    uint32_t readbacks = 0;
    std::vector<JointState> joints;
    uint64_t pieces = 0;
    bool has_contacts = false;  ///< Whether there is a kContactSection.
    bool collapse = false;
    bool has_flow = false;  ///< These three say whether the sections of those names exist.
    bool has_flying = false;
    bool has_pending = false;
    Vec3 wind;
    std::vector<CharacterState> characters;
    /// For each frame of each part of each figure, the player's first. None for a frame with no model.
    std::vector<std::optional<uint32_t>> figure_grids;
    SearchProgress search;
};

/// Calls `visit` with the model of each frame of a character's figure, which it may replace.
template <class Visit>
Result<> for_each_model(CharacterDesc& desc, const Visit& visit) {
    if (!desc.figure) return {};
    Figure figure = *desc.figure;
    for (FigurePart& part : figure.parts) {
        for (PartFrame& frame : part.frames) SCREE_TRY(visit(frame.model));
    }
    desc.figure = std::make_shared<const Figure>(std::move(figure));
    return {};
}
/// The same for all figures of a save, in the order of WorldSection::figure_grids.
template <class Visit>
Result<> for_each_figure_model(std::optional<PlayerState>& player, std::span<CharacterState> characters,
                               const Visit& visit) {
    if (player) SCREE_TRY(for_each_model(player->desc, visit));
    for (CharacterState& character : characters) SCREE_TRY(for_each_model(character.desc, visit));
    return {};
}

inline std::string readback_section(uint64_t index) { return "readback/" + std::to_string(index); }

inline constexpr std::string_view kContactSection = "contacts";
/// docs/save-format.md has the layout. Reading checks only that; physics checks what the contacts say.
[[nodiscard]] std::string contacts_to_bytes(const ContactCache& contacts);
[[nodiscard]] Result<ContactCache> contacts_from_bytes(std::string_view bytes);

/// Fills in all of `section` but its grids and what lies in them. `add_model` gives the grid of a stamp or a
/// body.
Result<> describe(const SavedWorld& world, const std::function<Result<uint32_t>(const Model&)>& add_model,
                  WorldSection& section);

struct VersionsSection {
    static constexpr std::string_view kName = "versions";
    Versions versions;
};

struct NotesSection {
    static constexpr std::string_view kName = "notes";
    std::optional<Camera> camera;
    Sky sky;
    uint64_t data_count = 0;
    CameraPath camera_path;
    std::vector<Lamp> lamps;
    Blades blades;
    std::optional<double> cell_mm;
    std::optional<Box> model_box;
};

/// For the three sections above, and a CommandSection.
template <class Section>
Result<std::string> to_json(const Section& section);
template <class Section>
Result<Section> from_json(std::string_view text);

}  // namespace scree::io
