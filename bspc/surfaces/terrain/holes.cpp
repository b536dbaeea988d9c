#include "surfaces/terrain/holes.hpp"

#include <algorithm>

namespace bspc {
namespace {

void open_cell(HeightField& field, const GridIndex& cell) {
    field.holes.resize((static_cast<std::size_t>(field.cells().prod()) + 7) / 8);
    const std::size_t bit = field.cell_offset_of(cell);
    field.holes[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
}

Vec2 middle_of_cell(const HeightField& field, const GridIndex& cell) {
    return field.corner() + (cell.cast<double>().array() + 0.5).matrix().cwiseProduct(field.cell_size());
}

}  // namespace

std::size_t cut_hole(HeightField& field, const Foundation& rectangle) {
    const GridIndex first = field.cell_at(rectangle.origin.head<2>().array() - rectangle.half_size.norm());
    const GridIndex last = field.cell_at(rectangle.origin.head<2>().array() + rectangle.half_size.norm());
    std::size_t count = 0;
    for (GridIndex cell = first; cell.y() <= last.y(); ++cell.y()) {
        for (cell.x() = first.x(); cell.x() <= last.x(); ++cell.x()) {
            if (rectangle.distance(middle_of_cell(field, cell)) == 0) {
                open_cell(field, cell);
                ++count;
            }
        }
    }
    return count;
}

void cut_mapped_holes(HeightField& field, const PlacedTerrain& terrain) {
    const Vec2 extent(terrain.declaration.extent[0], terrain.declaration.extent[1]);
    for (GridIndex cell(0, 0); !terrain.declaration.hole_map.empty() && cell.y() < field.cells().y(); ++cell.y()) {
        for (cell.x() = 0; cell.x() < field.cells().x(); ++cell.x()) {
            const Vec2 place = middle_of_cell(field, cell) - terrain.origin.head<2>();
            if (terrain.hole_pattern.at(place, extent).value_or(1) < 0.5) {
                open_cell(field, cell);
            }
        }
    }
}

}  // namespace bspc
