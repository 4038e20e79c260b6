#include "support/support.h"

namespace scree::test {

Device make_device(uint64_t budget_bytes) {
    return must(Device::create({
        .budget_bytes = budget_bytes,
#ifndef _WIN32  // Wine offers no layers.
        .on_validation_message = [](std::string_view message) { ADD_FAILURE() << message; },
#endif
    }));
}

}  // namespace scree::test
