#include "scene/models.h"

#include <functional>
#include <map>
#include <set>

#include "core/for_each.h"
#include "core/try.h"

namespace scree::scene {
namespace {

/// The cells of `grid` in `box`, each passed through `change`, which must leave air as it is.
template <class Change>
Result<CellGrid> transformed(const CellGrid& grid, const Box& box, Change change) {
    SCREE_ASSIGN(CellGrid result, CellGrid::create(box));
    for_each_in(bricks_of(box), [&](Int3 brick) {
        if (const Brick* stored = grid.stored_brick(brick)) {
            Brick cells;
            std::ranges::transform(*stored, cells.begin(), change);
            result.set_brick(brick, cells);
        } else {
            result.fill_brick(brick, change(grid.at(brick * kBrickEdge)));
        }
    });
    return result;
}

std::string hex(Rgb color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

int difference(Rgb a, Rgb b) { return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b); }

/// Restyles cells, working each distinct value out once.
class Stylist {
public:
    Stylist(const Model& model, const MaterialMap& ids, const FileEntry& entry, const MaterialTable& table)
        : model_(model), ids_(ids), entry_(entry), table_(table) {}

    Cell operator()(Cell cell) {
        if (cell.material() == kAir) return cell;
        const auto [known, is_new] = styled_.try_emplace(cell.bits);
        if (is_new) known->second = style(cell);
        return known->second;
    }

    /// Of the cells so far, and then the entries of a .vox file's palette that none of them has.
    [[nodiscard]] std::vector<Look> palette() const {
        std::vector<Look> looks = palette_;
        for (size_t entry = 0; entry < model_.palette.size(); ++entry) {
            const Look& look = model_.palette[entry];
            if (look.vox_index != 0 && !colors_.contains(static_cast<uint16_t>(entry + 1)))
                looks.push_back(look);
        }
        return looks;
    }

    void warn_of_unused(std::vector<std::string>& warnings) const {
        for (const Mapping& mapping : entry_.mappings) {
            if (std::ranges::any_of(colors_, [&](uint16_t color) { return matches(mapping, color); }))
                continue;
            warnings.push_back(
                mapping.place.say(fmt::format("no cell of {} has {}", entry_.name, describe(mapping))));
        }
    }

private:
    [[nodiscard]] Rgb rgb_of(uint16_t color) const { return model_.palette[color - 1].color; }

    [[nodiscard]] bool matches(const Mapping& mapping, uint16_t color) const {
        const auto* rgb = std::get_if<Rgb>(&mapping.from);
        return rgb != nullptr ? *rgb == rgb_of(color) : std::get<uint16_t>(mapping.from) == color;
    }

    [[nodiscard]] std::string describe(const Mapping& mapping) const {
        const auto* rgb = std::get_if<Rgb>(&mapping.from);
        if (rgb == nullptr) return fmt::format("the index {}", std::get<uint16_t>(mapping.from));
        if (colors_.empty()) return "a painted color";
        const uint16_t best =
            std::ranges::min(colors_, {}, [&](uint16_t color) { return difference(*rgb, rgb_of(color)); });
        return fmt::format("the color {}; the nearest is {}", hex(*rgb), hex(rgb_of(best)));
    }

    /// An index wins over a color, which several indices may share.
    [[nodiscard]] std::optional<MaterialId> mapped(uint16_t color) const {
        std::optional<MaterialId> material;
        for (const Mapping& mapping : entry_.mappings) {
            if (matches(mapping, color) && (!material || std::holds_alternative<uint16_t>(mapping.from)))
                material = mapping.material;
        }
        return material;
    }

    Cell style(Cell cell) {
        const bool painted = cell.color() != 0 && cell.color() < kDirectColor;
        if (painted) colors_.insert(cell.color());
        const MaterialId own = ids_[cell.material()];
        const MaterialId material =
            (painted ? mapped(cell.color()) : std::nullopt).value_or(entry_.material.value_or(own));
        const uint8_t state = material == own ? cell.state() : 0;
        if (!painted && !entry_.color) return Cell::of(material, cell.color(), state);

        // A plain color takes the surface of its new material, so that water shines and lava glows.
        Look look = entry_.color ? Look{} : model_.palette[cell.color() - 1];
        const Rgb color = entry_.color.value_or(look.color);
        const bool plain = look.metal == 0 && look.transparency == 0 && look.emission == 0;
        if (entry_.color || (plain && material != own)) look = table_.find(material)->look;
        look.color = color;
        if (painted) {
            look.vox_index = model_.palette[cell.color() - 1].vox_index;
            look.vox_place = model_.palette[cell.color() - 1].vox_place;
        }
        return Cell::of(material, color_for(look), state);
    }

    uint16_t color_for(const Look& look) {
        auto found = std::ranges::find_if(
            palette_, [&](const Look& known) { return known == look && known.vox_index == look.vox_index; });
        if (found == palette_.end()) found = palette_.insert(found, look);
        return static_cast<uint16_t>(found - palette_.begin() + 1);
    }

    const Model& model_;
    const MaterialMap& ids_;
    const FileEntry& entry_;
    const MaterialTable& table_;
    std::map<uint32_t, Cell> styled_;
    std::set<uint16_t> colors_;  ///< Those of the model's palette that cells have.
    std::vector<Look> palette_;
};

}  // namespace

Result<Model> cropped(const Model& model, const Box& box) {
    SCREE_ASSIGN(CellGrid cells, transformed(model.cells, box, [](Cell cell) { return cell; }));
    return Model{std::move(cells), model.palette};
}

Result<Model> renumbered(const Model& model, const Box& box, const MaterialMap& ids) {
    const auto change = [&](Cell cell) { return Cell::of(ids[cell.material()], cell.color(), cell.state()); };
    SCREE_ASSIGN(CellGrid cells, transformed(model.cells, box, change));
    return Model{std::move(cells), model.palette};
}

Result<Model> restyled(const Model& model, const MaterialMap& ids, const FileEntry& entry,
                       const MaterialTable& table, std::vector<std::string>& warnings) {
    Stylist stylist(model, ids, entry, table);
    SCREE_ASSIGN(CellGrid cells, transformed(model.cells, model.cells.box(), std::ref(stylist)));
    std::vector<Look> palette = stylist.palette();
    if (palette.size() > kMaxPaletteSize) {
        return fail("with these materials it has more than {} colors; use fewer", kMaxPaletteSize);
    }
    stylist.warn_of_unused(warnings);
    return Model{std::move(cells), std::move(palette)};
}

}  // namespace scree::scene
