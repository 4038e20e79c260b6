#include "sdf/glsl_compiler.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <array>

#include "core/try.h"

namespace scree::sdf {
namespace {

constexpr int kGlslVersion = 460;
constexpr auto kVulkanRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

/// The first error of a log, whose lines read "ERROR: STRING:LINE: 'token' : reason".
Error first_error(std::string_view log, const std::string& name) {
    const auto skip = [&](std::string_view start) {
        const bool found = log.starts_with(start);
        if (found) log.remove_prefix(start.size());
        return found;
    };
    log.remove_prefix(std::min(log.find("ERROR: "), log.size()));
    skip("ERROR: ");
    log = log.substr(0, log.find('\n'));
    log = log.substr(0, log.find_last_not_of(" :") + 1);
    if (!skip("1:")) return fail("{}: {}", name, log);
    const std::string_view line = log.substr(0, log.find(':'));
    log.remove_prefix(line.size());
    skip(": ");
    skip("'' : ");
    skip(" ");
    return fail("{}:{}: {:.300}", name, line, log);
}

/// A shader that holds on to its strings, of which the user's is number 1.
class Unit {
public:
    explicit Unit(const ShaderSource& source) {
        [[maybe_unused]] static const bool started = glslang::InitializeProcess();
        for (size_t i = 0; const std::string_view text : {source.before, source.user, source.after}) {
            strings_[i] = text.empty() ? "" : text.data();
            lengths_[i++] = static_cast<int>(text.size());
        }
        shader_.setStringsWithLengths(strings_.data(), lengths_.data(), source.after.empty() ? 2 : 3);
        shader_.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
        shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
        shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
    }

    [[nodiscard]] glslang::TShader& shader() { return shader_; }

private:
    std::array<const char*, 3> strings_{};
    std::array<int, 3> lengths_{};
    glslang::TShader shader_{EShLangCompute};
};

}  // namespace

Result<std::string> preprocess(std::string_view macros, std::string_view text, const std::string& name) {
    // A new string starts a new line of the output only after a token.
    constexpr std::string_view kStart = "start_of_text";
    const std::string before = fmt::format("#version 460\n{}{}\n\n", macros, kStart);
    Unit unit({before, text});
    glslang::TShader::ForbidIncluder no_includes;
    std::string plain;
    if (!unit.shader().preprocess(GetDefaultResources(), kGlslVersion, ECoreProfile, false, false,
                                  kVulkanRules, &plain, no_includes)) {
        return first_error(unit.shader().getInfoLog(), name);
    }
    return plain.substr(std::min(plain.find(kStart) + kStart.size() + 1, plain.size()));
}

Result<std::vector<uint32_t>> compile_spirv(const ShaderSource& source, const std::string& name) {
    Unit unit(source);
    unit.shader().setPreamble("#extension GL_EXT_null_initializer : enable\n");
    if (!unit.shader().parse(GetDefaultResources(), kGlslVersion, false, kVulkanRules)) {
        return first_error(unit.shader().getInfoLog(), name);
    }
    glslang::TProgram program;
    program.addShader(&unit.shader());
    if (!program.link(kVulkanRules)) return first_error(program.getInfoLog(), name);
    std::vector<uint32_t> code;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), code);
    return code;
}

}  // namespace scree::sdf
