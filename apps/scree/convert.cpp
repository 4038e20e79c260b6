#include "commands.h"
#include "output.h"
#include "session.h"

namespace scree::cli {

Result<> run_convert(const ConvertOptions& options) {
    SCREE_TRY(check_world_output(options.output));
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_stored(options.output));
    return write_world(session.engine, options.output, session.region);
}

}  // namespace scree::cli
