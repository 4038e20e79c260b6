#pragma once

#include <scree/app.h>

#include <memory>

#include "app/ui_state.h"
#include "app/window.h"
#include "gpu/present/presenter.h"

namespace scree::app {

/// Connects Dear ImGui to the input and the device. All code that depends on its version is here.
class Overlay {
public:
    /// `window`, `presenter` and `state` must outlive it. `scale` enlarges the text and all sizes.
    [[nodiscard]] static Result<std::unique_ptr<Overlay>> create(Window& window, gpu::Presenter& presenter,
                                                                 Ui::State& state,
                                                                 const std::filesystem::path& font,
                                                                 float scale);
    Overlay(gpu::Presenter& presenter, Ui::State& state);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    void begin(const Input& input, const Frame& frame);
    /// Ends the frame, and presents it over `picture`.
    Result<> present(const GpuImage& picture, VkExtent2D window);

private:
    Result<> load_fonts(const std::filesystem::path& font, float scale);
    Result<> start_backend();

    gpu::Presenter& presenter_;
    Ui::State& state_;
    std::string font_;  ///< The bytes of the font file, which Dear ImGui borrows.
    bool backend_started_ = false;
};

}  // namespace scree::app
