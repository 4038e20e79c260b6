#include "smooth/rounded_model.h"

#include "core/for_each.h"
#include "core/srgb.h"
#include "smooth/field.h"

namespace scree {
namespace {

constexpr int kBlurredEdge = kBrickEdge + 2 * kDensityBand;
constexpr std::array kBlurredStrides{1, kBlurredEdge, kBlurredEdge* kBlurredEdge};
constexpr int kBlurredCells = kBlurredEdge * kBlurredEdge * kBlurredEdge;
/// A brick and the cells around it: x runs fastest, then y, then z.
using Neighborhood = std::array<uint32_t, kBlurredCells>;

/// The share of filled cells, in 4,096ths, under the weights 1, 4, 6, 4, 1. It is right only for the brick.
Neighborhood blurred_filling(const Neighborhood& values) {
    Neighborhood blurred;
    std::ranges::transform(values, blurred.begin(), [](uint32_t value) { return value != 0 ? 1U : 0U; });
    for (const int stride : kBlurredStrides) {
        const Neighborhood from = blurred;
        for (int i = 2 * stride; i < kBlurredCells - 2 * stride; ++i) {
            blurred[i] = from[i - 2 * stride] + 4 * (from[i - stride] + from[i + stride]) + 6 * from[i] +
                         from[i + 2 * stride];
        }
    }
    return blurred;
}

uint32_t rounded_sample(const Neighborhood& values, const Neighborhood& blurred, int at, uint32_t spare) {
    const bool inside = values[at] != 0;
    uint32_t value = values[at];
    bool thin = false;
    for (const int stride : kBlurredStrides) {
        const uint32_t before = values[at - stride];
        const uint32_t after = values[at + stride];
        thin = thin || ((before != 0) != inside && (after != 0) != inside);
        if (value == 0) value = before != 0 ? before : after;
    }
    // A wall or gap of one cell keeps most of its width.
    const uint32_t margin = thin ? 56 : 6;
    const uint32_t density = (blurred[at] * 255 + 2048) / 4096;
    return with_density(value != 0 ? value : spare, inside ? std::max(density, kInsideDensity + margin)
                                                           : std::min(density, kInsideDensity - 1 - margin));
}

}  // namespace

RoundedModel::RoundedModel(const Stamp& stamp) : model_(*stamp.model), turns_(stamp.quarter_turns & 3) {
    Int3 size = model_.cells.box().size();
    if (turns_ % 2 != 0) std::swap(size.x, size.z);
    box_ = {stamp.at, stamp.at + size};
}

Int3 RoundedModel::in_model(Int3 cell) const {
    Int3 place = cell - box_.min;
    Int3 size = box_.size();
    for (int turn = 0; turn < turns_; ++turn) {
        place = {size.z - 1 - place.z, place.y, place.x};
        std::swap(size.x, size.z);
    }
    return model_.cells.box().min + place;
}

uint32_t RoundedModel::value_of(Cell cell) const {
    uint16_t color = cell.color();
    if (color != 0 && color < kDirectColor) {
        color = color <= model_.palette.size() ? direct_color_of(model_.palette[color - 1].color) : 0;
    }
    return Cell::of(cell.material(), color).bits;
}

std::optional<Cell> RoundedModel::even_value(const Box& cells) const {
    const Int3 one = in_model(cells.min);
    const Int3 other = in_model(cells.max - Int3{1, 1, 1});
    const Box wanted{min(one, other), max(one, other) + Int3{1, 1, 1}};
    const Box held = intersect(wanted, model_.cells.box());
    const Cell first = held == wanted ? model_.cells.at(held.min) : Cell{};
    bool even = true;
    for_each_in(bricks_of(held), [&](Int3 brick) {
        even = even && model_.cells.stored_brick(brick) == nullptr &&
               model_.cells.at(brick * kBrickEdge) == first;
    });
    return even ? std::optional(Cell{value_of(first)}) : std::nullopt;
}

std::optional<Cell> RoundedModel::make_brick(Int3 brick, Brick& samples) const {
    const Box around = widened({brick * kBrickEdge, (brick + Int3{1, 1, 1}) * kBrickEdge}, kDensityBand);
    if (const std::optional<Cell> value = even_value(around)) return value;

    Neighborhood values;
    uint32_t spare = 0;
    size_t next = 0;
    for_each_in(around, [&](Int3 cell) {
        values[next] = value_of(model_.cells.at(in_model(cell)));
        spare = std::max(spare, values[next++]);
    });
    const Neighborhood blurred = blurred_filling(values);
    next = 0;
    for_each_in(widened({{}, around.size()}, -kDensityBand), [&](Int3 place) {
        const int at = place.x + kBlurredEdge * (place.y + kBlurredEdge * place.z);
        samples[next++] = {rounded_sample(values, blurred, at, spare)};
    });
    return std::nullopt;
}

}  // namespace scree
