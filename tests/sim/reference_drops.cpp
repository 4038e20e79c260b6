#include <cmath>

#include "core/hash.h"
#include "sim/reference.h"

namespace scree::test {
namespace {

constexpr uint32_t kLands = 1U << 31;

}  // namespace

bool ReferenceTick::blocks(Int3 cell, Cell flyer) const {
    return at(cell) != Cell{} &&
           (material(flyer).phase == Phase::kGas || material(at(cell)).phase != Phase::kGas);
}

uint32_t ReferenceTick::landing_tag(const PackedFlyer& flyer) const {
    const Cell cell{flyer.value};
    const Rgb rgb = cell.color() == 0 ? material(cell).look.color : palette_[cell.color() - 1].color;
    const auto speckle =
        static_cast<uint32_t>(cell.color() == 0 ? std::lround(material(cell).speckle * 255) : 0);
    const uint32_t look = (rgb.r | rgb.g << 8 | rgb.b << 16 | speckle << 24) ^ mix32(cell.material());
    return 0xc0000000U |
           hash_cell(flyer.velocity, hash_cell(flyer.cell, mix32(look) + flyer.fraction + salt_)) >> 2;
}

Int3 ReferenceTick::unburied(const PackedFlyer& flyer, uint32_t rng) const {
    const Int3 up = flyer.cell + Int3{0, 1, 0};
    const auto is_loose = [&](Int3 cell) { return material(at(cell)).phase != Phase::kSolid; };
    if (is_liquid(Cell{flyer.value}) && is_loose(flyer.cell)) {
        Int3 aside = flyer.cell;
        aside[static_cast<int>((rng >> 8) % 3)] += static_cast<int>(rng & 2) - 1;
        if ((rng & 28) != 0 && is_loose(up)) return up;
        return is_loose(aside) ? aside : flyer.cell;
    }
    if (up.y < desc_.bounds.max.y) return up;
    const Int3 from = up - desc_.bounds.min;
    return desc_.bounds.min + Int3{(from.x + static_cast<int>(rng & 3)) % desc_.bounds.size().x, 0,
                                   (from.z + static_cast<int>(rng >> 8 & 3)) % desc_.bounds.size().z};
}

void ReferenceTick::fly(PackedFlyer& flyer) const {
    const Cell me{flyer.value};
    Int3& velocity = flyer.velocity;
    const bool pierces = is_liquid(me) && velocity.y > kPiercingSpeed;
    const auto stops = [&](Int3 cell) { return blocks(cell, me) && !(pierces && is_liquid(at(cell))); };
    if (stops(flyer.cell)) {
        const bool seeps = is_liquid(me) && material(at(flyer.cell)).phase != Phase::kSolid;
        if (seeps && me.state() >= 32) return;
        const bool roofed = material(at(flyer.cell + Int3{0, 1, 0})).phase == Phase::kSolid;
        flyer.value = with_state(me, !seeps ? 0 : me.state() + (roofed && tick_ % 8 == 0 ? 1 : 0)).bits;
        flyer.cell = unburied(flyer, hash_cell(flyer.cell + velocity, salt_ + flyer.fraction));
        velocity.y = 0;
        return;
    }
    flyer.value = with_state(me, 0).bits;
    bool lands = material(me).phase == Phase::kGas;
    if (!lands) velocity.y = std::max(velocity.y - kFlightGravity, -kMaxFlightSpeed);
    const int steps =
        std::max({std::abs(velocity.x), std::abs(velocity.y), std::abs(velocity.z)}) / kFlightUnit + 1;
    for (int i = 0; i < 3 * steps && !lands; ++i) {
        const int axis = std::array{1, 0, 2}[i % 3];
        const int shift = kFlightBits * axis;
        const int reached = static_cast<int>(flyer.fraction >> shift & 1023) + velocity[axis] / steps;
        Int3 next = flyer.cell;
        next[axis] += reached >> kFlightBits;
        if (!stops(next)) {
            flyer.cell = next;
            flyer.fraction = (flyer.fraction & ~(1023U << shift)) | (reached & 1023) << shift;
        } else if ((axis == 1 && velocity.y < 0) || is_liquid(at(next))) {
            lands = true;
        } else {
            velocity[axis] = -(velocity[axis] / 4);
        }
    }
    if (lands) flyer.fraction |= kLands;
}

void ReferenceTick::fly() {
    for (PackedFlyer& flyer : flyers_) {
        fly(flyer);
        if (flyer.fraction >= kLands) claim(flyer.cell) = std::min(claim(flyer.cell), landing_tag(flyer));
    }
}

void ReferenceTick::land() {
    for (PackedFlyer& flyer : flyers_) {
        const bool won = flyer.fraction >= kLands && claim(flyer.cell) == landing_tag(flyer);
        flyer.fraction &= ~kLands;
        if (!won || blocks(flyer.cell, Cell{flyer.value})) continue;
        const Cell old = at(flyer.cell);
        set(flyer.cell, with_state(Cell{flyer.value}, kStirredState));
        if (is_liquid(Cell{flyer.value})) kick(flyer);
        flyer = {flyer.cell, with_state(old, 0).bits, {}, kCenterFraction};
    }
    std::erase_if(flyers_, [](const PackedFlyer& flyer) { return flyer.value == 0; });
}

}  // namespace scree::test
