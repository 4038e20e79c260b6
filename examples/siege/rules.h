// The rules of `siege`. They need no window, and change the world only through the engine, so a replay holds
// a whole game.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "attackers.h"

namespace siege {

// Places in the scene `siege`.
inline constexpr double kGround = 12;
inline constexpr double kWallX = 120;
inline constexpr Vec3 kLampFoot{150, kGround, 64};
inline constexpr Vec3 kMuzzle{113, 37, 64};
inline constexpr Box kSluiceGate{{88, 12, 30}, {114, 26, 32}};
inline constexpr Box kPond{{68, 12, 2}, {114, 42, 30}};
inline constexpr Box kLand{{0, 1, 0}, {176, 42, 112}};

inline constexpr int kFullKeep = 10;

enum class Weapon : uint8_t { kCannon, kOil, kFire, kSluice };
inline constexpr std::array<int, 4> kReloadTicks{100, 200, 200, 1500};

enum class Outcome : uint8_t { kOpen, kWon, kLost };

/// What has last hurt an attacker.
enum class Cause : uint8_t { kBlast, kFire, kStone, kFlood, kItself };

struct Attacker {
    Kind kind = Kind::kRaider;
    double health = 0;
    Vec3 post;        ///< Where it attacks the wall, while there is no way in.
    int burning = 0;  ///< The ticks until its clothes go out.
    int awash = 0;    ///< The ticks until it finds its feet after the flood.
    Cause cause = Cause::kItself;

    void hurt(double by, Cause what) {
        health -= by;
        if (by > 0) cause = what;
    }
};

class Rules {
public:
    /// `engine` has the scene `siege`, and must outlive this.
    explicit Rules(Engine& engine) : engine_(engine) {}

    Result<> start() {
        return engine_.set_events({.reactions = true, .contacts = true, .pieces = true, .touches = true});
    }

    /// Does nothing while the weapon is being reloaded.
    Result<> use(Weapon weapon, Vec3 target) {
        if (readiness(weapon) < 1 || outcome_ != Outcome::kOpen) return {};
        used_.at(static_cast<size_t>(weapon)) = tick_;
        if (weapon == Weapon::kCannon) return shoot(target);
        if (weapon == Weapon::kOil)
            engine_.add(Edit{Sphere{target + Vec3{0, 7, 0}, 4.6}, EditMode::kPlace, kOil, {}, {kAir}});
        if (weapon == Weapon::kFire) {
            engine_.add(Edit{Sphere{target, 7}, EditMode::kPlace, kBurningOil, {}, {kOil}});
            engine_.add(Edit{Sphere{target, 5}, EditMode::kPlace, kFire, {}, {kAir}});
            for (const Character& one : engine_.physics().characters()) {
                if (attackers_.contains(one.id) && length(one.position - target) < 6)
                    attackers_[one.id].burning = kBurnTicks;
            }
        }
        if (weapon == Weapon::kSluice) engine_.add(Edit{kSluiceGate, EditMode::kErase});
        return {};
    }

    /// Takes in what has happened, and queues `ticks`. The ticket is that of the last.
    Ticket<> update(int ticks) {
        for (const TickEvents& events : engine_.take_events()) SCREE_TRY(take(events));
        for (int i = 0; i < ticks; ++i, ++tick_) {
            if (outcome_ == Outcome::kOpen) SCREE_TRY(send_waves());
            if (outcome_ == Outcome::kOpen && tick_ % kTicksBetweenOrders == 0)
                SCREE_TRY(command_attackers());
            tend_sluice();
        }
        return engine_.step(ticks);
    }

    /// From 0 to 1.
    [[nodiscard]] double readiness(Weapon weapon) const {
        return std::min(1.0 * ticks_since(weapon) / kReloadTicks.at(static_cast<size_t>(weapon)), 1.0);
    }
    [[nodiscard]] Outcome outcome() const { return outcome_; }
    [[nodiscard]] int tick() const { return tick_; }
    [[nodiscard]] int score() const { return score_; }
    [[nodiscard]] int keep() const { return keep_; }
    [[nodiscard]] int kills(Cause cause) const { return kills_.at(static_cast<size_t>(cause)); }
    [[nodiscard]] size_t wave() const { return std::min(wave_ + 1, kWaves.size()); }
    [[nodiscard]] const std::map<CharacterId, Attacker>& attackers() const { return attackers_; }
    /// The latest thing worth telling, or nothing.
    [[nodiscard]] std::string_view news() const { return tick_ - news_tick_ < 150 ? news_ : ""; }
    /// Waits for the paths that it has asked for, so that a script repeats exactly.
    Result<> wait_for_scouts() const {
        for (const auto& [kind, scout] : scouts_) SCREE_TRY(scout.wait());
        return {};
    }

private:
    static constexpr int kTicksBetweenOrders = 10;
    static constexpr int kSluiceOpenTicks = 260;
    static constexpr int kBurnTicks = 160;
    static constexpr int kAwashTicks = 40;
    static constexpr double kBlastRadius = 8;

    [[nodiscard]] int ticks_since(Weapon weapon) const {
        return tick_ - used_.at(static_cast<size_t>(weapon));
    }

    /// From 0 to 1.
    double roll() {
        return static_cast<double>((rng_ = rng_ * 6364136223846793005U + 1442695040888963407U) >> 40) /
               (1 << 24);
    }

    void tell(std::string_view news) {
        news_ = news;
        news_tick_ = tick_;
    }

    Result<> shoot(Vec3 target) {
        constexpr double kGravity = 78.48;
        const double seconds = 0.35 + length(target - kMuzzle) / 220;
        SCREE_ASSIGN(const BodyId id,
                     engine_.physics().add_body({.model = ball_,
                                                 .position = kMuzzle,
                                                 .velocity = (target - kMuzzle) * (1 / seconds) +
                                                             Vec3{0, kGravity * seconds / 2, 0}}));
        balls_[id] = tick_;
        return {};
    }

    /// It hurts less toward the rim of twice the crater.
    void blow_up(Vec3 center, double radius) {
        engine_.add(Explosion{center, radius, ~MaterialSet{kSoil, kMetal, kLamp}});
        for (const Character& one : engine_.physics().characters()) {
            const auto found = attackers_.find(one.id);
            if (found == attackers_.end()) continue;
            const double nearness = 1 - length(one.position + Vec3{0, 3, 0} - center) / (1.7 * radius);
            found->second.hurt(7 * std::max(nearness, 0.0) * (1 - breed_of(found->second.kind).armor),
                               Cause::kBlast);
        }
    }

    Result<> burst(BodyId ball, Vec3 at) {
        balls_.erase(ball);
        if (engine_.physics().body(ball)) SCREE_TRY(engine_.physics().remove_body(ball));
        blow_up(at, kBlastRadius);
        return {};
    }

    Result<> take(const TickEvents& events) {
        // Bodies are listed before characters. A direct hit counts only as the ball's blast.
        std::vector<Vec3> bursts;
        for (const ContactEvent& contact : events.contacts) {
            if (balls_.contains(contact.body))
                SCREE_TRY(burst(contact.body, bursts.emplace_back(contact.point)));
            const auto is_here = [&](Vec3 at) { return length(at - contact.point) < kBlastRadius; };
            if (const auto found = attackers_.find(contact.character);
                found != attackers_.end() && std::ranges::none_of(bursts, is_here))
                found->second.hurt(contact.speed / 3, Cause::kStone);
        }
        for (const TouchEvent& touch : events.touches) {
            const auto found = attackers_.find(touch.character);
            if (found == attackers_.end()) continue;
            Attacker& attacker = found->second;
            if (touch.materials.contains(kBurningOil)) attacker.burning = kBurnTicks;
            if (touch.materials.contains(kFire) && attacker.burning == 0) attacker.hurt(0.005, Cause::kFire);
            if (!touch.materials.contains(kWater)) continue;
            attacker.burning = 0;
            if (ticks_since(Weapon::kSluice) < kSluiceOpenTicks) attacker.awash = kAwashTicks;
        }
        for (const ReactionEvent& reaction : events.reactions) {
            if (reaction.to == kBurningWood && !std::exchange(gate_has_burned_, true))
                tell("The gate is on fire!");
        }
        for (const PieceEvent& piece : events.pieces) {
            if (piece.mass > 2000) tell("Down it comes!");
        }
        return {};
    }

    Result<> send_waves() {
        constexpr int kTicksBetweenAttackers = 18;
        constexpr int kTicksBetweenWaves = 120;
        if (tick_ < next_attacker_) return {};
        const std::string_view wave = kWaves.at(wave_);
        if (sent_ == wave.size()) {
            if (!attackers_.empty()) return {};
            score_ += 20 * keep_;
            sent_ = 0;
            next_attacker_ = tick_ + kTicksBetweenWaves;
            tell("The wave is broken");
            if (++wave_ == kWaves.size()) outcome_ = Outcome::kWon;
            return {};
        }
        const char letter = wave[sent_++];
        next_attacker_ = tick_ + (letter == ' ' ? 3 : 1) * kTicksBetweenAttackers;
        if (letter == ' ') return {};
        const auto kind = static_cast<Kind>(std::string_view("rsb").find(letter));
        const Breed& breed = breed_of(kind);
        // Raiders make for the gate, and the others for any part of the wall.
        const Vec3 post{kWallX - breed.desc.radius - 0.5, kGround,
                        64 + (roll() - 0.5) * (kind == Kind::kRaider ? 10 : 34)};
        SCREE_ASSIGN(const CharacterId id,
                     engine_.physics().add_character(
                         {{4, kGround + 1, 64 + (roll() - 0.5) * 56}, {.goal = post}, breed.desc}));
        attackers_[id] = {kind, breed.health, post};
        return {};
    }

    /// Asks now and then, for each kind, whether there is a way in.
    Result<> scout() {
        for (const Kind kind : {Kind::kRaider, Kind::kSapper, Kind::kBrute}) {
            const auto found = scouts_.find(kind);
            if (found != scouts_.end() && !found->second.ready()) continue;
            if (found != scouts_.end()) {
                SCREE_ASSIGN(const std::optional<Path> path, Result(found->second.wait()));
                if (path && !breached_[kind]) tell("A breach!");
                breached_[kind] = path.has_value();
            }
            scouts_.insert_or_assign(kind,
                                     engine_.find_path({4, kGround, 64}, kLampFoot, breed_of(kind).desc));
        }
        return {};
    }

    void attack_wall(const Character& one, Attacker& attacker) {
        if (attacker.kind == Kind::kSapper) {
            blow_up({kWallX + 1, kGround + 4, one.position.z}, kBlastRadius + 1);
            attacker.hurt(breed_of(Kind::kSapper).health, Cause::kItself);
        } else if (roll() < 0.35) {
            const bool is_brute = attacker.kind == Kind::kBrute;
            const Sphere blow{
                {kWallX + 3 * roll(), kGround + one.desc.height * roll(), one.position.z + 4 * roll() - 2},
                is_brute ? 3.2 : 2};
            engine_.add(Edit{.shape = blow,
                             .mode = EditMode::kErase,
                             .filter = is_brute ? MaterialSet{kWood, kStone, kGravel} : MaterialSet{kWood}});
        }
    }

    void suffer(const Character& one, Attacker& attacker) {
        if (attacker.burning > 0) {
            attacker.hurt(0.5, Cause::kFire);
            // It carries the flames with it, also to the gate.
            engine_.add(Edit{
                Sphere{one.position + Vec3{0, one.desc.height, 0}, 2}, EditMode::kPlace, kFire, {}, {kAir}});
        }
        // Nobody swims for long in armor, or climbs out of the chasm.
        if (one.footing == Footing::kSwimming) attacker.hurt(0.2, Cause::kFlood);
        if (one.position.y < kGround - 6 || one.position.z > kLand.max.z + 4)
            attacker.hurt(attacker.health, attacker.awash > 0 ? Cause::kFlood : Cause::kBlast);
        // One that finds no way at all gives up in the end.
        if (one.status == PathStatus::kNoWay) attacker.hurt(0.03, attacker.cause);
        for (int* ticks : {&attacker.burning, &attacker.awash})
            *ticks = std::max(*ticks - kTicksBetweenOrders, 0);
    }

    /// Each kill in a quick row is worth more.
    void score_kill(const Attacker& attacker) {
        constexpr int kTicksInRow = 45;
        constexpr std::array<std::string_view, 4> kCheers{"Blown away!", "Inferno!", "Crushed!",
                                                          "Swept away!"};
        ++kills_.at(static_cast<size_t>(attacker.cause));
        if (attacker.cause == Cause::kItself) return;
        row_ = tick_ - std::exchange(kill_tick_, tick_) <= kTicksInRow ? row_ + 1 : 1;
        score_ += breed_of(attacker.kind).points * std::min(row_, 5);
        if (row_ >= 3) tell(kCheers.at(static_cast<size_t>(attacker.cause)));
    }

    /// Gives whether it is still in the fight.
    Result<bool> command(const Character& one, Attacker& attacker) {
        const Breed& breed = breed_of(attacker.kind);
        if (attacker.health > 0) suffer(one, attacker);
        if (attacker.health <= 0) {
            score_kill(attacker);
            engine_.add(
                Edit{Sphere{one.position + Vec3{0, 3, 0}, 2.5}, EditMode::kPlace, kSmoke, {}, {kAir}});
            return false;
        }
        if (length(one.position - kLampFoot) < 7) {
            keep_ = std::max(keep_ - breed.harm, 0);
            tell("They are at the lamp!");
            return false;
        }
        const bool goes_in = breached_[attacker.kind] || one.position.x > kWallX + 4;
        // With no order it drifts, wherever the current takes it.
        const Order order = attacker.awash > 0 ? Order{} : Order{.goal = goes_in ? kLampFoot : attacker.post};
        if (order != one.order) SCREE_TRY(engine_.physics().set_character(one.id, {order}));
        if (!goes_in && attacker.awash == 0 && std::abs(one.position.x - kWallX) < one.desc.radius + 4)
            attack_wall(one, attacker);
        return true;
    }

    Result<> command_attackers() {
        if (tick_ % (6 * kTicksBetweenOrders) == 0) SCREE_TRY(scout());
        for (const Character& one : engine_.physics().characters()) {
            const auto found = attackers_.find(one.id);
            if (found == attackers_.end()) continue;
            SCREE_ASSIGN(const bool fights, command(one, found->second));
            if (fights) continue;
            attackers_.erase(found);
            SCREE_TRY(engine_.physics().remove_character(one.id));
        }
        // A ball that has landed softly, as in water, has a fuse.
        if (!balls_.empty() && tick_ - balls_.begin()->second > 100) {
            const Result<Body> ball = engine_.physics().body(balls_.begin()->first);
            if (ball) SCREE_TRY(burst(ball->id, ball->position));
            if (!ball) balls_.erase(balls_.begin());
        }
        if (keep_ == 0) outcome_ = Outcome::kLost;
        return {};
    }

    /// It shuts again, the land dries, and the pond fills a layer at a time.
    void tend_sluice() {
        constexpr int kTicksForLayer = 38;
        const int since = ticks_since(Weapon::kSluice) - kSluiceOpenTicks;
        if (since == 0) engine_.add(Edit{kSluiceGate, EditMode::kPlace, kMetal, Rgb{122, 74, 50}});
        if (since == kTicksForLayer)
            engine_.add(Edit{.shape = kLand, .mode = EditMode::kErase, .filter = {kWater}});
        const int layers = since / kTicksForLayer;
        if (since > 0 && since % kTicksForLayer == 0 && layers <= kPond.size().y)
            engine_.add(Edit{Box{kPond.min, {kPond.max.x, kPond.min.y + layers, kPond.max.z}},
                             EditMode::kPlace,
                             kWater,
                             {},
                             {kAir}});
    }

    static std::shared_ptr<const Model> make_ball() {
        Model model{*CellGrid::create({{}, {2, 2, 2}})};
        for (int i = 0; i < 8; ++i) model.cells.set({i & 1, i >> 1 & 1, i >> 2}, Cell::of(kMetal));
        return std::make_shared<const Model>(std::move(model));
    }

    Engine& engine_;
    std::shared_ptr<const Model> ball_ = make_ball();
    Outcome outcome_ = Outcome::kOpen;
    int tick_ = 0;
    int score_ = 0;
    int keep_ = kFullKeep;
    std::array<int, 5> kills_{};  ///< By cause.
    bool gate_has_burned_ = false;
    int row_ = 0;
    int kill_tick_ = 0;
    size_t wave_ = 0;
    size_t sent_ = 0;  ///< The letters of the wave that have been used.
    int next_attacker_ = 60;
    std::array<int, 4> used_{-9999, -9999, -9999, -9999};  ///< The tick at which each weapon last was.
    uint64_t rng_ = 1;
    std::map<CharacterId, Attacker> attackers_;
    std::map<BodyId, int> balls_;  ///< With the tick at which each was shot.
    std::map<Kind, Ticket<std::optional<Path>>> scouts_;
    std::map<Kind, bool> breached_;
    std::string_view news_;
    int news_tick_ = 0;
};

}  // namespace siege
