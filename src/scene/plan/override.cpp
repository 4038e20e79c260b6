#include "scene/plan/override.h"

#include "core/number_text.h"
#include "core/try.h"

namespace scree::scene {
namespace {

using Kind = Value::Kind;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// The parts between any of `separators`, without blanks around them and without the empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::string_view part = trimmed(text.substr(start, end - start));
        if (!part.empty()) parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

Result<Value> parse_value(std::string_view text, const Place& place);

/// What a shell leaves of {"#3070ff"="water"}.
Result<Value> parse_bare_table(std::string_view text, const Place& place) {
    Value table;
    for (const std::string& pair : split(text, "{,}")) {
        const std::vector<std::string> sides = split(pair, "=");
        if (sides.size() != 2)
            return place.error("the value is not valid TOML; a table holds KEY=VALUE pairs");
        SCREE_ASSIGN(table.items.emplace_back(), parse_value(sides[1], place));
        table.items.back().key = sides[0];
    }
    return table;
}

Result<Value> parse_value(std::string_view text, const Place& place) {
    const Result<Value> document = parse_toml(fmt::format("value = {}", text), "");
    if (document && document->items.size() == 1) return document->items[0];
    if (text.find_first_of("[{\"'") != 0) return Value{.kind = Kind::kText, .text = std::string(text)};

    // A shell takes the quotes out of ["air","water"].
    if (text.starts_with('[') && text.find_first_of("[]{}\"'", 1) == text.size() - 1 && text.ends_with(']')) {
        Value list{.kind = Kind::kArray};
        for (const std::string& word : split(text, "[,]")) {
            SCREE_ASSIGN(list.items.emplace_back(), parse_value(word, place));
        }
        return list;
    }
    if (text.starts_with('{') && text.find_first_of("[]{}\"'", 1) == text.size() - 1 && text.ends_with('}')) {
        return parse_bare_table(text, place);
    }
    return place.error("the value is not valid TOML; check its brackets and quotes");
}

void adopt(Value& value, const Place& place) {
    value.place = place;
    value.overridden = true;
    for (Value& item : value.items) {
        if (value.kind == Kind::kArray) item.key = value.key;
        adopt(item, place);
    }
}

std::optional<size_t> as_index(std::string_view part) {
    size_t index = 0;
    if (!take_number(part, index) || !part.empty()) return std::nullopt;
    return index;
}

/// The item of `parent` that `part` names, which is made if it is missing.
Result<Value*> descend(Value& parent, const std::string& part, const Place& place) {
    std::vector<Value>& items = parent.items;
    const std::optional<size_t> index = as_index(part);
    // The keys of `materials` are numbers too.
    if (index && parent.kind == Kind::kTable && items.empty() && parent.key != "materials")
        parent.kind = Kind::kArray;
    if (parent.kind == Kind::kTable) {
        const auto found = std::ranges::find(items, part, &Value::key);
        return found != items.end() ? &*found : &items.emplace_back(Value{.key = part, .place = place});
    }
    if (parent.kind != Kind::kArray) {
        return place.error(fmt::format("'{}' is a single value, so it has no '{}'", parent.key, part));
    }
    if (!index || *index > items.size()) {
        return place.error(
            fmt::format("'{0}' is a list of {1}; name an item by its index from 0, as in {0}.0", parent.key,
                        items.size()));
    }
    if (*index == items.size()) items.push_back({.key = parent.key, .place = place});
    return &items[*index];
}

}  // namespace

Result<Override> Override::parse(std::string_view assignment) {
    const Place place = Place::of(fmt::format("--set {}", assignment));
    const size_t equals = assignment.find('=');
    Override change{.path = split(assignment.substr(0, equals), ".[]\"'")};
    if (equals == std::string_view::npos || change.path.empty()) return place.error("expected KEY=VALUE");
    if (change.path.size() > kMaxValueDepth) {
        return place.error(fmt::format("keys are nested more than {} deep", kMaxValueDepth));
    }
    SCREE_ASSIGN(change.value, parse_value(trimmed(assignment.substr(equals + 1)), place));
    change.value.place = place;
    return change;
}

Result<> Override::apply(Value& root) const {
    Value* target = &root;
    for (const std::string& part : path) {
        target->overridden = true;
        SCREE_ASSIGN(target, descend(*target, part, value.place));
    }
    std::string key = std::move(target->key);
    *target = value;
    target->key = std::move(key);
    adopt(*target, value.place);
    return {};
}

}  // namespace scree::scene
