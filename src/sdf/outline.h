// A parser for the top-level declarations of a user's preprocessed GLSL. It validates nothing: that is left
// to the compiler.
#pragma once

#include <map>
#include <set>
#include <span>

#include "sdf/tokens.h"

namespace scree::sdf {

/// Prefixed to each top-level name of a user's file, so that none collides with one of Scree's.
inline constexpr std::string_view kUserPrefix = "user0";

using NameSet = std::set<std::string_view>;

class Outline {
public:
    /// A parameter of a function, or a field of a struct.
    struct Variable {
        std::string_view type;
        std::string_view name;
        bool written = false;  ///< It is `out` or `inout`.
    };
    struct Function {
        int line = 0;
        std::string_view result;
        std::vector<Variable> parameters;

        /// Such as "vec3, float".
        [[nodiscard]] std::string parameter_types() const;
    };

    /// `text` must outlive the outline.
    explicit Outline(std::string_view text);

    [[nodiscard]] Tokens& tokens() { return tokens_; }
    /// The definitions of that name.
    [[nodiscard]] std::vector<Function> functions(std::string_view name) const;
    /// None if the file defines no such struct.
    [[nodiscard]] std::vector<Variable> fields(std::string_view name) const;
    [[nodiscard]] int last_line() const { return tokens_.empty() ? 1 : tokens_.back().line; }

    /// Dead code elimination: drops the functions and variables that are unreachable from `roots`. From the
    /// function `entry`, it keeps the statements that initialize their globals before the first call to a
    /// root. Returns whether there are any such statements.
    bool keep_only(const NameSet& roots, std::string_view entry);

    /// The names that the kept declarations introduce.
    [[nodiscard]] NameSet own_names() const;
    /// The kept text, line for line, with those names prefixed.
    [[nodiscard]] std::string rewritten() const;

private:
    struct Range {
        size_t first = 0;
        size_t end = 0;
    };
    struct Declaration : Range {
        std::optional<size_t> body;  ///< A function's opening brace.
    };

    Declaration read_declaration(size_t first);
    void read_qualifiers(const Declaration& declaration);
    [[nodiscard]] std::vector<Variable> variables_in(Range range) const;
    [[nodiscard]] NameSet names_in(Range range) const;
    /// The transitive closure of `names`: they, and every name that their declarations refer to.
    [[nodiscard]] NameSet reach(NameSet names) const;
    [[nodiscard]] bool assigns(Range range, const NameSet& names) const;
    [[nodiscard]] std::vector<Range> setup_of(const Declaration& entry, const NameSet& roots) const;
    void set_dropped(Range range, bool dropped);

    Tokens tokens_;
    std::vector<Declaration> declarations_;
    std::multimap<std::string_view, size_t> by_name_;  ///< Into declarations_.
};

}  // namespace scree::sdf
