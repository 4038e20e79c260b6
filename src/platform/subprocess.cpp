#include "platform/subprocess.h"

#include <utility>

#include "core/try.h"

namespace scree::io {

Subprocess::~Subprocess() {
    if (!child_) return;
    os::kill(*child_);
    os::wait(std::move(*child_));
}

Result<> Subprocess::start(std::vector<std::string> arguments, OutputFile& output) {
    name_ = arguments.at(0);
    Result<os::Child> child = [&]() -> Result<os::Child> {
        SCREE_ASSIGN(log_, os::File::create_scratch());
        return os::spawn(std::move(arguments), output.draft(), log_);
    }();
    if (!child && child.error().code == ErrorCode::kUnsupported) {
        return fail(ErrorCode::kUnsupported, "it needs the program {}, which is not on the PATH; install it",
                    name_);
    }
    if (!child) return fail("cannot start {}: {}", name_, child.error());
    child_ = std::move(*child);
    return {};
}

Result<> Subprocess::write(std::span<const std::byte> bytes) {
    if (child_ && os::feed(*child_, bytes)) return {};
    SCREE_TRY(finish());
    return fail("{} ended before its input did", name_);
}

Result<> Subprocess::finish() {
    if (!child_) return fail("{} has ended already", name_);
    const os::ExitStatus status = os::wait(*std::exchange(child_, std::nullopt));
    if (status.signal != 0) return fail("{} was ended by signal {}", name_, status.signal);
    if (status.code == 0) return {};
    std::string printed(400, '\0');
    const Result<size_t> count = log_.read_at(0, std::as_writable_bytes(std::span(printed)));
    printed.resize(count ? *count : 0);
    return fail("{} failed with status {}: {}", name_, status.code,
                printed.substr(0, printed.find_first_of("\r\n")));
}

}  // namespace scree::io
