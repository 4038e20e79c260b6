#include "commands/commands.h"
#include "output.h"
#include "report.h"
#include "session.h"

namespace scree::cli {

Result<> run_simulate(const SimulateOptions& options) {
    const bool writes = !options.output.empty();
    SCREE_ASSIGN(const std::shared_ptr<void> claim,
                 writes ? claim_world_output(options.output) : std::shared_ptr<void>());
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_export(options.output));
    SCREE_TRY(session.run(options.run));
    if (writes) SCREE_TRY(session.write(options.output));
    return print_world_report(session.device, session.engine, session.endless, options.json);
}

}  // namespace scree::cli
