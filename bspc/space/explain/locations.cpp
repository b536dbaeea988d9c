// The checks that The Dark Mod's dmap makes of locations. They hold for Doom 3's game too.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "geometry/tolerances.hpp"
#include "space/explain/explain.hpp"
#include "space/routes.hpp"

namespace bspc {
namespace {

/// Finds the portal that each separator takes, and returns for each portal whether it ends a region.
std::vector<bool> place_separators(std::span<const PortalUser> users, const AreaPortals& portals,
                                   const formats::Map& map, Faults& faults) {
    std::vector<bool> ends_region(portals.used.size());
    std::map<std::size_t, int> holders;
    for (const PortalUser& user : users) {
        if (user.kind == PortalUser::Kind::door) {
            continue;
        }
        const auto report = [&](std::string_view what) {
            faults.report(rules::kMisplacedSeparator, user.entity, "origin",
                          fmt::format("{} {}", describe_entity(map, user.entity), what));
        };
        const Box reach = reach_of(user, map);
        const auto is_met = [&](const auto& portal) { return bounds_of(portal.polygon).intersects(reach); };
        const auto taken = std::ranges::find_if(portals.used, is_met);
        if (taken == portals.used.end()) {
            const auto lost = std::ranges::find_if(portals.unused, is_met);
            report(lost == portals.unused.end()
                       ? "is on no areaportal, so it does nothing; move it to within 16 units of one"
                       : fmt::format("does nothing, since its areaportal on line {} is left out; mend that areaportal",
                                     lost->source.line));
            continue;
        }
        const auto index = static_cast<std::size_t>(taken - portals.used.begin());
        ends_region[index] = ends_region[index] || user.kind == PortalUser::Kind::separator;
        if (const auto other = std::find_if(taken + 1, portals.used.end(), is_met); other != portals.used.end()) {
            report(
                other->source.line == taken->source.line
                    ? fmt::format("is on the areaportal on line {}, which joins more than two areas, and acts between "
                                  "only two of them; give each opening an areaportal and a separator of its own",
                                  taken->source.line)
                    : fmt::format("reaches the areaportals on lines {} and {}, and acts only on the first; keep it "
                                  "more than 16 units from the one that it is not meant for",
                                  taken->source.line, other->source.line));
        } else if (const auto [holder, is_first] = holders.try_emplace(index, user.entity); !is_first) {
            report(fmt::format("is on the same areaportal as {}; delete one of them",
                               describe_entity(map, holder->second)));
        }
    }
    return ends_region;
}

/// Draws the way from one point to another through given portals.
class PathDrawer {
public:
    explicit PathDrawer(const Seal& seal) : seal_(seal), router_(seal) {}

    /// Extends the path to a point in the same area. Where the seal has no room at an end, the line is straight.
    void extend(std::vector<Vec3>& path, const Vec3& to) const {
        const Place start = place_near(path.back());
        const Place goal = place_near(to);
        const Contents area = seal_.tree.nodes[start.leaf].contents;
        if (is_area(area) && seal_.tree.nodes[goal.leaf].contents == area) {
            const auto is_in_area = [&](NodeIndex leaf) { return seal_.tree.nodes[leaf].contents == area; };
            const std::vector<Vec3> points = router_.find(start, {&goal, 1}, is_in_area).points;
            if (points.size() > 2) {
                path.insert(path.end(), points.begin() + 1, points.end() - 1);
            }
        }
        path.push_back(to);
    }

private:
    /// A point on a floor or against a wall is in the seal's skin.
    [[nodiscard]] Place place_near(const Vec3& point) const {
        Place place{point, seal_.tree.leaf_at(seal_.planes, point)};
        for (int corner = 0; corner < 8 && !is_area(seal_.tree.nodes[place.leaf].contents); ++corner) {
            place.point = padded(Box(point), kHairline).corner(static_cast<Box::CornerType>(corner));
            place.leaf = seal_.tree.leaf_at(seal_.planes, place.point);
        }
        return place;
    }

    const Seal& seal_;
    Router router_;
};

Vec3 middle_of_opening(const AreaPortal& portal) {
    return centre_of(std::ranges::max(portal.opening, {}, [](const Polygon& piece) { return area_of(piece); }));
}

/// The areas that locations have spread to.
class Regions {
public:
    Regions(int area_count, std::span<const AreaPortal> portals, const std::vector<bool>& ends_region)
        : areas_(area_count) {
        for (std::size_t i = 0; i < portals.size(); ++i) {
            if (!ends_region[i]) {
                areas_[portals[i].front_area].exits.push_back(&portals[i]);
                areas_[portals[i].back_area].exits.push_back(&portals[i]);
            }
        }
    }

    /// Null if none has reached the area.
    [[nodiscard]] const Location* owner_of(AreaId area) const { return areas_[area].owner; }

    void spread(const Location& location, AreaId start) {
        areas_[start].owner = &location;
        std::vector<AreaId> reached{start};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const AreaPortal* portal : areas_[reached[i]].exits) {
                if (const AreaId next = beyond(*portal, reached[i]); areas_[next].owner == nullptr) {
                    areas_[next].owner = &location;
                    areas_[next].entrance = portal;
                    reached.push_back(next);
                }
            }
        }
    }

    /// From a point in the area to its owner, through the fewest portals.
    [[nodiscard]] std::vector<Vec3> path_to_owner(const Vec3& from, AreaId area, const PathDrawer& drawer) const {
        std::vector<Vec3> path{from};
        while (const AreaPortal* portal = areas_[area].entrance) {
            const Vec3 middle = middle_of_opening(*portal);
            const Vec3 step = portal->plane.normal * (portal->front_area == area ? kHairline : -kHairline);
            drawer.extend(path, middle + step);
            path.emplace_back(middle - step);
            area = beyond(*portal, area);
        }
        drawer.extend(path, areas_[area].owner->origin);
        return path;
    }

    [[nodiscard]] const AreaPortal* entrance_of(AreaId area) const { return areas_[area].entrance; }

private:
    struct Area {
        std::vector<const AreaPortal*> exits;
        const Location* owner = nullptr;
        /// The portal that the owner came through, or null in its own area.
        const AreaPortal* entrance = nullptr;
    };

    static AreaId beyond(const AreaPortal& portal, AreaId area) {
        return portal.front_area == area ? portal.back_area : portal.front_area;
    }

    std::vector<Area> areas_;
};

}  // namespace

std::vector<Trail> report_locations(const PortalUsers& users, const AreaPortals& portals, const AreaTree& tree,
                                    const Seal& seal, const formats::Map& map, Faults& faults) {
    Regions regions(tree.area_count, portals.used, place_separators(users.list, portals, map, faults));
    std::optional<PathDrawer> drawer;
    std::vector<Trail> trails;
    for (const Location& location : users.locations) {
        const std::optional<AreaId> area = tree.area_at(location.origin);
        if (!area) {
            faults.report(
                rules::kLocationInSolid, location.entity, "origin",
                fmt::format("{} is in or against an opaque brush, or outside the map, so the game ignores it; "
                            "move it into open space",
                            describe_entity(map, location.entity)));
            continue;
        }
        const Location* owner = regions.owner_of(*area);
        if (owner == nullptr) {
            regions.spread(location, *area);
            continue;
        }
        if (!drawer) {
            drawer.emplace(seal);
        }
        trails.push_back({Trail::Kind::location, regions.path_to_owner(location.origin, *area, *drawer),
                          location.origin, faults.count()});
        const AreaPortal* entrance = regions.entrance_of(*area);
        faults.report(
            rules::kLocationOverlap, location.entity, "origin",
            fmt::format("{} is in the same region as {}, so the game ignores it; {}",
                        describe_entity(map, location.entity), describe_entity(map, owner->entity),
                        entrance == nullptr
                            ? "no working areaportal lies between them, so add or mend one and give it a separator, or "
                              "delete a location"
                            : fmt::format("put a separator on an areaportal between them, such as the one at {}",
                                          describe(middle_of_opening(*entrance)))));
    }
    return trails;
}

}  // namespace bspc
