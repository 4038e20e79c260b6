#pragma once

#include <scree/material.h>
#include <scree/model.h>

#include "core/srgb.h"
#include "core/try.h"

namespace scree::io {

/// How a cell of `model` looks: as its palette says, or else as its material does.
inline Result<Look> look_of(Cell cell, const Model& model, const MaterialTable& materials) {
    const uint16_t color = cell.color();
    if (color != 0 && color < kDirectColor) {
        if (color <= model.palette.size()) return model.palette[color - 1];
        return fail("the model uses color {}, and its palette has {}", color, model.palette.size());
    }
    const Material* material = materials.find(cell.material());
    if (material == nullptr) return fail("the model has cells of the unknown material {}", cell.material());
    Look look = material->look;
    if (color != 0) look.color = rgb_of_direct(color);
    return look;
}

}  // namespace scree::io
