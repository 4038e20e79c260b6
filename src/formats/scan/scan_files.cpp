// Tells the formats of scans apart.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <scree/scan_files.h>

#include "core/parallel.h"
#include "core/text.h"
#include "formats/scan/scan_readers.h"
#include "platform/about.h"
#include "platform/folder.h"

namespace scree {
namespace {

namespace fs = std::filesystem;
using io::InputFile;

enum class ScanFormat : uint8_t {
    kNone,
    kFolder,
    kDicom,
    kDicomIndex,
    kMetaImage,
    kNifti,
    kNpy,
    kNrrd,
    kPicture,
    kRaw,
    kTiff,
    kZip
};

ScanFormat scan_format_by_name(const fs::path& path) {
    const std::string name = lower_case(path.filename().string());
    const auto ends = [&](auto... endings) { return (name.ends_with(endings) || ...); };
    if (name == "dicomdir") return ScanFormat::kDicomIndex;
    if (ends(".dcm", ".dicom", ".ima")) return ScanFormat::kDicom;
    if (ends(".nii", ".nii.gz", ".hdr", ".hdr.gz", ".img", ".img.gz")) return ScanFormat::kNifti;
    // A browser saves a second download as "head.nii (1).gz".
    if (ends(").gz") && name.find(".nii") != std::string::npos) return ScanFormat::kNifti;
    if (ends(".npy")) return ScanFormat::kNpy;
    if (ends(".nrrd", ".nhdr")) return ScanFormat::kNrrd;
    if (ends(".mha", ".mhd")) return ScanFormat::kMetaImage;
    if (ends(".png", ".bmp", ".jpg", ".jpeg")) return ScanFormat::kPicture;
    if (ends(".zip")) return ScanFormat::kZip;
    if (ends(".tif", ".tiff", ".btf")) return ScanFormat::kTiff;
    return ends(".raw") ? ScanFormat::kRaw : ScanFormat::kNone;
}

ScanFormat scan_format_of(const InputFile& file) {
    constexpr size_t kPreambleBytes = 128;
    if (std::error_code error; fs::is_directory(file.path, error)) return ScanFormat::kFolder;
    const ScanFormat named = scan_format_by_name(file.path);
    if (named == ScanFormat::kDicom || named == ScanFormat::kDicomIndex || !file.size()) return named;
    const Result<std::string> start = file.start(kPreambleBytes + 4);
    if (!start || start->size() < kPreambleBytes + 4) return named;
    if (start->ends_with("DICM")) return ScanFormat::kDicom;
    // Old DICOM files have no preamble, and start with an early tag of group 2 or 8.
    const std::string_view tag(start->data(), 4);
    const bool bare = (tag[0] == 2 || tag[0] == 8) && tag[1] == 0 && tag[3] == 0 &&
                      std::string_view("\0\x01\x05\x08\x12\x16", 6).find(tag[2]) != std::string_view::npos;
    return named == ScanFormat::kNone && bare ? ScanFormat::kDicom : named;
}

bool asks_for_raw(const ScanFileDesc& desc) { return desc.dims || !desc.type.empty(); }

Result<ScanFile> read_scan_file(const InputFile& file, ScanFormat format, const ScanFileDesc& desc) {
    SCREE_TRY(file.size());
    switch (format) {
        case ScanFormat::kDicom:
            return io::read_dicom(file.path, {&file, 1}, desc);
        case ScanFormat::kMetaImage:
            return io::read_metaimage(file, desc);
        case ScanFormat::kNifti:
            return io::read_nifti(file, desc);
        case ScanFormat::kNpy:
            return io::read_npy(file, desc);
        case ScanFormat::kNrrd:
            return io::read_nrrd(file, desc);
        case ScanFormat::kPicture:
            return fail("one picture is not a scan; give the folder of its slices");
        case ScanFormat::kTiff:
            return io::read_tiff(file.path, {&file, 1}, desc);
        default:
            return io::read_raw(file, desc);
    }
}

/// The files of a folder or an archive that may be scans or slices, each kind in natural order.
struct ScanContents {
    std::vector<InputFile> dicom;
    std::vector<InputFile> pictures;
    std::vector<InputFile> volumes;
    std::vector<InputFile> bare;  ///< Samples whose header, if they have one, is among the volumes.

    static ScanContents of(std::vector<fs::path> paths, const io::Archive* archive) {
        paths = io::sorted_naturally(std::move(paths));
        std::vector<ScanFormat> formats(paths.size());
        in_parallel(paths.size(), [&](size_t i) { formats[i] = scan_format_of({paths[i], archive}); });
        ScanContents contents;
        for (size_t i = 0; i < paths.size(); ++i) {
            const std::string name = lower_case(paths[i].filename().string());
            const InputFile file{paths[i], archive};
            const auto is = [&](auto... kinds) { return ((formats[i] == kinds) || ...); };
            if (is(ScanFormat::kDicom)) {
                contents.dicom.push_back(file);
            } else if (is(ScanFormat::kPicture, ScanFormat::kTiff)) {
                contents.pictures.push_back(file);
            } else if (is(ScanFormat::kRaw) || name.ends_with(".img") || name.ends_with(".img.gz")) {
                contents.bare.push_back(file);
            } else if (is(ScanFormat::kMetaImage, ScanFormat::kNifti, ScanFormat::kNpy, ScanFormat::kNrrd)) {
                contents.volumes.push_back(file);
            }
        }
        return contents;
    }
};

Result<ScanFile> read_scan_folder(const fs::path& folder, const ScanFileDesc& desc) {
    SCREE_ASSIGN(std::vector<fs::path> paths, io::list_files(folder));
    const ScanContents contents = ScanContents::of(std::move(paths), nullptr);
    if (!contents.dicom.empty()) return io::read_dicom(folder, contents.dicom, desc);
    if (!contents.pictures.empty()) return io::read_slices(folder, contents.pictures, desc);
    return fail(
        "the folder holds no DICOM, PNG, TIFF, BMP or JPEG slices; for any other scan, give its file");
}

/// One of the scans that an archive holds as files of their own. Where there are several, `series` picks one.
Result<ScanFile> read_packed_volume(const fs::path& zip, std::span<const InputFile> volumes,
                                    ScanFileDesc desc) {
    std::vector<std::string> warnings;
    uint64_t index = 0;
    if (volumes.size() > 1) {
        SCREE_ASSIGN(index, io::pick_volume(volumes.size(), desc, warnings));
        desc.series.reset();
    }
    for (size_t i = 0; !warnings.empty() && i < std::min<size_t>(volumes.size(), 8); ++i) {
        warnings[0] +=
            fmt::format("{} {} is {}", i == 0 ? ':' : ',', i + 1, io::name_within(zip, volumes[i].path));
    }
    const InputFile& volume = volumes[index];
    Result<ScanFile> file =
        read_scan_file(volume, asks_for_raw(desc) ? ScanFormat::kRaw : scan_format_of(volume), desc);
    if (!file) return io::blame_within(zip, volume.path, file.error());
    file->warnings.insert(file->warnings.begin(), warnings.begin(), warnings.end());
    return file;
}

Result<ScanFile> read_zipped_scan(const fs::path& zip, const ScanFileDesc& desc) {
    // A few pictures beside a volume are previews of it.
    constexpr size_t kMaxPreviews = 6;
    SCREE_TRY(io::input_size(zip));
    SCREE_ASSIGN(const std::unique_ptr<io::Archive> archive, io::open_zip(zip));
    const ScanContents contents = ScanContents::of(archive->files(), archive.get());
    if (!contents.dicom.empty()) return io::read_dicom(zip, contents.dicom, desc);
    const auto& volumes = contents.volumes.empty() || asks_for_raw(desc) ? contents.bare : contents.volumes;
    if (contents.pictures.size() > kMaxPreviews * volumes.size())
        return io::read_slices(zip, contents.pictures, desc);
    if (volumes.empty())
        return fail("the zip file holds no scan and no slices; unpack it to read anything else");
    return read_packed_volume(zip, volumes, desc);
}

Result<ScanFile> read_any_scan(const fs::path& path, const ScanFileDesc& desc) {
    const ScanFormat format = scan_format_of({path});
    if (format == ScanFormat::kZip) return read_zipped_scan(path, desc);
    if (asks_for_raw(desc)) return read_scan_file({path}, ScanFormat::kRaw, desc);
    if (format == ScanFormat::kFolder) return read_scan_folder(path, desc);
    if (format != ScanFormat::kDicomIndex) return read_scan_file({path}, format, desc);
    SCREE_TRY(io::input_size(path));
    return read_scan_folder(path.has_parent_path() ? path.parent_path() : ".", desc);
}

}  // namespace

bool is_scan_file(const fs::path& path) {
    const ScanFormat format = scan_format_of({path});
    return format != ScanFormat::kNone && format != ScanFormat::kPicture;
}

Result<ScanFile> read_scan(const fs::path& path, const ScanFileDesc& desc) {
    return io::about(path, [&]() -> Result<ScanFile> {
        SCREE_ASSIGN(ScanFile file, read_any_scan(path, desc));
        SCREE_TRY(io::finish_scan(file.scan, desc));
        for (std::string& warning : file.warnings) warning = fmt::format("{}: {}", path.string(), warning);
        return file;
    });
}

}  // namespace scree
