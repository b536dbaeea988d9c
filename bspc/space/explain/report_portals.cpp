#include "space/explain/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "base/parallel.hpp"
#include "geometry/tolerances.hpp"
#include "space/routes.hpp"
#include "space/seal.hpp"

namespace bspc {
namespace {

/// Just clear of the slab that a portal is in the seal.
constexpr double kBeside = kSkin + kSnap;

struct Finding {
    const decl::Rule* rule = nullptr;
    formats::MapPrimitive source;
    std::string message;
    Trail trail;
};

Trail outline_of(const Polygon& polygon, Trail::Kind kind) {
    Trail trail{kind, polygon, centre_of(polygon)};
    trail.points.push_back(polygon.front());
    return trail;
}

/// Whether the pieces and the portal's face have more in common than an edge.
bool overlaps(std::vector<Polygon> pieces, const Plane& plane, const AreaPortal& portal) {
    constexpr double kLeastOverlap = 1;
    if (pieces.empty() || std::abs(plane.normal.dot(portal.plane.normal)) < 1 - kSnapAngle ||
        std::abs(portal.plane.distance(pieces[0][0])) > 2 * kHairline) {
        return false;
    }
    const double before = total_area(pieces);
    subtract(pieces, grow_outline(portal.polygon, portal.plane.normal));
    return before - total_area(pieces) > kLeastOverlap * std::sqrt(before);
}

/// The shortest way from the front of the portal to its back that passes through no portal.
std::vector<Vec3> way_round(const UnusedPortal& portal, const Seal& seal, const Router& router) {
    std::vector<Polygon> pieces = portal.opening;
    std::ranges::stable_sort(pieces, std::greater{}, [](const Polygon& piece) { return area_of(piece); });
    for (const Polygon& piece : pieces) {
        const auto beside = [&](double distance) {
            const Vec3 point = centre_of(piece) + distance * portal.plane.normal;
            return Place{point, seal.tree.leaf_at(seal.planes, point)};
        };
        const Place front = beside(kBeside);
        const Place back = beside(-kBeside);
        const Contents area = seal.tree.nodes[front.leaf].contents;
        if (is_area(area) && seal.tree.nodes[back.leaf].contents == area) {
            return router
                .find(front, {&back, 1}, [&](NodeIndex leaf) { return seal.tree.nodes[leaf].contents == area; })
                .points;
        }
    }
    return {};
}

/// Where the path passes the portal's edge with nothing between, if it does.
std::optional<Vec3> gap_on(std::span<const Vec3> path, const UnusedPortal& portal, const Seal& seal) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        const double before = portal.plane.distance(path[i - 1]);
        const double after = portal.plane.distance(path[i]);
        if ((before > 0) == (after > 0)) {
            continue;
        }
        const Vec3 crossing = path[i - 1] + (path[i] - path[i - 1]) * (before / (before - after));
        Vec3 edge = nearest_point(portal.polygon, portal.plane.normal, crossing);
        const Vec3 beyond = edge + (crossing - edge).normalized() * kBeside;
        if (is_area(seal.tree.nodes[seal.tree.leaf_at(seal.planes, beyond)].contents) &&
            is_clear(seal, edge + (crossing - edge).normalized() * kSkin, crossing)) {
            return edge;
        }
    }
    return std::nullopt;
}

Finding explain_bypass(const UnusedPortal& portal, std::span<const UnusedPortal> all, const Seal& seal,
                       const Router& router) {
    const Vec3 centre = centre_of(portal.polygon);
    const std::vector<Vec3> path = way_round(portal, seal, router);
    const auto finding = [&](Trail::Kind kind, const Vec3& position, std::string_view reason) {
        return Finding{&rules::kPortalBypassed,
                       portal.source,
                       fmt::format("the areaportal at {} is left out because {}", describe(centre), reason),
                       {kind, path, position}};
    };
    if (path.empty()) {
        Finding plain = finding(Trail::Kind::portal_route, centre, "the same area is on both sides; move or delete it");
        plain.trail = outline_of(portal.polygon, Trail::Kind::portal_route);
        return plain;
    }
    if (const std::optional<Vec3> gap = gap_on(path, portal, seal)) {
        return finding(Trail::Kind::portal_gap, *gap,
                       fmt::format("there is a gap at its edge, at {}; stretch it until it meets opaque world brushes "
                                   "all round, or make the brush that it meets there one of those",
                                   describe(*gap)));
    }
    for (const UnusedPortal& other : all) {
        if (const auto gap = other.opening.empty() ? std::nullopt : gap_on(path, other, seal)) {
            return finding(Trail::Kind::portal_route, centre,
                           fmt::format("another route leads round it, through the gap at {} beside the areaportal on "
                                       "line {}; close that gap",
                                       describe(*gap), other.source.line));
        }
    }
    const Vec3 furthest = std::ranges::max(path, {}, [&](const Vec3& point) { return (point - centre).norm(); });
    return finding(Trail::Kind::portal_route, centre,
                   fmt::format("another route, {:.0f} units long, leads round it by way of {}; put an areaportal "
                               "across that route too",
                               length_of(path), describe(furthest)));
}

Finding explain_covered(const UnusedPortal& portal, std::span<const AreaPortal> used) {
    const std::string where = describe(centre_of(portal.polygon));
    // One that is within a hairline of another has no area between them.
    const auto twin = std::ranges::find_if(
        used, [&](const AreaPortal& other) { return overlaps({portal.polygon}, portal.plane, other); });
    if (portal.cover || twin != used.end()) {
        return {&rules::kPortalOverlap, portal.source,
                fmt::format("the areaportal at {} is left out because the one on line {} fills the same opening; "
                            "delete one of them",
                            where, portal.cover ? portal.cover->line : twin->source.line),
                outline_of(portal.polygon, Trail::Kind::portal_overlap)};
    }
    return {&rules::kPortalBuried, portal.source,
            fmt::format("the areaportal at {} is left out because it lies in or against a wall, or outside the map; "
                        "move it into an opening",
                        where),
            outline_of(portal.polygon, Trail::Kind::portal_buried)};
}

void add_partial_overlaps(std::span<const AreaPortal> used, std::vector<Finding>& findings) {
    std::set<std::uint32_t> reported;
    std::map<std::pair<AreaId, AreaId>, std::vector<const AreaPortal*>> between_areas;
    for (const AreaPortal& portal : used) {
        std::vector<const AreaPortal*>& others = between_areas[std::minmax(portal.front_area, portal.back_area)];
        for (const AreaPortal* earlier : others) {
            if (overlaps(portal.opening, portal.plane, *earlier) && reported.insert(portal.source.span.offset).second) {
                findings.push_back(
                    {&rules::kPortalOverlap, portal.source,
                     fmt::format("the areaportal at {} overlaps the one on line {}, so a door will close "
                                 "only one of them; make them one brush",
                                 describe(centre_of(portal.polygon)), earlier->source.line),
                     outline_of(portal.polygon, Trail::Kind::portal_overlap)});
            }
        }
        others.push_back(&portal);
    }
}

/// Adds to the finding of each unused portal the doors and separators that are on it, and on no other.
void name_losers(const AreaPortals& portals, std::span<const PortalUser> users, const formats::Map& map,
                 std::span<Finding> findings) {
    if (portals.unused.empty()) {
        return;
    }
    const std::vector<Box> reaches = map_parallel(users, [&](const PortalUser& user) { return reach_of(user, map); });
    for (std::size_t i = 0; i < portals.unused.size(); ++i) {
        const Box lost = bounds_of(portals.unused[i].polygon);
        std::vector<std::string> names;
        for (std::size_t user = 0; user < users.size(); ++user) {
            const auto is_met = [&](const AreaPortal& portal) {
                return bounds_of(portal.polygon).intersects(reaches[user]);
            };
            if (lost.intersects(reaches[user]) && std::ranges::none_of(portals.used, is_met)) {
                names.push_back(describe_entity(map, users[user].entity));
            }
        }
        if (!names.empty()) {
            findings[i].message += fmt::format(". Until then, {} {} no areaportal", fmt::join(names, " and "),
                                               names.size() == 1 ? "has" : "have");
        }
    }
}

}  // namespace

std::vector<Trail> report_portals(const AreaPortals& portals, const Seal& seal, std::span<const PortalUser> users,
                                  const formats::Map& map, Faults& faults) {
    const auto is_bypassed = [](const UnusedPortal& portal) { return !portal.cover && !portal.opening.empty(); };
    std::optional<Router> router;
    if (std::ranges::any_of(portals.unused, is_bypassed)) {
        router.emplace(seal);
    }
    std::vector<Finding> findings = map_parallel(portals.unused, [&](const UnusedPortal& portal) {
        return is_bypassed(portal) ? explain_bypass(portal, portals.unused, seal, *router)
                                   : explain_covered(portal, portals.used);
    });
    name_losers(portals, users, map, findings);
    add_partial_overlaps(portals.used, findings);

    // Gaps come first, since closing one may mend the portals that it leads round.
    std::ranges::stable_sort(findings, {},
                             [](const Finding& each) { return std::pair{each.trail.kind, each.source.span.offset}; });
    std::vector<Trail> trails;
    for (Finding& finding : findings) {
        finding.trail.diagnostic = faults.count();
        faults.report(*finding.rule, finding.source, std::move(finding.message), finding.trail.position);
        trails.push_back(std::move(finding.trail));
    }
    return trails;
}

}  // namespace bspc
