#pragma once

#include <scree/model.h>

#include <list>
#include <map>
#include <memory>

#include "gpu/context.h"
#include "voxel/layout.h"

namespace scree {

class WorldStore;

/// The GPU's copies of the models that one renderer draws in one world. They share a few large buffers.
class ModelCache {
public:
    struct Copy {
        Box box;             ///< The model's tight box.
        Address cells = 0;   ///< As BvhNode::cells. 0 if the box is empty.
        uint32_t words = 0;  ///< At `cells`. The last are the list of its emissive cells; see EmissiveLeaf.
        uint32_t emissive_cells = 0;
        uint64_t id = 0;  ///< No other copy has had it.
    };

    /// A new copy has its cells after the next upload(). It does not wait.
    [[nodiscard]] Result<Copy> copy_of(WorldStore& store, const std::shared_ptr<const Model>& model);
    /// Frees the room of the models that are gone, for later copies.
    void drop_expired();
    /// Gives back the buffers that hold no copy.
    void shrink();
    void upload(gpu::Commands& commands);

private:
    struct Page {
        gpu::Buffer buffer;
        std::map<uint64_t, uint64_t> gaps;  ///< The free ranges: their bytes, by their offsets.
    };
    struct Range {
        Page* page = nullptr;
        uint64_t offset = 0;
        uint64_t bytes = 0;
    };
    struct Entry {
        Copy copy;
        Range range;
        gpu::Buffer staged;  ///< Its words, until they are uploaded.
    };

    Result<Range> take(gpu::Context& context, uint64_t bytes);
    static void release(Range range);

    std::list<Page> pages_;
    std::map<std::weak_ptr<const Model>, Entry, std::owner_less<>> entries_;
    uint64_t copies_made_ = 0;
    bool has_staged_ = false;
};

}  // namespace scree
