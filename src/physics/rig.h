// Models that are built in code from boxes, and posed limb by limb.
#pragma once

#include <scree/movers.h>

#include <initializer_list>
#include <vector>

namespace scree::physics {

struct Block {
    Box box;
    uint32_t rgb = 0;  ///< As 0xRRGGBB.
};

/// A rigid part, in the puppet's own cells: the origin is between its feet, and it faces -z.
struct Limb {
    std::shared_ptr<const Model> model;
    Vec3 joint;
    double swing = 0;  ///< In radians about x, at a walk. Its sign says in which half of the cycle.
    double nod = 0;    ///< How much of the pose's pitch it takes.

    /// Later blocks paint over earlier ones. With `mirrored`, x runs the other way.
    [[nodiscard]] static Limb of(std::initializer_list<Block> blocks, Vec3 joint, double swing = 0,
                                 double nod = 0, bool mirrored = false);
};

struct Rig {
    std::vector<Limb> limbs;
    double scale = 0.5;

    /// Adds a limb on the right, and its mirror image, which swings the other way.
    void add_pair(std::initializer_list<Block> blocks, Vec3 joint, double swing);
};

struct Pose {
    Vec3 feet;
    double heading = 0;
    double stride = 0;
    double swing = 0;
    double pitch = 0;
    bool outlined = false;
    double size = 1;  ///< Multiplies the rig's scale.
};

void add_posed(const Rig& rig, const Pose& pose, std::vector<PosedModel>& models);

/// Adds a character's own figure, or else the player's rig, at its height.
void add_posed(const CharacterDesc& desc, Pose pose, std::vector<PosedModel>& models);

}  // namespace scree::physics
