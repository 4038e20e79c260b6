#include "sdf/tokens.h"

#include <algorithm>
#include <cctype>

namespace scree::sdf {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool in_word(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// The length of the word, number or punctuation mark that `text` starts with.
size_t token_length(std::string_view text) {
    const bool number = is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
    if (!number && !in_word(text[0])) return 1;
    const auto goes_on = [&](char letter) { return in_word(letter) || (number && letter == '.'); };
    return std::ranges::find_if_not(text, goes_on) - text.begin();
}

}  // namespace

bool is_any(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

bool is_word(std::string_view text) { return !text.empty() && in_word(text[0]) && !is_digit(text[0]); }

int nesting_of(std::string_view mark) {
    if (is_any(mark, {"(", "[", "{"})) return 1;
    return is_any(mark, {")", "]", "}"}) ? -1 : 0;
}

Tokens::Tokens(std::string_view text) {
    int line = 1;
    for (size_t start = 0; (start = text.find_first_not_of(" \t\r\n")) != std::string_view::npos;) {
        const std::string_view space = text.substr(0, start);
        line += static_cast<int>(std::ranges::count(space, '\n'));
        text.remove_prefix(start);
        // The preprocessor passes #pragma and its like on.
        const bool directive = text[0] == '#';
        const size_t length = directive ? std::min(text.find('\n'), text.size()) : token_length(text);
        push_back({space, directive ? "" : text.substr(0, length), line});
        text.remove_prefix(length);
    }
    bool in_struct = false;
    for (size_t i = 0; i < size(); ++i) {
        in_struct = text_at(i) == "struct" || (in_struct && text_at(i) != "}");
        const bool field =
            in_struct && is_any(text_at(i + 1), {";", ",", "["}) && !is_any(text_at(i - 1), {"{", ";"});
        (*this)[i].member = field || text_at(i - 1) == ".";
    }
}

size_t Tokens::skip(size_t index) const {
    for (int depth = 0; index < size();) {
        depth += nesting_of(text_at(index++));
        if (depth <= 0) break;
    }
    return index;
}

size_t Tokens::find(size_t index, std::initializer_list<std::string_view> marks) const {
    while (index < size() && !is_any(text_at(index), marks) && nesting_of(text_at(index)) >= 0)
        index = skip(index);
    return std::min(index, size());
}

}  // namespace scree::sdf
