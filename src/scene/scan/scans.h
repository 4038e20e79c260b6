// Scans as cells.
#pragma once

#include <scree/scan.h>

#include "scene/file_formats.h"

namespace scree::scene {

Result<FileModel> read_scan_model(const FileRequest& request);

struct ScanCellsDesc {
    double iso = 0;
    int32_t cells = 0;   ///< Along the scan's longest side.
    bool shell = false;  ///< Keeps only the cells that touch air.
};

/// The scan's longest side in steps of its finest spacing.
double native_cells(const Scan& scan);

/// Stone where the scan is above the level, head up, in a box around the whole scan that starts at 0.
Result<Model> cells_of(const Scan& scan, const ScanCellsDesc& desc, const Progress& progress);

}  // namespace scree::scene
