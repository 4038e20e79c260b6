#include "physics/testbed.h"

#include <bit>

namespace scree::test {

std::shared_ptr<const Model> model_of(const Box& box, MaterialId material,
                                      const std::function<bool(Int3)>& is_filled) {
    CellGrid cells = must(CellGrid::create(box));
    for_each_in(box, [&](Int3 at) {
        if (!is_filled || is_filled(at)) cells.set(at, Cell::of(material));
    });
    return std::make_shared<const Model>(Model{std::move(cells)});
}

void Testbed::paint(const Box& box, Phase phase) {
    boxes_.emplace_back(box, phase);
    tiles_.clear();
}

void Testbed::set_smooth(std::function<double(Vec3)> distance) {
    smooth_ = std::move(distance);
    tiles_.clear();
}

BodyId Testbed::add(Body body) {
    must(world_.bodies().check(body));
    body.id = ++last_id_;
    world_.apply(physics::AddBody{body});
    return body.id;
}

JointId Testbed::join(Joint joint) {
    joint.id = ++last_id_;
    world_.apply(physics::AddJoint{joint});
    return joint.id;
}

void Testbed::spawn(Vec3 at) {
    world_.apply(physics::SetPlayer{std::nullopt, Player{.position = at, .yaw = 1.5707963267948966}});
}

Testbed::Tile Testbed::make_tile(Int3 place) const {
    const Int3 first = physics::cells_of(place).min - Int3{1, 1, 1};
    physics::TileBits bits{};
    Tile tile{physics::empty_tile_bits()};
    for (const auto& [box, phase] : boxes_) {
        const Box part = intersect(box, {first, first + Int3{kTileSpan, kTileSpan, kTileSpan}});
        if (part.empty()) continue;
        const uint32_t levels = ((1U << part.size().y) - 1) << (part.min.y - first.y);
        const uint32_t firm = phase == Phase::kSolid || phase == Phase::kPowder ? levels : 0;
        const uint32_t loose = phase == Phase::kLiquid || phase == Phase::kPowder ? levels : 0;
        for_each_in({{part.min.x, 0, part.min.z}, {part.max.x, 1, part.max.z}}, [&](Int3 at) {
            TileColumn& column = bits[at.x - first.x + (at.z - first.z) * kTileSpan];
            column = {(column.firm & ~levels) | firm, (column.loose & ~levels) | loose};
        });
        tile.bits = nullptr;
    }
    if (!tile.bits) tile.bits = std::make_shared<const physics::TileBits>(bits);
    if (!smooth_ || smooth_(physics::cells_of(place).center()) > 18) return tile;
    physics::TileSamples samples{};
    size_t index = 0;
    for_each_in({first, physics::cells_of(place).max}, [&](Int3 cell) {
        const double distance = smooth_(to_vec3(cell) + Vec3{0.5, 0.5, 0.5});
        samples[index++] = static_cast<uint8_t>(std::clamp(128 - distance * kDensitySlope, 0.0, 255.0));
    });
    tile.samples = std::make_shared<const physics::TileSamples>(samples);
    return tile;
}

physics::SharedReadback Testbed::read(std::vector<Int3> tiles) {
    physics::Readback readback{std::move(tiles)};
    for (const Int3 place : readback.tiles) {
        Tile& tile = tiles_[place];
        if (!tile.bits) tile = make_tile(place);
        readback.bits.push_back(tile.bits);
        readback.samples.push_back(tile.samples);
    }
    return std::make_shared<const physics::Readback>(std::move(readback));
}

void Testbed::run(int ticks) {
    constexpr size_t kLatency = 4;
    for (int tick = 0; tick < ticks; ++tick) {
        readbacks_.push_back(read(world_.tiles_needed(kLatency + 1)));
        if (readbacks_.size() > kLatency) {
            world_.take(readbacks_.front());
            readbacks_.pop_front();
        }
        std::vector<Int3> missing = world_.tiles_needed(1);
        std::erase_if(missing, [&](Int3 tile) { return world_.colliders().knows(tile); });
        if (!missing.empty()) world_.colliders().add(read(std::move(missing)));
        world_.tick();
    }
}

bool Testbed::settle(int limit) {
    // Long enough for a change of the terrain to arrive.
    run(6);
    for (int tick = 0; tick < limit && !world_.at_rest(); ++tick) run(1);
    return world_.at_rest();
}

void Testbed::resume_from(const Testbed& other) {
    boxes_ = other.boxes_;
    set_smooth(other.smooth_);
    readbacks_ = other.readbacks_;
    must(world_.restore(other.state()));
    world_.colliders() = {};
    for (const physics::SharedReadback& readback : other.world_.colliders().readbacks())
        world_.colliders().add(readback);
}

uint64_t Testbed::hash() const {
    uint64_t sum = 0;
    for (const Body& body : state().bodies) {
        for (const Vec3 part : {body.position, body.rotation.xyz, body.velocity, body.spin}) {
            for (int axis = 0; axis < 3; ++axis) sum = mix64(sum ^ std::bit_cast<uint64_t>(part[axis]));
        }
    }
    return sum;
}

}  // namespace scree::test
