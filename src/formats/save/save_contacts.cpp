#include "core/try.h"
#include "formats/bytes.h"
#include "formats/save/save_sections.h"

namespace scree::io {

std::string contacts_to_bytes(const ContactCache& contacts) {
    const auto& [awake, asleep] = contacts;
    std::string bytes;
    const auto append = [&](const auto& items) {
        append_bytes(bytes, static_cast<uint32_t>(items.size()));
        for (const auto& item : items) append_bytes(bytes, item);
    };
    for (const ContactList* list : {&awake, &asleep}) {
        append(list->pairs);
        append(list->points);
    }
    return bytes;
}

Result<ContactCache> contacts_from_bytes(std::string_view bytes) {
    ByteReader in(bytes);
    const auto read = [&]<class Item>(std::vector<Item>& items) {
        const auto count = in.read<uint32_t>();
        while (items.size() < count && !in.overran()) items.push_back(in.read<Item>());
    };
    ContactCache contacts;
    for (ContactList* list : {&contacts.awake, &contacts.asleep}) {
        read(list->pairs);
        read(list->points);
    }
    if (in.overran() || in.left() > 0) return fail("the length of their contacts is wrong");
    return contacts;
}

}  // namespace scree::io
