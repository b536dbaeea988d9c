#include "navigation/voxels.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <new>
#include <optional>

#include "geometry/vector.hpp"

namespace bspc {
namespace {

/// In units. A shape that reaches no further than this into a cell only touches it.
constexpr double kTouching = 1.0 / 64;
/// A plane whose normal has less z than this is a wall.
constexpr double kUpright = 1e-6;

struct Column {
    double bottom = 0;
    double top = 0;
    /// Of the side that is on top.
    double normal_z = 0;
};

/// The heights between which the shape meets the upright square of that half width about (x, y).
std::optional<Column> column_through(const ConvexShape& shape, double x, double y, double half_width) {
    Column column{shape.bounds[0][2], kInfinity};
    for (const auto& [a, b, c, d] : shape.planes) {
        const double nearest = a * x + b * y + d - (std::abs(a) + std::abs(b)) * half_width;
        if (c < -kUpright) {
            column.bottom = std::max(column.bottom, -nearest / c);
        } else if (c > kUpright && -nearest / c < column.top) {
            column.top = -nearest / c;
            column.normal_z = c;
        } else if (c <= kUpright && nearest > 0) {
            return std::nullopt;
        }
    }
    column.top = std::min(column.top, shape.bounds[1][2]);
    return column.bottom <= column.top ? std::optional(column) : std::nullopt;
}

int cells_across(const WalkGrid& grid) {
    return static_cast<int>(bmap::NavigationTile::kCells) + 2 * grid.border();
}

/// Calls `visit` with Recast's number for each cell whose middle is within `reach` of the shape along both x and y, and
/// with the shape's column there.
template <class Visit>
void for_each_column(const ConvexShape& shape, const WalkGrid& grid, double reach, const Visit& visit) {
    const int across = cells_across(grid);
    const auto cell_at = [&](double place) {
        return static_cast<int>(std::clamp<double>(std::ceil(place / grid.cell_size + grid.border() - 0.5), 0, across));
    };
    const auto middle_of = [&](int cell) { return (cell - grid.border() + 0.5) * grid.cell_size; };
    const auto& [low, high] = shape.bounds;
    const int first_y = cell_at(low[1] - reach);
    const int end_y = cell_at(high[1] + reach);
    const int end_x = cell_at(high[0] + reach);
    for (int x = cell_at(low[0] - reach); x < end_x; ++x) {
        for (int y = first_y; y < end_y; ++y) {
            if (const std::optional<Column> column = column_through(shape, middle_of(x), middle_of(y), reach)) {
                visit(x * across + y, *column);
            }
        }
    }
}

/// Calls `visit` with the index of each walkable span whose floor is less than `below` under the shape, and more than
/// `above` under its top.
template <class Visit>
void for_each_floor_at(const ConvexShape& shape, const WalkGrid& grid, const rcCompactHeightfield& floors, double reach,
                       double below, double above, const Visit& visit) {
    for_each_column(shape, grid, reach, [&](int cell, const Column& column) {
        const unsigned first = floors.cells[cell].index;
        for (unsigned span = first; span < first + floors.cells[cell].count; ++span) {
            const double floor = floors.spans[span].y * double{grid.cell_height};
            if (floors.areas[span] != RC_NULL_AREA && floor + below > column.bottom && floor + above < column.top) {
                visit(span);
            }
        }
    });
}

void require_span_memory(bool succeeded) {
    if (!succeeded) {
        throw std::bad_alloc();
    }
}

/// Recast would rasterize only a solid's faces, and find a floor inside each tall one.
void fill_solid(rcContext& context, const ConvexShape& solid, double highest_floor, const WalkGrid& grid,
                rcHeightfield& field) {
    for_each_column(solid, grid, grid.cell_size / 2 - kTouching, [&](int cell, const Column& column) {
        const double lowest = std::max(std::floor((column.bottom + kTouching) / grid.cell_height), 0.0);
        const double highest = std::ceil((column.top - kTouching) / grid.cell_height);
        if (highest <= 0 || lowest >= RC_SPAN_MAX_HEIGHT) {
            return;
        }
        const auto bottom = static_cast<std::uint16_t>(lowest);
        const auto top = static_cast<std::uint16_t>(std::clamp<double>(highest, lowest + 1, RC_SPAN_MAX_HEIGHT));
        bool is_floor = column.normal_z >= grid.least_normal_z && column.top <= highest_floor;
        // Recast would make a floor of any span that this is buried in.
        for (const rcSpan* span = field.spans[cell]; span != nullptr && span->smin <= top; span = span->next) {
            is_floor = is_floor && static_cast<int>(span->smax) <= top + grid.step;
        }
        require_span_memory(rcAddSpan(&context, field, cell % field.width, cell / field.width, bottom, top,
                                      is_floor ? RC_WALKABLE_AREA : RC_NULL_AREA, grid.step));
    });
}

/// A triangle stops traces from either side, so either side may be a floor.
bool is_walkable(const std::array<bmap::Vector, 3>& triangle, const WalkGrid& grid) {
    const Vec3 first = from_floats(triangle[0]);
    const Vec3 normal = (from_floats(triangle[1]) - first).cross(from_floats(triangle[2]) - first);
    return std::abs(normal.z()) > grid.least_normal_z * normal.norm();
}

}  // namespace

void rasterize(rcContext& context, const TileShapes& shapes, const WalkGrid& grid, rcHeightfield& field) {
    const int across = cells_across(grid);
    const float start = -static_cast<float>(grid.border()) * grid.cell_size;
    const float end = start + static_cast<float>(across) * grid.cell_size;
    const std::array low{start, 0.0F, start};
    const std::array high{end, RC_SPAN_MAX_HEIGHT * grid.cell_height, end};
    require_span_memory(rcCreateHeightfield(&context, field, across, across, low.data(), high.data(), grid.cell_size,
                                            grid.cell_height));
    // Floors come first, so that none is added under a steep triangle, where Recast would make a floor of that too.
    for (const bool floors : {true, false}) {
        for (const std::array<bmap::Vector, 3>& triangle : shapes.triangles) {
            if (is_walkable(triangle, grid) == floors) {
                const auto corner = [&](int i) { return std::array{triangle[i][1], triangle[i][2], triangle[i][0]}; };
                require_span_memory(rcRasterizeTriangle(&context, corner(0).data(), corner(1).data(), corner(2).data(),
                                                        floors ? RC_WALKABLE_AREA : RC_NULL_AREA, field, grid.step));
            }
        }
    }
    for (const ConvexShape& solid : shapes.solids) {
        fill_solid(context, solid, shapes.top, grid, field);
    }
}

void remove_floors_in_hazards(const TileShapes& shapes, const WalkGrid& grid, rcCompactHeightfield& floors) {
    for (const ConvexShape& hazard : shapes.hazards) {
        for_each_floor_at(hazard, grid, floors, grid.cell_size / 2 - kTouching, grid.height * double{grid.cell_height},
                          kTouching, [&](unsigned span) { floors.areas[span] = RC_NULL_AREA; });
    }
}

std::vector<std::vector<std::uint32_t>> mark_doors(const TileShapes& shapes, const WalkGrid& grid,
                                                   rcCompactHeightfield& floors) {
    std::map<unsigned, std::vector<std::uint32_t>> doors_of_span;
    for (const DoorShape& door : shapes.doors) {
        for_each_floor_at(door.shape, grid, floors, grid.radius * double{grid.cell_size},
                          grid.height * double{grid.cell_height}, grid.step * double{grid.cell_height},
                          [&](unsigned span) {
                              std::vector<std::uint32_t>& doors = doors_of_span[span];
                              if (doors.empty() || doors.back() != door.entity) {
                                  doors.push_back(door.entity);
                              }
                          });
    }
    std::vector<std::vector<std::uint32_t>> doors_of_area(RC_WALKABLE_AREA + 1);
    std::map<std::vector<std::uint32_t>, unsigned char> areas;
    for (const auto& [span, doors] : doors_of_span) {
        // Where Recast's areas run out, the last stands for all the rest, and so closes with any of their doors.
        const auto next = static_cast<unsigned char>(std::min<std::size_t>(areas.size() + 1, RC_WALKABLE_AREA - 1));
        const auto [entry, is_new] = areas.try_emplace(doors, next);
        if (is_new) {
            std::vector<std::uint32_t> all;
            std::ranges::set_union(doors_of_area[next], doors, std::back_inserter(all));
            doors_of_area[next] = std::move(all);
        }
        floors.areas[span] = entry->second;
    }
    return doors_of_area;
}

}  // namespace bspc
