#include <scree/files.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/for_each.h"
#include "support/support.h"

namespace scree::test {
namespace {

/// The figures that the corpus gives for each file, in the file's own axes.
nlohmann::json measure(const Model& model) {
    const Int3 size = model.cells.box().size();
    int64_t cells = 0;
    int64_t faces = 0;
    Vector3<int64_t> offsets;
    Vector3<int64_t> rgb;
    std::set<int> colors;
    const auto add = [&](Int3 at) {
        const Cell cell = model.cells.at(at);
        if (cell.material() == kAir) return;
        const Rgb color = model.palette.at(cell.color() - 1).color;
        ++cells;
        offsets = offsets + Vector3<int64_t>{at.x, size.z - 1 - at.z, at.y};
        rgb = rgb + Vector3<int64_t>{color.r, color.g, color.b};
        colors.insert(color.r << 16 | color.g << 8 | color.b);
        for (const Int3 step : {Int3{1, 0, 0}, Int3{0, 1, 0}, Int3{0, 0, 1}}) {
            if (model.cells.at(at + step).material() == kAir) faces += 2;
        }
    };
    for_each_in(bricks_of(model.cells.box()), [&](Int3 brick) {
        const Int3 first = brick * kBrickEdge;
        if (model.cells.stored_brick(brick) == nullptr && model.cells.at(first) == Cell{}) return;
        for_each_in({first, first + Int3{kBrickEdge, kBrickEdge, kBrickEdge}}, add);
    });
    return {{"occupied_cells", cells},
            {"exposed_faces", faces},
            {"bbox_size", {size.x, size.z, size.y}},
            {"cell_offset_sum", {offsets.x, offsets.y, offsets.z}},
            {"rgb_sum", {rgb.x, rgb.y, rgb.z}},
            {"distinct_colours", colors.size()}};
}

TEST(VoxCorpus, EveryFileHasItsKnownCellsAndColors) {
    if (!exists(corpus_path())) GTEST_SKIP() << "there is no corpus at " << corpus_path();
    const nlohmann::json files = nlohmann::json::parse(read_text(corpus_path() / "truth.json")).at("vox");
    ASSERT_FALSE(files.empty());
    for (const auto& [name, truth] : files.items()) {
        const nlohmann::json measured = measure(must(read_vox(corpus_path() / "vox" / name)));
        for (const auto& [key, value] : measured.items()) {
            if (truth.at(key).is_null()) continue;
            EXPECT_EQ(value.dump(), truth.at(key).dump()) << name << ": " << key;
        }
    }
}

}  // namespace
}  // namespace scree::test
