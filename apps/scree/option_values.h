// Reads the values of command-line options. An error says what was expected.
#pragma once

#include <string>
#include <string_view>

#include "commands/commands.h"

namespace scree::cli {

Result<uint64_t> parse_ticks(std::string_view text);
Result<int> parse_antialias(std::string_view text);
Result<int> parse_percent(std::string_view text);
Result<double> parse_frame_rate(std::string_view text);
Result<double> parse_exposure(std::string_view text);
Result<double> parse_seconds(std::string_view text);
Result<double> parse_duration(std::string_view text);
Result<double> parse_fps(std::string_view text);
/// "A:B". Either may be left out.
Result<FrameRange> parse_frames(std::string_view text);
/// A slot's number, or "auto" for kAutomaticCamera.
Result<int> parse_camera(std::string_view text);
Result<int> parse_series(std::string_view text);
Result<int64_t> parse_label(std::string_view text);
/// "each", which gives an empty list, or "each:1,5".
Result<std::vector<int64_t>> parse_each_label(std::string_view text);
Result<uint32_t> parse_piece(std::string_view text);
Result<double> parse_gap(std::string_view text);
Result<int> parse_cells(std::string_view text);
Result<int> parse_bench_scale(std::string_view text);
Result<int> parse_bench_runs(std::string_view text);
Result<int> parse_rounds(std::string_view text);
Result<double> parse_ratio(std::string_view text);
Result<double> parse_scale(std::string_view text);
Result<MeshMethod> parse_mesh_method(std::string_view text);
/// A number, "bone" or "skin", or two of those as LOW:HIGH, as it was typed.
Result<std::string> parse_level(std::string_view text);
/// Such as "1920x1080".
Result<Resolution> parse_resolution(std::string_view text);
/// "X0,Y0,Z0,X1,Y1,Z1".
Result<Box> parse_region(std::string_view text);
/// Such as "2GiB", "1.5 GB" or "1000000".
Result<uint64_t> parse_bytes(std::string_view text);
/// A side of a scan, and perhaps a share: "left" or "top=0.3".
Result<Cut> parse_cut(std::string_view text);
Result<View> parse_view(std::string_view text);
Result<DrawMethod> parse_draw_method(std::string_view text);
Result<Preset> parse_preset(std::string_view text);
Result<int> parse_samples(std::string_view text);
Result<std::string> parse_layer(std::string_view text);
Result<int> parse_step(std::string_view text);

/// With ASCII letters in lower case.
std::string lowered(std::string_view text);

}  // namespace scree::cli
