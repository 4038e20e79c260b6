#pragma once

#include <scree/function.h>

#include <map>

#include "gpu/context.h"
#include "sdf/function_setup.h"
#include "sdf/kernel_text.h"
#include "sdf/user_file.h"

namespace scree {

/// A user's GLSL file, and the kernels that have been compiled with it.
class FunctionProgram {
public:
    FunctionProgram(std::shared_ptr<gpu::Context> context, sdf::UserFile file, std::string name)
        : context_(std::move(context)), file_(std::move(file)), name_(std::move(name)) {}
    FunctionProgram(const FunctionProgram&) = delete;
    FunctionProgram& operator=(const FunctionProgram&) = delete;
    ~FunctionProgram();

    [[nodiscard]] gpu::Context& context() const { return *context_; }
    /// The default for this kind of file.
    [[nodiscard]] double cell_size() const { return file_.cell_size; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return file_.warnings; }
    /// Compiles it at the first call. The shader lives as long as this program.
    [[nodiscard]] Result<const gpu::Shader*> kernel(const KernelText& text);

private:
    struct Kernel {
        std::vector<uint32_t> code;
        gpu::Shader shader{};
    };
    [[nodiscard]] Result<std::vector<uint32_t>> join(std::string_view kernel) const;

    std::shared_ptr<gpu::Context> context_;
    sdf::UserFile file_;
    std::string name_;
    std::map<const KernelText*, Kernel> kernels_;
};

/// Builds the setup of a validated function, `seconds` after its own time.
FunctionSetup setup_of(const DistanceFunction& function, const MaterialTable& materials, double seconds = 0);

}  // namespace scree
