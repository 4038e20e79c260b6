#include "sdf/program.h"

#include "core/access.h"
#include "core/text.h"
#include "core/try.h"
#include "platform/disk.h"
#include "sdf/glsl_compiler.h"
#include "sdf/kernels.h"
#include "sdf/outline.h"

namespace scree {
namespace {

/// Rewrites a compiler message to use the user's unprefixed names.
Error reworded(Error error) {
    std::string& text = error.message;
    for (size_t at = text.find(": "); (at = text.find(sdf::kUserPrefix, at)) != std::string::npos;) {
        text.erase(at, sdf::kUserPrefix.size());
    }
    return error;
}

}  // namespace

FunctionProgram::~FunctionProgram() {
    for (const auto& [text, built] : kernels_) context_->forget(built.shader);
}

Result<std::vector<uint32_t>> FunctionProgram::join(std::string_view kernel) const {
    constexpr std::string_view kMark = "USER_FILE";
    const std::string_view before = kernel.substr(0, kernel.find(kMark));
    const std::string after = file_.bridge + std::string(kernel.substr(before.size() + kMark.size()));
    Result<std::vector<uint32_t>> code =
        file_.flaw ? *file_.flaw : sdf::compile_spirv({before, file_.code, after}, name_);
    if (code) return code;
    // With nothing after it, a file that leaves a brace open is blamed on a line of its own.
    const std::string closed = std::string(before) + "void main() {}\n";
    const Result<std::vector<uint32_t>> alone = sdf::compile_spirv({closed, file_.code}, name_);
    return reworded(alone ? code.error() : alone.error());
}

Result<const gpu::Shader*> FunctionProgram::kernel(const KernelText& text) {
    if (!kernels_.contains(&text)) {
        SCREE_ASSIGN(std::vector<uint32_t> code, join(text.text));
        Kernel& built = kernels_[&text];
        built.code = std::move(code);
        built.shader = {text.name, built.code};
    }
    return &kernels_[&text].shader;
}

FunctionSetup setup_of(const DistanceFunction& function, const MaterialTable& materials, double seconds) {
    FunctionSetup setup{.origin = function.origin,
                        .cell_size = static_cast<float>(function.cell_size),
                        .trusted_cells = static_cast<float>(function.step_scale / function.cell_size),
                        .time = static_cast<float>(function.time + seconds),
                        .material = function.material.value_or(kAir)};
    if (const std::optional<Rgb>& color = function.color) {
        setup.color = kDirectColor | (color->r >> 3) << 10 | (color->g >> 3) << 5 | color->b >> 3;
    }
    for (const Material& material : materials.materials) {
        if (material.id != kAir) setup.known[material.id / 32] |= 1U << material.id % 32;
    }
    return setup;
}

Result<DistanceFunction> DistanceFunction::compile(Device& device, std::string_view source,
                                                   const std::string& name) {
    if (source.size() > kMaxFunctionBytes) {
        return fail("{}: it is larger than {}, the limit for a distance function", name,
                    format_bytes(kMaxFunctionBytes));
    }
    SCREE_ASSIGN(sdf::UserFile file, sdf::read_user_file(source, name));
    DistanceFunction function{.cell_size = file.cell_size};
    function.program = std::make_shared<FunctionProgram>(context_of(device), std::move(file), name);
    SCREE_TRY(function.program->kernel(sdf_kernels::kBake));
    return function;
}

Result<DistanceFunction> DistanceFunction::read(Device& device, const std::filesystem::path& path) {
    const Result<std::string> source = io::read_start(path, kMaxFunctionBytes + 1);
    if (!source) return fail("{}: {}", path.string(), source.error());
    return compile(device, *source, path.string());
}

std::vector<std::string> DistanceFunction::warnings() const {
    return program ? program->warnings() : std::vector<std::string>();
}

Result<> DistanceFunction::check() const {
    const auto within = [](double value, double low, double high) { return value >= low && value <= high; };
    if (!program) return fail("the distance function has not been compiled");
    if (!within(cell_size, 1e-9, 1e9)) return fail("a cell_size must be from 1e-9 to 1e9, not {}", cell_size);
    if (!within(step_scale, 1e-3, 1e3))
        return fail("a step_scale must be from 0.001 to 1000, not {}", step_scale);
    if (!within(time, -1e9, 1e9))
        return fail("a function's time must be within 1e9 seconds of 0, not {}", time);
    return {};
}

}  // namespace scree
