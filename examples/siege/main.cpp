// The game of `scree play siege`: hold a keep against waves of attackers.
//
//     siege                       plays it in a window
//     siege script [FILE.replay]  lets a scripted player defend the keep, with no window, and records that
//     siege cannon [FILE.replay]  the same, with the cannon alone
//     siege idle [FILE.replay]    lets nobody
#include <cinttypes>
#include <cstdio>

#include "screen.h"
#include "script.h"

namespace siege {
namespace {

Result<> run_script(Defense defense, const std::filesystem::path& record) {
    SCREE_ASSIGN(Device device, Device::create());
    SCREE_ASSIGN(Scene scene, load_scene(device, {.input = "siege"}));
    if (!record.empty()) SCREE_TRY(scene.engine.record(record));
    Rules rules(scene.engine);
    SCREE_TRY(play_script(rules, scene.engine, defense));
    SCREE_ASSIGN(const uint64_t hash, scene.engine.state_hash().wait());
    const std::array<const char*, 3> outcomes{"undecided", "won", "lost"};
    std::printf("%d fell to blasts, %d to fire, %d to stone and %d to the flood\n",
                rules.kills(Cause::kBlast), rules.kills(Cause::kFire), rules.kills(Cause::kStone),
                rules.kills(Cause::kFlood));
    std::printf("%s in wave %zu at tick %d, with a keep of %d and a score of %d; state hash %016" PRIx64 "\n",
                outcomes.at(static_cast<size_t>(rules.outcome())), rules.wave(), rules.tick(), rules.keep(),
                rules.score(), hash);
    return scene.engine.stop_recording();
}

Result<> run(const std::vector<std::string>& words) {
    if (words.empty()) {
        SCREE_ASSIGN(App app, App::create({.title = "Siege"}));
        return play(app);
    }
    const std::map<std::string, Defense> scripts{
        {"script", Defense::kFull}, {"cannon", Defense::kCannonOnly}, {"idle", Defense::kNone}};
    if (words.size() > 2 || !scripts.contains(words[0]))
        return Error{"usage: siege [script|cannon|idle [FILE.replay]]"};
    return run_script(scripts.at(words[0]), words.size() > 1 ? words[1] : "");
}

}  // namespace
}  // namespace siege

int main(int argc, char** argv) {
    const scree::Result<> played = siege::run({argv + 1, argv + argc});
    if (!played) std::fprintf(stderr, "%s\n", played.error().message.c_str());
    return played ? 0 : 1;
}
