#include "session.h"

#include <fmt/format.h>
#include <scree/scan_input.h>

#include <algorithm>
#include <chrono>

#include "console.h"
#include "output.h"

namespace scree::cli {
namespace {

// The limits of --until-rest where none is given.
constexpr uint64_t kRestLimit = 100'000;
constexpr uint64_t kSoftwareRestLimit = 10'000;
constexpr uint64_t kRestlessLimit = 600;

uint64_t default_rest_limit(const Device& device, const Engine& engine) {
    const bool restless = std::ranges::any_of(engine.emitters(), [](const Emitter& emitter) {
        return emitter.every > 0 && emitter.stop == Emitter{}.stop;
    });
    if (!restless) return device.info().software ? kSoftwareRestLimit : kRestLimit;
    print_warning("an emitter has no 'stop', so this world never comes to rest");
    return kRestlessLimit;
}

/// Runs up to `ticks`, and tells whether it stopped because the world is at rest.
Result<bool> run_batch(Engine& engine, uint64_t ticks, bool until_rest) {
    if (until_rest) return engine.run_until_rest(ticks);
    SCREE_TRY(engine.run(ticks));
    return false;
}

/// The same, in batches that last long enough to keep the GPU busy and no longer, so that a bar can move.
Result<bool> run_with_progress(Engine& engine, uint64_t ticks, bool until_rest, const Progress& progress) {
    using BatchClock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kShortBatch{100};
    uint64_t batch = 4;
    for (uint64_t done = 0; done < ticks;) {
        if (progress) progress("Simulating", static_cast<double>(done) / static_cast<double>(ticks));
        batch = std::min(batch, ticks - done);
        const BatchClock::time_point start = BatchClock::now();
        SCREE_ASSIGN(const bool rests, run_batch(engine, batch, until_rest));
        if (rests) return true;
        done += batch;
        if (BatchClock::now() - start < kShortBatch) batch *= 2;
    }
    return false;
}

Result<> run_replay(Replay& replay, Engine& engine, uint64_t ticks, const Progress& progress) {
    constexpr uint64_t kBatch = 120;
    for (uint64_t done = 0; done == 0 || done < ticks; done += kBatch) {
        if (progress && ticks > 0)
            progress("Replaying", static_cast<double>(done) / static_cast<double>(ticks));
        SCREE_TRY(replay.run(engine, std::min(kBatch, ticks - done)));
    }
    return {};
}

}  // namespace

SceneDesc scene_desc(const InputOptions& options, double aspect) {
    return {.input = options.input,
            .overrides = options.overrides,
            .region = options.region,
            .progress = progress_bar(),
            .aspect = aspect,
            .series = options.series,
            .iso = options.iso,
            .cells = options.cells,
            .shell = options.shell,
            .time = options.time,
            .label = options.label};
}

Result<std::optional<Replay>> open_replay(const InputOptions& options) {
    if (options.replay.empty()) return std::optional<Replay>();
    SCREE_ASSIGN(Replay replay, Replay::open(options.replay));
    if (const std::optional<std::string>& warning = replay.warning()) print_warning(*warning);
    return std::optional(std::move(replay));
}

Result<Session> Session::open(const InputOptions& options, double aspect) {
    SCREE_ASSIGN(std::optional<Replay> replay, open_replay(options));
    SCREE_ASSIGN(Device device, Device::create(options.device));
    SceneDesc desc = scene_desc(options, aspect);
    desc.room_to_play = replay && replay->room_to_play();
    SCREE_ASSIGN(Scene scene, load_scene(device, desc));
    for (const std::string& warning : scene.warnings) print_warning(warning);
    return Session{std::move(device),
                   std::move(scene.engine),
                   options.input,
                   options.region && is_scan_input(desc) ? std::nullopt : options.region,
                   std::move(scene.functions),
                   scene.land_is_live,
                   std::move(scene.files),
                   std::move(replay)};
}

Result<> Session::check_export(const std::filesystem::path& output) {
    const bool exports = !output.empty();
    if (engine.land() != nullptr && exports && extension_of(output) != ".scree") {
        return blame({"it is endless; give the box to export, as in --region=-128,0,-128,128,256,128"});
    }
    if (endless && exports) {
        return blame({"it is endless; give the box to bake into cells, as in --region=-64,-8,-64,64,120,64"});
    }
    const bool saves = extension_of(output) == ".scree";
    if (!functions.empty() && (saves || !exports)) {
        print_warning(name + ": a live function has no cells, so it is left out; --region bakes a box of it");
    }
    if (!exports) return {};
    if (!functions.empty() && !saves)
        print_warning(output.string() +
                      ": live functions are baked only inside the world's box; --region names another");
    if (extension_of(output) == ".npy" &&
        engine.physics().animals().size() + engine.physics().characters().size() > 0)
        print_warning(output.string() +
                      ": an array holds only materials, and animals and characters have none");
    SCREE_TRY(check_not_needed(output, name, files));
    return check_fits(engine, output, region);
}

Result<> Session::write(const std::filesystem::path& output, bool flatten) {
    if (flatten) VoxSource::drop(engine);
    std::optional<VoxSource> source = flatten ? std::nullopt : vox_source();
    if (extension_of(output) == ".scree") {
        if (source) SCREE_TRY(source->embed(output.string()));
        return engine.save(output, progress_bar()).wait();
    }
    if (source && extension_of(output) == ".vox") {
        SCREE_ASSIGN(const bool written, source->write(output));
        if (written) return {};
    } else if (source) {
        source->warn_of_animation(output);
    }
    SCREE_ASSIGN(const std::vector<std::string> warnings,
                 write_cells(engine, output, region, functions, progress_bar()));
    std::ranges::for_each(warnings, print_warning);
    std::ranges::for_each(engine.take_warnings(), print_warning);
    return {};
}

Result<> Session::run(const RunOptions& options, const Progress& progress) {
    if (replay) {
        SCREE_TRY(run_replay(
            *replay, engine,
            options.until_rest ? replay->ticks_left() : options.ticks.value_or(replay->ticks_left()),
            progress));
        std::ranges::for_each(engine.take_warnings(), print_warning);
    }
    if ((replay || !options.ticks) && !options.until_rest) return {};
    const uint64_t ticks = options.ticks ? *options.ticks : default_rest_limit(device, engine);
    const Result<bool> rests = run_with_progress(engine, ticks, options.until_rest, progress);
    std::ranges::for_each(engine.take_warnings(), print_warning);
    if (!rests) return blame(rests.error());
    if (!*rests && !options.ticks) {
        print_warning(
            fmt::format("not at rest after {} ticks, the default limit here; --ticks sets another", ticks));
    }
    return {};
}

Result<bool> holds_phase(World& world, Phase phase) {
    SCREE_ASSIGN(const Census census, world.count().wait());
    return std::ranges::any_of(world.materials().materials, [&](const Material& material) {
        return material.id != kAir && material.phase == phase && census.materials[material.id] > 0;
    });
}

}  // namespace scree::cli
