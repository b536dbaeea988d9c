#include "output/to_bmap.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "output/bmap_chunks.hpp"
#include "output/bmap_entities.hpp"

namespace bspc {
namespace {

/// Positions are rounded to a grid that is the same for all surfaces and on which their floats are exact. So a point
/// that two surfaces share is the same point in both, whatever their origins, and no crack opens.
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
        Box box;
        for (const SurfaceVertex& vertex : surface.vertices) {
            box.extend(vertex.position);
        }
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

template <class Vector>
auto to_floats(const Vector& vector) {
    std::array<float, Vector::SizeAtCompileTime> floats{};
    for (std::size_t i = 0; i < floats.size(); ++i) {
        floats[i] = to_finite_float(vector[static_cast<Eigen::Index>(i)] + 0.0);
    }
    return floats;
}

bmap::Range add_surfaces(bmap::Map& map, std::span<const Surface> surfaces, const VertexGrid& grid,
                         MaterialStore& materials) {
    return BmapBuilder::append(map.surfaces, surfaces, [&](const Surface& surface) {
        const Vec3 origin = VertexGrid::origin_of(surface);
        Box bounds;
        const bmap::Range vertices =
            BmapBuilder::append(map.vertices, surface.vertices, [&](const SurfaceVertex& vertex) {
                const Vec3 position = grid.snap(vertex.position) - origin;
                bounds.extend(position);
                return bmap::Vertex{to_floats(position), to_floats(vertex.texture), to_floats(vertex.normal)};
            });
        const bmap::Range indices = BmapBuilder::appended_to(map.indices, [&] {
            for (const Triangle& triangle : surface.triangles) {
                for (const std::uint32_t index : triangle) {
                    map.indices.push_back(static_cast<std::uint16_t>(index));
                }
            }
        });
        return bmap::Surface{materials.index_of(surface.material),
                             vertices,
                             indices,
                             to_array(origin),
                             {to_floats(bounds.min()), to_floats(bounds.max())}};
    });
}

void add_areas(bmap::Map& map, const World& world, MaterialStore& materials) {
    std::vector<std::vector<std::uint32_t>> portals_of(world.tree.area_count);
    for (const AreaPortal& portal : world.portals) {
        for (const int area : {portal.front_area, portal.back_area}) {
            portals_of[area].push_back(static_cast<std::uint32_t>(map.portals.size()));
        }
        map.portals.push_back({static_cast<std::uint32_t>(portal.front_area),
                               static_cast<std::uint32_t>(portal.back_area), to_array(portal.plane),
                               BmapBuilder::append(map.portal_points, portal.polygon,
                                                   [](const Vec3& point) { return to_array(point); })});
    }
    const VertexGrid grid(world.surfaces);
    for (int area = 0; area < world.tree.area_count; ++area) {
        map.areas.push_back(
            {add_surfaces(map, std::ranges::equal_range(world.surfaces, area, {}, &Surface::area), grid, materials),
             BmapBuilder::append(map.area_portals, portals_of[area], std::identity{})});
    }
}

}  // namespace

bmap::Map to_bmap(const Level& level, const Partition& partition, const formats::Map& source,
                  std::span<const decl::Table> tables, Faults& faults) {
    BmapBuilder out;
    MaterialStore materials(out, level.materials, tables);
    add_areas(out.map, *level.world, materials);
    add_chunks(out.map, partition);
    for (const BrushModel& model : level.models) {
        out.map.models.push_back(
            {out.add_text(model.name), add_surfaces(out.map, model.surfaces, VertexGrid(model.surfaces), materials)});
    }
    add_entities(out, level, source, materials, faults);
    return std::move(out.map);
}

}  // namespace bspc
