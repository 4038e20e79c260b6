// Module: render
#pragma once

#include <scree/device.h>
#include <scree/function.h>
#include <scree/image.h>
#include <scree/movers.h>
#include <scree/progress.h>
#include <scree/smooth_terrain.h>
#include <scree/view.h>
#include <scree/world.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace scree {

inline constexpr int kMaxPictureSide = 16384;
inline constexpr int kMaxSamples = 1 << 20;  ///< Of the path tracer, for each pixel.

enum class View : uint8_t { kLit, kAlbedo, kNormal, kDepth };

/// How a world's cells are drawn: by ray marching, or from a mesh that stays on the GPU and follows them.
enum class DrawMethod : uint8_t { kRays, kCubes, kGreedy, kSmooth };

/// The lighting quality; see docs/rendering.md. kLow has no indirect light, and draws glass and liquids
/// opaque. kAuto is kDefault, but real-time frames fall back to kLow if they must to meet the target frame
/// time.
enum class Preset : uint8_t { kLow, kDefault, kHigh, kAuto };

/// Triangles on the GPU and their place in a world, as Scree's own modules make them.
struct PlacedMesh;

struct RendererDesc {
    int width = 1920;
    int height = 1080;
    /// The render scale, from 0.1 to 1: rays are cast for this fraction of the width and height. Real-time
    /// frames are upscaled temporally from earlier frames, and a still is upscaled on its own. If unset, it
    /// is 1, but real-time frames lower it as far as the target frame time or the memory budget demands.
    std::optional<double> scale;
    /// The target GPU time of a real-time frame, including simulation ticks, in milliseconds. To meet it the
    /// renderer adjusts `scale`, if that is unset, and then the preset, if that is kAuto. 0 means no target.
    /// If unset, it is Device::frame_target_ms.
    std::optional<double> target_ms;
};

/// The quality settings that a real-time frame is drawn with.
struct RenderQuality {
    double scale = 1;
    Preset preset = Preset::kDefault;
    bool too_slow = false;  ///< The target is missed, and nothing is left to lower.
};

/// A see-through outline of what World::edit_at would touch.
struct BrushPreview {
    Aim aim;
    Shape shape;
    Rgb color{255, 255, 255};
    bool fixed = false;  ///< The shape stays where it is, as in World::edit, whatever the ray hits.
};

struct Shot {
    Camera camera;
    Sky sky;
    View view = View::kLit;
    double exposure = 0;  ///< In stops: each doubles the light.
    std::optional<BrushPreview> brush;
    DrawMethod method = DrawMethod::kRays;
    bool wireframe = false;  ///< Shows the edges of a mesh's quads or triangles.
    /// If set, it is drawn in place of the world's cells, which still cast their shadows on it.
    const PlacedMesh* mesh = nullptr;
    /// Distance functions that are drawn unbounded among the world's cells, replacing the floor around the
    /// world. The first picture with a function compiles kernels for it.
    std::vector<DistanceFunction> functions;
    Preset preset = Preset::kAuto;
    std::vector<Lamp> lamps;  ///< At most kMaxLamps.
    /// The lit view leaves out the sky and the floor or sea, and is read with a fourth channel, alpha.
    bool transparent = false;
    /// Real-time frames adapt their exposure to the scene's brightness. `exposure` is added on top.
    bool auto_exposure = false;
    std::vector<PosedModel> models;
    const SmoothTerrain* smooth = nullptr;  ///< It must be the same world's.
    const Blades* blades = nullptr;         ///< Null for the defaults.
    std::vector<Footprint> footprints;      ///< The first kMaxFootprints press the blades down.
    /// The time since the last frame, by which `auto_exposure` adapts. If unset, the host's clock is used.
    std::optional<double> seconds;
    std::vector<Puff> puffs;  ///< The last kMaxPuffs are drawn.
};

/// Draws worlds.
class Renderer {
public:
    [[nodiscard]] static Result<Renderer> create(Device& device, const RendererDesc& desc = {});

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    Result<> resize(int width, int height);
    /// Replaces RendererDesc::scale. The picture keeps its size, and its history.
    Result<> set_scale(std::optional<double> scale);
    /// The quality of the last frame that `draw` queued.
    [[nodiscard]] RenderQuality quality() const;

    /// Queues one real-time frame, with temporal antialiasing. It shows the edits and ticks that have reached
    /// the GPU, and waits for none.
    Result<> draw(World& world, const Shot& shot);
    /// Waits for the world's queue, then draws a picture that depends on no earlier one, with `samples`
    /// antialiasing rays a pixel. Views other than kLit take the center ray alone. Waits for the GPU. A
    /// picture that is too large for the memory budget is drawn in sections.
    Result<> draw_still(World& world, const Shot& shot, int samples = 16, const Progress& progress = {});

    /// Like draw_still, but with the path tracer, which ignores the shot's preset. Waits for the GPU.
    Result<> draw_traced(World& world, const Shot& shot, int samples, const Progress& progress = {});
    /// Progressive path tracing: queues a little more work, so that the picture converges over many calls.
    /// Pass `restart` when the shot or the world has changed.
    Result<> refine(World& world, const Shot& shot, bool restart = false);

    /// The last picture, for a window. Valid until the next call of resize.
    [[nodiscard]] GpuImage image() const;
    /// Queues the last picture's depth: a float for each ray, in cells along the camera's axis, and infinite
    /// for sky. Its size is that of the picture times its scale. Valid until the next picture.
    [[nodiscard]] Result<GpuImage> depth();
    /// The last picture as RGB, or RGBA for a transparent shot. Waits for the GPU.
    [[nodiscard]] Result<ByteImage> read_bytes();
    /// The last picture as linear RGB, before exposure, tone mapping and bloom. For View::kDepth, one
    /// channel: the distance along each pixel's center ray, infinite for sky. For View::kNormal,
    /// components from -1 to 1. Sky has an albedo and a normal of 0. Alpha is premultiplied. Waits for the
    /// GPU.
    [[nodiscard]] Result<FloatImage> read_floats();

private:
    struct Impl;
    explicit Renderer(std::unique_ptr<Impl> impl);
    std::unique_ptr<Impl> impl_;
};

}  // namespace scree
