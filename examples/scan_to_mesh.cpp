// Turns a scan into a mesh that can be printed: scan_to_mesh SCAN LEVEL OUT.stl
#include <scree/scree.h>

#include <iostream>

scree::Result<> convert(const char* input, const char* level, const char* output) {
    using namespace scree;
    SCREE_ASSIGN(const ScanFile file, read_scan(input));
    SCREE_ASSIGN(const double iso, choose_level(file.scan, level));
    SCREE_ASSIGN(Device device, Device::create());
    SCREE_ASSIGN(Mesh mesh, mesh_scan(device, file.scan, {.iso = iso}));
    SCREE_ASSIGN(mesh, refine_mesh(std::move(mesh), {.largest = true}));
    SCREE_ASSIGN(const MeshMeasures measures, measure_mesh(mesh));
    std::cout << std::lround(measures.volume) << " cubic millimeters, "
              << (measures.closed ? "closed\n" : "open\n");
    return write_mesh(output, mesh);
}

int main(int argc, char** argv) {
    const scree::Result<> outcome = argc == 4 ? convert(argv[1], argv[2], argv[3])
                                              : scree::Error{"usage: scan_to_mesh SCAN LEVEL OUT.stl"};
    if (!outcome) std::cerr << outcome.error().message << '\n';
    return outcome ? 0 : 1;
}
