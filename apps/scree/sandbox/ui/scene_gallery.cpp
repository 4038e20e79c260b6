#include "sandbox/ui/scene_gallery.h"

#include <scree/scene.h>

#include "sandbox/ui/tool_names.h"

namespace scree::sandbox {
namespace {

constexpr int kGalleryColumns = 5;

/// Decodes an 8-bit BMP file as scripts/thumbnails.sh writes it: uncompressed, with its palette after a
/// header of 54 bytes, and rows that need no padding, bottom first.
ByteImage decode_thumbnail(std::span<const uint8_t> file) {
    const auto number = [&](size_t at) { return file[at] | file[at + 1] << 8; };
    constexpr size_t kPalette = 54;
    const auto pixels = static_cast<size_t>(number(10));
    ByteImage image{number(18), number(22), 3};
    for (int y = image.height - 1; y >= 0; --y) {
        for (const size_t index : file.subspan(pixels + static_cast<size_t>(y) * image.width, image.width)) {
            for (const size_t channel : {2, 1, 0})
                image.values.push_back(file[kPalette + 4 * index + channel]);
        }
    }
    return image;
}

}  // namespace

std::vector<std::string> gallery_names() {
    std::vector<std::string> names = built_in_scenes();
    names.emplace_back("phantom");
    return names;
}

std::optional<std::string> SceneGallery::show(App& app) {
    if (thumbnails_.empty()) {
        // A scene whose picture is missing or does not fit the memory is shown by its name alone.
        for (const auto& [name, file] : embedded_thumbnails()) {
            const Result<UiImage> image = app.load_image(decode_thumbnail(file));
            thumbnails_[name] = image ? *image : UiImage{};
        }
    }
    std::optional<std::string> chosen;
    app.ui().grid(kGalleryColumns, [&] {
        for (const std::string& name : gallery_names()) {
            if (app.ui().image_button(with_capital(name), thumbnails_[name], 16.0 / 9)) chosen = name;
        }
    });
    return chosen;
}

}  // namespace scree::sandbox
