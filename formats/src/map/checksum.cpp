// The sum by which id Tech 4 ties a .cm or an .aas to its map: the XOR of its primitives' numbers and material names.

#include <bit>

#include "formats/map.hpp"

namespace formats {
namespace {

std::uint32_t bits_of(float number) {
    return std::bit_cast<std::uint32_t>(number);
}

std::uint32_t sum_of_name(std::string_view name) {
    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < name.size(); ++i) {
        sum ^= static_cast<std::uint32_t>(static_cast<signed char>(name[i])) << (i % 4);
    }
    return sum;
}

/// The engine rounds a control point and the origin to floats before it subtracts them.
std::uint32_t sum_of_points(const MapPatch& patch, const std::vector<double>& origin) {
    std::uint32_t sum = 0;
    for (const MapPatch::ControlPoint& point : patch.points) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const double written = origin[axis] != 0 ? point.position[axis] + origin[axis] : point.position[axis];
            sum ^= bits_of(static_cast<float>(written) - static_cast<float>(origin[axis]));
        }
    }
    return sum;
}

}  // namespace

std::optional<std::uint32_t> engine_checksum(const Map& map) {
    std::uint32_t sum = 0;
    for (const MapEntity& entity : map.entities) {
        for (const MapBrush& brush : entity.brushes) {
            if (!map.source.text(brush.span).ends_with('3')) {
                return std::nullopt;
            }
            for (const MapSide& side : brush.sides) {
                for (const double number : side.plane) {
                    sum ^= bits_of(static_cast<float>(number));
                }
                sum ^= sum_of_name(map.materials[side.material]);
            }
        }
        const MapEntity::Property* key = &entity != map.entities.data() ? entity.find("origin") : nullptr;
        std::vector<double> origin = parse_numbers(key != nullptr ? key->value : "");
        origin.resize(3);
        for (const MapPatch& patch : entity.patches) {
            sum ^= sum_of_points(patch, origin);
            const auto [across, down] = patch.subdivisions.value_or(std::array{0, 0});
            sum ^= sum_of_name(map.materials[patch.material]) ^ static_cast<std::uint32_t>(across ^ down);
        }
    }
    return sum;
}

}  // namespace formats
