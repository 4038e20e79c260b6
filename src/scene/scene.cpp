#include <scree/scene.h>
#include <scree/vox_source.h>

#include "core/text.h"
#include "scene/built_in.h"
#include "scene/camera.h"
#include "scene/loader.h"

namespace scree {

Result<Scene> load_scene(Device& device, const SceneDesc& desc) {
    return scene::Loader(device, desc.progress).load(desc);
}

Result<> keep_vox_source(Scene& scene, const std::string& input) {
    if (lower_case_extension(input) != ".vox") return {};
    auto source = VoxSource::find(scene.engine, input, scene.functions,
                                  [&](const std::string& text) { scene.warnings.push_back(text); });
    return source ? source->embed(input) : Result<>();
}

std::vector<std::string> built_in_scenes() {
    std::vector<std::string> names;
    for (const scene::BuiltIn& built_in : scene::built_ins()) {
        // Those in a folder are parts for other scenes.
        if (built_in.name.find('/') == std::string_view::npos) names.emplace_back(built_in.name);
    }
    return names;
}

Result<Camera> scene_camera(Engine& engine, double aspect, double fov) {
    if (const std::optional<Camera>& given = engine.notes().camera) return *given;
    SCREE_ASSIGN(const Box subject, scene::subject_of(engine));
    return Camera{.fov = fov}.framing(subject, aspect);
}

}  // namespace scree
