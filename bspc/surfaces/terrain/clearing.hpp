#pragma once

#include <vector>

#include "formats/bmap_space.hpp"
#include "geometry/axial_tree.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// In units. The bounds of a wider model, such as a cliff, a bridge or a dome of sky, are mostly open ground, so
/// objects keep clear of its triangles instead.
constexpr double kWidestModel = 2048;

inline Box bounds_of_placed(const bmap::PlacedBox& box) {
    return {to_vector(box.centre) - to_vector(box.half_size()), to_vector(box.centre) + to_vector(box.half_size())};
}

/// The space in which scattered objects may stand.
class Clearing {
public:
    /// `map` has the objects and their variants. The level must outlive this.
    Clearing(const bmap::Map& map, const Level& level);

    /// Whether the box, which must be upright, is clear of all solids, models, patches, roads and foundations.
    [[nodiscard]] bool holds(const bmap::PlacedBox& box) const;

    using Corners = std::array<Vec3, 3>;

private:
    /// Shapes of one kind, with a tree of their bounds.
    template <class Shape>
    struct Obstacles {
        explicit Obstacles(std::vector<Shape> shapes);
        [[nodiscard]] bool touch(const bmap::PlacedBox& box, const Box& bounds) const;

        std::vector<Shape> list;
        AxialTree tree;
    };

    const AreaTree& tree_;
    Obstacles<Foundation> foundations_;
    Obstacles<RoadStretch> roads_;
    /// The bounds of models, and of the solids that the tree does not have, such as glass and brush entities.
    Obstacles<bmap::PlacedBox> boxes_;
    /// Those of patches and of large models.
    Obstacles<Corners> triangles_;
};

}  // namespace bspc
