// The panel of the chosen tool.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/sandbox.h"
#include "sandbox/ui/tool_names.h"

namespace scree::sandbox {
namespace {

/// A world can have thousands of colors, as from a textured mesh. The panel shows the first ones.
constexpr size_t kMaxSwatches = 1024;

// Nine hues in three shades, and nine grays.
constexpr std::array<Rgb, 36> kBasicColors{{
    // clang-format off
    {240, 150, 140}, {248, 196, 140}, {250, 232, 160}, {184, 224, 150}, {150, 220, 208}, {156, 196, 244}, {196, 168, 236}, {244, 176, 208}, {222, 196, 160},
    {214, 64, 56}, {236, 136, 48}, {240, 200, 64}, {96, 172, 72}, {48, 168, 156}, {64, 124, 212}, {136, 92, 196}, {220, 96, 156}, {160, 112, 68},
    {132, 36, 36}, {156, 80, 28}, {156, 124, 32}, {44, 104, 52}, {24, 100, 100}, {36, 68, 136}, {80, 52, 124}, {136, 48, 96}, {92, 60, 40},
    {250, 250, 246}, {222, 222, 220}, {192, 192, 192}, {162, 162, 164}, {132, 132, 136}, {102, 102, 108}, {74, 74, 80}, {46, 46, 52}, {20, 20, 24},
    // clang-format on
}};

/// The world's colors, those of a .vox file first and in its editor's order.
std::vector<Look> palette_looks(const World& world) {
    const std::span<const Look> all = world.palette();
    std::vector<Look> looks(all.begin(), all.begin() + std::min<ptrdiff_t>(std::ssize(all), kMaxSwatches));
    std::ranges::stable_sort(looks, {},
                             [](const Look& look) { return look.vox_index != 0 ? look.vox_place : 256; });
    std::vector<Look> distinct;
    for (const Look& look : looks) {
        if (std::ranges::find(distinct, look) == distinct.end()) distinct.push_back(look);
    }
    return distinct;
}

/// A drop-down list of all materials, or of the solids.
void choose_material(Ui& ui, std::string_view label, const MaterialTable& table, MaterialId& id,
                     bool solids_only = false) {
    std::vector<const Material*> materials = bar_materials(table);
    if (solids_only)
        std::erase_if(materials, [](const Material* material) { return material->phase != Phase::kSolid; });
    std::vector<std::string> names;
    names.reserve(materials.size());
    for (const Material* material : materials) names.push_back(with_capital(material->name));
    auto chosen = static_cast<size_t>(std::ranges::find(materials, id, &Material::id) - materials.begin());
    if (ui.drop_down(label, chosen, names)) id = materials[chosen]->id;
}

}  // namespace

void Sandbox::show_tool_panel() {
    Ui& ui = app_.ui();
    show_cell_size();
    if (document_.only_functions()) return;
    const ToolName& name = *std::ranges::find(kToolNames, brush_.tool, &ToolName::tool);
    ui.text(name.label, TextStyle::kHeading);
    if (brush_.has_forms()) {
        show_drawing_panel();
    } else if (brush_.tool == Tool::kPick) {
        show_pick_panel();
    } else if (brush_.tool == Tool::kSelect) {
        show_selection_panel();
    } else if (brush_.tool == Tool::kRemove) {
        ui.text(fmt::format("Springs and drains in this world: {}", live().engine().emitters().size()),
                TextStyle::kDim);
    } else {
        show_brush_shape();
        if (brush_.adds()) show_loose_materials();
        if (brush_.tool != Tool::kThrow) return;
        choose_material(ui, "Material", live().world().materials(), brush_.material, true);
        ui.check_box("Like the first body", brush_.copies, "Throws a copy of the world's first body");
    }
}

void Sandbox::show_cell_size() {
    if (document_.given_cell_size() == 0) return;
    Ui& ui = app_.ui();
    ui.text("Voxel size", TextStyle::kHeading);
    double doublings = std::log2(document_.coarseness());
    if (ui.slider("Doublings", doublings, -3, 3)) document_.set_coarseness(std::exp2(doublings));
    ui.label(fmt::format("cell_size = {:.3g}", document_.given_cell_size() * document_.coarseness()),
             TextStyle::kDim);
    if (ui.button("Reset", {.enabled = document_.coarseness() != 1})) document_.set_coarseness(1);
}

void Sandbox::show_brush_shape() {
    Ui& ui = app_.ui();
    ui.slider("Size", brush_.size, 1, kMaxBrushSize);
    if (brush_.tool == Tool::kBlast || brush_.tool == Tool::kSoften) return;
    if (size_t shape = brush_.cube ? 1 : 0;
        ui.drop_down("Shape", shape, std::array<std::string, 2>{"Ball", "Cube"}))
        brush_.cube = shape == 1;
}

void Sandbox::show_loose_materials() {
    Ui& ui = app_.ui();
    ui.separator();
    ui.grid(1, [&] {
        int number = 0;
        for (const Material* material : bar_materials(live().world().materials())) {
            const std::string key = ++number <= 9 ? std::to_string(number) : "";
            if (material->phase == Phase::kSolid) continue;
            const ButtonDesc look{
                .selected = material->id == brush_.material, .key = key, .swatch = material->look.color};
            if (ui.button(with_capital(material->name), look)) brush_.choose(*material);
        }
    });
}

void Sandbox::show_drawing_panel() {
    Ui& ui = app_.ui();
    ui.grid(2, [&] {
        for (const FormName& form : kFormNames) show_button(app_, actions_, form.label, form.hint);
    });
    ui.check_box("Smooth terrain", brush_.smooth, "Works on smooth terrain, not on cells");
    if (brush_.drawn_form() == Form::kBox) {
        ui.slider("Depth", brush_.depth, 1, kMaxBrushSize);
    } else if (brush_.drawn_form() != Form::kFill) {
        show_brush_shape();
    }
    if (!brush_.smooth) show_mirror();
    if (brush_.tool == Tool::kDig) return;
    ui.separator();
    if (brush_.tool == Tool::kBuild) {
        choose_material(ui, "Material", live().world().materials(), brush_.material);
        if (brush_.smooth) return;
        ui.check_box("Build in color", brush_.colored, "Otherwise cells have their material's own color");
    }
    if (ui.color("Color", brush_.color)) brush_.colored = true;
    show_palettes();
}

void Sandbox::show_mirror() {
    Ui& ui = app_.ui();
    size_t chosen = brush_.mirror ? brush_.mirror->axis + 1 : 0;
    if (ui.drop_down("Mirror", chosen,
                     std::array<std::string, 4>{"Off", "Across x", "Across y", "Across z"})) {
        brush_.mirror =
            chosen == 0 ? std::nullopt : std::optional(middle_mirror(static_cast<int>(chosen) - 1));
    }
    if (!brush_.mirror) return;
    const Box room = live().work_box();
    const int axis = brush_.mirror->axis;
    if (double at = brush_.mirror->doubled / 2.0;
        ui.number_field("Plane at", at, room.min[axis], room.max[axis]))
        brush_.mirror->doubled = static_cast<int32_t>(std::lround(2 * at));
}

void Sandbox::show_palettes() {
    Ui& ui = app_.ui();
    const auto palette = [&](std::string_view title, std::span<const Look> looks) {
        if (looks.empty()) return;
        ui.label(title, TextStyle::kDim);
        std::vector<Rgb> colors(looks.size());
        std::ranges::transform(looks, colors.begin(), &Look::color);
        const bool has_swatch = brush_.swatch && brush_.swatch->color == brush_.color;
        const auto chosen = has_swatch ? std::ranges::find(looks, *brush_.swatch)
                                       : std::ranges::find(looks, brush_.color, &Look::color);
        if (const std::optional<size_t> clicked = ui.swatches(title, colors, chosen - looks.begin()))
            brush_.choose(looks[*clicked]);
    };
    std::array<Look, kBasicColors.size()> basic;
    std::ranges::transform(kBasicColors, basic.begin(), [](Rgb color) { return Look{color}; });
    // The world's palette grows, so it comes last, where that moves nothing.
    palette("Basic colors", basic);
    palette("The model's palette", palette_looks(live().world()));
}

void Sandbox::show_pick_panel() {
    Ui& ui = app_.ui();
    const MaterialTable& materials = live().world().materials();
    if (ui.color("Color", brush_.color)) brush_.colored = true;
    ui.separator();
    ui.text("All cells of this color become", TextStyle::kDim);
    if (materials.find(new_material_) == nullptr) new_material_ = brush_.material;
    choose_material(ui, "Material", materials, new_material_);
    ui.grid(1, [&] {
        if (!ui.button("Change their material",
                       {.enabled = editable(), .hint = "Painted cells keep their color"}))
            return;
        const Result<uint64_t> count = Modeler::set_material(live(), brush_.color, new_material_);
        if (!notices_.check(Topic::kEdit, count)) return;
        notices_.tell(*count == 0 ? "No cell has this color"
                                  : fmt::format("Cells that are now {}: {}",
                                                materials.find(new_material_)->name, *count));
    });
    ui.separator();
    show_palettes();
}

void Sandbox::show_selection_panel() {
    Ui& ui = app_.ui();
    const auto buttons = [&](int columns, std::initializer_list<std::string_view> labels) {
        ui.grid(columns, [&] {
            for (const std::string_view label : labels) show_button(app_, actions_, label);
        });
    };
    const Int3 size = modeler_.selection().box().size();
    ui.label(modeler_.selection().empty() ? "Nothing is selected"
                                          : fmt::format("{} × {} × {} cells", size.x, size.y, size.z),
             TextStyle::kDim);
    buttons(2, {"Select all", "Delete"});
    buttons(3, {"Cut", "Copy", "Paste"});
    buttons(1, {"Place a model…"});
    ui.separator();
    buttons(1, {"Move"});
    buttons(3, {"x - 1", "y - 1", "z - 1", "x + 1", "y + 1", "z + 1"});
    buttons(2, {"Turn", "Tip over"});
    buttons(3, {"Flip x", "Flip y", "Flip z"});
    ui.separator();
    buttons(1, {"Copy across the mirror"});
    show_mirror();
}

}  // namespace scree::sandbox
