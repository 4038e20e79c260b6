// The objects that more than one part of the API uses.
#pragma once

#include <scree/engine.h>
#include <scree/function.h>

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "c_api/registry.h"

namespace scree::c_api {

struct DeviceObject : Object {
    static constexpr const char* kName = "device";
    explicit DeviceObject(Device made) : device(std::move(made)) {}

    Device device;
};

struct ModelObject : Object {
    static constexpr const char* kName = "model";
    explicit ModelObject(Model made) : model(std::make_shared<Model>(std::move(made))) {}

    std::shared_ptr<const Model> model;
};

struct EventLists {
    std::vector<ScreeReactionEvent> reactions;
    std::vector<ScreeContactEvent> contacts;
    std::vector<ScreePieceEvent> pieces;
    std::vector<ScreeSplashEvent> splashes;
    std::vector<ScreeTouchEvent> touches;
    bool overflowed = false;
};

struct WorldObject : Object {
    static constexpr const char* kName = "world";
    explicit WorldObject(Engine made) : engine(std::move(made)) {}

    [[nodiscard]] const std::shared_ptr<const Model>& model(ScreeModelId id) const {
        return child<ModelObject>(id, "this world").model;
    }

    /// Rejects a world whose cells cannot all be exported.
    void require_bounded() const {
        if (land_is_live)
            reject("the world is an endless function; load a `region` of it to bake that into cells");
    }

    Engine engine;
    std::vector<DistanceFunction> functions;  ///< A scene's live ones.
    bool land_is_live = false;                ///< As in Scene.
    std::deque<std::string> warnings;         ///< Those not yet taken.

    // What the caller was last given pointers into.
    std::string taken_warning;
    std::vector<ScreeBodyId> listed_bodies;
    std::vector<ScreeCharacterId> listed_characters;
    EventLists taken_events;
};

}  // namespace scree::c_api
