#include "navigation/aas/records.hpp"

#include <algorithm>

#include "base/scratch.hpp"
#include "geometry/point_index.hpp"
#include "geometry/tolerances.hpp"
#include "navigation/aas/tolerances.hpp"

namespace bspc::aas {
namespace {

using formats::Aas;

/// The game takes an edge for open or for a wall as a whole, so each walk needs an edge that is as long as it.
void add_corners_of_walks(const Polygon& floor, std::span<const Link> links, std::vector<Vec3>& corners) {
    SmallVector<std::pair<double, const Vec3*>, 16> ends;
    for (std::size_t i = 0; i < floor.size(); ++i) {
        const Vec3& from = floor[i];
        const Vec3& to = floor[(i + 1) % floor.size()];
        ends.clear();
        for (const Link& link : links) {
            for (std::size_t end = 0; end < 2 && link.kind == Aas::Link::kWalk; ++end) {
                if (const Vec3& point = (*link.stretch)[end];
                    squared_distance_to_segment(point, from, to) < kRounding) {
                    ends.emplace_back((point - from).norm(), &point);
                }
            }
        }
        std::ranges::sort(ends);
        corners.push_back(from);
        for (const auto& [along, point] : ends) {
            if ((*point - corners.back()).norm() > kNarrow && (*point - to).norm() > kNarrow) {
                corners.push_back(*point);
            }
        }
    }
}

class Recorder {
public:
    Recorder(const Regions& regions, const Layout& layout, std::span<const Link> links)
        : regions_(regions),
          layout_(layout),
          living_(regions.living()),
          numbers_(regions.size()),
          links_(regions.size()) {
        for (std::size_t i = 0; i < living_.size(); ++i) {
            numbers_[living_[i]] = static_cast<int>(i + 1);
        }
        for (const std::span<const Link> run : runs_of(links, &Link::from)) {
            links_[run[0].from] = run;
        }
        aas_.edges.resize(1);
        aas_.faces.resize(1);
        aas_.areas.resize(living_.size() + 1);
        faces_of_.resize(aas_.areas.size());
    }

    Aas record(const formats::AasSettings& settings) && {
        add_floors();
        for (const RegionIndex region : living_) {
            add_area(region, settings);
        }
        add_nodes();
        for (std::uint32_t index = 0; index < planes_.size(); ++index) {
            const Plane& plane = planes_[PlaneId{index}];
            aas_.planes.push_back({plane.normal.x(), plane.normal.y(), plane.normal.z(), -plane.d});
        }
        return std::move(aas_);
    }

private:
    int number_of(const Plane& plane) { return static_cast<int>(index_of(planes_.add(plane))); }

    /// `outward` is the face's plane as the region has it.
    void add_face(RegionIndex region, PlaneId outward, int flags, int beyond) {
        const auto face = static_cast<int>(aas_.faces.size());
        aas_.faces.push_back({number_of(regions_.planes()[flipped(outward)]), flags, {numbers_[region], beyond}});
        faces_of_[numbers_[region]].push_back(face);
        if (beyond != 0) {
            faces_of_[beyond].push_back(-face);
        }
    }

    int edge_between(int from, int to, IndexTable& known) {
        const auto [low, high] = std::minmax(from, to);
        std::uint32_t& slot = known.slot_for(
            static_cast<std::uint64_t>(low) << 32U | static_cast<unsigned>(high), [&](std::uint32_t edge) {
                return aas_.edges[edge] == std::array{from, to} || aas_.edges[edge] == std::array{to, from};
            });
        if (slot == kNoIndex) {
            slot = static_cast<std::uint32_t>(aas_.edges.size());
            aas_.edges.push_back({from, to});
        }
        return aas_.edges[slot][0] == from ? static_cast<int>(slot) : -static_cast<int>(slot);
    }

    /// Neighbours share their vertices, by which the game strings the walls together.
    void add_floors() {
        std::vector<Vec3> corners;
        std::vector<std::size_t> starts = {0};
        for (const RegionIndex region : living_) {
            for (const Floor& floor : layout_.floors[region]) {
                add_face(region, floor.plane, Aas::Face::kFloor, 0);
                add_corners_of_walks(floor.polygon, links_[region], corners);
                starts.push_back(corners.size());
            }
        }
        const Welded welded = weld(corners, kConvex);
        std::ranges::transform(welded.points, std::back_inserter(aas_.vertices),
                               [](const Vec3& point) { return to_array(point); });
        IndexTable known(corners.size());
        for (std::size_t face = 1; face < starts.size(); ++face) {
            const auto first = static_cast<int>(aas_.edge_index.size());
            for (std::size_t i = starts[face - 1]; i < starts[face]; ++i) {
                const auto from = static_cast<int>(welded.index_of[i]);
                const auto to = static_cast<int>(welded.index_of[i + 1 < starts[face] ? i + 1 : starts[face - 1]]);
                if (from != to) {
                    aas_.edge_index.push_back(edge_between(from, to, known));
                }
            }
            aas_.faces[face].first_edge = first;
            aas_.faces[face].edge_count = static_cast<int>(aas_.edge_index.size()) - first;
        }
    }

    /// The game pushes a point into an area by the planes of its faces, so each side has at least one.
    void add_sides(RegionIndex region) {
        const std::vector<Border> borders = borders_of(regions_, region);
        for (const Border& border : borders) {
            if (border.beyond > region) {
                add_face(region, border.plane, 0, numbers_[border.beyond]);
            }
        }
        for (const PlaneId side : regions_[region].faces) {
            if (std::ranges::count(borders, side, &Border::plane) == 0 &&
                std::ranges::count(layout_.floors[region], side, &Floor::plane) == 0) {
                add_face(region, side, Aas::Face::kSolid, 0);
            }
        }
    }

    [[nodiscard]] int nearest_edge(int area, const Vec3& point) const {
        std::pair best = {kInfinity, 0};
        for (const int face : std::span(faces_of_[area]).first(layout_.floors[living_[area - 1]].size())) {
            for (const int edge :
                 std::span(aas_.edge_index).subspan(aas_.faces[face].first_edge, aas_.faces[face].edge_count)) {
                const auto [from, to] = aas_.edges[std::abs(edge)];
                const double distance =
                    squared_distance_to_segment(point, to_vector(aas_.vertices[from]), to_vector(aas_.vertices[to]));
                best = std::min(best, {distance, std::abs(edge)});
            }
        }
        return best.second;
    }

    void add_area(RegionIndex index, const formats::AasSettings& settings) {
        using Area = Aas::Area;
        add_sides(index);
        const Region& region = regions_[index];
        const int number = numbers_[index];
        Area& area = aas_.areas[number];
        const auto is_gap = [&](std::uint32_t opening) { return regions_.is_gap(regions_.opening(opening), index); };
        if (!layout_.floors[index].empty()) {
            area.flags = Area::kFloor | Area::kWalkable | (region.is_ledge ? Area::kLedge : 0);
        } else if (std::ranges::any_of(region.openings, is_gap)) {
            area.flags = Area::kGap;
        }
        area.flags |= ((region.contents & Area::kWater) != 0 ? Area::kWalkable : 0) |
                      (settings.allows_flying ? Area::kFlyable : 0);
        area.contents = region.contents;
        area.first_face = static_cast<int>(aas_.face_index.size());
        area.face_count = static_cast<int>(faces_of_[number].size());
        std::ranges::copy(faces_of_[number], std::back_inserter(aas_.face_index));
        area.links.reserve(links_[index].size());
        for (const Link& link : links_[index]) {
            area.links.push_back({link.kind, numbers_[link.to], to_array(link.start), to_array(link.end),
                                  link.stretch ? nearest_edge(number, link.start) : 0, link.time});
        }
    }

    void add_nodes() {
        const auto child = [&](AreaTree::Link link) {
            if (link >= 0) {
                return link + 1;
            }
            const std::optional<AreaId> region = AreaTree::id_in(link);
            return region ? -numbers_[*region] : 0;
        };
        aas_.nodes.resize(1);
        for (const auto& [plane, front, back] : layout_.tree.nodes) {
            aas_.nodes.push_back({number_of(plane), {child(front), child(back)}});
        }
        // Only where leaks are allowed can one area be everything.
        if (layout_.tree.nodes.empty()) {
            aas_.nodes.push_back({0, {child(layout_.tree.root), child(layout_.tree.root)}});
        }
    }

    const Regions& regions_;
    const Layout& layout_;
    std::vector<RegionIndex> living_;
    /// By region.
    std::vector<int> numbers_;
    std::vector<std::span<const Link>> links_;
    /// By area, its floors first.
    std::vector<std::vector<int>> faces_of_;
    /// Only those that the file uses.
    PlaneTable planes_;
    Aas aas_;
};

}  // namespace

Aas to_records(const Regions& regions, const Layout& layout, std::span<const Link> links,
               const formats::AasSettings& settings) {
    return Recorder(regions, layout, links).record(settings);
}

}  // namespace bspc::aas
