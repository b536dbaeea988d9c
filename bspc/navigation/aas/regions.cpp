#include "navigation/aas/regions.hpp"

#include <algorithm>

#include "base/scratch.hpp"
#include "geometry/tolerances.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

/// Of the cosine between the normals of two faces that differ only by rounding.
constexpr double kSameDirection = 1 - 1e-5;

Opening make_opening(std::array<RegionIndex, 2> regions, PlaneId plane, Polygon polygon) {
    const double area = area_of(polygon);
    const bool narrow = is_narrow(polygon, area);
    return {regions, plane, std::move(polygon), area, narrow};
}

bool lies_behind(const Cell& cell, const Plane& plane) {
    return std::ranges::all_of(cell, [&](const Vertex& vertex) { return plane.distance(vertex.position) <= kConvex; });
}

/// Whether a face of the cell is on the plane but for rounding.
bool lies_on(const PlaneTable& planes, const Cell& cell, PlaneId face, PlaneId plane) {
    const auto is_off = [&](const Vertex& vertex) {
        return std::abs(planes[plane].distance(vertex.position)) > kConvex && vertex.lies_on(face);
    };
    return plane == face ||
           (planes[plane].normal.dot(planes[face].normal) > kSameDirection && std::ranges::none_of(cell, is_off));
}

/// A plane that is axial but for rounding becomes so, since the others that it will meet are.
Plane straightened(const Plane& plane, const Vec3& near) {
    constexpr double kSlightSlant = 1e-7;
    constexpr double kSteps = 1024;
    const Vec3 normal = (plane.normal.array().abs() < kSlightSlant).select(0, plane.normal).normalized();
    if (!Plane{normal}.axis()) {
        return plane;
    }
    return {normal, std::round((plane.distance(near) - normal.dot(near)) * kSteps) / kSteps};
}

}  // namespace

Regions::Regions(GrownWorld world, double least_floor_cosine)
    : least_floor_cosine_(least_floor_cosine),
      planes_(std::move(world.seal.planes)),
      bounds_(world.seal.bounds),
      tree_(std::move(world.seal.tree)) {
    for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
        if (Tree::Node& node = tree_.nodes[index]; node.is_leaf() && is_area(node.contents)) {
            node.contents = static_cast<Contents>(regions_.size());
            regions_.push_back({node.cell, faces_of(node.cell), {}, world.contents[index]});
            regions_.back().openings.reserve(8);
        }
    }
    for (const LeafPortal& portal : world.seal.portals) {
        const Contents from = tree_.nodes[portal.from].contents;
        const Contents to = tree_.nodes[portal.to].contents;
        if (is_area(from) && is_area(to)) {
            add_opening(make_opening({static_cast<RegionIndex>(from), static_cast<RegionIndex>(to)},
                                     portal.winding[0].planes[0], to_polygon(portal.winding)));
        }
    }
}

void Regions::add_opening(Opening opening) {
    if (!opening.polygon.empty()) {
        for (const RegionIndex region : opening.regions) {
            regions_[region].openings.push_back(static_cast<std::uint32_t>(openings_.size()));
        }
        openings_.push_back(std::move(opening));
    }
}

std::vector<RegionIndex> Regions::living() const {
    std::vector<RegionIndex> living;
    for (RegionIndex index = 0; index < regions_.size(); ++index) {
        if (!regions_[index].cell.empty()) {
            living.push_back(index);
        }
    }
    return living;
}

std::vector<Floor> Regions::undersides_of(RegionIndex region) const {
    std::vector<Floor> floors;
    for (const PlaneId face : regions_[region].faces) {
        if (is_underfoot(face)) {
            if (Polygon polygon = to_polygon(face_of(regions_[region].cell, face)); !is_narrow(polygon)) {
                floors.push_back({face, std::move(polygon)});
            }
        }
    }
    return floors;
}

bool Regions::is_crossed(RegionIndex region, const Plane& plane) const {
    const auto [lowest, highest] = distance_range(regions_[region].cell, plane, &Vertex::position);
    return lowest < -kNarrow && highest > kNarrow;
}

std::array<RegionIndex, 2> Regions::cut(RegionIndex region, const Plane& plane) {
    const PlaneId id = planes_.add(straightened(plane, regions_[region].cell[0].position));
    const auto first = static_cast<RegionIndex>(regions_.size());
    const std::array parts = {first, first + 1};
    Region back = std::exchange(regions_[region], {.heirs = parts, .cut = id});
    const std::vector<std::uint32_t> openings = std::exchange(back.openings, {});
    Region front{split_off_front(planes_, back.cell, id), {}, {}, back.contents, back.has_floor, back.is_ledge};
    for (Region* part : {&back, &front}) {
        part->faces = faces_of(part->cell);
        part->openings.reserve(openings.size() + 1);
        regions_.push_back(std::move(*part));
    }
    for (const std::uint32_t index : openings) {
        Opening& opening = openings_[index];
        const std::size_t side = opening.regions[0] == region ? 0 : 1;
        const auto [lowest, highest] = distance_range(opening.polygon, planes_[id]);
        const bool is_across = lowest < -kSnap && highest > kSnap;
        opening.regions[side] = parts[!is_across && lowest + highest > 0 ? 1 : 0];
        regions_[opening.regions[side]].openings.push_back(index);
        if (is_across) {
            PolygonHalves halves = split(opening.polygon, planes_[id], kRounding);
            Opening other = make_opening(opening.regions, opening.plane, std::move(halves.front));
            other.regions[side] = parts[1];
            opening = make_opening(opening.regions, opening.plane, std::move(halves.back));
            add_opening(std::move(other));
        }
    }
    add_opening(make_opening(parts, id, to_polygon(face_of(regions_[first].cell, id))));
    return parts;
}

bool Regions::may_merge(const Opening& between) const {
    const Region& a = regions_[between.regions[0]];
    const Region& b = regions_[between.regions[1]];
    if (a.contents != b.contents || (a.has_floor && b.has_floor && a.is_ledge != b.is_ledge)) {
        return false;
    }
    if (a.has_floor == b.has_floor) {
        return true;
    }
    const RegionIndex airy = between.regions[a.has_floor ? 1 : 0];
    return std::ranges::none_of(regions_[airy].openings, [&](std::uint32_t index) {
        return openings_[index].beyond(airy) != between.beyond(airy) && is_gap(openings_[index], airy);
    });
}

bool Regions::try_merge(const Opening& between) {
    // The two are one convex region if each lies behind all the other's faces but the one between them.
    SmallVector<PlaneId> sides;
    for (const RegionIndex own : between.regions) {
        const Cell& cell = regions_[own].cell;
        const std::size_t others = sides.size();
        for (const PlaneId face : regions_[own].faces) {
            const auto is_face = [&](PlaneId plane) { return lies_on(planes_, cell, face, plane); };
            if (is_face(between.out_of(own))) {
                continue;
            }
            if (!lies_behind(regions_[between.beyond(own)].cell, planes_[face])) {
                return false;
            }
            if (std::none_of(sides.data(), sides.data() + others, is_face)) {
                sides.push_back(face);
            }
        }
    }
    if (!may_merge(between)) {
        return false;
    }
    Cell cell = make_cell(planes_, bounds_, {sides.data(), sides.size()});
    // Faces that meet at a very sharp angle turn a slight move into a long one.
    constexpr double kFurthestTip = 1;
    const Box before =
        bounds_of(regions_[between.regions[0]].cell).merged(bounds_of(regions_[between.regions[1]].cell));
    if (cell.empty() || !padded(before, kFurthestTip).contains(bounds_of(cell))) {
        return false;
    }

    const auto [kept, lost] = std::minmax({between.regions[0], between.regions[1]});
    const Region other = std::exchange(regions_[lost], {.heirs = {kept, kept}});
    Region& region = regions_[kept];
    region.cell = std::move(cell);
    region.faces = faces_of(region.cell);
    region.has_floor = region.has_floor || other.has_floor;
    region.is_ledge = region.is_ledge || other.is_ledge;
    for (const std::uint32_t index : other.openings) {
        std::ranges::replace(openings_[index].regions, lost, kept);
        region.openings.push_back(index);
    }
    std::erase_if(region.openings,
                  [&](std::uint32_t index) { return openings_[index].regions[0] == openings_[index].regions[1]; });
    return true;
}

bool Regions::merge_pair(RegionIndex a, RegionIndex b) {
    const std::vector<std::uint32_t>& own = regions_[a].openings;
    const auto between = std::ranges::find(own, b, [&](std::uint32_t index) { return openings_[index].beyond(a); });
    return between != own.end() && try_merge(openings_[*between]);
}

void Regions::merge() {
    // The widest openings go first, since a cut through a large space is the one most worth undoing.
    std::vector<std::pair<float, std::uint32_t>> order;
    for (std::uint32_t index = 0; index < openings_.size(); ++index) {
        if (const Opening& opening = openings_[index]; opening.regions[0] != opening.regions[1]) {
            order.emplace_back(-opening.area, index);
        }
    }
    std::ranges::sort(order);
    // A pair is tried again only if one of the two has grown since.
    std::vector<std::uint32_t> grown_at(regions_.size(), 1);
    std::vector<std::uint32_t> tried_at(openings_.size(), 0);
    for (std::uint32_t clock = 1, before = 0; clock != before;) {
        before = clock;
        for (const auto& [size, index] : order) {
            const auto [a, b] = openings_[index].regions;
            if (a != b && tried_at[index] < std::max(grown_at[a], grown_at[b])) {
                tried_at[index] = clock;
                if (try_merge(openings_[index])) {
                    grown_at[std::min(a, b)] = ++clock;
                }
            }
        }
    }
}

CompactTree<AreaId> Regions::locate() {
    // Leaves that are added here are visited in their turn.
    for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
        while (tree_.nodes[index].is_leaf() && is_area(tree_.nodes[index].contents)) {
            Tree::Node& leaf = tree_.nodes[index];
            const Region& region = regions_[static_cast<RegionIndex>(leaf.contents)];
            if (!region.cell.empty()) {
                break;
            }
            const auto [back, front] = region.heirs;
            const auto [lowest, highest] =
                back == front ? std::pair(0.0, 0.0) : distance_range(leaf.cell, planes_[region.cut], &Vertex::position);
            if (lowest >= -kSnap || highest <= kSnap) {
                leaf.contents = static_cast<Contents>(lowest + highest > 0 ? front : back);
                continue;
            }
            std::array<Tree::Node, 2> halves = {{{.parent = index, .contents = static_cast<Contents>(front)},
                                                 {.parent = index, .contents = static_cast<Contents>(back)}}};
            halves[0].cell = split_off_front(planes_, leaf.cell, region.cut);
            halves[1].cell = std::exchange(leaf.cell, {});
            leaf.plane = unflipped(region.cut);
            leaf.front = static_cast<NodeIndex>(tree_.nodes.size());
            const std::size_t first = leaf.plane == region.cut ? 0 : 1;
            tree_.nodes.push_back(std::move(halves[first]));
            tree_.nodes.push_back(std::move(halves[1 - first]));
        }
    }
    return collapse<AreaId>(planes_, tree_, [&](NodeIndex leaf) {
        const Contents contents = tree_.nodes[leaf].contents;
        return is_area(contents) ? std::optional(static_cast<AreaId>(contents)) : std::nullopt;
    });
}

}  // namespace bspc::aas
