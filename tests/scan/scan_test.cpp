#include <gmock/gmock.h>
#include <scree/mesher.h>

#include <map>
#include <numbers>

#include "core/for_each.h"
#include "mesh/marching_cubes/cases.h"
#include "scan/scans.h"
#include "scan/surface.h"
#include "support/rng.h"
#include "support/support.h"

namespace scree::test {
namespace {

using testing::HasSubstr;

template <class T>
Scan noise(Scan scan, int low, int high) {
    Rng rng(1);
    return filled<T>(std::move(scan), [&](Vec3) { return rng.between(low, high); });
}

/// Plain marching cubes with no caps, in the mesher's order.
Mesh reference(const Scan& scan, double iso) {
    const Box box{{}, scan.dims};
    const auto height = [&](Int3 at) {
        const size_t index = at.x + scan.dims.x * (at.y + scan.dims.y * at.z);
        return std::visit([&](const auto& all) { return scan.slope * all[index] + scan.intercept - iso; },
                          scan.samples);
    };
    const auto corner = [](uint32_t i) {
        return Int3{i % 2 == 0 ? 0 : 1, (i & 2) == 0 ? 0 : 1, i < 4 ? 0 : 1};
    };
    Mesh mesh;
    std::map<std::array<int, 4>, uint32_t> numbers;
    for_each_in(box, [&](Int3 from) {
        for (const int axis : {1, 2, 0}) {
            const Int3 to = from + corner(1U << axis);
            if (!box.contains(to) || (height(from) > 0) == (height(to) > 0)) continue;
            const double part = height(from) / (height(from) - height(to));
            const vec3 place = to_floats(place_of(scan, from) * (1 - part) + place_of(scan, to) * part);
            numbers[{from.x, from.y, from.z, axis}] = static_cast<uint32_t>(mesh.positions.size());
            mesh.positions.push_back({place.x, place.y, place.z});
        }
    });
    const CaseTable table = make_case_table(Diagonals::kApart);
    for_each_in({{}, scan.dims - corner(7)}, [&](Int3 cube) {
        uint32_t inside = 0;
        for (uint32_t i = 0; i < 8; ++i) inside |= (height(cube + corner(i)) > 0 ? 1U : 0U) << i;
        for (uint32_t i = 0; i < 3 * table[(inside + 1) * kCaseWords - 1]; ++i) {
            const uint32_t edge = table[inside * kCaseWords + i / 3] >> i % 3 * kEdgeBits;
            const Int3 from = cube + corner(edge_corner(edge));
            mesh.indices.push_back(numbers.at({from.x, from.y, from.z, static_cast<int>(edge_axis(edge))}));
        }
    });
    return mesh;
}

void expect_closed(const Mesh& mesh) {
    const Surface surface = measure(mesh);
    EXPECT_EQ(surface.flaw, "");
    EXPECT_EQ(surface.open_edges, 0U);
    EXPECT_GT(surface.volume, 0);
}

TEST(ScanMesh, MatchesTheCpuReferenceForEachTypeOfSample) {
    Device device = make_device();
    Scan sloped = noise<int16_t>(upright({63, 5, 4}), -3000, 3000);
    sloped.slope = 0.1;
    sloped.intercept = -7;
    // The third has several workgroups in a layer, and each of those makes its items in several rounds.
    for (const auto& [scan, iso] :
         {std::pair{noise<uint8_t>(upright({31, 7, 5}), 0, 256), 130.0}, std::pair{sloped, -20.25},
          std::pair{noise<uint16_t>(upright({33, 150, 3}), 0, 65536), 40000.0},
          std::pair{noise<float>(upright({32, 3, 270}), -9, 9), 7.5}}) {
        const Mesh mesh = must(mesh_scan(device, scan, {.iso = iso, .open = true}));
        const Mesh expected = reference(scan, iso);
        EXPECT_EQ(mesh.space, MeshSpace::kPatient);
        EXPECT_TRUE(mesh.indices == expected.indices);
        ASSERT_EQ(mesh.positions.size(), expected.positions.size());
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            ASSERT_LT(length(to_vec3(mesh.positions[i]) - to_vec3(expected.positions[i])), 0.004) << i;
        }
    }
}

TEST(ScanMesh, BallInACrookedScanIsRoundAndFacesOutward) {
    Device device = make_device();
    const Scan grid = crooked({60, 40, 24});
    const Vec3 center = place_of(grid, {30, 20, 12});
    const Scan scan = filled<float>(grid, [&](Vec3 place) { return -length(place - center); });
    const Mesh mesh = must(mesh_scan(device, scan, {.iso = -9}));
    expect_closed(mesh);
    EXPECT_NEAR(measure(mesh).volume / (std::numbers::pi * 4 / 3 * 9 * 9 * 9), 1, 0.01);
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 out = to_vec3(mesh.positions[i]) - center;
        ASSERT_NEAR(length(out), 9, 0.04);
        ASSERT_GT(dot(normalize(out), to_vec3(mesh.normals[i])), 0.997);
    }
}

TEST(ScanMesh, CapsLieFlatOnTheBorder) {
    Device device = make_device();
    const auto full = [](Int3 dims) { return filled<uint8_t>(upright(dims), [](Vec3) { return 9; }); };
    const Mesh box = must(mesh_scan(device, full({41, 11, 6}), {.iso = 1}));
    expect_closed(box);
    EXPECT_NEAR(measure(box).volume, 40 * 10 * 5, 6);
    EXPECT_EQ(box.normals.front(), (Float3{0, 0, -1}));
    EXPECT_EQ(box.normals.back(), (Float3{1, 0, 0}));
    EXPECT_TRUE(must(mesh_scan(device, full({41, 11, 6}), {.iso = 1, .open = true})).positions.empty());

    const Mesh slice = must(mesh_scan(device, full({41, 11, 1}), {.iso = 1}));
    expect_closed(slice);
    EXPECT_NEAR(measure(slice).volume, 40 * 10, 1);
}

TEST(ScanMesh, LevelsOnSamplesTiesAndNansLeaveNoFlaw) {
    Device device = make_device();
    Scan ties = noise<uint8_t>(crooked({33, 9, 8}), 0, 3);
    ties.slope = 0.1;
    ties.intercept = 0.7;
    const Mesh on_samples = must(mesh_scan(device, ties, {.iso = 0.1 * 1 + 0.7}));
    expect_closed(on_samples);
    EXPECT_TRUE(on_samples.indices == must(mesh_scan(device, ties, {.iso = 0.85})).indices);

    using Limits = std::numeric_limits<float>;
    Rng rng(2);
    const Scan wild = filled<float>(crooked({33, 9, 8}), [&](Vec3) {
        return rng.pick({-1.0F, 0.0F, 1.0F, 1e-37F, Limits::quiet_NaN(), Limits::infinity(),
                         -Limits::infinity(), Limits::max(), Limits::lowest()});
    });
    expect_closed(must(mesh_scan(device, wild, {.iso = 0})));
}

TEST(ScanMesh, SlabsAndPiecesGiveTheSameMesh) {
    const Scan scan = noise<int16_t>(crooked({40, 30, 50}), 0, 100);
    Device large = make_device();
    for (const uint64_t budget : {70'000, 200'000}) {
        Device small = make_device(budget);
        const ScanMeshDesc desc{.iso = 85, .open = budget > 100'000};
        const Mesh whole = must(mesh_scan(large, scan, desc));
        const Mesh slabs = must(mesh_scan(small, scan, desc));
        EXPECT_GT(whole.indices.size() * sizeof(uint32_t), budget);
        EXPECT_TRUE(slabs.indices == whole.indices);
        EXPECT_TRUE(slabs.positions == whole.positions);
        EXPECT_TRUE(slabs.normals == whole.normals);
    }
}

TEST(ScanMesh, RefusesWhatItCannotMesh) {
    Device device = make_device(5000);
    Scan scan = noise<uint8_t>(upright({50, 50, 4}), 0, 2);
    EXPECT_THAT(message_of(mesh_scan(device, scan, {})), HasSubstr("not enough GPU memory for a scan"));
    EXPECT_THAT(message_of(mesh_scan(device, scan, {.iso = std::nan("")})), HasSubstr("finite"));
    std::swap(scan.slice_origins[1], scan.slice_origins[2]);
    EXPECT_THAT(message_of(mesh_scan(device, scan, {})), HasSubstr("out of order"));
    scan.dims.x = 51;
    EXPECT_THAT(message_of(mesh_scan(device, scan, {})), HasSubstr("10000 samples"));
    EXPECT_THAT(message_of(mesh_scan(device, {}, {})), HasSubstr("each side"));
}

}  // namespace
}  // namespace scree::test
