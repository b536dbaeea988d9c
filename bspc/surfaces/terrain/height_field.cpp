#include "surfaces/terrain/height_field.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "geometry/plane.hpp"
#include "surfaces/terrain/kernels.hpp"

namespace bspc {
namespace {

/// Calls `visit` on each point that may be within `reach` of the foundation, with its offset and its distance.
template <class Visit>
void for_each_near(const HeightField& field, const Foundation& foundation, double reach, const Visit& visit) {
    const auto index_at = [&](double sign) -> GridIndex {
        const Vec2 place = foundation.origin.head<2>().array() + sign * (foundation.half_size.norm() + reach);
        const Vec2 index = (place - field.corner()).cwiseQuotient(field.cell_size());
        return index.cwiseMax(0).cwiseMin(field.cells().cast<double>()).cast<int>();
    };
    const GridIndex first = index_at(-1);
    const GridIndex last = index_at(1);
    for (int y = first.y(); y <= last.y(); ++y) {
        for (int x = first.x(); x <= last.x(); ++x) {
            visit(field.offset_of({x, y}), foundation.distance(field.position_of({x, y}).head<2>()));
        }
    }
}

void lay(HeightField& field, const Foundation& foundation, double falloff) {
    // Every corner of a cell that it covers is levelled.
    const double rim = field.cell_size().norm();
    const double level = std::clamp(foundation.origin.z(), -kCoordinateLimit, kCoordinateLimit) - field.grid.origin[2];
    for_each_near(field, foundation, rim + falloff, [&](std::size_t offset, double distance) {
        float& height = field.heights[offset];
        if (distance <= rim) {
            field.exact[offset] = Exact::always;
            height = static_cast<float>(level);
        } else if (distance < rim + falloff) {
            const double share = (distance - rim) / falloff;
            height = static_cast<float>(level + (height - level) * share * share * (3 - 2 * share));
        }
    });
}

void add_pattern(const PlacedTerrain& terrain, HeightField& field) {
    const decl::Terrain& declared = terrain.declaration;
    const Vec2 extent(declared.extent[0], declared.extent[1]);
    for_each_index(field.grid.cells[1] + 1, [&](std::size_t row) {
        const auto [from, to] = declared.height;
        for (GridIndex point(0, static_cast<int>(row)); point.x() <= field.cells().x(); ++point.x()) {
            const Vec2 place = point.cast<double>().cwiseProduct(field.cell_size()) - extent / 2;
            field.heights[field.offset_of(point)] =
                static_cast<float>(from + (to - from) * terrain.pattern.at(place, extent).value_or(0));
        }
    });
}

}  // namespace

Vec2 HeightField::rise_at(const GridIndex& point) const {
    const GridIndex low = (point.array() - 1).max(0);
    const GridIndex high = (point.array() + 1).min(cells().array());
    const Vec2 rise((*this)[{high.x(), point.y()}] - (*this)[{low.x(), point.y()}],
                    (*this)[{point.x(), high.y()}] - (*this)[{point.x(), low.y()}]);
    return rise.cwiseQuotient((high - low).cast<double>().cwiseProduct(cell_size()));
}

Vec3 HeightField::normal_at(const Vec2& place) const {
    const Vec2 at = (place - corner()).cwiseQuotient(cell_size());
    const GridIndex cell = cell_at(place);
    const Vec2 share = at - cell.cast<double>();
    const auto along_row = [&](int y) -> Vec2 {
        return rise_at({cell.x(), y}) * (1 - share.x()) + rise_at({cell.x() + 1, y}) * share.x();
    };
    const Vec2 slope = along_row(cell.y()) * (1 - share.y()) + along_row(cell.y() + 1) * share.y();
    return Vec3(-slope.x(), -slope.y(), 1).normalized();
}

HeightField make_heights(const PlacedTerrain& terrain, std::span<const Foundation> foundations,
                         const TerrainKernels* kernels) {
    const decl::Terrain& declared = terrain.declaration;
    const Vec2 extent(declared.extent[0], declared.extent[1]);
    const auto [columns, rows] = declared.cells();
    HeightField field{{to_array(Vec3(terrain.origin - Vec3(extent.x(), extent.y(), 0) / 2)),
                       {extent.x() / columns, extent.y() / rows},
                       {static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows)}}};
    field.heights.resize(field.offset_of(field.cells()) + 1);
    if (kernels != nullptr && terrain.pattern.noise) {
        kernels->add_noise(terrain, field);
    } else {
        add_pattern(terrain, field);
    }
    field.exact.resize(field.heights.size());
    // The slopes come first, so that none runs over a neighbour's level ground.
    for (const Foundation& foundation : foundations) {
        lay(field, foundation, foundation.falloff);
    }
    for (const Foundation& foundation : foundations) {
        lay(field, foundation, 0);
    }
    return field;
}

}  // namespace bspc
