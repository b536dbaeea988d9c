#include "space/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "decl/text.hpp"
#include "input/entity_keys.hpp"

namespace bspc {
namespace {

bool is_copy_of(const Brush& brush, const Brush& other) {
    return brush.sides.size() == other.sides.size() && std::ranges::all_of(brush.sides, [&](const BrushSide& side) {
               const auto match = std::ranges::find(other.sides, side.plane, &BrushSide::plane);
               return match != other.sides.end() &&
                      (match->material == side.material || (brush.contents.opaque && other.contents.opaque));
           });
}

/// A model's origin is often sunk in the floor, nobody sees where logic stands, and a light that casts no shadows
/// shines through the brush. A location has a rule of its own.
bool needs_open_space(const formats::Map& map, int entity) {
    constexpr std::array<std::string_view, 9> kMayBeBuried{
        "func_", "misc_", "target_", "trigger_", "path_", "info_null", "info_notnull", "info_location", "atdm:"};
    const EntityKeys keys(map, entity);
    const auto is_of = [&](std::string_view prefix) {
        return decl::starts_with_ignoring_case(keys.text("classname"), prefix);
    };
    const bool is_ambient = decl::to_lower(keys.text("texture")).find("ambient") != std::string::npos;
    return !map.entities[entity].has_primitives() && !keys.has("model") && !keys.flag("noshadows") && !is_ambient &&
           (is_of("atdm:ai_") || std::ranges::none_of(kMayBeBuried, is_of));
}

/// The opaque brushes that a line through the point along some axis may meet.
std::vector<const Brush*> in_line_with(const Vec3& point, const Brushes& brushes, std::span<const Box> bounds) {
    std::vector<const Brush*> found;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const auto is_within = point.array() >= bounds[i].min().array() && point.array() <= bounds[i].max().array();
        if (brushes.list[i].contents.opaque && is_within.count() >= 2) {
            found.push_back(&brushes.list[i]);
        }
    }
    return found;
}

/// The side that a line from the point first meets.
std::pair<const Brush*, const BrushSide*> first_side_towards(const Vec3& point, const Vec3& direction,
                                                             std::span<const Brush* const> brushes,
                                                             const PlaneTable& planes) {
    std::pair<const Brush*, const BrushSide*> hit{};
    double nearest = kInfinity;
    for (const Brush* brush : brushes) {
        double enter = 0;
        double leave = nearest;
        const BrushSide* entered = nullptr;
        for (std::size_t i = 0; i < brush->sides.size() && enter < leave; ++i) {
            const Plane& plane = planes[brush->sides[i].plane];
            const double height = plane.distance(point);
            const double rate = plane.normal.dot(direction);
            if (rate >= 0) {
                leave = height > 0 ? 0 : (rate > 0 ? std::min(leave, -height / rate) : leave);
            } else if (-height / rate > enter) {
                enter = -height / rate;
                entered = &brush->sides[i];
            }
        }
        if (entered != nullptr && enter < leave) {
            nearest = enter;
            hit = {brush, entered};
        }
    }
    return hit;
}

}  // namespace

void report_duplicate_brushes(const Brushes& brushes, const Vec3& origin, Faults& faults) {
    // The list is in order of shape, and brushes of one shape are in the file's order.
    std::vector<std::pair<const Brush*, const Brush*>> copies;
    for (std::size_t i = 1, first = 0; i < brushes.list.size(); ++i) {
        const Brush& brush = brushes.list[i];
        const auto is_shared = [&](const BrushSide& side) { return has_face(brushes.list[first].cell, side.plane); };
        first = std::ranges::all_of(brush.sides, is_shared) ? first : i;
        const auto earlier = std::span(brushes.list).subspan(first, i - first);
        const auto original =
            std::ranges::find_if(earlier, [&](const Brush& other) { return is_copy_of(brush, other); });
        if (original != earlier.end()) {
            copies.emplace_back(&brush, &*original);
        }
    }
    std::ranges::sort(copies, {}, [](const auto& pair) { return pair.first->source.span.offset; });
    for (const auto& [copy, original] : copies) {
        faults.report(rules::kDuplicateBrush, copy->source,
                      fmt::format("this brush lies exactly on {} (line {}); delete one of them",
                                  describe(original->source), original->source.line),
                      centre_of(copy->cell) + origin);
    }
}

void report_buried_entities(const Flood& flood, const formats::Map& map, const Brushes& brushes, Faults& faults) {
    for (const Seed& seed : flood.buried) {
        if (!needs_open_space(map, seed.entity)) {
            continue;
        }
        const auto holder = std::ranges::find_if(brushes.list, [&](const Brush& brush) {
            return brush.contents.opaque && std::ranges::all_of(brush.sides, [&](const BrushSide& side) {
                       return brushes.planes[side.plane].distance(seed.position) <= 0;
                   });
        });
        if (holder != brushes.list.end()) {
            faults.report(rules::kEntityInSolid, seed.entity, "origin",
                          fmt::format("{} is inside the brush on line {}; move it into open space",
                                      describe_entity(map, seed.entity), holder->source.line),
                          seed.position);
        }
    }
}

void report_empty_rooms(const Flood& flood, const Brushes& brushes, const Materials& materials, Faults& faults) {
    // A little under what a standing player takes up, and twice that volume, since the space may be a thin shell.
    constexpr double kLeastWidth = 31;
    constexpr double kLeastHeight = 55;
    constexpr double kLeastVolume = 2 * 32 * 32 * 64;
    std::vector<Box> bounds;
    for (const EmptySpace& space : flood.empty_spaces) {
        const Vec3 size = space.bounds.sizes();
        if (size.head<2>().minCoeff() < kLeastWidth || size.z() < kLeastHeight || space.volume < kLeastVolume) {
            continue;
        }
        if (bounds.empty()) {
            std::ranges::transform(brushes.list, std::back_inserter(bounds),
                                   [](const Brush& brush) { return bounds_of(brush.cell); });
        }
        const std::vector<const Brush*> near = in_line_with(space.point, brushes, bounds);
        const auto is_drawn = [&](const Vec3& direction) {
            const BrushSide* side = first_side_towards(space.point, direction, near, brushes.planes).second;
            return side != nullptr && materials[side->material].visible;
        };
        const std::array<Vec3, 5> floor_and_walls{-Vec3::UnitZ(), Vec3::UnitX(), -Vec3::UnitX(), Vec3::UnitY(),
                                                  -Vec3::UnitY()};
        if (std::ranges::all_of(floor_and_walls, is_drawn)) {
            const Brush* floor = first_side_towards(space.point, -Vec3::UnitZ(), near, brushes.planes).first;
            faults.report(rules::kEmptyRoom, floor->source,
                          fmt::format("the sealed room above this brush, {:.0f} by {:.0f} by {:.0f} units, is filled "
                                      "in because no entity can reach it; if it is meant to be seen, put one in it",
                                      size.x(), size.y(), size.z()),
                          space.point);
        }
    }
}

}  // namespace bspc
