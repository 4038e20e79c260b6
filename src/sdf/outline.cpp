#include "sdf/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <map>
#include <utility>

namespace scree::sdf {
namespace {

bool is_any(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool in_word(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }
bool is_word(std::string_view text) { return !text.empty() && in_word(text[0]) && !is_digit(text[0]); }

bool is_qualifier(std::string_view text) {
    return is_any(text, {"const", "in", "highp", "mediump", "lowp", "precise"});
}

/// Of the word, number or single mark that `text` starts with.
size_t token_length(std::string_view text) {
    const bool number = is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
    if (!number && !in_word(text[0])) return 1;
    const auto goes_on = [&](char letter) { return in_word(letter) || (number && letter == '.'); };
    return std::ranges::find_if_not(text, goes_on) - text.begin();
}

int nesting_of(std::string_view mark) {
    if (is_any(mark, {"(", "[", "{"})) return 1;
    return is_any(mark, {")", "]", "}"}) ? -1 : 0;
}

}  // namespace

Outline::Outline(std::string_view text) {
    tokenize(text);
    mark_members();
    for (size_t first = 0; first < tokens_.size(); first = declarations_.back().end) {
        declarations_.push_back(read_declaration(first));
    }
}

void Outline::tokenize(std::string_view text) {
    for (int line = 1;;) {
        const size_t start = text.find_first_not_of(" \t\r\n");
        if (start == std::string_view::npos) return;
        const std::string_view space = text.substr(0, start);
        line += static_cast<int>(std::ranges::count(space, '\n'));
        text.remove_prefix(start);
        // The preprocessor passes #pragma and its like on.
        const bool directive = text[0] == '#';
        const size_t length = directive ? std::min(text.find('\n'), text.size()) : token_length(text);
        tokens_.push_back({space, directive ? "" : text.substr(0, length), line});
        text.remove_prefix(length);
    }
}

void Outline::mark_members() {
    bool in_struct = false;
    for (size_t i = 0; i < tokens_.size(); ++i) {
        in_struct = text_at(i) == "struct" || (in_struct && text_at(i) != "}");
        const bool field =
            in_struct && is_any(text_at(i + 1), {";", ",", "["}) && !is_any(text_at(i - 1), {"{", ";"});
        tokens_[i].member = field || text_at(i - 1) == ".";
    }
}

Outline::Declaration Outline::read_declaration(size_t first) {
    Declaration declaration{first, first + 1};
    if (text_at(first).empty()) return declaration;
    declaration.kept = !is_any(text_at(first), {"uniform", "in", "out", "varying", "layout", "precision"});
    int depth = 0;
    bool in_initializer = false;
    for (size_t i = first; i < tokens_.size(); ++i) {
        const std::string_view text = text_at(i);
        declaration.end = i + 1;
        if (depth == 0) {
            if (text == ";") break;
            in_initializer = text == "=" || (in_initializer && text != ",");
            if (text == "{" && text_at(i - 1) == ")") declaration.defines_function = true;
            tokens_[i].declared = i > first && !in_initializer && is_word(text) &&
                                  !is_qualifier(text_at(i - 1)) &&
                                  is_any(text_at(i + 1), {"(", "=", ",", ";", "[", "{"});
        }
        depth += nesting_of(text);
        if (depth == 0 && declaration.defines_function) break;
    }
    return declaration;
}

/// Empty before the first token and after the last.
std::string_view Outline::text_at(size_t index) const {
    return index < tokens_.size() ? tokens_[index].text : "";
}

std::span<const Outline::Token> Outline::tokens_of(const Declaration& declaration) const {
    return std::span(tokens_).subspan(declaration.first, declaration.end - declaration.first);
}

Outline::Function Outline::signature_at(size_t name) const {
    Function function{tokens_[name].line, text_at(name - 1)};
    bool wants_type = true;
    for (size_t i = name + 2; i < tokens_.size() && text_at(i) != ")"; ++i) {
        if (text_at(i) == ",") {
            function.parameters += ", ";
            wants_type = true;
        } else if (wants_type && !is_qualifier(text_at(i))) {
            function.parameters += text_at(i);
            wants_type = false;
        }
    }
    return function;
}

std::vector<Outline::Function> Outline::functions(std::string_view name) const {
    std::vector<Function> found;
    for (const Declaration& declaration : declarations_) {
        for (size_t i = declaration.first; declaration.defines_function && i < declaration.end; ++i) {
            if (tokens_[i].declared && text_at(i) == name) found.push_back(signature_at(i));
        }
    }
    return found;
}

void Outline::keep_only(std::set<std::string_view> roots) {
    std::multimap<std::string_view, Declaration*> by_name;
    for (Declaration& declaration : declarations_) {
        for (const Token& token : tokens_of(declaration)) {
            if (token.declared && declaration.kept) by_name.emplace(token.text, &declaration);
        }
    }
    for (const auto& [name, declaration] : by_name) declaration->kept = false;
    while (!roots.empty()) {
        const auto [first, end] = by_name.equal_range(roots.extract(roots.begin()).value());
        for (auto named = first; named != end; ++named) {
            if (std::exchange(named->second->kept, true)) continue;
            for (const Token& token : tokens_of(*named->second)) {
                if (!token.member) roots.insert(token.text);
            }
        }
    }
}

/// A browser clears a variable that has no initializer, and pasted shaders count on that.
std::string Outline::zero_for(const Declaration& declaration, size_t index) const {
    const std::string_view type = text_at(declaration.first);
    const bool plain =
        is_any(type, {"float", "int", "uint", "bool", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"}) &&
        text_at(declaration.first + 1) != "[";
    if (!plain || !tokens_[index].declared || !is_any(text_at(index + 1), {",", ";"})) return {};
    return fmt::format(" = {}(0)", type);
}

std::string Outline::rewritten() const {
    // These two are keywords here, and not in a browser.
    std::set<std::string_view> names{"buffer", "shared"};
    for (const Declaration& declaration : declarations_) {
        for (const Token& token : tokens_of(declaration)) {
            // A file that defines these adds overloads, which call the built-in ones.
            if (token.declared && declaration.kept && !is_any(token.text, {"min", "max"}))
                names.insert(token.text);
        }
    }
    std::string text;
    for (const Declaration& declaration : declarations_) {
        for (size_t i = declaration.first; i < declaration.end; ++i) {
            const Token& token = tokens_[i];
            text += token.space;
            if (!declaration.kept) continue;
            if (!token.member && names.contains(token.text)) text += kUserPrefix;
            text += token.text;
            text += zero_for(declaration, i);
        }
    }
    return text;
}

}  // namespace scree::sdf
