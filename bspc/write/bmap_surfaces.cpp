#include "write/bmap_builder.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/lists.hpp"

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

bmap::Surface add_surface(bmap::Map& map, const Vec3& origin, std::span<const bmap::Vertex> vertices,
                          std::span<const std::uint32_t> indices) {
    const Box bounds = bounds_of_all(vertices, [](const bmap::Vertex& vertex) { return from_floats(vertex.position); });
    return {0,
            append(map.vertices, vertices, std::identity{}),
            append(map.indices, indices, [](std::uint32_t i) { return static_cast<std::uint16_t>(i); }),
            to_array(origin),
            {to_floats(bounds.min()), to_floats(bounds.max())}};
}

}  // namespace

std::vector<bmap::Surface> add_geometry(bmap::Map& map, std::span<const Surface> surfaces,
                                        std::span<const std::vector<Triangle>> triangles) {
    const VertexGrid grid(surfaces);
    std::vector<bmap::Surface> added;
    for (const Surface& surface : surfaces) {
        const Vec3 origin = VertexGrid::origin_of(surface);
        std::vector<bmap::Vertex> vertices(surface.vertices.size());
        std::ranges::transform(surface.vertices, vertices.begin(), [&](const SurfaceVertex& vertex) {
            return bmap::Vertex{to_floats(Vec3(grid.snap(vertex.position) - origin)), to_floats(vertex.texture),
                                to_floats(vertex.normal)};
        });
        std::vector<std::uint32_t> indices;
        for (const Triangle& triangle : triangles.empty() ? surface.triangles : triangles[added.size()]) {
            indices.insert(indices.end(), triangle.begin(), triangle.end());
        }
        added.push_back(add_surface(map, origin, vertices, indices));
    }
    return added;
}

std::vector<bmap::Surface> add_geometry(bmap::Map& map, const formats::ModelPart& part,
                                        std::span<const bmap::VertexWeights> rig_weights) {
    std::vector<bmap::Surface> added;
    for (std::size_t next = 0; next < part.indices.size();) {
        std::vector<std::uint32_t> new_index(part.vertices.size(), kNoIndex);
        std::vector<bmap::Vertex> vertices;
        std::vector<std::uint32_t> indices;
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
            indices.push_back(index);
        }
        added.push_back(add_surface(map, Vec3::Zero(), vertices, indices));
    }
    return added;
}

}  // namespace bspc
