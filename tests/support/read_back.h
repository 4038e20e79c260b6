#pragma once

#include <vector>

#include "gpu/context.h"
#include "support/support.h"

namespace scree::test {

/// All that a device buffer holds once the work before it is done.
template <class T>
std::vector<T> read_back(gpu::Context& context, const gpu::Buffer& buffer) {
    const gpu::Buffer copy = must(context.allocate(buffer.bytes(), gpu::Memory::kHost, "a test"));
    gpu::Commands& commands = *must(context.begin());
    commands.copy(buffer, 0, copy, 0, buffer.bytes());
    must(context.wait(must(context.submit(commands))));
    const size_t count = buffer.bytes() / sizeof(T);
    return {copy.host<T>(), copy.host<T>() + count};
}

}  // namespace scree::test
