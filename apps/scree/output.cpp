#include "output.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/export.h>
#include <scree/files.h>
#include <scree/limits.h>
#include <scree/picture_files.h>

#include <algorithm>

#include "console.h"
#include "option_values.h"

namespace scree::cli {
namespace {

/// The cells that are read from the GPU at once.
constexpr int32_t kPieceCells = 1 << 22;

Result<> append_ids(NpyWriter& file, World& world, const Box& piece) {
    SCREE_ASSIGN(const std::vector<Cell> cells, world.read(piece).wait());
    std::vector<uint8_t> ids(cells.size());
    std::ranges::transform(cells, ids.begin(), &Cell::material);
    return file.append(ids);
}

Result<> write_ids(World& world, const std::filesystem::path& path, const Box& box) {
    if (const Result<> allowed = check_size(box); !allowed) {
        return Error{fmt::format("{}: {}", path.string(), allowed.error().message)};
    }
    const Int3 size = box.size();
    SCREE_ASSIGN(NpyWriter file, NpyWriter::create(path, size));
    // A piece is some whole layers of z, or else some whole rows of one, so pieces follow on in the file.
    const int32_t rows = std::min(kPieceCells / size.x, size.y);
    const int32_t layers = std::max(kPieceCells / (size.x * size.y), 1);
    const Progress progress = progress_bar();
    for (int32_t z = 0; z < size.z; z += layers) {
        if (progress) progress("Writing", static_cast<double>(z) / size.z);
        for (int32_t y = 0; y < size.y; y += rows) {
            const Int3 end = min(Int3{size.x, y + rows, z + layers}, size);
            SCREE_TRY(append_ids(file, world, {box.min + Int3{0, y, z}, box.min + end}));
        }
    }
    return file.finish();
}

Result<> write_model(World& world, const std::filesystem::path& path) {
    SCREE_ASSIGN(const Snapshot snapshot, world.snapshot().wait());
    SCREE_ASSIGN(const VoxReport report, write_vox(path, snapshot.to_model(), world.materials()));
    if (report.kept_looks < report.looks) {
        print_warning(fmt::format("{}: the format has room for {} colors, so the nearest stand for all {}",
                                  path.string(), report.kept_looks, report.looks));
    }
    return {};
}

Result<> write_world_strip(World& world, const std::filesystem::path& path, const Box& box) {
    SCREE_ASSIGN(const Snapshot snapshot, world.snapshot().wait());
    return write_strip(path, snapshot.to_model(), box, world.materials());
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) { return lowered(path.extension().string()); }

Result<> check_output(const std::filesystem::path& path, const std::vector<std::string_view>& extensions) {
    if (std::ranges::find(extensions, extension_of(path)) == extensions.end()) {
        return Error{fmt::format("{}: this kind of output is not supported; end its name in one of {}",
                                 path.string(), fmt::join(extensions, ", "))};
    }
    return check_writable(path);
}

Result<> check_world_output(const std::filesystem::path& path) {
    return check_output(path, {".scree", ".vox", ".png", ".npy"});
}

Result<> write_world(Engine& engine, const std::filesystem::path& path, const std::optional<Box>& region) {
    if (extension_of(path) == ".scree") return engine.save(path, progress_bar()).wait();
    if (!engine.smooth().extent().empty()) {
        print_warning(path.string() + ": it holds only cells, not smooth terrain; 'scree mesh' exports that");
    }
    if (extension_of(path) == ".vox") return write_model(engine.world(), path);
    if (extension_of(path) == ".png")
        return write_world_strip(engine.world(), path, region.value_or(engine.world().bounds()));
    return write_ids(engine.world(), path, region.value_or(engine.world().bounds()));
}

}  // namespace scree::cli
