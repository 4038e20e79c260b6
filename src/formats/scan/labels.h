// Label maps: scans whose samples name parts, such as organs, and measure nothing.
#pragma once

#include <scree/result.h>
#include <scree/scan.h>

#include <string>

namespace scree::io {

/// The labels of a scan, or none if it is not a label map. Unless it is `declared` to be one, that is judged
/// from its samples. Its range must be known.
std::vector<ScanLabel> find_labels(const Scan& scan, bool declared);

/// Gives all labels the value of the lowest.
void merge_labels(Scan& scan);
/// Makes all but one label 0. Fails if the scan does not have it.
Result<> keep_label(Scan& scan, int64_t label);

/// Such as "1, 2, 5", with the middle of a long list left out.
std::string list_labels(const Scan& scan);

}  // namespace scree::io
