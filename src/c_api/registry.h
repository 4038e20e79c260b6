// The objects behind the ids. They form a tree under each device, whose mutex guards the whole tree.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "c_api/errors.h"

namespace scree::c_api {

/// Throws a Failure with SCREE_ERROR_INVALID_ID.
[[noreturn]] void reject_id(const char* owner, const char* kind, uint64_t id);

/// Each kind of object derives from this, and has a `kName` for messages.
class Object {
public:
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Gives an id to an object that belongs to no other, which is a device.
    static uint64_t add_root(std::unique_ptr<Object> root);
    /// Gives an id to an object that is destroyed with this one, and before it.
    uint64_t add_child(std::unique_ptr<Object> child);
    /// Deletes this object and all under it.
    void destroy();

    /// Only for an object that belongs to a T.
    template <class T>
    [[nodiscard]] T& parent() const {
        return dynamic_cast<T&>(*parent_);
    }

    /// Throws unless the id names a T that belongs to this object, which the message calls `owner`.
    template <class T>
    [[nodiscard]] T& child(uint64_t id, const char* owner) const {
        const auto found = children_.find(id);
        T* const object = found != children_.end() ? dynamic_cast<T*>(found->second) : nullptr;
        if (object == nullptr) reject_id(owner, T::kName, id);
        return *object;
    }

private:
    friend class DeviceLock;
    static uint64_t add(std::unique_ptr<Object> object);

    uint64_t id_ = 0;
    Object* parent_ = nullptr;
    std::map<uint64_t, Object*> children_;
    std::shared_ptr<std::mutex> device_mutex_;
};

/// Finds the object of an id, and holds its device's mutex.
class DeviceLock {
public:
    explicit DeviceLock(uint64_t id);

    /// Null if the id names nothing.
    [[nodiscard]] Object* object() const { return object_; }

private:
    std::shared_ptr<std::mutex> mutex_;  ///< Shared, so that it outlives a device that is destroyed under it.
    std::unique_lock<std::mutex> lock_;
    Object* object_ = nullptr;
};

/// The frame of most entry points: calls `body` with the object of an id, while its device is locked.
template <class T, class Body>
ScreeStatus with(uint64_t id, const Body& body) noexcept {
    return guarded([&] {
        const DeviceLock lock(id);
        T* const object = dynamic_cast<T*>(lock.object());
        if (object == nullptr) reject_id("Scree", T::kName, id);
        body(*object);
    });
}

template <class T>
ScreeStatus destroy(uint64_t id) noexcept {
    return with<T>(id, [](T& object) { object.destroy(); });
}

}  // namespace scree::c_api
