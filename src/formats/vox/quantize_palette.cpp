// Palette quantization: repeatedly splits the group of looks with the largest squared error at its mean.
#include "formats/vox/quantize_palette.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace scree::io {
namespace {

constexpr size_t kTraits = 7;
using Traits = std::array<double, kTraits>;

/// On the scale of color bytes. Whether a look glows or is clear matters more than by how much.
Traits traits_of(const Look& look) {
    const auto marked = [](double amount) { return amount > 0 ? 192 + 64 * std::min(amount, 1.0) : 0; };
    return {1.0 * look.color.r, 1.0 * look.color.g,        1.0 * look.color.b,        16.0 * look.roughness,
            64.0 * look.metal,  marked(look.transparency), marked(look.emission / 16)};
}

double squared_distance(const Traits& a, const Traits& b) {
    double sum = 0;
    for (size_t trait = 0; trait < kTraits; ++trait) sum += (a[trait] - b[trait]) * (a[trait] - b[trait]);
    return sum;
}

struct Point {
    Traits traits;
    double weight = 0;
    uint32_t look = 0;
};

struct Group {
    std::span<Point> points;
    Traits mean{};
    size_t widest = 0;  ///< The trait that varies most.
    double error = 0;

    explicit Group(std::span<Point> members) : points(members) {
        Traits spread{};
        double weight = 0;
        for (const Point& point : points) {
            weight += point.weight;
            for (size_t trait = 0; trait < kTraits; ++trait) {
                const double offset = point.traits[trait] - mean[trait];
                mean[trait] += offset * (point.weight / weight);
                spread[trait] += offset * point.weight * (point.traits[trait] - mean[trait]);
            }
        }
        widest = std::ranges::max_element(spread) - spread.begin();
        error = points.size() > 1 ? std::accumulate(spread.begin(), spread.end(), 0.0) : -1;
    }
};

/// Splits `points`, of which there must be more than `most`, into that many groups.
std::vector<Group> split(std::span<Point> points, size_t most) {
    std::vector<Group> groups;
    if (most > 0) groups.emplace_back(points);
    while (groups.size() < most) {
        Group& worst = *std::ranges::max_element(groups, {}, &Group::error);
        const std::span<Point> members = worst.points;
        const auto upper = std::ranges::stable_partition(members, [&](const Point& point) {
            return point.traits[worst.widest] <= worst.mean[worst.widest];
        });
        const size_t upper_count = std::clamp<size_t>(upper.size(), 1, members.size() - 1);
        worst = Group(members.first(members.size() - upper_count));
        groups.emplace_back(members.last(upper_count));
    }
    return groups;
}

}  // namespace

QuantizedPalette quantize_palette(std::span<const CountedLook> looks, const std::vector<Look>& fixed,
                                  size_t most) {
    QuantizedPalette fewer{fixed, std::vector<uint32_t>(looks.size())};
    if (fixed.size() + looks.size() <= most) {
        std::iota(fewer.places.begin(), fewer.places.end(), static_cast<uint32_t>(fixed.size()));
        for (const CountedLook& counted : looks) fewer.kept.push_back(counted.look);
        return fewer;
    }

    std::vector<Point> points;
    points.reserve(looks.size());
    for (uint32_t index = 0; index < looks.size(); ++index)
        points.push_back({traits_of(looks[index].look), static_cast<double>(looks[index].cells), index});
    std::vector<Traits> kept_traits(fixed.size());
    std::ranges::transform(fixed, kept_traits.begin(), traits_of);
    for (const Group& group : split(points, most - fixed.size())) {
        const Point central = std::ranges::min(
            group.points, {}, [&](const Point& point) { return squared_distance(point.traits, group.mean); });
        fewer.kept.push_back(looks[central.look].look);
        kept_traits.push_back(central.traits);
    }
    for (const Point& point : points) {
        const auto nearest = std::ranges::min_element(
            kept_traits, {}, [&](const Traits& kept) { return squared_distance(point.traits, kept); });
        fewer.places[point.look] = static_cast<uint32_t>(nearest - kept_traits.begin());
    }
    return fewer;
}

}  // namespace scree::io
