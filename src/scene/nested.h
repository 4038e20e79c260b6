// What a scene or a save brings, beside its cells, to a scene that adds it.
#pragma once

#include <scree/engine.h>
#include <scree/function.h>

#include "scene/plan/plan.h"
#include "smooth/field.h"

namespace scree::scene {

/// How a stamp moves what lies in the frame of its model.
class Placement {
public:
    explicit Placement(const Stamp& stamp);

    [[nodiscard]] int quarter_turns() const { return turns_; }
    [[nodiscard]] Vec3 direction(Vec3 own) const;
    [[nodiscard]] Vec3 point(Vec3 own) const { return direction(own) + shift_; }
    [[nodiscard]] Box box(const Box& own) const;

private:
    int turns_;
    Vec3 shift_;
};

struct NestedContents {
    Box walls;
    FieldLayers smooth;
    std::vector<SmoothMaterial> smooth_materials;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Lamp> lamps;
    std::vector<Animal> animals;
    std::vector<Character> characters;
    std::vector<Emitter> emitters;  ///< Those still to fire, with the present as tick 0.
    std::vector<DistanceFunction> functions;

    /// Without functions. Waits for the GPU.
    [[nodiscard]] static Result<NestedContents> of(Engine& engine);

    /// The box around its smooth terrain, its bodies and what its emitters put down.
    [[nodiscard]] Box extent() const;
};

/// The scene that something is added to, while its entries are resolved.
struct NestingScene {
    Plan& plan;
    std::vector<Entry>& entries;
    std::vector<Addition>& additions;  ///< One for each of those.
    std::vector<DistanceFunction>& functions;
    std::vector<std::string>& warnings;
};

/// Puts `contents` where `stamp` puts their cells. `ids` leads from their materials to the plan's.
Result<> add_nested(const NestedContents& contents, const Stamp& stamp, const MaterialMap& ids,
                    const Place& place, const NestingScene& scene);

/// Joins a stamp of samples to one layer of the engine's smooth terrain. Waits for the GPU.
Result<> add_samples(Engine& engine, const Stamp& samples, size_t layer);

}  // namespace scree::scene
