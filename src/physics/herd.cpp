#include "physics/herd.h"

#include <numbers>

#include "physics/rig.h"

namespace scree::physics {
namespace {

struct Breed {
    Rig rig;
    double pace = 0;  ///< In cells a second.
    double flight = 0;
    double radius = 0;
    double cells_per_cycle = 0;
};

Rig sheep() {
    constexpr uint32_t kWool = 0xeae4d4;
    constexpr uint32_t kFace = 0x3a332f;
    Rig made;
    made.limbs.push_back(Limb::of({{{{-4, 6, -7}, {4, 12, 7}}, kWool},
                                   {{{-3, 5, -6}, {3, 13, 6}}, 0xf6f2e6},
                                   {{{-5, 7, -5}, {5, 11, 5}}, 0xddd6c4},
                                   {{{-1, 8, 7}, {1, 11, 8}}, kWool}},
                                  {0, 6, 0}));
    made.limbs.push_back(Limb::of({{{{-2, 9, -12}, {2, 13, -6}}, kFace},
                                   {{{-2, 13, -10}, {2, 15, -6}}, kWool},
                                   {{{-4, 12, -9}, {4, 13, -8}}, kFace},
                                   {{{-2, 12, -11}, {2, 13, -10}}, 0xd8d0b0}},
                                  {0, 9, -5}, 0, 1));
    made.add_pair({{{{1, 0, -5}, {3, 7, -3}}, kFace}}, {2, 6, -4}, 0.55);
    made.add_pair({{{{1, 0, 3}, {3, 7, 5}}, kFace}}, {2, 6, 4}, -0.55);
    return made;
}

Rig deer() {
    constexpr uint32_t kCoat = 0xa86a3a;
    constexpr uint32_t kDark = 0x33261e;
    constexpr uint32_t kAntler = 0xd9c8a2;
    Rig made;
    made.limbs.push_back(Limb::of({{{{-3, 11, -8}, {3, 17, 8}}, kCoat},
                                   {{{-2, 10, -6}, {2, 12, 6}}, 0xe6d6b8},
                                   {{{-1, 16, -7}, {1, 17, 8}}, 0x85502c},
                                   {{{-1, 14, 8}, {1, 18, 9}}, 0xf4eee0}},
                                  {0, 11, 0}));
    made.limbs.push_back(Limb::of({{{{-1, 14, -10}, {1, 22, -6}}, kCoat},
                                   {{{-2, 20, -12}, {2, 24, -7}}, kCoat},
                                   {{{-1, 20, -15}, {1, 22, -12}}, 0xbd8450},
                                   {{{-1, 21, -15}, {1, 22, -14}}, kDark},
                                   {{{-2, 22, -11}, {2, 23, -10}}, kDark},
                                   {{{-4, 23, -8}, {4, 24, -7}}, kCoat},
                                   {{{-2, 24, -9}, {-1, 28, -8}}, kAntler},
                                   {{{1, 24, -9}, {2, 28, -8}}, kAntler},
                                   {{{-4, 27, -11}, {-1, 28, -8}}, kAntler},
                                   {{{1, 27, -11}, {4, 28, -8}}, kAntler},
                                   {{{-4, 28, -9}, {-3, 31, -8}}, kAntler},
                                   {{{3, 28, -9}, {4, 31, -8}}, kAntler}},
                                  {0, 13, -6}, 0, 1.7));
    made.add_pair({{{{1, 6, -7}, {3, 12, -5}}, kCoat}, {{{1, 0, -7}, {2, 6, -6}}, 0x6d4426}}, {2, 12, -6},
                  0.5);
    made.add_pair({{{{1, 6, 4}, {3, 12, 7}}, kCoat}, {{{1, 0, 6}, {2, 6, 7}}, 0x6d4426}}, {2, 12, 6}, -0.5);
    return made;
}

Rig fox() {
    constexpr uint32_t kCoat = 0xd9692a;
    constexpr uint32_t kBib = 0xf4ecdc;
    constexpr uint32_t kDark = 0x2c2420;
    Rig made{.scale = 0.4};
    made.limbs.push_back(Limb::of({{{{-2, 5, -6}, {2, 10, 6}}, kCoat},
                                   {{{-1, 5, -7}, {1, 9, -5}}, kBib},
                                   {{{-1, 7, 6}, {1, 9, 8}}, kCoat},
                                   {{{-2, 6, 8}, {2, 9, 13}}, 0xc85c22},
                                   {{{-1, 6, 13}, {1, 8, 15}}, kBib}},
                                  {0, 5, 0}));
    made.limbs.push_back(Limb::of({{{{-3, 8, -10}, {3, 12, -5}}, kCoat},
                                   {{{-3, 8, -10}, {3, 9, -6}}, kBib},
                                   {{{-1, 8, -13}, {1, 10, -10}}, kBib},
                                   {{{-1, 9, -13}, {1, 10, -12}}, kDark},
                                   {{{-2, 10, -10}, {-1, 11, -9}}, kDark},
                                   {{{1, 10, -10}, {2, 11, -9}}, kDark},
                                   {{{-3, 12, -7}, {-1, 15, -6}}, kDark},
                                   {{{1, 12, -7}, {3, 15, -6}}, kDark}},
                                  {0, 8, -5}, 0, 0.8));
    made.add_pair({{{{1, 0, -5}, {2, 6, -3}}, kDark}}, {1.5, 6, -4}, 0.7);
    made.add_pair({{{{1, 0, 3}, {2, 6, 5}}, kDark}}, {1.5, 6, 4}, -0.7);
    return made;
}

const Breed& breed_of(const Animal& animal) {
    static const std::array<Breed, 3> breeds{
        {{sheep(), 6, 30, 3, 8}, {deer(), 9, 60, 3, 15}, {fox(), 13, 48, 2, 8}}};
    return breeds[static_cast<size_t>(animal.kind) % breeds.size()];
}

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr double kShyness = 40;  ///< In cells: how near the player may come.
constexpr double kLookAhead = 6;
constexpr int kAnimalStep = 2;
constexpr size_t kMaxInFlock = 3;

double fraction_of(uint64_t random) { return static_cast<double>(random >> 11) * 0x1p-53; }

Box needs_of(const AnimalState& animal, int ticks) {
    const double reach = kLookAhead + 2 + std::min(length(animal.velocity), kMaxSpeed) * ticks * kTickSeconds;
    return Aabb{animal.position, animal.position}.grown(reach).cells();
}

}  // namespace

void Herd::add_needs(int ticks, std::vector<Box>& boxes) const {
    for (const AnimalState& animal : state_.animals) {
        if (bounds_.contains(cell_of(animal.position))) boxes.push_back(needs_of(animal, ticks));
    }
}

std::vector<Ray> Herd::scouts() {
    constexpr int kTicksBetweenSearches = 20;
    // The first ones come quickly, so that a new world is not empty for long.
    constexpr uint64_t kQuickSearches = 12;
    WildlifeProgress& progress = state_.wildlife_progress;
    if (std::ssize(state_.animals) >= state_.wildlife || progress.ticks_to_search-- > 1) return {};
    progress.ticks_to_search = progress.searches < kQuickSearches ? 1 : kTicksBetweenSearches;
    const uint64_t random = mix64(seed_ + ++progress.searches);
    const double reach = 0.5 * std::min(bounds_.size().x, bounds_.size().z);
    const double nearest = state_.animals.size() < kMaxInFlock && progress.searches < 4 ? 0.15 : 0.5;
    Vec3 middle = bounds_.center() + way_of(kFullTurn * fraction_of(random)) *
                                         (reach * portable::lerp(nearest, 0.8, fraction_of(mix64(random))));
    middle.y = bounds_.max.y;
    std::vector<Ray> rays;
    for (size_t i = 0; i <= random % kMaxInFlock; ++i) {
        rays.push_back({middle + way_of(2.4 * static_cast<double>(i)) * 11.0, -kUpward});
    }
    return rays;
}

void Herd::welcome(std::span<const Int3> meadows) {
    WildlifeProgress& progress = state_.wildlife_progress;
    for (const Int3 cell : meadows) {
        if (std::ssize(state_.animals) >= state_.wildlife) break;
        const uint32_t random = hash_cell(cell, 0);
        const Animal animal{.kind = static_cast<AnimalKind>(hash_cell(meadows.front(), 1) % 3),
                            .position = to_vec3(cell) + Vec3{0.5, 1, 0.5},
                            .heading = random % 628 / 100.0,
                            .wild = true,
                            .seed = random,
                            .id = kFirstWildId + progress.arrivals++};
        state_.animals.push_back({animal, {.rng = random}});
    }
}

std::optional<double> Herd::footing(Vec3 feet) const {
    Int3 cell = cell_of(feet + kUpward * (kAnimalStep + 0.5));
    if (colliders_.is_firm(cell) || colliders_.is_firm(cell + Int3{0, 3, 0})) return std::nullopt;
    for (int down = 0; down <= 2 * kAnimalStep; ++down, --cell.y) {
        if (colliders_.wet_share(to_vec3(cell), 1) > 0) return std::nullopt;
        if (colliders_.is_firm(cell - Int3{0, 1, 0})) return cell.y;
    }
    return std::nullopt;
}

bool Herd::is_open(const Animal& animal, double heading) const {
    Vec3 feet = animal.position;
    for (int step = 0; step < kLookAhead; ++step) {
        feet = feet + way_of(heading);
        const std::optional<double> level = footing(feet);
        if (!level || std::abs(*level - animal.position.y) > 4) return false;
        feet.y = *level;
    }
    return true;
}

void Herd::decide(AnimalState& animal) const {
    const std::optional<PlayerState>& player = state_.player;
    const Breed& breed = breed_of(animal);
    const auto roll = [&] { return fraction_of(animal.rng = mix64(animal.rng)); };
    if (player && length(animal.position - player->position) < kShyness) {
        const Vec3 away = animal.position - player->position;
        animal.goal = yaw_of(away);
        animal.urge = breed.flight;
        animal.patience = 45;
    } else if (animal.patience == 0) {
        animal.urge = roll() < 0.45 ? 0 : breed.pace;
        animal.goal = animal.heading + (roll() - 0.5) * 3;
        animal.patience = 90 + static_cast<uint32_t>(roll() * 240);
    }
    --animal.patience;
    // The nearest open way, trying each side in turn.
    for (int turn = 0; animal.urge > 0 && turn < 12; ++turn) {
        const int side = (turn + 1) / 2 * (turn % 2 == 0 ? 1 : -1);
        if (!is_open(animal, animal.goal + side * kFullTurn / 12)) continue;
        animal.goal += side * kFullTurn / 12;
        break;
    }
}

Intent Herd::steer(AnimalState& animal) const {
    const Breed& breed = breed_of(animal);
    decide(animal);
    if (animal.urge > 0)
        animal.heading += std::clamp(portable::wrap_angle(animal.goal - animal.heading), -0.1, 0.1);
    // One that has been flooded or undermined makes off in any direction.
    const bool goes = !footing(animal.position) || is_open(animal, animal.heading);
    animal.speed = goes ? portable::lerp(animal.speed, animal.urge, 0.08) : 0;
    if (animal.urge == 0 && animal.speed < 0.1) animal.speed = 0;
    if (animal.walk.stalled > 8) {
        animal.walk.stalled = 0;
        animal.goal = animal.heading + kFullTurn / 3;
    }
    const double stretch = 1 + animal.speed / breed.flight;
    animal.stride = portable::wrap_angle(animal.stride + kFullTurn * animal.speed * kTickSeconds /
                                                             (breed.cells_per_cycle * stretch));
    animal.grazing = portable::lerp(animal.grazing, animal.urge == 0 ? 1 : 0, 0.05);
    return {.velocity = way_of(animal.heading) * animal.speed};
}

void Herd::add_intents(std::vector<Intent>& intents) {
    std::erase_if(state_.animals, [&](const Animal& animal) {
        return animal.wild && !bounds_.contains(cell_of(animal.position));
    });
    for (AnimalState& animal : state_.animals) {
        const bool sees = is_finite(animal.position) && colliders_.knows(needs_of(animal, 1));
        intents.push_back(sees ? steer(animal) : Intent{});
    }
}

const CharacterDesc& animal_desc() {
    static const CharacterDesc desc{.height = 6, .radius = 2.5, .speed = 35, .step = kAnimalStep, .jump = 0};
    return desc;
}

void Herd::add_models(std::vector<PosedModel>& models) const {
    for (const AnimalState& animal : state_.animals) {
        const Breed& breed = breed_of(animal);
        const double swing = std::min(std::sqrt(animal.speed / breed.pace), 1.4);
        add_posed(breed.rig,
                  {animal.position + kUpward * animal.walk.lag, animal.heading, animal.stride, swing,
                   -0.9 * animal.grazing},
                  models);
    }
}

void Herd::add_footprints(std::vector<Sphere>& prints) const {
    for (const AnimalState& animal : state_.animals)
        prints.push_back({animal.position, breed_of(animal).radius});
}

}  // namespace scree::physics
