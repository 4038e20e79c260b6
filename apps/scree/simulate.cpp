#include "commands.h"
#include "output.h"
#include "report.h"
#include "session.h"

namespace scree::cli {

Result<> run_simulate(const SimulateOptions& options) {
    const bool writes = !options.output.empty();
    if (writes) SCREE_TRY(check_world_output(options.output));
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_stored(options.output));
    if (writes) SCREE_TRY(session.engine.claim(options.output));
    SCREE_TRY(session.run(options.run));
    if (writes) SCREE_TRY(write_world(session.engine, options.output, session.region));
    return print_world_report(session.device, session.engine, session.endless, options.json);
}

}  // namespace scree::cli
