#include "formats/mesh/painted_mesh.h"
#include "formats/stubs/absent.h"

namespace scree::io {

Result<PaintedMesh> read_painted_mesh(const std::filesystem::path&, const MeshFileLimits&) {
    return absent("triangle meshes");
}

}  // namespace scree::io
