#include <scree/scan_input.h>

#include "commands/commands.h"
#include "console.h"
#include "report.h"
#include "session.h"

namespace scree::cli {

Result<> run_info(const InfoOptions& options) {
    const SceneDesc desc = scene_desc(options.input);
    if (!desc.cells && !desc.shell && is_scan_input(desc)) {
        SCREE_ASSIGN(const LoadedScan loaded, load_scan(desc));
        const Result<double> level = choose_level(loaded.scan, loaded.iso);
        if (!level && !loaded.iso.empty()) return Error{desc.input + ": " + level.error().message};
        for (const std::string& warning : loaded.warnings) print_warning(warning);
        print_scan_report(loaded, level ? std::optional(*level) : std::nullopt, options.json);
        return {};
    }
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_export());
    return print_world_report(session.device, session.engine, session.endless, options.json);
}

}  // namespace scree::cli
