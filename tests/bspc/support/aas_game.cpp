#include "bspc/support/aas_game.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

namespace bspc::testing {
namespace {

using formats::Aas;

constexpr const char* kAasGame = R"(
    clip { nonsolid monsterclip noshadows }
    water { nonsolid water translucent { blend add map _white } }
    obstacle { nonsolid aasobstacle noshadows }
    mirage { nonsolid diffusemap _white }
    entityDef aas_types { "type0" "aas32" "type1" "aas_rat" }
    entityDef aas_common {
        "usePatches" "0" "writeBrushMap" "0" "playerFlood" "0" "allowSwimReachabilities" "0"
        "allowFlyReachabilities" "0" "gravity" "0 0 -1000" "maxStepHeight" "18" "maxBarrierHeight" "48"
        "maxWaterJumpHeight" "20" "maxFallHeight" "64" "minFloorCos" "0.7" "tt_barrierJump" "110"
        "tt_startCrouching" "100" "tt_waterJump" "120" "tt_startWalkOffLedge" "130"
    }
    entityDef aas32 { "inherit" "aas_chosen" "fileExtension" "aas32" "mins" "-16 -16 0" "maxs" "16 16 64" }
    entityDef aas_rat { "inherit" "aas_chosen" "fileExtension" "aas_rat" "mins" "-6 -6 0" "maxs" "6 6 10" }
    entityDef guard { "use_aas" "aas32" "size" "32 32 64" }
    entityDef rat { "use_aas" "aas_rat" "size" "12 12 10" }
)";

/// The file's words, with each bracket as one.
class AasWords {
public:
    explicit AasWords(const std::string& text) {
        std::string spaced;
        for (const char c : text) {
            spaced +=
                std::string_view("(){}").find(c) != std::string_view::npos ? std::string{' ', c, ' '} : std::string{c};
        }
        words_.str(spaced);
        words_.exceptions(std::ios::failbit);
    }

    void expect(const std::string& wanted) {
        if (const auto word = next<std::string>(); word != wanted) {
            throw std::runtime_error("the .aas has '" + word + "' in place of '" + wanted + "'");
        }
    }

    template <class T = int>
    T next() {
        T value{};
        words_ >> value;
        return value;
    }

    Aas::Point point() { return {next<double>(), next<double>(), next<double>()}; }

    Aas::Point bracketed_point() {
        expect("(");
        const Aas::Point value = point();
        expect(")");
        return value;
    }

    /// `read` reads what is in an entry's brackets, and `read_rest` what follows them.
    template <class T>
    void list(const std::string& name, std::vector<T>& entries, const auto& read,
              const std::type_identity_t<std::function<void(T&)>>& read_rest = {}) {
        while (next<std::string>() != name) {
        }
        entries.resize(next<std::size_t>());
        expect("{");
        for (std::size_t i = 0; i < entries.size(); ++i) {
            expect(std::to_string(i));
            expect("(");
            entries[i] = read();
            expect(")");
            if (read_rest) {
                read_rest(entries[i]);
            }
        }
        expect("}");
    }

private:
    std::istringstream words_;
};

std::span<const int> face_numbers(const Aas& aas, const Aas::Area& area) {
    return std::span(aas.face_index).subspan(area.first_face, area.face_count);
}

/// Each edge of the area's floors, with its ends in the order that the floor has them.
std::vector<std::pair<int, std::array<Vec3, 2>>> floor_edges(const Aas& aas, const Aas::Area& area) {
    std::vector<std::pair<int, std::array<Vec3, 2>>> edges;
    for (const int number : face_numbers(aas, area)) {
        const Aas::Face& face = aas.faces.at(std::abs(number));
        for (const int edge : std::span(aas.edge_index).subspan(face.first_edge, face.edge_count)) {
            const auto end = [&](bool last) {
                return to_vector(aas.vertices.at(aas.edges.at(std::abs(edge))[(edge < 0) != last ? 1 : 0]));
            };
            edges.push_back({std::abs(edge), {end(false), end(true)}});
        }
    }
    return edges;
}

/// How far the point is outside the area's faces.
double distance_outside(const Aas& aas, const Aas::Area& area, const Vec3& point) {
    double furthest = -kInfinity;
    for (const int face : face_numbers(aas, area)) {
        const auto [x, y, z, distance] = aas.planes.at(aas.faces.at(std::abs(face)).plane ^ (face < 0 ? 1 : 0));
        furthest = std::max(furthest, distance - Vec3(x, y, z).dot(point));
    }
    return furthest;
}

std::set<int> clusters_of(const Aas& aas, const Aas::Area& area) {
    if (area.cluster >= 0) {
        return {area.cluster};
    }
    const auto [front, back] = aas.portals.at(-area.cluster).clusters;
    return {front, back};
}

using Require = std::function<void(bool holds, const char* rule)>;

void check_area(const LoadedAas& aas, const Aas::Area& area, const Require& require) {
    const auto edges = floor_edges(aas, area);
    require(((area.flags & Aas::Area::kFloor) != 0) == !edges.empty(), "just the floor areas have floors");
    require(((area.flags & (Aas::Area::kWalkable | Aas::Area::kFlyable)) != 0) == (area.cluster != 0),
            "just the areas that an AI can be in have a cluster");
    require(((area.contents & Aas::Area::kPortal) != 0) == (area.cluster < 0), "just the portals say that they are");
    double turn = 0;
    for (const auto& [number, ends] : edges) {
        turn += ends[0].cross(ends[1]).z();
        require(distance_outside(aas, area, ends[0]) < 0.25, "a floor lies within its area");
    }
    require(edges.empty() || turn < 0, "floors run clockwise");
    require(area.links.size() <= 256, "an area has at most 256 links");
    for (const Aas::Link& link : area.links) {
        const Aas::Area& to = aas.areas.at(link.to);
        require(distance_outside(aas, area, to_vector(link.start)) < 0.25, "a link starts in its area");
        require(distance_outside(aas, to, to_vector(link.end)) < 2.5, "a link ends at its goal");
        const std::set<int> own = clusters_of(aas, area);
        const std::set<int> other = clusters_of(aas, to);
        require(std::ranges::includes(own, other) || std::ranges::includes(other, own), "a link stays in its cluster");
        const auto is_crossed = [&](const auto& edge) {
            return edge.first == link.edge &&
                   squared_distance_to_segment(to_vector(link.start), edge.second[0], edge.second[1]) < 0.01;
        };
        require(link.kind != Aas::Link::kWalk || std::ranges::any_of(edges, is_crossed), "a walk starts on its edge");
    }
}

void check_clusters(const Aas& aas, const Require& require) {
    std::vector<std::multiset<int>> numbers(aas.clusters.size());
    for (const Aas::Area& area : aas.areas) {
        if (area.cluster > 0) {
            numbers.at(area.cluster).insert(area.number_in_cluster);
        }
    }
    for (int number = 1; number < std::ssize(aas.portals); ++number) {
        const Aas::Portal& portal = aas.portals[number];
        require(aas.areas.at(portal.area).cluster == -number, "a portal's area names it");
        require(portal.clusters[0] != portal.clusters[1], "a portal has two clusters");
        for (std::size_t side = 0; side < 2; ++side) {
            const Aas::Cluster& cluster = aas.clusters.at(portal.clusters[side]);
            numbers[portal.clusters[side]].insert(portal.number_in_cluster[side]);
            const auto listed = std::span(aas.portal_index).subspan(cluster.first_portal, cluster.portal_count);
            require(std::ranges::count(listed, number) == 1, "a cluster lists its portals");
        }
    }
    for (std::size_t cluster = 1; cluster < numbers.size(); ++cluster) {
        int expected = 0;
        for (const int number : numbers[cluster]) {
            require(number == expected++, "a cluster's areas are numbered from 0");
        }
        require(expected == aas.clusters[cluster].area_count, "a cluster counts its areas");
    }
}

}  // namespace

decl::Library aas_library(const std::string& keys, const std::string& more) {
    return test_library(decl::DialectId::native,
                        more + R"( entityDef aas_chosen { "inherit" "aas_common" )" + keys + " }" + kAasGame);
}

TestEntity actor(const std::string& classname, const std::string& name, const Vec3& origin, const std::string& target) {
    return {{{"classname", classname}, {"name", name}, {"target", target}}, origin};
}

LoadedAas::LoadedAas(const std::string& text) {
    AasWords in(text);
    in.expect("DewmAAS");
    in.expect("\"1.07\"");
    checksum = in.next<std::uint32_t>();
    in.list("planes", planes,
            [&] { return std::array{in.next<double>(), in.next<double>(), in.next<double>(), in.next<double>()}; });
    in.list("vertices", vertices, [&] { return in.point(); });
    const auto pair = [&] { return std::array{in.next(), in.next()}; };
    in.list("edges", edges, pair);
    in.list("edgeIndex", edge_index, [&] { return in.next(); });
    in.list("faces", faces, [&] { return Face{in.next(), in.next(), pair(), in.next(), in.next()}; });
    in.list("faceIndex", face_index, [&] { return in.next(); });
    const auto read_links = [&](Area& area) {
        area.links.resize(in.next<std::size_t>());
        in.expect("{");
        for (Link& link : area.links) {
            link = {in.next(), in.next(), in.bracketed_point(), in.bracketed_point(), in.next(), in.next()};
        }
        in.expect("}");
    };
    in.list(
        "areas", areas, [&] { return Area{in.next(), in.next(), in.next(), in.next(), in.next(), in.next()}; },
        read_links);
    in.list("nodes", nodes, [&] { return Node{in.next(), pair()}; });
    in.list("portals", portals, [&] { return Portal{in.next(), pair(), pair()}; });
    in.list("portalIndex", portal_index, [&] { return in.next(); });
    in.list("clusters", clusters, [&] { return Cluster{pair()[1], in.next(), in.next()}; });
}

int LoadedAas::area_at(const Vec3& point) const {
    int node = 1;
    while (node > 0) {
        const auto [x, y, z, distance] = planes.at(nodes.at(node).plane);
        node = nodes[node].children[Vec3(x, y, z).dot(point) >= distance ? 0 : 1];
    }
    return -node;
}

bool LoadedAas::leads(const Vec3& from, const Vec3& to, int kinds, int closed) const {
    std::vector<int> reached = {area_at(from + Vec3::UnitZ())};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Link& link : areas[reached[i]].links) {
            if ((link.kind & kinds) != 0 && (areas[link.to].contents & closed) == 0 &&
                std::ranges::count(reached, link.to) == 0) {
                reached.push_back(link.to);
            }
        }
    }
    return reached[0] != 0 && std::ranges::count(reached, area_at(to + Vec3::UnitZ())) > 0;
}

double LoadedAas::wall_length() const {
    double length = 0;
    for (const Area& area : areas) {
        const auto own = floor_edges(*this, area);
        for (const auto& [edge, ends] : own) {
            const auto crosses = [own_edge = edge](const Link& link) {
                return link.kind == Link::kWalk && link.edge == own_edge;
            };
            if (std::ranges::none_of(area.links, crosses) &&
                std::ranges::count(own, edge, [](const auto& each) { return each.first; }) == 1) {
                length += (ends[1] - ends[0]).norm();
            }
        }
    }
    return length;
}

std::vector<std::string> LoadedAas::faults() const {
    std::set<std::string> broken;
    const Require require = [&](bool holds, const char* rule) {
        if (!holds) {
            broken.insert(rule);
        }
    };
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        require((Eigen::Vector4d(planes[plane].data()) + Eigen::Vector4d(planes.at(plane ^ 1U).data())).isZero(),
                "planes come in opposite pairs");
    }
    std::vector<std::pair<int, int>> pending = {{1, 1}};
    while (!pending.empty()) {
        const auto [node, depth] = pending.back();
        pending.pop_back();
        require(depth <= 128, "the tree is at most 128 deep");
        for (const int child : nodes.at(node).children) {
            if (child > 0) {
                pending.emplace_back(child, depth + 1);
            }
        }
    }
    for (const Area& area : areas) {
        check_area(*this, area, require);
    }
    check_clusters(*this, require);
    return {broken.begin(), broken.end()};
}

LoadedAas CompiledAas::load(const std::string& extension) const {
    const auto file = std::ranges::find(result.aas, extension, &AasFile::extension);
    if (file == result.aas.end() || file->text.empty()) {
        throw std::runtime_error("there is no ." + extension + ": " +
                                 (diagnostics.empty() ? "" : diagnostics[0].message));
    }
    return LoadedAas(file->text);
}

std::vector<std::string> CompiledAas::rules() const {
    std::vector<std::string> names(diagnostics.size());
    std::ranges::transform(diagnostics, names.begin(), &decl::Diagnostic::rule);
    return names;
}

CompiledAas compile_aas(const TestMap& map, const decl::Library& library, CompileOptions options) {
    options.emit_bmap = false;
    options.emit_aas = true;
    decl::Diagnostics diagnostics;
    CompileResult result = bspc::compile(parse(map.text()), library, options, diagnostics);
    return {std::move(result), diagnostics.take()};
}

}  // namespace bspc::testing
