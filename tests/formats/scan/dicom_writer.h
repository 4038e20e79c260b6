// Writes DICOM with explicit little-endian values, without the library that Scree reads it with.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "formats/scan/bytes.h"

namespace scree::test::dicom {

constexpr uint32_t kImageType = 0x00080008;
constexpr uint32_t kClass = 0x00080016;
constexpr uint32_t kDescription = 0x0008103e;
constexpr uint32_t kThickness = 0x00180050;
constexpr uint32_t kSliceStep = 0x00180088;
constexpr uint32_t kSeriesId = 0x0020000e;
constexpr uint32_t kSeriesNumber = 0x00200011;
constexpr uint32_t kInstanceNumber = 0x00200013;
constexpr uint32_t kPosition = 0x00200032;
constexpr uint32_t kOrientation = 0x00200037;
constexpr uint32_t kChannels = 0x00280002;
constexpr uint32_t kFrames = 0x00280008;
constexpr uint32_t kRows = 0x00280010;
constexpr uint32_t kColumns = 0x00280011;
constexpr uint32_t kPixelSpacing = 0x00280030;
constexpr uint32_t kBitsStored = 0x00280101;
constexpr uint32_t kHighBit = 0x00280102;
constexpr uint32_t kSigned = 0x00280103;
constexpr uint32_t kIntercept = 0x00281052;
constexpr uint32_t kSlope = 0x00281053;
constexpr uint32_t kPixels = 0x7fe00010;

struct Element {
    std::string kind;
    std::string value;
};
using Tags = std::map<uint32_t, Element>;

inline Element word(double value) { return {"US", stored_as<uint16_t>({value})}; }
inline Element decimals(const Values& values) { return {"DS", fmt::format("{}", fmt::join(values, "\\"))}; }
inline Element whole(int value) { return {"IS", std::to_string(value)}; }
inline std::string length_of(const std::string& bytes) {
    return stored_as<uint32_t>({static_cast<double>(bytes.size())});
}

inline std::string encode(const Tags& tags) {
    std::string bytes;
    for (auto [tag, element] : tags) {
        if (element.value.size() % 2 != 0) element.value += element.kind == "UI" ? '\0' : ' ';
        const std::string length = length_of(element.value);
        const bool long_form = element.kind == "OW" || element.kind == "SQ";
        bytes += stored_as<uint16_t>({static_cast<double>(tag >> 16), static_cast<double>(tag & 0xffff)});
        bytes += element.kind + (long_form ? std::string(2, '\0') + length : length.substr(0, 2));
        bytes += element.value;
    }
    return bytes;
}

inline Element sequence(const std::vector<Tags>& items) {
    Element element{"SQ"};
    for (const Tags& item : items) {
        element.value += stored_as<uint16_t>({0xfffe, 0xe000}) + length_of(encode(item)) + encode(item);
    }
    return element;
}

inline std::string file(const Tags& tags) {
    const std::string meta =
        encode({{0x00020002, tags.at(kClass)}, {0x00020010, {"UI", "1.2.840.10008.1.2.1"}}});
    return std::string(128, '\0') + "DICM" + encode({{0x00020000, {"UL", length_of(meta)}}}) + meta +
           encode(tags);
}

/// An axial CT slice of signed 16-bit pixels that are 1 mm wide, at height `z`.
inline Tags slice(Int3 dims, const Values& values, double z, int series = 1) {
    return {{kClass, {"UI", "1.2.840.10008.5.1.4.1.1.2"}},
            {0x00080018, {"UI", fmt::format("2.25.{}.{}", series, static_cast<int>(z + 1000))}},
            {0x00080060, {"CS", "CT"}},
            {kSeriesId, {"UI", fmt::format("2.25.{}", series)}},
            {kSeriesNumber, whole(series)},
            {kPosition, decimals({0, 0, z})},
            {kOrientation, decimals({1, 0, 0, 0, 1, 0})},
            {kChannels, word(1)},
            {0x00280004, {"CS", "MONOCHROME2"}},
            {kRows, word(dims.y)},
            {kColumns, word(dims.x)},
            {kPixelSpacing, decimals({1, 1})},
            {0x00280100, word(16)},
            {kBitsStored, word(16)},
            {kHighBit, word(15)},
            {kSigned, word(1)},
            {kPixels, {"OW", stored_as<int16_t>(values)}}};
}

/// Slices 2 mm apart, whose samples together are `ramp(dims, first)`.
inline std::vector<Tags> series(Int3 dims, double first = 0, int number = 1) {
    std::vector<Tags> slices;
    slices.reserve(dims.z);
    for (int k = 0; k < dims.z; ++k) {
        slices.push_back(slice(dims, ramp({dims.x, dims.y, 1}, first + k * dims.x * dims.y), 2 * k, number));
    }
    return slices;
}

}  // namespace scree::test::dicom
