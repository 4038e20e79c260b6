#include "c_api/registry.h"

#include <unordered_map>

namespace scree::c_api {
namespace {

/// Its mutex is held only for a look-up, and no device's mutex is taken under it.
struct Registry {
    std::mutex mutex;
    uint64_t last_id = 0;  ///< One count for all kinds, so that an id of the wrong kind is caught too.
    std::unordered_map<uint64_t, std::unique_ptr<Object>> objects;
};

/// It is never destroyed: at exit, the Vulkan driver may be gone before the objects that a program has left.
Registry& registry() {
    static auto* const instance = new Registry;
    return *instance;
}

}  // namespace

void reject_id(const char* owner, const char* kind, uint64_t id) {
    throw Failure(SCREE_ERROR_INVALID_ID,
                  fmt::format("{} has no {} with the id {}; it may have been destroyed", owner, kind, id));
}

uint64_t Object::add(std::unique_ptr<Object> object) {
    const std::lock_guard lock(registry().mutex);
    const uint64_t id = object->id_ = ++registry().last_id;
    registry().objects[id] = std::move(object);
    return id;
}

uint64_t Object::add_root(std::unique_ptr<Object> root) {
    root->device_mutex_ = std::make_shared<std::mutex>();
    return add(std::move(root));
}

uint64_t Object::add_child(std::unique_ptr<Object> child) {
    Object* const added = child.get();
    added->parent_ = this;
    added->device_mutex_ = device_mutex_;
    const uint64_t id = add(std::move(child));
    children_[id] = added;
    return id;
}

void Object::destroy() {
    while (!children_.empty()) children_.rbegin()->second->destroy();
    if (parent_ != nullptr) parent_->children_.erase(id_);
    // Declared first, so that the destructor, which may wait for the GPU, runs with the registry unlocked.
    std::unique_ptr<Object> self;
    const std::lock_guard lock(registry().mutex);
    self = std::move(registry().objects.extract(id_).mapped());
}

DeviceLock::DeviceLock(uint64_t id) {
    std::unique_lock look_up(registry().mutex);
    const auto found = registry().objects.find(id);
    if (found == registry().objects.end()) return;
    Object* const object = found->second.get();
    mutex_ = object->device_mutex_;
    look_up.unlock();

    lock_ = std::unique_lock(*mutex_);
    // The thread that had the device may have destroyed the object.
    look_up.lock();
    if (registry().objects.contains(id)) object_ = object;
}

}  // namespace scree::c_api
