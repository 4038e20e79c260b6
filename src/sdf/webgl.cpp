#include "sdf/webgl.h"

#include <fmt/format.h>

#include <utility>

#include "core/text.h"

namespace scree::sdf {
namespace {

bool is_sampler_type(std::string_view word) {
    return is_any(word, {"sampler2D", "sampler3D", "samplerCube", "sampler2DArray", "sampler2DRect"});
}

/// A scalar, vector or matrix, whose constructor makes all of it from one number.
bool is_plain_type(std::string_view word) {
    if (is_any(word, {"float", "int", "uint", "bool", "double"})) return true;
    const size_t digit = word.find_first_of("234");
    return digit != std::string_view::npos &&
           is_any(word.substr(0, digit), {"vec", "ivec", "uvec", "bvec", "dvec", "mat"}) &&
           is_any(word.substr(digit + 1), {"", "x2", "x3", "x4"});
}

/// Words that some version of GLSL ES allows as identifiers. Where one is used as a keyword, another word
/// follows it.
bool is_reserved_by_vulkan(std::string_view word) {
    return is_any(word,
                  {"sampler",       "samplerShadow", "buffer",    "shared",    "patch",     "sample",
                   "subroutine",    "precise",       "coherent",  "restrict",  "readonly",  "writeonly",
                   "noperspective", "smooth",        "centroid",  "resource",  "common",    "partition",
                   "active",        "filter",        "texture1D", "texture2D", "texture3D", "textureCube",
                   "textureBuffer", "image1D",       "image2D",   "image3D",   "imageCube", "imageBuffer",
                   "subpassInput"});
}

/// The function of browser.glsl that replaces a fragment shader's built-in.
std::optional<std::string_view> stand_in_for(std::string_view function) {
    if (is_any(function, {"texture", "textureLod", "textureGrad", "textureOffset", "textureLodOffset",
                          "texture2D", "texture2DLod", "texture2DLodEXT", "texture2DGradEXT", "texture3D",
                          "textureCube", "textureCubeLod", "textureCubeLodEXT"})) {
        return "noise_texture";
    }
    if (is_any(function, {"texelFetch", "texelFetchOffset"})) return "noise_texel";
    if (function == "textureSize") return "noise_texture_size";
    if (is_any(function, {"dFdx", "dFdy", "fwidth"})) return "no_derivative";
    return std::nullopt;
}

/// The prelude's value for a uniform, going by the names that shader sites and editors use.
std::optional<std::string_view> site_value_for(std::string_view uniform) {
    std::string name = lower_case(uniform);
    std::erase(name, '_');
    const auto is = [&](std::string_view plain) {
        return name.ends_with(plain) &&
               is_any(name.substr(0, name.size() - plain.size()), {"", "i", "u", "f", "v", "v2"});
    };
    if (is("time") || is("globaltime")) return "iTime";
    if (is("resolution")) return "iResolution";
    if (is("timedelta") || is("delta")) return "iTimeDelta";
    if (is("frame")) return "iFrame";
    if (is("framerate")) return "iFrameRate";
    if (is("samplerate")) return "iSampleRate";
    if (is("date")) return "iDate";
    if (is("mouse")) return "iMouse";
    return std::nullopt;
}

class WebGlAdapter {
public:
    WebGlAdapter(Outline& outline, const std::string& name)
        : tokens_(outline.tokens()), own_(outline.own_names()), name_(name) {}

    std::vector<std::string> run() {
        for (size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i].dropped) continue;
            rename(i);
            const std::string_view text = tokens_.text_at(i);
            if (text == "struct") structs_.insert(tokens_.text_at(i + 1));
            if (i >= declared_until_) read_statement(i);
        }
        return std::move(warnings_);
    }

private:
    void warn(size_t index, std::string_view text) {
        warnings_.push_back(fmt::format("{}:{}: {}", name_, tokens_[index].line, text));
    }

    void rename(size_t index) {
        Token& token = tokens_[index];
        const std::string_view next = tokens_.text_at(index + 1);
        const bool is_call = next == "(" && !token.member && !own_.contains(token.text);
        if (const std::optional<std::string_view> stand_in =
                is_call ? stand_in_for(token.text) : std::nullopt) {
            token.replacement = *stand_in;
            if (stand_in->starts_with("noise") && !std::exchange(reads_textures_, true))
                warn(index, "a distance function has no textures, so noise stands in for them");
        } else if (is_reserved_by_vulkan(token.text) && !is_word(next)) {
            token.replacement = fmt::format("{}{}", kUserPrefix, token.text);
        } else if (is_sampler_type(token.text)) {
            token.replacement = "NoiseTexture";
        } else if (token.text == "gl_FragCoord") {
            token.replacement = "site_pixel";
        } else if (token.text == "gl_FragColor") {
            token.replacement = "site_color";
        } else if (is_any(token.text, {"discard", "mediump", "lowp", "highp"})) {
            // Browsers on a desktop compute at full precision, whatever is asked for.
            token.replacement = "";
        } else if (token.text == "precision") {
            for (size_t i = index, end = tokens_.find(index, {";"}); i < end; ++i) tokens_[i].dropped = true;
        }
    }

    [[nodiscard]] bool is_type(std::string_view word) const {
        return is_plain_type(word) || is_sampler_type(word) || structs_.contains(word);
    }

    /// Looks at a token that may start a declaration.
    void read_statement(size_t index) {
        const std::string_view text = tokens_.text_at(index);
        if (text == "struct") {
            declared_until_ = tokens_.skip(tokens_.find(index, {"{"}));
            initialize(declared_until_, "");
        } else if (text == "(" && tokens_[index - (index > 0 ? 1 : 0)].global) {
            declared_until_ = tokens_.skip(index);
            clear_outputs(index);
        } else if (is_type(text) && !tokens_[index].member) {
            const bool array = tokens_.text_at(index + 1) == "[";
            initialize(array ? tokens_.skip(index + 1) : index + 1,
                       array || !is_plain_type(text) ? "" : text);
        }
    }

    /// Goes through the names that are declared from `index` on. `type` is empty for a struct or an array.
    void initialize(size_t index, std::string_view type) {
        while (is_word(tokens_.text_at(index)) && is_any(tokens_.text_at(index + 1), {",", ";", "=", "["})) {
            const bool array = tokens_.text_at(index + 1) == "[";
            const size_t end = array ? tokens_.skip(index + 1) : index + 1;
            if (is_any(tokens_.text_at(end), {",", ";"}))
                tokens_[end - 1].suffix = " = " + first_value(index, array ? "" : type);
            index = tokens_.find(end, {",", ";"});
            declared_until_ = index;
            if (tokens_.text_at(index++) != ",") break;
        }
    }

    std::string first_value(size_t name, std::string_view type) {
        if (type.empty()) return "{}";  // GL_EXT_null_initializer
        if (!tokens_[name].input) return fmt::format("{}(0)", type);
        const std::optional<std::string_view> value = site_value_for(tokens_[name].text);
        if (!value)
            warn(name,
                 fmt::format("nothing sets '{}', so it is 0; give it an initializer", tokens_[name].text));
        return fmt::format("{}({})", type, value.value_or("0"));
    }

    /// `open` is the parenthesis before a function's parameters.
    void clear_outputs(size_t open) {
        const size_t body = tokens_.skip(open);
        for (size_t i = open; i + 3 < body && tokens_.text_at(body) == "{"; ++i) {
            if (tokens_.text_at(i) != "out" || !is_plain_type(tokens_.text_at(i + 1)) ||
                !is_any(tokens_.text_at(i + 3), {",", ")"}))
                continue;
            const std::string_view name = tokens_.text_at(i + 2);
            tokens_[body].suffix += fmt::format(
                " {}{} = {}(0);", own_.contains(name) || is_reserved_by_vulkan(name) ? kUserPrefix : "", name,
                tokens_.text_at(i + 1));
        }
    }

    Tokens& tokens_;
    NameSet own_;
    const std::string& name_;
    NameSet structs_;
    size_t declared_until_ = 0;  ///< The end of the parameters, fields or initializers that were last read.
    bool reads_textures_ = false;
    std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> adapt_webgl(Outline& outline, const std::string& name) {
    return WebGlAdapter(outline, name).run();
}

}  // namespace scree::sdf
