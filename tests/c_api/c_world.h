// A small world behind the C API, and shorthands for its tests.
#pragma once

#include <gmock/gmock.h>
#include <scree/cell.h>
#include <scree/scree_c.h>

#include <string>
#include <vector>

#include "support/support.h"

namespace scree::test {

/// Fails the test, with the library's message, unless the call has succeeded.
inline void ok(ScreeStatus status) {
    if (status != SCREE_OK) throw std::runtime_error(scree_last_error());
}

MATCHER_P2(fails_with, status, words, "") {
    *result_listener << "whose message is: " << scree_last_error();
    return arg == status && std::string(scree_last_error()).find(words) != std::string::npos;
}

inline auto is_refused(const char* words) { return fails_with(SCREE_ERROR_INVALID_INPUT, words); }
inline auto is_stale(const char* kind) {
    return fails_with(SCREE_ERROR_INVALID_ID, std::string("no ") + kind);
}

inline ScreeDeviceId make_c_device() {
    ScreeDeviceDesc desc = scree_default_device_desc();
    desc.cache_folder = "";
    ScreeDeviceId device = 0;
    ok(scree_device_create(&desc, &device));
    return device;
}

inline ScreeEditDesc box_edit(ScreeBox box, ScreeMaterial material) {
    ScreeEditDesc edit = scree_default_edit_desc();
    edit.shape = SCREE_SHAPE_BOX;
    edit.box = box;
    edit.material = material;
    return edit;
}

/// A world of 32 x 32 x 32 cells of air.
class CWorldTest : public testing::Test {
protected:
    void TearDown() override { scree_device_destroy(device_); }

    [[nodiscard]] ScreeWorldId make_world(ScreeInt3 size = {32, 32, 32}) const {
        ScreeWorldDesc desc = scree_default_world_desc();
        desc.bounds.max = size;
        ScreeWorldId world = 0;
        ok(scree_world_create(device_, &desc, &world));
        return world;
    }

    /// Puts the world of a scene file's text in the place of `world_`.
    void load(const std::string& scene) {
        const std::string path = folder_.write("scene.toml", scene).string();
        ScreeLoadDesc desc = scree_default_load_desc();
        desc.input = path.c_str();
        ok(scree_world_load(device_, &desc, &world_));
    }

    void fill(ScreeBox box, ScreeMaterial material) const {
        const ScreeEditDesc edit = box_edit(box, material);
        ok(scree_world_edit(world_, &edit, nullptr));
    }

    void run(uint64_t ticks) const {
        ScreeTicketId ticket = 0;
        ok(scree_world_step(world_, ticks, &ticket));
        ok(scree_ticket_wait(ticket));
    }

    [[nodiscard]] ScreeCounts count(const ScreeBox* box = nullptr) const {
        ScreeTicketId ticket = 0;
        ScreeCounts counts{};
        ok(scree_world_count_cells(world_, box, &ticket));
        ok(scree_ticket_get_counts(ticket, &counts));
        return counts;
    }

    /// A cube of one material.
    [[nodiscard]] ScreeModelId make_cube(int32_t edge, ScreeMaterial material) const {
        const std::vector<ScreeMaterial> cells(static_cast<size_t>(edge) * edge * edge, material);
        ScreeModelDesc desc = scree_default_model_desc();
        desc.cells = cells.data();
        desc.size = {edge, edge, edge};
        ScreeModelId model = 0;
        ok(scree_model_create(world_, &desc, &model));
        return model;
    }

    /// A cube of 4 x 4 x 4 cells.
    [[nodiscard]] ScreeBodyId add_body(ScreeVec3 position, ScreeMaterial material = kMetal) const {
        ScreeBodyDesc desc = scree_default_body_desc();
        desc.model = make_cube(4, material);
        desc.position = position;
        ScreeBodyId body = 0;
        ok(scree_body_create(world_, &desc, &body));
        ok(scree_model_destroy(desc.model));
        return body;
    }

    [[nodiscard]] ScreeCharacterId add_character(ScreeVec3 position) const {
        ScreeCharacterDesc desc = scree_default_character_desc();
        desc.position = position;
        ScreeCharacterId character = 0;
        ok(scree_character_create(world_, &desc, &character));
        return character;
    }

    [[nodiscard]] ScreeRendererId make_renderer(int32_t width, int32_t height, double scale = 1) const {
        ScreeRendererDesc desc = scree_default_renderer_desc();
        desc.width = width;
        desc.height = height;
        desc.scale = scale;
        ScreeRendererId renderer = 0;
        ok(scree_renderer_create(device_, &desc, &renderer));
        return renderer;
    }

    ScratchFolder folder_;
    ScreeDeviceId device_ = make_c_device();
    ScreeWorldId world_ = make_world();
};

}  // namespace scree::test
