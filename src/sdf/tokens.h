// The tokens of a user's preprocessed GLSL, and the changes that are to be made to them.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace scree::sdf {

bool is_any(std::string_view text, std::initializer_list<std::string_view> choices);
bool is_word(std::string_view text);
/// 1 for an opening bracket, -1 for a closing one, and otherwise 0.
int nesting_of(std::string_view mark);

struct Token {
    std::string_view space;  ///< What comes before it.
    std::string_view text;   ///< Empty for a directive.
    int line = 0;
    bool member = false;  ///< It names a field of a struct, or a swizzle.
    bool global = false;  ///< It is a name that a top-level declaration introduces.
    bool input = false;   ///< It is part of the declaration of a uniform or of another input.

    bool dropped = false;
    std::optional<std::string> replacement;
    std::string suffix;  ///< Written after it.
};

struct Tokens : std::vector<Token> {
    /// `text` must outlive the tokens.
    explicit Tokens(std::string_view text);

    /// Empty before the first token and after the last.
    [[nodiscard]] std::string_view text_at(size_t index) const {
        return index < size() ? (*this)[index].text : "";
    }
    /// The token after this one or, if this one opens a bracket, after its closing one.
    [[nodiscard]] size_t skip(size_t index) const;
    /// The first token from `index` on that is one of `marks` and is in no further bracket. It stops at an
    /// unmatched closing bracket, and at the end.
    [[nodiscard]] size_t find(size_t index, std::initializer_list<std::string_view> marks) const;
};

}  // namespace scree::sdf
