#include "sandbox/ui/without_options.h"

#include <algorithm>
#include <string_view>

namespace scree::sandbox {

std::string without_options(std::string message) {
    constexpr size_t kNone = std::string::npos;
    for (size_t from = 0;;) {
        const size_t option = std::min(message.find(" --", from), message.find(" 'scree ", from));
        if (option == kNone) return message;
        // A clause starts after a semicolon or a comma. With none before it, this is part of a file's name.
        size_t start = option;
        while (start > 0 &&
               (message[start] != ' ' || (message[start - 1] != ';' && message[start - 1] != ',')))
            --start;
        from = option + 1;
        if (start == 0) continue;
        const size_t end = std::min({message.find("; ", option), message.find(". ", option), message.size()});
        std::string remedy;
        if (const size_t set = message.find("--set ", option); set < end) {
            const size_t key = set + std::string_view("--set ").size();
            remedy = "; a scene file can set '" +
                     message.substr(key, std::min(message.find('=', key), end) - key) + "'";
        }
        message.replace(start - 1, end - start + 1, remedy);
        from = start - 1;
    }
}

}  // namespace scree::sandbox
