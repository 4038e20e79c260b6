// NRRD, with its header attached or detached, through Teem.
#include <teem/nrrd.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>

#include "core/text.h"
#include "core/try.h"
#include "formats/gzip.h"
#include "formats/scan/scan_readers.h"
#include "formats/scan/units.h"
#include "platform/os.h"

namespace scree::io {
namespace {

using Kind = SampleType::Kind;
using NrrdHandle = std::unique_ptr<Nrrd, decltype(&nrrdNuke)>;
using StateHandle = std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)>;

/// The cause of Teem's last failure: the last of its lines, each of which is "[nrrd] function: text".
Error teem_error() {
    const std::unique_ptr<char, decltype(&std::free)> lines(biffGetDone(NRRD), std::free);
    std::string_view text = lines.get();
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    text.remove_prefix(text.rfind('\n') + 1);
    if (const size_t colon = text.find(": "); colon != std::string_view::npos) text.remove_prefix(colon + 2);
    return fail("the NRRD file is cut off, damaged or incomplete: {:.200}", text);
}

SampleType type_of(const Nrrd& nrrd) {
    const Kind integer = nrrdTypeIsUnsigned[nrrd.type] != 0 ? Kind::kUnsigned : Kind::kSigned;
    return {nrrdTypeIsIntegral[nrrd.type] != 0 ? integer : Kind::kFloat, nrrdElementSize(&nrrd)};
}

double nrrd_unit(const char* unit, std::vector<std::string>& warnings) {
    return unit == nullptr ? 1 : millimeters_in(unit, warnings);
}

/// A vector of the file's space, in millimeters in the LPS frame.
Vec3 in_lps(const Nrrd& nrrd, const double* vector, std::vector<std::string>& warnings) {
    const bool ras =
        nrrd.space == nrrdSpaceRightAnteriorSuperior || nrrd.space == nrrdSpaceRightAnteriorSuperiorTime;
    const bool las =
        nrrd.space == nrrdSpaceLeftAnteriorSuperior || nrrd.space == nrrdSpaceLeftAnteriorSuperiorTime;
    Vec3 result;
    for (int axis = 0; axis < std::min<int>(3, nrrd.spaceDim); ++axis) {
        result[axis] = vector[axis] * nrrd_unit(nrrd.spaceUnits[axis], warnings);
    }
    return {ras ? -result.x : result.x, ras || las ? -result.y : result.y, result.z};
}

/// The index of the first of the three axes of space. Those before and after them list several volumes.
Result<unsigned> first_space_axis(const Nrrd& nrrd) {
    if (nrrd.dim < 3) return fail("a scan has three axes, but this NRRD file has {}", nrrd.dim);
    const auto is_list = [&](const NrrdAxisInfo& axis) {
        if (nrrd.spaceDim > 0) return std::isnan(axis.spaceDirection[0]);
        return axis.size == 1 || (axis.kind != nrrdKindUnknown && nrrdKindIsDomain(axis.kind) == 0);
    };
    unsigned first = 0;
    while (first + 3 < nrrd.dim && is_list(nrrd.axis[first])) ++first;
    return first;
}

void place_by(const Nrrd& nrrd, const NrrdAxisInfo* axes, Scan& scan, std::vector<std::string>& warnings) {
    std::array<Vec3, 3> steps;
    Vec3 origin = in_lps(nrrd, nrrd.spaceOrigin, warnings);
    if (!is_finite(origin)) origin = {};
    for (int i = 0; i < 3; ++i) {
        const NrrdAxisInfo& axis = axes[i];
        steps[i] = in_lps(nrrd, axis.spaceDirection, warnings);
        if (nrrd.spaceDim > 0 && is_finite(steps[i])) continue;
        const bool on_nodes = axis.center == nrrdCenterNode;
        const double unit = nrrd_unit(axis.units != nullptr ? axis.units : nrrd.spaceUnits[i], warnings);
        double spacing = axis.spacing;
        if (!std::isnormal(spacing)) spacing = (axis.max - axis.min) / (scan.dims[i] - (on_nodes ? 1 : 0));
        steps[i] = {};
        steps[i][i] = std::isnormal(spacing) ? spacing * unit : 1;
        if (std::isfinite(axis.min)) origin[i] = axis.min * unit + (on_nodes ? 0 : steps[i][i] / 2);
    }
    place(scan, origin, steps[0], steps[1], steps[2]);
}

/// What Teem reads: a file on the disk, or one from an archive, in memory and with its data attached.
struct NrrdSource {
    InputFile file;
    std::string unpacked;

    static Result<NrrdSource> open(const InputFile& file) {
        NrrdSource source{file};
        if (file.archive == nullptr) return source;
        std::string& text = source.unpacked;
        SCREE_ASSIGN(text, file.whole());
        const size_t end = std::min({text.find("\n\n"), text.find("\n\r\n"), text.size()});
        const std::string header = lower_case(std::string_view(text).substr(0, end));
        const size_t field = std::min(header.find("\ndata file:"), header.find("\ndatafile:"));
        if (field == std::string::npos) return source;
        const size_t start = std::min(text.find_first_not_of(' ', text.find(':', field) + 1), end);
        const std::string name = text.substr(start, text.find_first_of("\r\n", start) - start);
        const Result<std::string> data = file.beside(name).whole();
        if (!data) return fail("its data file {:.200}: {}", name, data.error());
        text.resize(end);
        text.erase(field, text.find('\n', start) - field);
        text.resize(text.find_last_not_of('\n') + 1);
        // A second such line would lead Teem out of the archive.
        if (lower_case(text).find("file:", field) != std::string::npos)
            return fail("it names several data files");
        text.append("\n\n").append(*data);
        return source;
    }

    Result<> load(Nrrd* nrrd, NrrdIoState* state) {
        int status = 0;
        if (file.archive == nullptr) {
            status = nrrdLoad(nrrd, file.path.string().c_str(), state);
        } else {
            SCREE_ASSIGN(std::FILE* const stream, os::open_memory_stream(unpacked));
            status = nrrdRead(nrrd, stream, state);
            std::fclose(stream);
        }
        if (status != 0) return teem_error();
        return {};
    }
};

/// 3D Slicer describes each part of a segmentation in keys.
bool is_segmentation(const Nrrd& nrrd) {
    const std::unique_ptr<char, decltype(&std::free)> id(nrrdKeyValueGet(&nrrd, "Segment0_ID"), std::free);
    return id != nullptr;
}

/// Refuses a header that promises more than its files can hold, for which Teem would allocate first.
Result<> check_promise(const NrrdSource& source, const Nrrd& nrrd, const NrrdIoState& state, Int3 dims) {
    const auto count = static_cast<double>(nrrdElementNumber(&nrrd));
    if (count > static_cast<double>(kMaxScanSamples)) {
        return fail("it has {} samples; the limit is {}", count, kMaxScanSamples);
    }
    if (state.dataFNFormat != nullptr || state.dataFNArr->len > 1) return {};
    const InputFile data = state.dataFNArr->len == 0 ? source.file : source.file.beside(state.dataFN[0]);
    const Result<uint64_t> size = source.unpacked.empty() ? data.size() : source.unpacked.size();
    if (!size) return fail("its data file {}: {}", data.path.filename().string(), size.error());
    if (state.encoding == nrrdEncodingRaw) return check_holds(*size, dims, type_of(nrrd));
    const auto most =
        static_cast<double>(*size * (state.encoding == nrrdEncodingGzip ? kBestDeflateRatio : 1));
    if (state.encoding->isCompression != 0 && state.encoding != nrrdEncodingGzip) return {};
    if (count <= most) return {};
    return fail("the file is cut off: {} bytes cannot hold {} x {} x {} samples", *size, dims.x, dims.y,
                dims.z);
}

}  // namespace

Result<ScanFile> read_nrrd(const InputFile& input, const ScanFileDesc& desc) {
    // Teem keeps its errors and its settings in globals.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    nrrdStateVerboseIO = 0;

    SCREE_ASSIGN(const std::string magic, input.start(4));
    if (magic != "NRRD") return fail("this is not a NRRD file");
    SCREE_ASSIGN(NrrdSource source, NrrdSource::open(input));
    const NrrdHandle nrrd(nrrdNew(), nrrdNuke);
    const StateHandle header_only(nrrdIoStateNew(), nrrdIoStateNix);
    header_only->skipData = AIR_TRUE;
    SCREE_TRY(source.load(nrrd.get(), header_only.get()));
    if (nrrd->type == nrrdTypeBlock) return fail("its samples are blocks of bytes, not numbers");
    SCREE_ASSIGN(const unsigned first, first_space_axis(*nrrd));
    const NrrdAxisInfo* axes = &nrrd->axis[first];
    const auto side = [&](int axis) { return static_cast<int64_t>(axes[axis].size); };
    ScanFile file;
    SCREE_ASSIGN(file.scan.dims, scan_dims(side(0), side(1), side(2)));
    SCREE_TRY(check_promise(source, *nrrd, *header_only, file.scan.dims));
    if (const Result<> loaded = source.load(nrrd.get(), nullptr); !loaded) {
        // Teem's words help only where they name one of several data files.
        const Error& error = loaded.error();
        if (error.code == ErrorCode::kFile || error.message.find("open") != std::string::npos) return error;
        const auto [x, y, z] = file.scan.dims;
        return fail("its data is cut off or damaged: its header promises {} x {} x {} samples", x, y, z);
    }

    const SampleType type = type_of(*nrrd);
    const size_t count = sample_count(file.scan.dims);
    const size_t all = nrrdElementNumber(nrrd.get());
    SCREE_ASSIGN(const uint64_t volume, pick_volume(all / count, desc, file.warnings));
    size_t channels = 1;
    for (unsigned axis = 0; axis < first; ++axis) channels *= nrrd->axis[axis].size;
    SCREE_ASSIGN(file.scan.samples, decode_volume({static_cast<char*>(nrrd->data), all * type.bytes},
                                                  file.scan.dims, type, channels, volume));
    if (is_segmentation(*nrrd)) file.scan.labels.emplace_back();
    place_by(*nrrd, axes, file.scan, file.warnings);
    return file;
}

}  // namespace scree::io
