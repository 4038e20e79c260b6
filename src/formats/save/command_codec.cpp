#include "formats/save/command_codec.h"

#include <scree/limits.h>

#include "formats/bytes.h"

namespace scree::io {
namespace {

constexpr uint64_t kMaxPacketBytes = uint64_t{64} << 20;
constexpr uint64_t kMaxCommandModelBytes = uint64_t{2} << 30;

using ModelVisit = std::function<Result<>(std::shared_ptr<const Model>&)>;

Result<> for_each_model(Addition& addition, const ModelVisit& visit) {
    auto* stamp = std::get_if<Stamp>(&addition);
    return stamp != nullptr ? visit(stamp->model) : Result<>();
}

Result<> for_each_model(command::ToPhysics& given, const ModelVisit& visit) {
    if (auto* own = std::get_if<command::AddBody>(&given)) return visit(own->body.model);
    if (auto* own = std::get_if<command::AddCharacter>(&given))
        return io::for_each_model(own->character.desc, visit);
    if (auto* own = std::get_if<command::SetCharacter>(&given); own != nullptr && own->change.desc)
        return io::for_each_model(*own->change.desc, visit);
    if (auto* own = std::get_if<command::SetPlayer>(&given)) {
        if (own->before) SCREE_TRY(io::for_each_model(own->before->desc, visit));
        if (own->after) SCREE_TRY(io::for_each_model(own->after->desc, visit));
    }
    return {};
}

Result<> for_each_model(std::vector<Command>& commands, const ModelVisit& visit) {
    for (Command& given : commands) {
        if (auto* own = std::get_if<command::Add>(&given)) SCREE_TRY(for_each_model(own->what, visit));
        if (auto* own = std::get_if<command::Sculpt>(&given)) SCREE_TRY(for_each_model(own->what, visit));
        if (auto* own = std::get_if<command::AddEmitter>(&given))
            SCREE_TRY(for_each_model(own->emitter.what, visit));
        if (auto* own = std::get_if<command::ToPhysics>(&given)) SCREE_TRY(for_each_model(*own, visit));
    }
    return {};
}

/// `bytes` counts what the models so far take.
Result<Model> read_command_model(const GridRecord& record, ByteReader& in, uint64_t& bytes) {
    if (record.palette.size() > kMaxPaletteSize) return fail("a palette is too long");
    Model model{.palette = record.palette};
    if (record.box == Box()) return model;
    SCREE_TRY(check_size(record.box));
    const uint64_t bricks = bricks_of(record.box).volume();
    bytes += bricks * sizeof(uint32_t) +
             std::min(bricks, std::min(record.chunks, bricks) * kBrickCells) * sizeof(Brick);
    if (bytes > kMaxCommandModelBytes) return fail("its models would take more than 2 GiB");
    SCREE_ASSIGN(model.cells, CellGrid::create(record.box));
    const CellCheck check = [&](Cell cell) -> Result<> {
        if (cell.material() != kAir &&
            (cell.color() <= record.palette.size() || cell.color() >= kDirectColor))
            return {};
        return fail("a cell has a color that its model does not define");
    };
    for (uint64_t i = 0; i < record.chunks; ++i) {
        const auto at = in.read<Int3>();
        const std::string_view chunk = in.take(in.read<uint32_t>());
        if (in.overran() || !chunks_of(record.box).contains(at))
            return fail("a model's chunk is missing or out of place");
        SCREE_TRY(unpack_chunk(at, chunk, model.cells, check));
    }
    return model;
}

}  // namespace

Result<std::string> CommandEncoder::encode(std::vector<Command> commands) {
    CommandSection section{std::move(commands)};
    std::string chunks;
    SCREE_TRY(for_each_model(section.commands, [&](const std::shared_ptr<const Model>& model) -> Result<> {
        section.uses.emplace_back();
        if (!model) return {};
        const auto [known, is_new] = numbers_.try_emplace(model, static_cast<uint32_t>(numbers_.size()));
        section.uses.back() = known->second;
        if (!is_new) return {};
        GridRecord& grid = section.grids.emplace_back(GridRecord{model->cells.box(), model->palette});
        return pack_chunks(model->cells, [&](const PackedChunk& chunk) {
            append_bytes(chunks, chunk.position);
            append_bytes(chunks, static_cast<uint32_t>(chunk.bytes.size()));
            chunks += chunk.bytes;
            ++grid.chunks;
            return Result<>();
        });
    }));
    SCREE_ASSIGN(const std::string text, to_json(section));
    std::string bytes;
    append_bytes(bytes, static_cast<uint32_t>(text.size()));
    bytes += text + chunks;
    SCREE_TRY(check_section_size("commands", bytes.size(), kMaxPacketBytes));
    return compressor_.compress(bytes);
}

Result<std::vector<Command>> CommandDecoder::decode(std::string_view packet) {
    SCREE_ASSIGN(const std::string bytes, decompress(packet, kMaxPacketBytes));
    ByteReader in(bytes);
    SCREE_ASSIGN(CommandSection section, from_json<CommandSection>(in.take(in.read<uint32_t>())));
    for (const GridRecord& record : section.grids) {
        SCREE_ASSIGN(Model model, read_command_model(record, in, bytes_));
        models_.push_back(std::make_shared<const Model>(std::move(model)));
    }
    size_t used = 0;
    SCREE_TRY(for_each_model(section.commands, [&](std::shared_ptr<const Model>& model) -> Result<> {
        if (used == section.uses.size() || section.uses[used] >= models_.size())
            return fail("a command names a model that is missing");
        if (const std::optional<uint32_t> number = section.uses[used++]) model = models_[*number];
        return {};
    }));
    return std::move(section.commands);
}

}  // namespace scree::io
