#include "surfaces/terrain/scatter.hpp"

#include <algorithm>

#include "base/scratch.hpp"

namespace bspc {
namespace {

bool touches_solid(const AreaTree& tree, const bmap::PlacedBox& box) {
    SmallVector<AreaTree::Link> pending = {tree.root};
    while (!pending.empty()) {
        AreaTree::Link link = pending.back();
        pending.pop_back();
        while (link >= 0) {
            const auto& [plane, front, back] = tree.nodes[link];
            const double height = plane.distance(to_vector(box.centre));
            if (std::abs(height) < box.reach(to_array(plane.normal))) {
                pending.push_back(height > 0 ? back : front);
            }
            link = height > 0 ? front : back;
        }
        if (link == AreaTree::kSolidLeaf) {
            return true;
        }
    }
    return false;
}

}  // namespace

Clearing Clearing::within(const Box& box) const {
    Clearing part{tree};
    std::ranges::copy_if(foundations, std::back_inserter(part.foundations), [&](const Foundation& foundation) {
        const Vec3 middle(foundation.origin.x(), foundation.origin.y(), box.center().z());
        return box.exteriorDistance(middle) <= foundation.half_size.norm();
    });
    std::ranges::copy_if(obstacles, std::back_inserter(part.obstacles),
                         [&](const Box& obstacle) { return obstacle.intersects(box); });
    return part;
}

bool Clearing::holds(const bmap::PlacedBox& box) const {
    const Vec3 centre = to_vector(box.centre);
    const Box bounds(centre - to_vector(box.half_size()), centre + to_vector(box.half_size()));
    const double radius = (to_vector(box.half_axes[0]) + to_vector(box.half_axes[1])).norm();
    return std::ranges::none_of(foundations,
                                [&](const Foundation& other) { return other.distance(centre.head<2>()) <= radius; }) &&
           std::ranges::none_of(obstacles, [&](const Box& obstacle) { return obstacle.intersects(bounds); }) &&
           !touches_solid(*tree, box);
}

}  // namespace bspc
