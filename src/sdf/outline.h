// The top level of a user's preprocessed GLSL. Nothing here judges the text: that is left to the compiler.
#pragma once

#include <map>
#include <set>
#include <span>

#include "sdf/tokens.h"

namespace scree::sdf {

/// Leads each name that a user's file declares at its top level, so that none meets one of Scree's.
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

    /// Leaves out the functions and variables that none of `roots` leads to. Of the function `entry` it keeps
    /// the statements that give their globals values before the first of them is called, and tells whether
    /// there are any.
    bool keep_only(const NameSet& roots, std::string_view entry);

    /// The names that the kept declarations bring.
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
    /// `names`, and all that their declarations name in turn.
    [[nodiscard]] NameSet reach(NameSet names) const;
    [[nodiscard]] bool assigns(Range range, const NameSet& names) const;
    [[nodiscard]] std::vector<Range> setup_of(const Declaration& entry, const NameSet& roots) const;
    void set_dropped(Range range, bool dropped);

    Tokens tokens_;
    std::vector<Declaration> declarations_;
    std::multimap<std::string_view, size_t> by_name_;  ///< Into declarations_.
};

}  // namespace scree::sdf
