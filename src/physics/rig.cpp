#include "physics/rig.h"

#include <algorithm>
#include <numbers>

#include "core/for_each.h"
#include "core/text.h"

namespace scree::physics {

Limb Limb::of(std::initializer_list<Block> blocks, Vec3 joint, double swing, double nod, bool mirrored) {
    const auto placed = [&](const Box& box) {
        return mirrored ? Box{{-box.max.x, box.min.y, box.min.z}, {-box.min.x, box.max.y, box.max.z}} : box;
    };
    Box all;
    for (const Block& block : blocks) all = unite(all, placed(block.box));
    Model model{*CellGrid::create(all)};
    for (const Block& block : blocks) {
        const auto channel = [&](int shift) { return static_cast<uint8_t>(block.rgb >> shift); };
        model.palette.push_back({{channel(16), channel(8), channel(0)}});
        const Cell value = Cell::of(kStone, static_cast<uint16_t>(model.palette.size()));
        for_each_in(placed(block.box), [&](Int3 cell) { model.cells.set(cell, value); });
    }
    if (mirrored) joint.x = -joint.x;
    return {std::make_shared<const Model>(std::move(model)), joint, swing, nod};
}

void Rig::add_pair(std::initializer_list<Block> blocks, Vec3 joint, double swing) {
    limbs.push_back(Limb::of(blocks, joint, swing));
    limbs.push_back(Limb::of(blocks, joint, -swing, 0, true));
}

void add_posed(const Rig& rig, const Pose& pose, std::vector<PosedModel>& models) {
    const Rotation turn = Rotation::about({0, 1, 0}, -pose.heading);
    const double phase = std::sin(pose.stride) * pose.swing;
    const double scale = rig.scale * pose.size;
    // Spread legs are shorter.
    const Vec3 feet = pose.feet - Vec3{0, 0.6 * phase * phase * scale, 0};
    for (const Limb& limb : rig.limbs) {
        models.push_back(
            {.model = limb.model,
             .position = feet + turn * limb.joint * scale,
             .rotation = turn * Rotation::about({1, 0, 0}, limb.swing * phase + limb.nod * pose.pitch),
             .pivot = limb.joint,
             .scale = scale,
             .outlined = pose.outlined});
    }
}

namespace {

const Rig& player_rig() {
    constexpr uint32_t kSkin = 0xe6b088;
    constexpr uint32_t kHair = 0x553320;
    constexpr uint32_t kCoat = 0xc8452f;
    constexpr uint32_t kLeather = 0x5a3c28;
    constexpr uint32_t kStraw = 0xe0be68;
    static const Rig figure = [] {
        Rig made;
        made.limbs.push_back(Limb::of({{{{-4, 10, -2}, {4, 19, 2}}, kCoat},
                                       {{{-4, 11, -2}, {4, 12, 2}}, kLeather},
                                       {{{-1, 11, -2}, {1, 12, -1}}, kStraw},
                                       {{{-1, 12, -2}, {1, 19, -1}}, 0xf0e6d0},
                                       {{{-3, 18, -2}, {3, 20, 2}}, 0x2f7f86},
                                       {{{-3, 12, 2}, {3, 18, 5}}, 0x8a6a3c},
                                       {{{-2, 13, 5}, {2, 15, 6}}, kLeather},
                                       {{{-4, 18, 2}, {4, 20, 4}}, 0x6d8a58}},
                                      {0, 10, 0}));
        made.limbs.push_back(Limb::of({{{{-3, 20, -3}, {3, 26, 3}}, kSkin},
                                       {{{-3, 21, 1}, {3, 26, 3}}, kHair},
                                       {{{-3, 25, -3}, {3, 26, 3}}, kHair},
                                       {{{-2, 22, -3}, {-1, 24, -2}}, 0x20242c},
                                       {{{1, 22, -3}, {2, 24, -2}}, 0x20242c},
                                       {{{-1, 20, -3}, {1, 21, -2}}, 0xc07860},
                                       {{{-5, 26, -4}, {5, 27, 4}}, kStraw},
                                       {{{-4, 26, -5}, {4, 27, 5}}, kStraw},
                                       {{{-3, 27, -3}, {3, 28, 3}}, 0xc9a24e}},
                                      {0, 20, 0}, 0, 0.4));
        made.add_pair({{{{4, 10, -1}, {6, 19, 1}}, kCoat}, {{{4, 10, -1}, {6, 12, 1}}, kSkin}}, {5, 18, 0},
                      -0.7);
        made.add_pair({{{{0, 2, -2}, {3, 11, 1}}, 0x34496e},
                       {{{0, 0, -2}, {3, 4, 1}}, kLeather},
                       {{{0, 0, -3}, {3, 2, 1}}, kLeather}},
                      {2, 10, -0.5}, 0.65);
        return made;
    }();
    return figure;
}

const PartFrame& frame_of(const FigurePart& part, uint32_t frame) {
    const auto next = std::ranges::upper_bound(part.frames, frame, {}, &PartFrame::frame);
    return next == part.frames.begin() ? *next : *(next - 1);
}

/// How a part of a figure with one frame moves, by its name. `middle` is that of the figure.
Limb limb_of(const FigurePart& part, Vec3 middle) {
    const std::string name = lower_case(part.name);
    const auto is = [&](std::string_view word) { return name.find(word) != std::string::npos; };
    Limb limb{part.frames[0].model, part.frames[0].pivot};
    const Box box = limb.model->cells.box();
    const Vec3 offset = box.center() - middle;
    // Diagonal legs of four go together.
    const double side = (offset.x < 0 ? -1 : 1) * (offset.z < -box.size().z ? -1 : 1);
    limb.swing = side * ((is("leg") ? 0.65 : 0) - (is("arm") ? 0.7 : 0));
    // An editor puts the pivot in the middle, unless the artist has moved it.
    if (limb.swing != 0 && std::abs(limb.joint.y - box.center().y) <= 0.5) limb.joint.y = box.max.y - 0.5;
    return limb;
}

}  // namespace

void add_posed(const CharacterDesc& desc, Pose pose, std::vector<PosedModel>& models) {
    if (!desc.figure) {
        pose.size = desc.height / kPlayerHeight;
        add_posed(player_rig(), pose, models);
        return;
    }
    const Figure& figure = *desc.figure;
    const auto is_shown = [](const PartFrame& frame) {
        return frame.model && !frame.model->cells.box().empty();
    };
    Box all;
    for (const FigurePart& part : figure.parts) {
        if (!part.frames.empty() && is_shown(part.frames[0]))
            all = unite(all, part.frames[0].model->cells.box());
    }
    if (all.empty()) return;
    const Vec3 feet{all.center().x, static_cast<double>(all.min.y), all.center().z};
    const double scale = desc.height / all.size().y;
    const double cycle = pose.swing < 0.1 ? 0 : pose.stride / (2 * std::numbers::pi) + 0.5;
    const auto number = static_cast<uint32_t>(cycle > 0 ? std::min(cycle, 0.999) * figure.frame_count : 0);
    const Rotation turn = Rotation::about({0, 1, 0}, std::numbers::pi - pose.heading);
    for (const FigurePart& part : figure.parts) {
        if (part.frames.empty() || !is_shown(frame_of(part, number))) continue;
        const PartFrame& frame = frame_of(part, number);
        const Limb limb = figure.frame_count > 1 ? Limb{frame.model, frame.pivot} : limb_of(part, feet);
        models.push_back(
            {.model = limb.model,
             .position = pose.feet + turn * (limb.joint - feet) * scale,
             .rotation = turn * Rotation::about({1, 0, 0}, limb.swing * std::sin(pose.stride) * pose.swing),
             .pivot = limb.joint,
             .scale = scale,
             .outlined = pose.outlined});
    }
}

}  // namespace scree::physics
