// The kinds of attacker, and the waves in which they come.
#pragma once

#include <scree/scree.h>

#include <array>

namespace siege {

using namespace scree;  // NOLINT(google-build-using-namespace)

enum class Kind : uint8_t {
    kRaider,  ///< Quick, and hacks at the gate.
    kSapper,  ///< Blows itself up at the wall.
    kBrute,   ///< Slow, and breaks stone. Its armor is nearly proof against the cannon.
};

struct Breed {
    CharacterDesc desc;
    double health = 0;
    double armor = 0;  ///< The share of a blast that it does not feel.
    int harm = 0;      ///< To the keep, if it reaches the lamp.
    int points = 0;
};

/// Parts whose names say "leg" or "arm" swing as it walks.
inline std::shared_ptr<const Figure> make_figure(Rgb coat, Rgb load) {
    constexpr Rgb kSkin{206, 160, 120};
    constexpr Rgb kIron{70, 72, 80};
    const std::array<std::tuple<const char*, Box, Rgb>, 8> parts{
        {{"left leg", {{1, 0, -1}, {3, 7, 1}}, kIron},
         {"right leg", {{-3, 0, -1}, {-1, 7, 1}}, kIron},
         {"trunk", {{-3, 7, -2}, {3, 14, 2}}, coat},
         {"left arm", {{3, 7, -1}, {5, 14, 1}}, coat},
         {"right arm", {{-5, 7, -1}, {-3, 14, 1}}, coat},
         {"head", {{-2, 14, -2}, {2, 17, 2}}, kSkin},
         {"helmet", {{-3, 17, -3}, {3, 19, 3}}, kIron},
         {"load", {{-2, 8, -5}, {2, 14, -2}}, load}}};
    Figure figure;
    for (const auto& [name, box, color] : parts) {
        Model model{*CellGrid::create(box), {Look{color}}};
        for (int i = 0; i < static_cast<int>(box.volume()); ++i) {
            const Int3 size = box.size();
            model.cells.set(box.min + Int3{i % size.x, i / size.x % size.y, i / size.x / size.y},
                            Cell::of(kStone, 1));
        }
        figure.parts.push_back({name, {{0, std::make_shared<const Model>(std::move(model)), box.center()}}});
    }
    return std::make_shared<const Figure>(std::move(figure));
}

inline const Breed& breed_of(Kind kind) {
    const auto build = [](double height, double radius, double speed, Rgb coat, Rgb load) {
        // They know no fear of oil, which is their mistake.
        return CharacterDesc{
            height, radius, speed, 2, 4, 8, {{kOil, 1}, {kWater, 1.5}}, make_figure(coat, load)};
    };
    static const std::array<Breed, 3> breeds{
        {{build(9, 1.5, 17, {200, 40, 36}, {90, 60, 36}), 3, 0, 1, 10},
         {build(8, 1.5, 22, {240, 190, 40}, {24, 24, 24}), 2, 0, 1, 25},
         {build(14, 2.5, 11, {110, 44, 150}, {150, 150, 160}), 12, 0.7, 3, 60}}};
    return breeds.at(static_cast<size_t>(kind));
}

/// A letter for each attacker, in their order: raider, sapper or brute. A space is a pause.
inline constexpr std::array<std::string_view, 5> kWaves{"rrrr rrrr", "rrrrsrrr rrrrs", "bbrrrrrr srrrrsrr",
                                                        "rrsrrrr bb rrrrrr ssrr",
                                                        "bbbb rrrrrrrrss rrrrrrrr ssrrrr"};

}  // namespace siege
