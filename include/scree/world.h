// Module: voxel
#pragma once

#include <scree/device.h>
#include <scree/edit.h>
#include <scree/material.h>
#include <scree/model.h>
#include <scree/ticket.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace scree {

class WorldStore;
struct DistantLand;

struct WorldDesc {
    Box bounds{{0, 0, 0}, {256, 128, 256}};  ///< Of any size that passes check_size. Its edges are walls.
    uint64_t seed = 0;
    MaterialTable materials = MaterialTable::built_in();
    /// If set, `bounds` is a window that an engine moves over endless terrain; see EngineDesc::land.
    bool endless = false;
};

/// Numbers of cells, indexed by material id.
using MaterialCounts = std::array<uint64_t, kMaterialIdCount>;

struct Hit {
    Int3 cell;
    Int3 normal;          ///< Of the face that the ray entered by; 0 if it began inside the cell.
    double distance = 0;  ///< In cells, from the ray's origin.
    MaterialId material = kAir;
    /// The BodyId of the engine's body that was hit, or 0. `cell` and `normal` are then the nearest of the
    /// grid.
    uint64_t body = 0;
    /// The CharacterId of the engine's Character that was hit, or 0. `material` is then air. Only a ray that
    /// hits all materials hits one, and no aimed edit does.
    uint64_t character = 0;
};

/// A cell that has been thrown. Ticks move it, until it lands in the grid again.
struct FlyingCell {
    Vec3 position;
    Vec3 velocity;  ///< In cells a second.
    Cell cell;      ///< Its color is one of the world's.
};

/// What an edit did. Air is not counted, and a cell that keeps its material is neither removed nor placed.
struct EditReport {
    MaterialCounts removed{};
    MaterialCounts placed{};
    uint64_t painted = 0;    ///< Cells that changed and kept their material.
    std::optional<Hit> hit;  ///< Of an aimed edit. None if the ray missed, and then nothing changed.
};

struct Census {
    MaterialCounts materials{};  ///< Air included.
    uint64_t cells = 0;          ///< Those that are not air.
    Box bounds;                  ///< The tight box of the cells that are not air.
    /// Depends only on each cell's position, material, painted RGB and state.
    uint64_t hash = 0;
};

/// All of a world's cells at one moment, in host memory. Any thread may use it.
class Snapshot {
public:
    struct Data;
    explicit Snapshot(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    [[nodiscard]] uint64_t tick() const;
    /// The cells over the world's bounds, with its palette. Takes time in proportion to the stored bricks.
    [[nodiscard]] Model to_model() const;

private:
    std::shared_ptr<const Data> data_;
};

/// Cells on the GPU.
///
/// Edits, queries and ticks go through one queue, and take effect in the order of the calls. No call
/// waits for the GPU unless it says so. A change that does not fit the memory budget fails on its ticket
/// and changes nothing, and the queue goes on.
class World {
public:
    /// A world of air.
    [[nodiscard]] static Result<World> create(Device& device, const WorldDesc& desc = {});

    World(World&&) noexcept = default;
    World& operator=(World&&) noexcept = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() = default;

    [[nodiscard]] const Box& bounds() const;
    [[nodiscard]] bool endless() const;
    [[nodiscard]] uint64_t seed() const;
    [[nodiscard]] const MaterialTable& materials() const;
    /// The colors that edits and stamps have added. Entries are never removed.
    [[nodiscard]] const std::vector<Look>& palette() const;
    /// The number of ticks that are known to have finished.
    [[nodiscard]] uint64_t tick() const;
    /// The number of bricks with storage, after the work that is known to have finished.
    [[nodiscard]] uint64_t stored_bricks() const;

    Ticket<EditReport> edit(const Edit& edit);
    /// Casts a ray, and applies `edit` with its shape moved by the coordinates of the cell that was hit.
    /// So a sphere centered on (0.5, 0.5, 0.5) surrounds that cell. There is no round trip to the host.
    Ticket<EditReport> edit_at(const Aim& aim, const Edit& edit);
    Ticket<EditReport> stamp(const Stamp& stamp);
    Ticket<EditReport> explode(const Explosion& explosion);
    /// Moves the explosion as edit_at moves a shape.
    Ticket<EditReport> explode_at(const Aim& aim, const Explosion& explosion);

    /// The cells of `box`: x runs fastest, then y, then z. Air outside the world. At most kMaxReadCells.
    [[nodiscard]] Ticket<std::vector<Cell>> read(const Box& box);
    static constexpr uint64_t kMaxReadCells = uint64_t{1} << 27;
    /// Counts the part of `box` that is in the world.
    [[nodiscard]] Ticket<Census> count(const Box& box);
    [[nodiscard]] Ticket<Census> count();
    /// For each ray, the first cell of a material in `hits`. Air is never hit. A ray that lies in a plane
    /// between cells is in the cell on the plane's higher side.
    [[nodiscard]] Ticket<std::vector<std::optional<Hit>>> cast(std::span<const Ray> rays,
                                                               const MaterialSet& hits = MaterialSet::all());

    /// For each point, the velocity of the liquid there, in cells a second. It is 0 where there is none, or
    /// it rests.
    [[nodiscard]] Ticket<std::vector<Vec3>> liquid_velocities(std::span<const Vec3> points);

    /// The cells that are in the air. No other query sees them.
    [[nodiscard]] Ticket<std::vector<FlyingCell>> flying_cells();

    [[nodiscard]] Ticket<Snapshot> snapshot();
    /// Sets the tick, and every cell to that of `model` at the same coordinates: air outside its box.
    Ticket<> restore(const Model& model, uint64_t tick);

    /// Advances the queue and completes tickets, without waiting. Call it once a frame.
    void poll();
    /// Waits until the queue is empty. Fails only if the device has failed.
    Result<> finish();

private:
    friend struct Access;
    explicit World(std::shared_ptr<WorldStore> store) : store_(std::move(store)) {}
    std::shared_ptr<WorldStore> store_;
    /// The distant terrain that the engine draws around an endless world.
    const DistantLand* land_ = nullptr;
};

}  // namespace scree
