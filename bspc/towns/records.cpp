#include "towns/records.hpp"

#include <algorithm>

#include "base/records.hpp"

namespace bspc::towns {
namespace {

/// In units: a deck that is no further than this above the ground lies on it.
constexpr double kLowestDeck = 8;

class Recorder {
public:
    Recorder(const Country& country, const Land& land, Settlement& settlement)
        : country_(country),
          network_(country.network),
          land_(land),
          settlement_(settlement),
          out_(settlement.records),
          first_town_(static_cast<int>(out_.towns.size())),
          junction_of_(network_.nodes().size(), kNoIndex),
          road_of_(network_.links().size(), kNoIndex) {
        for (const Destination& destination : country.destinations) {
            add_junction(destination.node);
        }
        for (std::uint32_t node = 0; node < network_.nodes().size(); ++node) {
            const std::vector<std::uint32_t>& links = network_.nodes()[node].links;
            if (links.size() != 2 || network_.links()[links[0]].town != network_.links()[links[1]].town) {
                add_junction(node);
            }
        }
    }

    /// Adds the roads that these links are parts of.
    bmap::Range add_roads(bmap::Range links) {
        return appended_to(out_.roads, [&] {
            for (const std::uint32_t link : links.indices()) {
                for (const std::uint32_t node : network_.links()[link].nodes) {
                    if (road_of_[link] == kNoIndex && junction_of_[node] != kNoIndex) {
                        add_road(node, link);
                    }
                }
            }
        });
    }

    void add_town(std::size_t index, const TownSite& site, const GrownTown& town, bmap::Range links) {
        const bmap::Range streets = add_roads(links);
        const bmap::Range plots = append(out_.plots, town.plots, [&](const Plot& plot) {
            const Foundation& ground = plot.ground;
            const Vec2 middle = town.footprints[plot.building].center();
            const Vec2 across = left_of(ground.direction);
            const Vec2 stand = ground.origin.head<2>() - middle.x() * ground.direction - middle.y() * across;
            const bmap::Placement placement{to_array(in_world(land_, stand, ground.origin.z())),
                                            {to_floats(Vec3(ground.direction.x(), ground.direction.y(), 0)),
                                             to_floats(Vec3(across.x(), across.y(), 0)), bmap::Vector{0, 0, 1}}};
            settlement_.buildings.push_back(
                {site.kind.variants[plot.building], static_cast<std::uint32_t>(site.entity), placement});
            return bmap::Plot{to_array(in_world(land_, ground.origin.head<2>(), ground.origin.z())),
                              to_floats(ground.direction), to_floats(Vec2(2 * ground.half_size)),
                              road_of_[links.first + plot.link], to_array(road_point(country_, land_, plot.frontage))};
        });
        out_.towns.push_back({.entity_number = static_cast<std::uint32_t>(site.entity),
                              .junction = junction_of_[country_.destinations[index].node],
                              .streets = streets,
                              .plots = plots});
        settlement_.town_names.push_back({site.name, site.kind.declaration.name});
    }

    void add_waypoint(const Waypoint& waypoint, const Destination& destination) {
        out_.waypoints.push_back(
            {.entity_number = static_cast<std::uint32_t>(waypoint.entity), .junction = junction_of_[destination.node]});
        settlement_.waypoint_names.push_back(waypoint.name);
    }

private:
    void add_junction(std::uint32_t node) {
        if (junction_of_[node] == kNoIndex) {
            junction_of_[node] = static_cast<std::uint32_t>(out_.junctions.size());
            out_.junctions.push_back({to_array(road_point(country_, land_, network_.nodes()[node].position))});
        }
    }

    /// Adds the piece that ends at the last point to the road's last crossing, or starts another.
    void add_to_crossing(const Link& link) {
        const auto road = static_cast<std::uint32_t>(out_.roads.size());
        const auto end = static_cast<std::uint32_t>(out_.points.size());
        const std::int32_t entity = link.bridge != nullptr ? link.bridge->entity : -1;
        if (!out_.crossings.empty() && out_.crossings.back().points.end() + 1 == end &&
            out_.crossings.back().entity_number == entity) {
            ++out_.crossings.back().points.count;
        } else {
            out_.crossings.push_back({road, {end - 2, 2}, entity});
        }
    }

    void add_link(const Link& link, bool is_forward) {
        const std::size_t pieces = link.points.size() - 1;
        for (std::size_t i = 0; i < pieces; ++i) {
            const std::size_t piece = is_forward ? i : pieces - 1 - i;
            out_.points.push_back(
                to_array(road_point(country_, land_, link.points[is_forward ? piece + 1 : piece].head<2>())));
            if (link.spans(piece)) {
                add_to_crossing(link);
            }
        }
    }

    void add_road(std::uint32_t node, std::uint32_t link) {
        const Link& first = network_.links()[link];
        bmap::Road road{
            {junction_of_[node]}, first.town < 0 ? -1 : first_town_ + first.town, static_cast<float>(first.width)};
        road.points = appended_to(out_.points, [&] {
            out_.points.push_back(out_.junctions[road.ends[0]].position);
            do {
                road_of_[link] = static_cast<std::uint32_t>(out_.roads.size());
                add_link(network_.links()[link], network_.links()[link].nodes[0] == node);
                node = network_.other_end(link, node);
                const std::vector<std::uint32_t>& links = network_.nodes()[node].links;
                link = links.front() == link ? links.back() : links.front();
            } while (junction_of_[node] == kNoIndex);
        });
        road.ends[1] = junction_of_[node];
        out_.roads.push_back(road);
    }

    const Country& country_;
    const Network& network_;
    const Land& land_;
    Settlement& settlement_;
    bmap::Settlement& out_;
    int first_town_;
    /// For each node and each link.
    std::vector<std::uint32_t> junction_of_;
    std::vector<std::uint32_t> road_of_;
};

}  // namespace

void add_records(const Country& country, std::span<const TownSite> sites, std::span<const GrownTown> towns,
                 const Land& land, Settlement& settlement) {
    Recorder recorder(country, land, settlement);
    bmap::Range links;
    for (std::size_t i = 0; i < towns.size(); ++i) {
        links = {links.end(), static_cast<std::uint32_t>(towns[i].streets.links().size())};
        recorder.add_town(i, sites[i], towns[i], links);
    }
    recorder.add_roads({links.end(), static_cast<std::uint32_t>(country.network.links().size()) - links.end()});
    for (std::size_t i = 0; i < land.plan.waypoints.size(); ++i) {
        recorder.add_waypoint(land.plan.waypoints[i], country.destinations[towns.size() + i]);
    }
}

GroundWorks works_of(const Country& country, std::span<const GrownTown> towns, const Land& land) {
    GroundWorks works;
    for (const Link& link : country.network.links()) {
        for (std::size_t piece = 0; piece + 1 < link.points.size(); ++piece) {
            const Vec2 from = link.points[piece].head<2>();
            const Vec2 to = link.points[piece + 1].head<2>();
            const Vec2 middle = (from + to) / 2;
            if (elevation_at(country.elevations, middle, land) - land.height_at(middle) <= kLowestDeck) {
                works.roads.push_back({from, to, link.width / 2, link.town >= 0});
            }
        }
    }
    for (const GrownTown& town : towns) {
        for (const Plot& plot : town.plots) {
            works.plots.push_back(plot.ground);
            works.plots.back().origin.z() += land.field.grid.origin[2];
        }
    }
    return works;
}

}  // namespace bspc::towns
