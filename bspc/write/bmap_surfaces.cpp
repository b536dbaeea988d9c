#include "write/bmap_builder.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/parallel.hpp"

namespace bspc {
namespace {

/// Positions are rounded to a grid that is the same for all surfaces and on which their floats are exact.
class VertexGrid {
public:
    explicit VertexGrid(std::span<const Surface> surfaces) {
        for (const Surface& surface : surfaces) {
            const Vec3 origin = origin_of(surface);
            for (const SurfaceVertex& vertex : surface.vertices) {
                const double reach = (vertex.position - origin).cwiseAbs().maxCoeff();
                if (reach >= kExactReach) {
                    double& step = coarser_steps_[to_array(vertex.position)];
                    step = std::max(step, std::ldexp(kStep, std::ilogb(reach / kExactReach) + 1));
                }
            }
        }
    }

    static Vec3 origin_of(const Surface& surface) {
        const Box box = surface.bounds();
        return box.center().array().round() + 0.0;
    }

    [[nodiscard]] Vec3 snap(const Vec3& position) const {
        const auto coarser = coarser_steps_.find(to_array(position));
        const double step = coarser == coarser_steps_.end() ? kStep : coarser->second;
        return (position / step).array().round() * step;
    }

private:
    static constexpr double kStep = 1.0 / 1024;
    /// A float has 24 bits. Only the corners of huge triangles lie further than this from their surface's origin.
    static constexpr double kExactReach = kStep * (1 << 24);
    static_assert(kWidestSurface / 2 < kExactReach);

    std::map<std::array<double, 3>, double> coarser_steps_;
};

/// A surface's records before they join the map's.
struct StoredGeometry {
    Vec3 origin = Vec3::Zero();
    std::vector<bmap::Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

bmap::Surface add_surface(bmap::Map& map, const StoredGeometry& geometry) {
    const auto append_all = [](auto& array, const auto& items) {
        return appended_to(array, [&] { array.insert(array.end(), items.begin(), items.end()); });
    };
    const Box bounds =
        bounds_of_all(geometry.vertices, [](const bmap::Vertex& vertex) { return from_floats(vertex.position); });
    return {0,
            append_all(map.vertices, geometry.vertices),
            append_all(map.indices, geometry.indices),
            to_array(geometry.origin),
            {to_floats(bounds.min()), to_floats(bounds.max())}};
}

StoredGeometry to_stored(const Surface& surface, std::span<const Triangle> triangles, const VertexGrid& grid) {
    StoredGeometry stored{VertexGrid::origin_of(surface)};
    stored.vertices.reserve(surface.vertices.size());
    for (const auto& [position, texture, normal] : surface.vertices) {
        stored.vertices.push_back(
            {to_floats(Vec3(grid.snap(position) - stored.origin)), to_floats(texture), to_floats(normal)});
    }
    stored.indices.reserve(3 * triangles.size());
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t index : triangle) {
            stored.indices.push_back(static_cast<std::uint16_t>(index));
        }
    }
    return stored;
}

}  // namespace

std::vector<bmap::Surface> add_geometry(bmap::Map& map, std::span<const Surface> surfaces,
                                        std::span<const std::vector<Triangle>> triangles) {
    const VertexGrid grid(surfaces);
    std::vector<StoredGeometry> stored(surfaces.size());
    for_each_index(surfaces.size(), [&](std::size_t i) {
        stored[i] = to_stored(surfaces[i], triangles.empty() ? surfaces[i].triangles : triangles[i], grid);
    });
    std::vector<bmap::Surface> added(stored.size());
    for (std::size_t i = 0; i < stored.size(); ++i) {
        added[i] = add_surface(map, std::exchange(stored[i], {}));
    }
    return added;
}

std::vector<bmap::Surface> add_geometry(bmap::Map& map, const formats::ModelPart& part,
                                        std::span<const bmap::VertexWeights> rig_weights) {
    std::vector<bmap::Surface> added;
    for (std::size_t next = 0; next < part.indices.size();) {
        std::vector<std::uint32_t> new_index(part.vertices.size(), kNoIndex);
        StoredGeometry stored;
        std::vector<bmap::Vertex>& vertices = stored.vertices;
        for (; next < part.indices.size() && (next % 3 != 0 || vertices.size() + 3 <= kMostSurfaceVertices); ++next) {
            std::uint32_t& index = new_index[part.indices[next]];
            if (index == kNoIndex) {
                index = static_cast<std::uint32_t>(vertices.size());
                const auto& [position, texture, normal, color, weights] = part.vertices[part.indices[next]];
                vertices.push_back({position, texture, normal, color});
                if (!rig_weights.empty()) {
                    map.animation.weights.push_back(rig_weights[weights]);
                }
            }
            stored.indices.push_back(static_cast<std::uint16_t>(index));
        }
        added.push_back(add_surface(map, stored));
    }
    return added;
}

}  // namespace bspc
