// NumPy's array format, version 1.0.
#include <scree/files.h>
#include <scree/limits.h>

#include "formats/bytes.h"
#include "formats/image/image_check.h"
#include "platform/about.h"
#include "platform/disk.h"

namespace scree {
namespace {

/// An output with its header written.
Result<io::OutputFile> start_npy(const std::filesystem::path& path, std::string_view type,
                                 std::string_view shape) {
    constexpr size_t kAlignment = 64;
    std::string header("\x93NUMPY\x01\x00", 8);
    std::string text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
    while ((header.size() + sizeof(uint16_t) + text.size() + 1) % kAlignment != 0) text += ' ';
    text += '\n';
    io::append_bytes(header, static_cast<uint16_t>(text.size()));
    SCREE_ASSIGN(io::OutputFile file, io::OutputFile::create(path));
    SCREE_TRY(file.write(header + text));
    return file;
}

}  // namespace

Result<> write_npy(const std::filesystem::path& path, const FloatImage& image) {
    return io::about(path, [&]() -> Result<> {
        SCREE_TRY(io::check_image(image));
        std::string shape = fmt::format("{}, {}", image.height, image.width);
        if (image.channels > 1) shape += fmt::format(", {}", image.channels);
        SCREE_ASSIGN(io::OutputFile file, start_npy(path, "<f4", shape));
        SCREE_TRY(file.write(std::as_bytes(std::span(image.values))));
        return file.commit();
    });
}

Result<> write_npy(const std::filesystem::path& path, std::span<const int32_t> values, int width) {
    return io::about(path, [&]() -> Result<> {
        if (width < 1 || values.size() % width != 0)
            return fail("{} values do not fill rows of {}", values.size(), width);
        SCREE_ASSIGN(io::OutputFile file,
                     start_npy(path, "<i4", fmt::format("{}, {}", values.size() / width, width)));
        SCREE_TRY(file.write(std::as_bytes(values)));
        return file.commit();
    });
}

struct NpyWriter::Impl {
    std::filesystem::path path;
    io::OutputFile file;
    uint64_t expected = 0;
    uint64_t added = 0;
};

NpyWriter::NpyWriter(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
NpyWriter::NpyWriter(NpyWriter&&) noexcept = default;
NpyWriter& NpyWriter::operator=(NpyWriter&&) noexcept = default;
NpyWriter::~NpyWriter() = default;

Result<NpyWriter> NpyWriter::create(const std::filesystem::path& path, Int3 size) {
    return io::about(path, [&]() -> Result<NpyWriter> {
        const Box box{{}, size};
        SCREE_TRY(check_size(box));
        const std::string shape = fmt::format("{}, {}, {}", size.z, size.y, size.x);
        SCREE_ASSIGN(io::OutputFile file, start_npy(path, "|u1", shape));
        return NpyWriter(std::make_unique<Impl>(Impl{path, std::move(file), box.volume()}));
    });
}

Result<> NpyWriter::append(std::span<const uint8_t> values) {
    impl_->added += values.size();
    return io::about(impl_->path, [&] { return impl_->file.write(std::as_bytes(values)); });
}

Result<> NpyWriter::finish() {
    return io::about(impl_->path, [&]() -> Result<> {
        if (impl_->added != impl_->expected) {
            return fail("the array holds {} values, but {} were given", impl_->expected, impl_->added);
        }
        return impl_->file.commit();
    });
}

}  // namespace scree
