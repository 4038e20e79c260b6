// Gases and dust, as soft volumes. It must be the last layer, since it marches up to what the others have
// hit.
#include <cstddef>

#include "core/access.h"
#include "core/srgb.h"
#include "core/try.h"
#include "render/gas/gas_args.h"
#include "render/geometry/layer.h"
#include "render/lighting/lights/emissive_list.h"
#include "render/shaders.h"

namespace scree {
namespace {

constexpr const char* kGasPurpose = "the picture of gases";
constexpr uint32_t kLeastTiles = 2048;
constexpr uint64_t kPuffsOffset = sizeof(GasGrid);
constexpr uint64_t kGasChunksOffset = kPuffsOffset + kMaxPuffs * sizeof(PackedPuff);

class GasLayer final : public Layer {
public:
    explicit GasLayer(EmissiveList& scan) : scan_(scan) {}

    Result<bool> prepare(World& world, const Shot& shot, const FrameSetup& frame, bool waits) override {
        if (frame.hides_gas == 0) return false;
        WorldStore& store = *store_of(world);
        // A moving picture goes by the counts of an earlier frame, so gas that is new shows a frame or two
        // late.
        const bool counts = waits || !scan_.has_scanned();
        if (counts) SCREE_TRY(run(store, [&](gpu::Commands& commands) { scan_.scan(commands, store); }));
        if (scan_.gas_brick_count() == 0 && shot.puffs.empty()) return false;

        gpu::Context& context = store.context();
        compile_gas_kernels_ahead(context);
        chunk_count_ = Box{{}, store.chunk_counts()}.volume();
        SCREE_TRY(context.grow(memory_, kGasChunksOffset + chunk_count_ * kGasChunkBytes, kGasPurpose));
        SCREE_TRY(context.grow(pixels_, uint64_t{8} * frame.width * frame.height, kGasPurpose));
        if (!wanted_) {
            SCREE_ASSIGN(wanted_, context.allocate(sizeof(uint32_t), gpu::Memory::kHost, kGasPurpose));
            *wanted_.host<uint32_t>() = 0;
        }
        set_data(memory_.address());
        SCREE_TRY(describe_grid(store, shot));
        if (counts) {
            SCREE_TRY(run(store, [&](gpu::Commands& commands) { list(commands, {.world = store.ref()}); }));
        }
        const uint64_t wanted = *wanted_.host<uint32_t>();
        // Gas grows from frame to frame, and a blast may come.
        const uint64_t tiles =
            waits ? std::max<uint64_t>(wanted, 1) : std::max<uint64_t>(wanted + wanted / 4, kLeastTiles);
        if (tiles > grid_.capacity) {
            const Result<> grown =
                context.grow(tiles_, (waits ? tiles : 2 * tiles) * kGasTileBytes, kGasPurpose);
            if (!grown && waits) return grown.error();
            if (!grown && wanted > grid_.capacity)
                store.warnings()->add("some gas is not drawn: " + grown.error().message);
            SCREE_TRY(describe_grid(store, shot));
        }
        return true;
    }

    void begin(gpu::Commands& commands, const LayerArgs& args) override {
        list(commands, args);
        LayerArgs own = args;
        own.data = data();
        for (const gpu::Shader* shader :
             {&render_shaders::kGasGather, &render_shaders::kGasFilter, &render_shaders::kGasLight})
            commands.dispatch_indirect(*shader, own, memory_, offsetof(GasGrid, groups));
    }

    [[nodiscard]] Kernels kernels() const override {
        return {"gases", render_shaders::kGasView, render_shaders::kGasRays};
    }
    void describe(FrameSetup& frame) const override { frame.gas_pixels = pixels_.address(); }

private:
    static Result<> run(WorldStore& store, const std::function<void(gpu::Commands&)>& record) {
        SCREE_ASSIGN(gpu::Commands* const commands, store.context().begin());
        record(*commands);
        SCREE_ASSIGN(const gpu::Serial serial, store.context().submit(*commands));
        return store.context().wait(serial);
    }

    Result<> describe_grid(const WorldStore& store, const Shot& shot) {
        constexpr int32_t kNowhere = 1 << 20;
        const Int3 first_cell = bricks_of(store.desc().bounds).min * kBrickEdge;
        puffs_.clear();
        for (const Puff& puff : std::span(shot.puffs).last(std::min(shot.puffs.size(), kMaxPuffs))) {
            if (!is_finite(puff.center) || !std::isfinite(puff.radius + puff.opacity) || puff.radius <= 0 ||
                puff.opacity < 0 || puff.opacity >= 1)
                return fail(
                    "a puff needs a finite center, a radius above 0, and an opacity from 0 to below 1");
            // Its density falls as (1 - r²)², whose integral along a diameter is 16/15.
            const double extinction = -std::log(1 - puff.opacity) * 15 / 16 / puff.radius;
            puffs_.push_back({to_floats(puff.center - to_vec3(first_cell)), static_cast<float>(puff.radius),
                              to_floats(linear_from_rgb(puff.color)),
                              static_cast<float>(std::min(extinction, 3.0))});
        }
        grid_ = {.groups = {0, 0, 1},
                 .gas_bricks = scan_.gas_bricks(),
                 .chunks = memory_.address() + kGasChunksOffset,
                 .tiles = tiles_ ? tiles_.address() : 0,
                 .puffs = memory_.address() + kPuffsOffset,
                 .pixels = pixels_.address(),
                 .first_cell = first_cell,
                 .chunk_counts = store.chunk_counts(),
                 .low = {kNowhere, kNowhere, kNowhere},
                 .capacity = static_cast<uint32_t>(tiles_.bytes() / kGasTileBytes),
                 .puff_count = static_cast<uint32_t>(puffs_.size())};
        return {};
    }

    void list(gpu::Commands& commands, LayerArgs args) const {
        args.data = data();
        commands.pass(kernels().pass);
        commands.overlap([&] {
            commands.write_value(memory_, 0, grid_);
            if (!puffs_.empty()) commands.write(memory_, kPuffsOffset, std::as_bytes(std::span(puffs_)));
        });
        commands.dispatch(render_shaders::kGasList, args,
                          gpu::linear_groups(gpu::divide_up(chunk_count_, kGasListGroup)));
        commands.copy(memory_, offsetof(GasGrid, wanted), wanted_, 0, sizeof(uint32_t));
    }

    EmissiveList& scan_;
    GasGrid grid_{};
    std::vector<PackedPuff> puffs_;
    uint64_t chunk_count_ = 0;
    gpu::Buffer memory_;  ///< The grid, the puffs and the chunks.
    gpu::Buffer tiles_;
    gpu::Buffer pixels_;
    gpu::Buffer wanted_;  ///< The host's copy of GasGrid::wanted.
};

}  // namespace

void compile_gas_kernels_ahead(gpu::Context& context) {
    context.compile_ahead({&render_shaders::kGasList, &render_shaders::kGasGather,
                           &render_shaders::kGasFilter, &render_shaders::kGasLight, &render_shaders::kGasView,
                           &render_shaders::kGasRays});
}

std::unique_ptr<Layer> make_gas_layer(EmissiveList& scan) { return std::make_unique<GasLayer>(scan); }

}  // namespace scree
