#include "space/explain/holes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/disjoint_sets.hpp"
#include "base/parallel.hpp"
#include "space/explain/min_cut.hpp"
#include "space/routes.hpp"

namespace bspc {
namespace {

/// An opening from which no outside is seen costs this many times as much as one in an outer wall.
constexpr double kCostOfHiddenOpening = 32;
constexpr double kCostPerSquareUnit = 64;
/// Pieces of a hole that are nearer to each other than this are one hole.
constexpr double kSameHole = 2;
/// A space that holds a minority of the entities, and is open over this much of its surface, counts as void.
constexpr double kOpenLikeTheVoid = 0.3;
constexpr int kMostRounds = 4;

/// The share of all directions in which the outside is in plain sight.
double share_of_outside_seen(const Seal& seal, const Vec3& point) {
    constexpr std::array kSteps{-0.75, -0.25, 0.25, 0.75};
    const Box bounds = seal.box();
    const double far = bounds.sizes().norm();
    int clear = 0;
    int rays = 0;
    for (int face = 0; face < 6; ++face) {
        for (const double across : kSteps) {
            for (const double up : kSteps) {
                const Vec3 direction = Vec3::Unit(face % 3) * (face < 3 ? 1 : -1) +
                                       Vec3::Unit((face + 1) % 3) * across + Vec3::Unit((face + 2) % 3) * up;
                clear += is_clear(seal, point, point + far * direction) ? 1 : 0;
                ++rays;
            }
        }
    }
    return static_cast<double>(clear) / rays;
}

/// A seed on a surface is within the seal's skin, so its leaf's middle stands in for it.
Vec3 open_point_of(const Seal& seal, const PlacedSeed& placed) {
    return seal.tree.leaf_at(seal.planes, placed.seed.position) == placed.leaf
               ? placed.seed.position
               : centre_of(seal.tree.nodes[placed.leaf].cell);
}

/// The leaf portals, and the leaves' faces on the bounds, which lead to a vertex that stands for all beyond.
struct Openings {
    NodeIndex beyond;
    std::vector<Link> links;
    std::vector<Polygon> polygons;

    explicit Openings(const Seal& seal) : beyond(static_cast<NodeIndex>(seal.tree.nodes.size())) {
        const auto add = [&](NodeIndex from, NodeIndex to, const Winding& winding) {
            Polygon polygon = to_polygon(winding);
            links.push_back({from, to, 1 + std::llround(area_of(polygon) * kCostPerSquareUnit)});
            polygons.push_back(polygon.empty() ? Polygon{centre_of(winding)} : std::move(polygon));
        };
        for (const LeafPortal& portal : seal.portals) {
            add(portal.from, portal.to, winding_of(seal.planes, seal.tree, portal));
        }
        for (const NodeIndex leaf : seal.tree.open_leaves()) {
            for (const PlaneId side : seal.bounds) {
                if (has_face(seal.tree.nodes[leaf].cell, side)) {
                    add(leaf, beyond, face_of(seal.tree.nodes[leaf].cell, side));
                }
            }
        }
    }

    [[nodiscard]] double area(std::size_t link) const {
        return static_cast<double>(links[link].least_cost) / kCostPerSquareUnit;
    }
};

class LeakFinder {
public:
    LeakFinder(Seal seal, const Flood& flood) : seal_(std::move(seal)), openings_(seal_) {
        const auto is_in_void = map_parallel(flood.leaking, [&](const PlacedSeed& placed) -> int {
            return !seal_.box().contains(placed.seed.position) ||
                   share_of_outside_seen(seal_, open_point_of(seal_, placed)) > 0.5;
        });
        for (std::size_t i = 0; i < is_in_void.size(); ++i) {
            add_seed(flood.leaking[i], is_in_void[i] != 0 ? void_seeds_ : inside_seeds_);
        }
        for (const PlacedSeed& placed : flood.sealed) {
            add_seed(placed, inside_seeds_);
        }
        MinCut cut = find_cut();
        for (int round = 1; round < kMostRounds && divide_at_necks(seal_, cut.carries_flow); ++round) {
            openings_ = Openings(seal_);
            cut = find_cut();
        }
        inside_ = std::move(cut.with_sources);
        leave_out_open_spaces();
    }

    Leaks leaks() {
        std::vector<std::vector<std::size_t>> holes = find_holes();
        std::ranges::stable_sort(void_seeds_, {}, [](const OpenSeed& lost) { return lost.seed.entity; });
        const auto repeats =
            std::ranges::unique(void_seeds_, {}, [](const OpenSeed& lost) { return lost.seed.entity; });
        void_seeds_.erase(repeats.begin(), repeats.end());

        Leaks result;
        const std::size_t total = holes.size() + void_seeds_.size();
        holes.resize(std::min(holes.size(), kMostLeaks));
        const Router router(seal_);
        result.list = map_parallel(holes, [&](const auto& hole) { return leak_through(hole, router); });
        std::ranges::stable_sort(result.list, {}, [](const Leak& leak) { return length_of(leak.path); });
        for (const OpenSeed& lost :
             std::span(void_seeds_).first(std::min(void_seeds_.size(), kMostLeaks - holes.size()))) {
            std::vector<Vec3> path = router.find(place_of(lost), {}, [](NodeIndex) { return true; }).points;
            std::ranges::reverse(path);
            result.list.push_back({lost.seed, std::move(path), {}, lost.seed.position});
        }
        result.left_out = total - result.list.size();
        result.enclosed = enclosed_areas();
        return result;
    }

private:
    struct OpenSeed {
        Seed seed;
        /// In open space, so that its leaf can be found again when the tree has been divided.
        Vec3 point;
    };

    void add_seed(const PlacedSeed& placed, std::vector<OpenSeed>& list) const {
        list.push_back({placed.seed, open_point_of(seal_, placed)});
    }

    [[nodiscard]] Place place_of(const OpenSeed& seed) const {
        return {seed.seed.position, seal_.tree.leaf_at(seal_.planes, seed.point)};
    }

    [[nodiscard]] MinCut find_cut() const {
        std::vector<std::uint32_t> sources(inside_seeds_.size());
        std::ranges::transform(inside_seeds_, sources.begin(),
                               [&](const OpenSeed& each) { return place_of(each).leaf; });
        return min_cut(openings_.beyond + 1, openings_.links, sources, openings_.beyond, [&](std::size_t link) {
            // From a hole in an outer wall, half of all directions are clear.
            const double exposure =
                std::min(2 * share_of_outside_seen(seal_, centre_of(openings_.polygons[link])), 1.0);
            return std::llround(static_cast<double>(openings_.links[link].least_cost) * kCostOfHiddenOpening /
                                (1 + (kCostOfHiddenOpening - 1) * exposure));
        });
    }

    /// Gives a wide-open space back to the void. Entities between two buildings see little of the outside, but no wall
    /// is missing there.
    void leave_out_open_spaces() {
        struct Space {
            double surface = 0;
            double open = 0;
            std::size_t seeds = 0;
        };
        DisjointSets sets(inside_.size());
        for (const Link& link : openings_.links) {
            if (inside_[link.from] && inside_[link.to]) {
                sets.join(link.from, link.to);
            }
        }
        std::map<NodeIndex, Space> spaces;
        for (std::size_t i = 0; i < openings_.links.size(); ++i) {
            const Link& link = openings_.links[i];
            if (inside_[link.from] && inside_[link.to]) {
                spaces[sets.find(link.from)].surface -= 2 * openings_.area(i);
            } else if (inside_[link.from] || inside_[link.to]) {
                spaces[sets.find(inside_[link.from] ? link.from : link.to)].open += openings_.area(i);
            }
        }
        std::vector<NodeIndex> leaves = seal_.tree.open_leaves();
        std::erase_if(leaves, [&](NodeIndex leaf) { return !inside_[leaf]; });
        for (const NodeIndex leaf : leaves) {
            const Cell& cell = seal_.tree.nodes[leaf].cell;
            for (const PlaneId face : faces_of(cell)) {
                spaces[sets.find(leaf)].surface += area_of(to_polygon(face_of(cell, face)));
            }
        }
        for (const OpenSeed& seed : inside_seeds_) {
            ++spaces[sets.find(place_of(seed).leaf)].seeds;
        }
        for (const NodeIndex leaf : leaves) {
            const Space& space = spaces[sets.find(leaf)];
            inside_[leaf] = space.open <= kOpenLikeTheVoid * space.surface || 2 * space.seeds > inside_seeds_.size();
        }
        const auto is_out = [&](const OpenSeed& seed) { return !inside_[place_of(seed).leaf]; };
        std::ranges::copy_if(inside_seeds_, std::back_inserter(void_seeds_), is_out);
        std::erase_if(inside_seeds_, is_out);
    }

    /// The links that make up each hole. The largest hole comes first.
    [[nodiscard]] std::vector<std::vector<std::size_t>> find_holes() const {
        std::vector<std::pair<Box, std::size_t>> pieces;
        for (std::size_t i = 0; i < openings_.links.size(); ++i) {
            if (inside_[openings_.links[i].from] != inside_[openings_.links[i].to]) {
                pieces.emplace_back(padded(bounds_of(openings_.polygons[i]), kSameHole / 2), i);
            }
        }
        std::ranges::stable_sort(pieces, {}, [](const auto& piece) { return piece.first.min().x(); });
        DisjointSets sets(pieces.size());
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            const Box& box = pieces[i].first;
            for (std::uint32_t j = i + 1; j < pieces.size() && pieces[j].first.min().x() <= box.max().x(); ++j) {
                if (box.intersects(pieces[j].first)) {
                    sets.join(i, j);
                }
            }
        }
        std::vector<std::vector<std::size_t>> holes(pieces.size());
        for (std::uint32_t i = 0; i < pieces.size(); ++i) {
            holes[sets.find(i)].push_back(pieces[i].second);
        }
        std::erase_if(holes, [](const auto& hole) { return hole.empty(); });
        std::ranges::stable_sort(holes, std::greater{}, [&](const auto& hole) { return area_and_middle(hole).first; });
        return holes;
    }

    [[nodiscard]] std::pair<double, Vec3> area_and_middle(std::span<const std::size_t> hole) const {
        double area = 0;
        Vec3 moment = Vec3::Zero();
        for (const std::size_t link : hole) {
            area += openings_.area(link);
            moment += openings_.area(link) * centre_of(openings_.polygons[link]);
        }
        return {area, moment / area};
    }

    [[nodiscard]] Leak leak_through(std::span<const std::size_t> hole, const Router& router) const {
        // The middle of a large piece near the hole's own, which may not be in a bent hole at all.
        const Vec3 middle = area_and_middle(hole).second;
        const std::size_t best = std::ranges::min(hole, {}, [&](std::size_t link) {
            return (centre_of(openings_.polygons[link]) - middle).norm() - std::sqrt(openings_.area(link));
        });
        const Link& link = openings_.links[best];
        const auto [in, out] = inside_[link.from] ? std::pair{link.from, link.to} : std::pair{link.to, link.from};
        Leak leak{.position = centre_of(openings_.polygons[best])};
        for (const std::size_t piece : hole) {
            leak.hole.push_back(openings_.polygons[piece]);
        }

        if (out != openings_.beyond) {
            leak.path = router.find({leak.position, out}, {}, [&](NodeIndex leaf) { return !inside_[leaf]; }).points;
            std::ranges::reverse(leak.path);
        }
        std::vector<Place> goals(inside_seeds_.size());
        std::ranges::transform(inside_seeds_, goals.begin(), [&](const OpenSeed& each) { return place_of(each); });
        const Route inwards = router.find({leak.position, in}, goals, [&](NodeIndex leaf) { return inside_[leaf]; });
        leak.path.insert(leak.path.end(), inwards.points.begin() + (leak.path.empty() ? 0 : 1), inwards.points.end());
        leak.seed = inside_seeds_[inwards.goal].seed;
        return leak;
    }

    AreaTree enclosed_areas() {
        std::vector<Tree::Node>& nodes = seal_.tree.nodes;
        const auto is_room = [&](NodeIndex leaf) { return inside_[leaf] && nodes[leaf].contents != kPortal; };
        DisjointSets rooms(nodes.size());
        for (const LeafPortal& portal : seal_.portals) {
            if (is_room(portal.from) && is_room(portal.to)) {
                rooms.join(portal.from, portal.to);
            }
        }
        for (const NodeIndex leaf : seal_.tree.open_leaves()) {
            nodes[leaf].contents = is_room(leaf) ? contents_of(AreaId(rooms.find(leaf))) : kVoid;
        }
        return collapse_areas(seal_.planes, seal_.tree);
    }

    Seal seal_;
    Openings openings_;
    /// The seeds that count as inside, and those in the void.
    std::vector<OpenSeed> inside_seeds_;
    std::vector<OpenSeed> void_seeds_;
    /// By node.
    std::vector<bool> inside_;
};

}  // namespace

Leaks find_leaks(Seal seal, const Flood& flood) {
    return LeakFinder(std::move(seal), flood).leaks();
}

}  // namespace bspc
