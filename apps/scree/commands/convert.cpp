#include "commands/commands.h"
#include "output.h"
#include "session.h"

namespace scree::cli {

Result<> run_convert(const ConvertOptions& options) {
    SCREE_ASSIGN(const std::shared_ptr<void> claim, claim_world_output(options.output));
    SCREE_ASSIGN(Session session, Session::open(options.input));
    SCREE_TRY(session.check_export(options.output));
    return session.write(options.output, options.flatten);
}

}  // namespace scree::cli
