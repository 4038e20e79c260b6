#include <algorithm>
#include <optional>

#include "mesh/tools/tools.h"

namespace scree::mesh_tools {
namespace {

/// The vertices sorted along each axis, line by line, so that those on one edge follow one another.
class Lines {
public:
    explicit Lines(const std::vector<Float3>& positions) {
        std::vector<std::pair<Float3, uint32_t>> sorted(positions.size());
        for (size_t axis = 0; axis < 3; ++axis) {
            for (uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
                const Float3& at = positions[vertex];
                sorted[vertex] = {{at[(axis + 1) % 3], at[(axis + 2) % 3], at[axis]}, vertex};
            }
            std::ranges::sort(sorted);
            ranks_[axis].resize(positions.size());
            for (const auto& [key, vertex] : sorted) {
                ranks_[axis][vertex] = static_cast<uint32_t>(order_[axis].size());
                order_[axis].push_back(vertex);
            }
        }
    }

    /// The vertices after `from`, up to and including `to`.
    void walk(size_t axis, uint32_t from, uint32_t to, std::vector<uint32_t>& vertices) const {
        vertices.clear();
        const uint32_t last = ranks_[axis][to];
        for (uint32_t rank = ranks_[axis][from]; rank != last;) {
            rank = rank < last ? rank + 1 : rank - 1;
            vertices.push_back(order_[axis][rank]);
        }
    }

private:
    std::array<std::vector<uint32_t>, 3> order_;
    std::array<std::vector<uint32_t>, 3> ranks_;
};

std::optional<size_t> axis_between(const Float3& a, const Float3& b) {
    for (size_t axis = 0; axis < 3; ++axis) {
        const size_t u = (axis + 1) % 3;
        const size_t v = (axis + 2) % 3;
        if (a[axis] != b[axis] && a[u] == b[u] && a[v] == b[v]) return axis;
    }
    return std::nullopt;
}

/// Fills a right triangle with a strip between its legs. No triangle has all three corners on one leg, so
/// none is flat.
void zip(uint32_t apex, const std::vector<uint32_t>& first, const std::vector<uint32_t>& second,
         std::vector<uint32_t>& indices) {
    indices.insert(indices.end(), {apex, first[0], second[0]});
    for (size_t i = 1, j = 1; i < first.size() || j < second.size();) {
        indices.insert(indices.end(), {second[j - 1], first[i - 1]});
        indices.push_back(i * second.size() < j * first.size() ? first[i++] : second[j++]);
    }
}

}  // namespace

void split_t_junctions(Mesh& mesh) {
    const Lines lines(mesh.positions);
    std::vector<uint32_t> indices;
    std::vector<uint32_t> looks;
    std::vector<uint32_t> first;
    std::vector<uint32_t> second;
    for (uint32_t triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        uint32_t apex = mesh.indices[3 * triangle];
        first = {mesh.indices[3 * triangle + 1]};
        second = {mesh.indices[3 * triangle + 2]};
        for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            const uint32_t vertex = mesh.indices[corner];
            const uint32_t next = mesh.indices[next_corner(corner)];
            const uint32_t previous = mesh.indices[previous_corner(corner)];
            const std::optional<size_t> out = axis_between(mesh.positions[vertex], mesh.positions[next]);
            const std::optional<size_t> in = axis_between(mesh.positions[vertex], mesh.positions[previous]);
            if (!out || !in || out == in) continue;
            apex = vertex;
            lines.walk(*out, apex, next, first);
            lines.walk(*in, apex, previous, second);
        }
        zip(apex, first, second, indices);
        if (!mesh.looks.empty()) looks.resize(indices.size() / 3, mesh.looks[triangle]);
    }
    mesh.indices = std::move(indices);
    mesh.looks = std::move(looks);
}

}  // namespace scree::mesh_tools
