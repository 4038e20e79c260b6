// Folders as inputs. Errors give the cause alone: callers add the path.
#pragma once

#include <scree/result.h>

#include <filesystem>
#include <string>
#include <vector>

namespace scree::io {

/// `files` in natural order, in which "2.png" comes before "10.png".
std::vector<std::filesystem::path> sorted_naturally(std::vector<std::filesystem::path> files);

/// The files in a folder and in those inside it, without hidden ones, in no order.
Result<std::vector<std::filesystem::path>> list_files(const std::filesystem::path& folder);

/// What a message about `input` calls a file that is part of it.
std::string name_within(const std::filesystem::path& input, const std::filesystem::path& file);

/// `error`, led by that name unless the file is the input.
Error blame_within(const std::filesystem::path& input, const std::filesystem::path& file, const Error& error);

}  // namespace scree::io
