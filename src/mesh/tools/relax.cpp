// Taubin, "A signal processing approach to fair surface design", 1995: a step toward the neighbors' mean,
// then a slightly longer one away. That alone still wears away specks and thin limbs, so after each round
// every closed shell is also moved along its normals until it has its volume again.
#include <bitset>

#include "core/hash.h"
#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

constexpr double kInward = 0.5;
constexpr double kOutward = -0.53;

/// Inside a surface, each neighbor of a vertex is once the next corner and once the previous.
std::vector<bool> find_rims(const Mesh& mesh) {
    std::vector<uint64_t> sums(mesh.positions.size());
    for (uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
        sums[mesh.indices[corner]] +=
            mix64(mesh.indices[next_corner(corner)]) - mix64(mesh.indices[previous_corner(corner)]);
    }
    return {sums.begin(), sums.end()};
}

/// For each vertex, how the volume grows as it moves.
std::vector<Vec3> volume_gradients(const Mesh& mesh) {
    std::vector<Vec3> gradients(mesh.positions.size());
    for (size_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const Vec3 share = triangle_of(mesh, triangle).cross_product() * (1.0 / 6);
        for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            gradients[mesh.indices[corner]] = gradients[mesh.indices[corner]] + share;
        }
    }
    return gradients;
}

class Relaxer {
public:
    explicit Relaxer(Mesh& mesh)
        : mesh_(mesh),
          shells_(mesh),
          rims_(find_rims(mesh)),
          volumes_(shells_.volumes(mesh)),
          degrees_(mesh.positions.size()),
          longest_steps_(shells_.count()),
          caps_(mesh.positions.size()) {
        for (size_t vertex = 0; vertex < caps_.size(); ++vertex) {
            for (size_t border = 0; border < std::min(mesh.borders.size(), caps_[vertex].size()); ++border)
                caps_[vertex][border] = mesh.borders[border].height_of(at(vertex)) >= 0;
        }
        for (uint32_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const uint32_t vertex = mesh.indices[corner];
            ++degrees_[vertex];
            double& longest = longest_steps_[shells_.of_vertex[vertex]];
            longest = std::max(longest, length(at(vertex) - at(mesh.indices[next_corner(corner)])) / 4);
        }
        for (size_t vertex = 0; vertex < degrees_.size(); ++vertex) {
            if (rims_[vertex]) longest_steps_[shells_.of_vertex[vertex]] = 0;
        }
    }

    void step(double factor) {
        std::vector<Vec3> sums(degrees_.size());
        for (uint32_t corner = 0; corner < mesh_.indices.size(); ++corner) {
            Vec3& sum = sums[mesh_.indices[corner]];
            sum = sum + at(mesh_.indices[next_corner(corner)]);
        }
        for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
            if (rims_[vertex] || degrees_[vertex] == 0) continue;
            move(vertex, (sums[vertex] * (1.0 / degrees_[vertex]) - at(vertex)) * factor);
        }
    }

    void restore_volumes() {
        std::vector<Vec3> gradients = volume_gradients(mesh_);
        for (size_t vertex = 0; vertex < gradients.size(); ++vertex)
            gradients[vertex] = allowed(vertex, gradients[vertex]);
        const std::vector<double> volumes = shells_.volumes(mesh_);
        std::vector<double> growth(shells_.count());
        for (size_t vertex = 0; vertex < gradients.size(); ++vertex) {
            if (degrees_[vertex] == 0) continue;
            growth[shells_.of_vertex[vertex]] += std::sqrt(dot(gradients[vertex], gradients[vertex]));
        }
        for (size_t vertex = 0; vertex < gradients.size(); ++vertex) {
            const uint32_t shell = shells_.of_vertex[vertex];
            if (degrees_[vertex] == 0 || growth[shell] == 0) continue;
            const double distance = std::clamp((volumes_[shell] - volumes[shell]) / growth[shell],
                                               -longest_steps_[shell], longest_steps_[shell]);
            move(vertex, unit_or_zero(gradients[vertex]) * distance);
        }
    }

private:
    [[nodiscard]] Vec3 at(size_t vertex) const { return to_vec3(mesh_.positions[vertex]); }

    /// The part of a move that keeps a vertex in the caps that it is on.
    [[nodiscard]] Vec3 allowed(size_t vertex, Vec3 by) const {
        std::array<Vec3, 3> barred;
        for (size_t border = 0, count = 0; caps_[vertex].any() && border < caps_[vertex].size() && count < 3;
             ++border) {
            if (!caps_[vertex][border]) continue;
            Vec3 normal = mesh_.borders[border].normal;
            for (const Vec3 earlier : barred) normal = normal - earlier * dot(earlier, normal);
            if (length(normal) < 1e-6) continue;
            normal = barred[count++] = normalize(normal);
            by = by - normal * dot(normal, by);
        }
        return by;
    }

    /// No vertex passes a border.
    void move(size_t vertex, Vec3 by) {
        by = allowed(vertex, by);
        for (size_t border = 0; border < std::min(mesh_.borders.size(), caps_[vertex].size()); ++border) {
            const Plane& plane = mesh_.borders[border];
            const double beyond = plane.height_of(at(vertex) + by);
            if (beyond > 0 && !caps_[vertex][border]) by = allowed(vertex, by - plane.normal * beyond);
        }
        mesh_.positions[vertex] = to_float3(at(vertex) + by);
    }

    Mesh& mesh_;
    Shells shells_;
    std::vector<bool> rims_;  ///< The vertices at which the surface is open.
    std::vector<double> volumes_;
    std::vector<uint32_t> degrees_;
    std::vector<double> longest_steps_;  ///< For each shell, along its normals. 0 if it is open.
    std::vector<std::bitset<8>> caps_;   ///< For each vertex, those of Mesh::borders that it lies in.
};

}  // namespace

void relax(Mesh& mesh, int rounds, const Progress& progress) {
    Relaxer relaxer(mesh);
    for (int round = 0; round < rounds; ++round) {
        if (progress) progress("Relaxing", static_cast<double>(round) / rounds);
        relaxer.step(kInward);
        relaxer.step(kOutward);
        relaxer.restore_volumes();
    }
    relaxer.restore_volumes();
    mesh.normals.clear();
    for (const Vec3& gradient : volume_gradients(mesh)) {
        mesh.normals.push_back(gradient == Vec3{} ? Float3{0, 1, 0} : to_float3(unit_or_zero(gradient)));
    }
    if (progress) progress("Relaxing", 1);
}

}  // namespace scree::mesh_tools
