// The calls of Physics that name characters, and the check of commands from outside.
#include "core/try.h"
#include "physics/character/character_desc.h"
#include "physics/character/cylinders.h"
#include "physics/physics_front.h"

namespace scree {
namespace physics {

std::vector<Character> PhysicsFront::characters() const {
    std::vector<CharacterState> all;
    all.reserve(world_.state().characters.size());
    for (const Character& one : world_.state().characters) all.push_back({one});
    for (const Command& command : waiting_) apply_to_characters(command, all);
    return {all.begin(), all.end()};
}

Result<Character> PhysicsFront::character(CharacterId id) const {
    std::vector<CharacterState> own;
    const std::vector<CharacterState>& all = world_.state().characters;
    if (const auto found = std::ranges::find(all, id, &Character::id); found != all.end())
        own.push_back(*found);
    for (const Command& command : waiting_) {
        const auto* added = std::get_if<AddCharacter>(&command);
        if (added == nullptr || added->character.id == id) apply_to_characters(command, own);
    }
    if (own.empty()) return fail("this world has no character {}", id);
    return Character(own.front());
}

Result<CharacterId> PhysicsFront::restore_character(Character character) {
    SCREE_TRY(check_character(character, desc_.materials));
    if (world_.state().characters.size() + waiting_.size() >= kMaxCharacters &&
        characters().size() >= kMaxCharacters)
        return fail("a world holds at most {} characters", kMaxCharacters);
    flush();
    const bool is_free = character.id != 0 && character.id < kFirstWildId && !this->character(character.id) &&
                         std::ranges::count(view_.animals, character.id, &Animal::id) == 0;
    if (!is_free) character.id = last_character_id_ + 1;
    last_character_id_ = std::max(last_character_id_, character.id);
    submit(AddCharacter{character});
    return character.id;
}

Result<> PhysicsFront::obey(const Command& command, Physics& physics) {
    const auto done = [](const auto& result) { return result ? Result<>() : result.error(); };
    flush();
    if (const auto* own = std::get_if<AddBody>(&command)) return done(restore_body(own->body));
    if (const auto* own = std::get_if<RemoveBody>(&command)) return physics.remove_body(own->id);
    if (const auto* own = std::get_if<SetBody>(&command)) return physics.set_body(own->id, own->change);
    if (const auto* own = std::get_if<PushBody>(&command)) return push(*own);
    if (const auto* own = std::get_if<AddJoint>(&command)) return done(restore_joint(own->joint));
    if (const auto* own = std::get_if<SetMotor>(&command))
        return physics.set_motor(own->id, own->speed, own->force);
    if (const auto* own = std::get_if<RemoveJoint>(&command)) return physics.remove_joint(own->id);
    if (const auto* own = std::get_if<AddCharacter>(&command)) return done(restore_character(own->character));
    if (const auto* own = std::get_if<SetCharacter>(&command))
        return physics.set_character(own->id, own->change);
    if (const auto* own = std::get_if<RemoveCharacter>(&command)) return physics.remove_character(own->id);
    return obey_view_change(command);
}

Result<> PhysicsFront::obey_view_change(Command command) {
    constexpr int kMaxWildlife = 4096;
    if (const auto* own = std::get_if<SetPlayer>(&command); own != nullptr && own->after)
        SCREE_TRY(check_desc(within_limits(own->after->desc), desc_.materials));
    if (const auto* own = std::get_if<SetWildlife>(&command); own != nullptr && own->count > kMaxWildlife)
        return fail("the wildlife must be at most {}", kMaxWildlife);
    if (auto* own = std::get_if<SetAnimal>(&command); own != nullptr && !own->before) {
        if (!own->after) return fail("a command to set an animal has none");
        CharacterId& id = own->after->id;
        if (id == 0 || id >= kFirstWildId || character(id) ||
            std::ranges::count(view_.animals, id, &Animal::id) > 0)
            id = last_character_id_ + 1;
        last_character_id_ = std::max(last_character_id_, id);
    }
    submit(std::move(command));
    publish();
    return {};
}

}  // namespace physics

std::vector<Character> Physics::characters() const { return impl_->characters(); }
Result<Character> Physics::character(CharacterId id) const { return impl_->character(id); }

Result<CharacterId> Physics::add_character(const Character& character) {
    Character added = character;
    added.id = 0;
    return impl_->restore_character(std::move(added));
}

Result<> Physics::set_character(CharacterId id, const CharacterChange& change) {
    SCREE_TRY(character(id));
    const Character given{change.position.value_or(Vec3{}), change.order.value_or(Order{}),
                          change.desc.value_or(CharacterDesc{}), change.velocity.value_or(Vec3{}),
                          change.yaw.value_or(0)};
    SCREE_TRY(physics::check_character(given, impl_->desc_.materials));
    impl_->submit(physics::SetCharacter{id, change});
    return {};
}

Result<> Physics::remove_character(CharacterId id) {
    SCREE_TRY(character(id));
    impl_->submit(physics::RemoveCharacter{id});
    return {};
}

std::optional<CharacterHit> Physics::cast(const Ray& ray) const {
    impl_->flush();
    std::optional<CharacterHit> nearest;
    physics::for_each_cylinder(impl_->world_.state(), [&](const physics::Cylinder& one) {
        const std::optional<CharacterHit> hit = physics::cast_at(one, ray);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    });
    return nearest;
}

}  // namespace scree
