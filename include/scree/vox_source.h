// Module: engine
// The .vox file that a world came from. A world holds only cells, so the file's parts, cameras and animation
// are taken from the file itself. A world that carries the file also knows where it was placed, so that edits
// to the cells can go back into the parts.
#pragma once

#include <scree/engine_export.h>
#include <scree/vox_document.h>

#include <functional>
#include <optional>
#include <span>

namespace scree {

/// Calls that take the world's cells wait for the GPU.
class VoxSource {
public:
    using Warn = std::function<void(const std::string&)>;

    /// The file that `engine` carries, or else `input` if that is a .vox file. `engine` and `functions` must
    /// outlive the result.
    [[nodiscard]] static std::optional<VoxSource> find(Engine& engine, const std::string& input,
                                                       std::span<const DistanceFunction> functions,
                                                       Warn warn);
    /// Makes `engine` carry no file.
    static void drop(Engine& engine);
    /// The moves of cells since `engine` began to carry its file. Without one, there are none.
    [[nodiscard]] static std::vector<VoxMove> moves(Engine& engine);
    static void set_moves(Engine& engine, std::span<const VoxMove> moves);

    [[nodiscard]] VoxDocument& document() { return document_; }
    /// What the file has besides its visible cells, in words. Empty if it has nothing.
    [[nodiscard]] std::string extras() const;

    /// Makes the document's first frame equal all that the world shows now. Gives the reason if it cannot.
    Result<std::optional<std::string>> match_world();

    /// Makes the engine, and so its saves, carry the file. `name` is for a warning.
    Result<> embed(const std::string& name);
    /// Writes a .vox file with the extras and the world's cells. If it cannot, it fails; or with
    /// `may_flatten` it warns, and returns false.
    Result<bool> write(const std::filesystem::path& output, bool may_flatten = true);
    void warn(const std::string& text) const { warn_(text); }
    /// Warns that `output` has only the first frame, if there are more.
    void warn_of_animation(const std::filesystem::path& output) const;

private:
    VoxSource(VoxDocument document, Engine& engine, std::span<const DistanceFunction> functions, Warn warn)
        : document_(std::move(document)), engine_(&engine), functions_(functions), warn_(std::move(warn)) {}

    void warn_of_flattening(const std::string& name, const std::string& reason) const;

    VoxDocument document_;
    Engine* engine_;
    std::span<const DistanceFunction> functions_;
    Warn warn_;
    Int3 corner_;               ///< The low corner of the cells that match_world last saw.
    bool has_matched_ = false;  ///< The document takes the moves only once.
};

}  // namespace scree
