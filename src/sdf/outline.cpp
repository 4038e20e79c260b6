#include "sdf/outline.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace scree::sdf {
namespace {

bool is_qualifier(std::string_view text) {
    return is_any(text, {"const", "in", "out", "inout", "highp", "mediump", "lowp", "precise"});
}

}  // namespace

std::string Outline::Function::parameter_types() const {
    std::string types;
    for (const Variable& parameter : parameters)
        types.append(types.empty() ? "" : ", ")
            .append(parameter.written ? "out " : "")
            .append(parameter.type);
    return types;
}

Outline::Outline(std::string_view text) : tokens_(text) {
    for (size_t first = 0; first < tokens_.size(); first = declarations_.back().end) {
        const Declaration& declaration = declarations_.emplace_back(read_declaration(first));
        read_qualifiers(declaration);
        for (size_t i = first; i < declaration.end; ++i) {
            if (tokens_[i].global && !tokens_[i].dropped)
                by_name_.emplace(tokens_[i].text, declarations_.size() - 1);
        }
    }
}

Outline::Declaration Outline::read_declaration(size_t first) {
    Declaration declaration{{first, first + 1}};
    if (tokens_.text_at(first).empty()) return declaration;
    bool in_initializer = false;
    for (size_t i = first; i < tokens_.size() && !declaration.body; i = declaration.end) {
        const std::string_view text = tokens_.text_at(i);
        declaration.end = tokens_.skip(i);
        if (text == ";") break;
        in_initializer = text == "=" || (in_initializer && text != ",");
        if (text == "{" && tokens_.text_at(i - 1) == ")") declaration.body = i;
        const std::string_view before = tokens_.text_at(i - 1);
        tokens_[i].global = i > first && !in_initializer && is_word(text) && !is_qualifier(before) &&
                            before != "uniform" &&
                            is_any(tokens_.text_at(i + 1), {"(", "=", ",", ";", "[", "{"});
    }
    return declaration;
}

/// A fragment shader's inputs and outputs become plain globals, but for blocks and those that the prelude
/// has.
void Outline::read_qualifiers(const Declaration& declaration) {
    size_t type = declaration.first;
    bool input = false;
    for (; is_any(tokens_.text_at(type), {"uniform", "in", "out", "varying", "attribute", "layout", "flat",
                                          "smooth", "centroid", "invariant"}) &&
           type < declaration.end;
         ++type) {
        input = input || !is_any(tokens_.text_at(type), {"out", "layout"});
        if (tokens_.text_at(type) == "layout") type = tokens_.skip(type + 1) - 1;
    }
    set_dropped({declaration.first, std::min(type, declaration.end)}, true);
    bool unwanted =
        tokens_.text_at(type) == "precision" || (type > declaration.first && declaration.end - type < 3);
    for (size_t i = type; i < declaration.end && type > declaration.first; ++i) {
        tokens_[i].input = input;
        unwanted = unwanted || tokens_[i].text == "{" || tokens_[i].text.starts_with("iChannel");
    }
    if (unwanted) set_dropped(declaration, true);
}

void Outline::set_dropped(Range range, bool dropped) {
    for (size_t i = range.first; i < range.end; ++i) tokens_[i].dropped = dropped;
}

std::vector<Outline::Variable> Outline::variables_in(Range range) const {
    std::vector<Variable> variables;
    const bool parameters = tokens_.text_at(range.first - 1) == "(";
    Variable next;
    for (size_t i = range.first; i < range.end; i = tokens_.skip(i)) {
        const std::string_view text = tokens_.text_at(i);
        if (text == "," || text == ";" || i + 1 == range.end) {
            if (!next.type.empty() && next.type != "void") variables.push_back(next);
            if (parameters || text == ";") next = {};
        } else if (is_qualifier(text)) {
            next.written = next.written || text.ends_with("out");
        } else if (is_word(text)) {
            (next.type.empty() ? next.type : next.name) = text;
        }
    }
    return variables;
}

std::vector<Outline::Function> Outline::functions(std::string_view name) const {
    std::vector<Function> found;
    for (auto [named, end] = by_name_.equal_range(name); named != end; ++named) {
        const Declaration& declaration = declarations_[named->second];
        if (!declaration.body) continue;
        const size_t open = tokens_.find(declaration.first, {"("});
        if (open == declaration.first) continue;
        found.push_back({tokens_[open - 1].line, tokens_.text_at(open - 2),
                         variables_in({open + 1, tokens_.skip(open)})});
    }
    return found;
}

std::vector<Outline::Variable> Outline::fields(std::string_view name) const {
    const auto named = by_name_.find(name);
    if (named == by_name_.end() || tokens_.text_at(declarations_[named->second].first) != "struct") return {};
    const size_t open = declarations_[named->second].first + 2;
    return variables_in({open + 1, tokens_.skip(open)});
}

NameSet Outline::names_in(Range range) const {
    NameSet names;
    for (size_t i = range.first; i < range.end; ++i) {
        if (!tokens_[i].member && is_word(tokens_[i].text)) names.insert(tokens_[i].text);
    }
    return names;
}

NameSet Outline::reach(NameSet names) const {
    NameSet reached;
    while (!names.empty()) {
        const std::string_view name = names.extract(names.begin()).value();
        if (!reached.insert(name).second) continue;
        for (auto [named, end] = by_name_.equal_range(name); named != end; ++named)
            names.merge(names_in(declarations_[named->second]));
    }
    return reached;
}

/// Whether one of `names`, or a part of it, stands before "=" or an operator such as "+=".
bool Outline::assigns(Range range, const NameSet& names) const {
    for (size_t i = range.first; i < range.end; ++i) {
        if (tokens_[i].member || !names.contains(tokens_[i].text)) continue;
        size_t next = i + 1;
        while (is_any(tokens_.text_at(next), {".", "["}))
            next = tokens_.text_at(next) == "." ? next + 2 : tokens_.skip(next);
        if (is_any(tokens_.text_at(next), {"+", "-", "*", "/"})) ++next;
        // A name after a word is being declared, which matters to the statements that follow it.
        if (tokens_.text_at(next) == "="
                ? tokens_.text_at(next + 1) != "="
                : is_word(tokens_.text_at(i - 1)) && tokens_.text_at(i - 1) != "return")
            return true;
    }
    return false;
}

/// A backward program slice: the statements of `entry` that come before its first call to one of `roots`, and
/// that affect the globals which `roots` use.
std::vector<Outline::Range> Outline::setup_of(const Declaration& entry, const NameSet& roots) const {
    constexpr size_t kMaxStatements = 200;
    NameSet globals = reach(roots);
    std::erase_if(
        globals, [&](std::string_view name) { return !by_name_.contains(name) || !functions(name).empty(); });
    std::vector<Range> statements;
    for (size_t first = entry.body.value_or(entry.end) + 1, end = first;
         end + 1 < entry.end && statements.size() < kMaxStatements;) {
        const bool ends = is_any(tokens_.text_at(end), {";", "{"});
        end = tokens_.skip(end);
        if (!ends || tokens_.text_at(end) == "else" ||
            (tokens_.text_at(first) == "do" && tokens_.text_at(end) == "while"))
            continue;
        const NameSet used = reach(names_in({first, end}));
        if (std::ranges::any_of(roots, [&](std::string_view root) { return used.contains(root); })) break;
        statements.push_back({std::exchange(first, end), end});
    }
    std::vector<Range> kept;
    NameSet needed = globals;
    for (const Range& statement : std::views::reverse(statements)) {
        bool matters = assigns(statement, needed);
        const NameSet used = reach(names_in(statement));
        for (const std::string_view name : used) {
            for (auto [named, end] = by_name_.equal_range(name); named != end && !matters; ++named) {
                const Declaration& called = declarations_[named->second];
                matters = called.body && assigns({*called.body, called.end}, globals);
            }
        }
        if (!matters) continue;
        kept.push_back(statement);
        needed.merge(names_in(statement));
    }
    return kept;
}

bool Outline::keep_only(const NameSet& roots, std::string_view entry) {
    const auto is_entry = [&](const auto& named) {
        return named.first == entry && declarations_[named.second].body;
    };
    const auto main = std::ranges::find_if(by_name_, is_entry);
    const std::vector<Range> setup =
        main != by_name_.end() ? setup_of(declarations_[main->second], roots) : std::vector<Range>();
    NameSet wanted = roots;
    for (const Range& statement : setup) wanted.merge(names_in(statement));
    wanted = reach(wanted);
    std::set<size_t> kept;
    for (const auto& [name, index] : by_name_) {
        if (wanted.contains(name)) kept.insert(index);
    }
    for (const auto& [name, index] : by_name_) {
        if (!kept.contains(index)) set_dropped(declarations_[index], true);
    }
    if (setup.empty()) return false;
    const Declaration& function = declarations_[main->second];
    set_dropped({function.first, function.body.value_or(0) + 1}, false);
    tokens_[function.end - 1].dropped = false;
    for (const Range& statement : setup) set_dropped(statement, false);
    return true;
}

NameSet Outline::own_names() const {
    NameSet names;
    for (const Token& token : tokens_) {
        // A file that defines these adds overloads, which call the built-in ones.
        if (token.global && !token.dropped && !is_any(token.text, {"min", "max"})) names.insert(token.text);
    }
    return names;
}

std::string Outline::rewritten() const {
    const NameSet names = own_names();
    std::string text;
    for (const Token& token : tokens_) {
        text += token.space;
        if (token.dropped) continue;
        if (!token.replacement && !token.member && names.contains(token.text)) text += kUserPrefix;
        text.append(token.replacement ? *token.replacement : token.text).append(token.suffix);
    }
    return text;
}

}  // namespace scree::sdf
