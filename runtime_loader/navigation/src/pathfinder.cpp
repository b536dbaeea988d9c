#include "navigation/pathfinder.hpp"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

#include "decl/maths.hpp"
#include "formats/bmap_navigation.hpp"
#include "waypoints.hpp"

namespace navigation {
namespace {

/// Detour numbers the nodes of a search in 16 bits. A polygon has one for each way into it from another tile.
constexpr std::size_t kMostNodes = 65'535;
constexpr std::size_t kNodesPerPolygon = 4;
/// How often a path asks for the height of the floor, in cells.
constexpr float kSampleSpacing = 2;
constexpr double kRefused = std::numeric_limits<double>::infinity();

struct Foothold {
    dtPolyRef polygon = 0;
    DetourPoint point{};
};

/// Keeps the polygon whose nearest point costs least. `cost` is given its distance to the side, and its height above.
template <class Cost>
class CheapestFoothold final : public dtPolyQuery {
public:
    CheapestFoothold(const dtNavMeshQuery& query, const DetourPoint& from, const Cost& cost)
        : query_(query), from_(from), cost_(cost) {}

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references, int count) override {
        for (const dtPolyRef polygon : std::span(references, count)) {
            DetourPoint point{};
            query_.closestPointOnPoly(polygon, from_.data(), point.data(), nullptr);
            if (const double cost = cost_(dtVdist2D(from_.data(), point.data()), point[1] - from_[1]); cost < least_) {
                least_ = cost;
                best = {polygon, point};
            }
        }
    }

    std::optional<Foothold> best;

private:
    const dtNavMeshQuery& query_;
    DetourPoint from_;
    const Cost& cost_;
    double least_ = kRefused;
};

}  // namespace

class Pathfinder::Search {
public:
    explicit Search(const Mesh& mesh)
        : mesh_(mesh),
          corridor_(std::min((mesh.polygon_count() + 1) * kNodesPerPolygon, kMostNodes)),
          // One at each edge of the corridor, one at each turn, and its ends.
          crossings_(2 * corridor_.size() + 2),
          entered_(crossings_.size()) {
        if (dtStatusFailed(query_.init(&mesh.detour(), static_cast<int>(corridor_.size())))) {
            throw std::bad_alloc();
        }
        filter_.setIncludeFlags(kWalkable);
        for (int index = 0; index < mesh.detour().getMaxTiles(); ++index) {
            if (const dtMeshHeader* header = mesh.detour().getTile(index)->header) {
                dtVmin(low_.data(), header->bmin);
                dtVmax(high_.data(), header->bmax);
            }
        }
    }

    [[nodiscard]] std::optional<bmap::Point> place_of(const std::optional<Foothold>& foothold) const {
        return foothold ? std::optional(mesh_.from_detour(foothold->point)) : std::nullopt;
    }

    [[nodiscard]] std::optional<Foothold> nearest(const bmap::Point& point, double reach) const {
        return cheapest(point, reach, reach, [&](double aside, double above) {
            const double distance = maths::hypot(aside, above);
            return distance <= reach ? distance : kRefused;
        });
    }

    [[nodiscard]] std::optional<Foothold> floor_at(const bmap::Point& point) const {
        const bmap::NavigationMesh& agent = mesh_.record();
        const double widest = 2.0 * (agent.radius + agent.cell_size);
        const double deepest = 4.0 * agent.height;
        return cheapest(point, widest, deepest, [&](double aside, double above) {
            if (aside > widest || above > agent.step + agent.cell_size || -above > deepest) {
                return kRefused;
            }
            // The point may be anywhere in the body, so a floor within its height is nearer than a table beside it.
            return maths::hypot(aside, std::max(std::abs(above) / 4, -above - 0.75 * agent.height));
        });
    }

    Path find_path(const bmap::Point& from, const bmap::Point& to) {
        const std::optional<Foothold> start = floor_at(from);
        std::optional<Foothold> goal = floor_at(to);
        if (!start || !goal) {
            return {start ? Path::Outcome::no_floor_at_goal : Path::Outcome::no_floor_at_start};
        }
        Path::Outcome outcome = Path::Outcome::found;
        int length = straight_corridor(*start, *goal);
        if (length == 0) {
            const dtStatus status =
                query_.findPath(start->polygon, goal->polygon, start->point.data(), goal->point.data(), &filter_,
                                corridor_.data(), &length, static_cast<int>(corridor_.size()));
            if (corridor_[length - 1] != goal->polygon) {
                outcome = dtStatusDetail(status, DT_OUT_OF_NODES) ? Path::Outcome::too_far : Path::Outcome::cut_off;
                query_.getPathFromDijkstraSearch(nearest_searched(goal->point), corridor_.data(), &length,
                                                 static_cast<int>(corridor_.size()));
                goal = {corridor_[length - 1], on_floor(corridor_[length - 1], goal->point)};
            }
        }
        follow_corridor(*start, *goal, length);
        return {outcome, points_};
    }

private:
    template <class Cost>
    [[nodiscard]] std::optional<Foothold> cheapest(const bmap::Point& point, double aside, double upright,
                                                   const Cost& cost) const {
        // Beyond this, Detour's squared distances overflow. It also refuses what is not a number.
        constexpr double kFurthest = 1e15;
        if (!std::ranges::all_of(point, [](double each) { return std::abs(each) < kFurthest; })) {
            return std::nullopt;
        }
        // Detour visits every place for a tile in the box, so the box is cut down to the mesh.
        const DetourPoint from = mesh_.to_detour(point);
        DetourPoint centre{};
        DetourPoint half_size{};
        for (int axis = 0; axis < 3; ++axis) {
            const double reach = axis == 1 ? upright : aside;
            const double low = std::max<double>(from[axis] - reach, low_[axis]);
            const double high = std::min<double>(from[axis] + reach, high_[axis]);
            if (!(low <= high)) {
                return std::nullopt;
            }
            centre[axis] = static_cast<float>((low + high) / 2);
            half_size[axis] = static_cast<float>((high - low) / 2);
        }
        CheapestFoothold<Cost> choice(query_, from, cost);
        query_.queryPolygons(centre.data(), half_size.data(), &filter_, &choice);
        return choice.best;
    }

    /// The number of polygons under a straight line to the goal, or 0 if something is in its way. Detour's search goes
    /// by the middles of edges, and would swerve on open ground. Its own raycast() can circle for ever on a forged
    /// mesh.
    int straight_corridor(const Foothold& start, const Foothold& goal) {
        dtPolyRef polygon = start.polygon;
        for (std::size_t length = 0; polygon != 0 && length < corridor_.size(); ++length) {
            corridor_[length] = polygon;
            if (polygon == goal.polygon) {
                return static_cast<int>(length + 1);
            }
            polygon = next_on_line(polygon, start.point, goal.point);
        }
        return 0;
    }

    /// The open polygon that the line enters when it leaves this one, or 0.
    [[nodiscard]] dtPolyRef next_on_line(dtPolyRef from, const DetourPoint& start, const DetourPoint& end) const {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_.detour().getTileAndPolyByRefUnsafe(from, &tile, &polygon);
        const std::optional<int> edge = exit_edge(from, start, end);
        for (unsigned index = polygon->firstLink; index != DT_NULL_LINK; index = tile->links[index].next) {
            const dtLink& link = tile->links[index];
            if (link.edge == edge && query_.isValidPolyRef(link.ref, &filter_) && exit_edge(link.ref, start, end)) {
                return link.ref;
            }
        }
        return 0;
    }

    /// Seen from above. It is -1 if the line ends in the polygon, and nothing if it misses.
    [[nodiscard]] std::optional<int> exit_edge(dtPolyRef reference, const DetourPoint& start,
                                               const DetourPoint& end) const {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_.detour().getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
        std::array<float, std::size_t{3} * DT_VERTS_PER_POLYGON> corners{};
        for (std::size_t corner = 0; corner < polygon->vertCount; ++corner) {
            dtVcopy(&corners[3 * corner], &tile->verts[std::size_t{3} * polygon->verts[corner]]);
        }
        float enters = 0;
        float leaves = 0;
        int entry = 0;
        int exit = 0;
        const bool meets = dtIntersectSegmentPoly2D(start.data(), end.data(), corners.data(), polygon->vertCount,
                                                    enters, leaves, entry, exit);
        return meets ? std::optional(exit) : std::nullopt;
    }

    [[nodiscard]] DetourPoint on_floor(dtPolyRef polygon, const DetourPoint& point) const {
        DetourPoint nearest = point;
        query_.closestPointOnPoly(polygon, point.data(), nearest.data(), nullptr);
        return nearest;
    }

    /// Of the polygons that the last search reached. Detour's own choice goes by the middles of their edges.
    [[nodiscard]] dtPolyRef nearest_searched(const DetourPoint& goal) const {
        const dtNodePool& nodes = *query_.getNodePool();
        dtPolyRef nearest = corridor_[0];
        float least = std::numeric_limits<float>::max();
        for (int index = 1; index <= nodes.getNodeCount(); ++index) {
            const dtPolyRef polygon = nodes.getNodeAtIdx(index)->id;
            if (const float distance = dtVdistSqr(on_floor(polygon, goal).data(), goal.data()); distance < least) {
                least = distance;
                nearest = polygon;
            }
        }
        return nearest;
    }

    /// Pulls a string tight through the corridor, and lays it on the floor.
    void follow_corridor(const Foothold& start, const Foothold& goal, int length) {
        int count = 0;
        query_.findStraightPath(start.point.data(), goal.point.data(), corridor_.data(), length, crossings_[0].data(),
                                nullptr, entered_.data(), &count, static_cast<int>(crossings_.size()),
                                DT_STRAIGHTPATH_ALL_CROSSINGS);
        const bmap::NavigationMesh& agent = mesh_.record();
        Waypoints waypoints(points_, agent.step / 2);
        waypoints.add(mesh_.from_detour(start.point));
        for (int leg = 0; leg + 1 < count; ++leg) {
            const float* from = crossings_[leg].data();
            const float* to = crossings_[leg + 1].data();
            const dtPolyRef polygon = entered_[leg] != 0 ? entered_[leg] : goal.polygon;
            // A leg lies in one polygon, and so in one tile.
            const int samples = static_cast<int>(std::clamp<float>(
                std::ceil(dtVdist2D(from, to) / (kSampleSpacing * agent.cell_size)), 1, bmap::NavigationTile::kCells));
            for (int sample = 1; sample <= samples; ++sample) {
                DetourPoint point{};
                dtVlerp(point.data(), from, to, static_cast<float>(sample) / static_cast<float>(samples));
                point[1] = on_floor(polygon, point)[1];
                waypoints.add(mesh_.from_detour(point));
            }
        }
        if (points_.size() == 1) {
            points_.emplace_back();
        }
        points_.back() = mesh_.from_detour(goal.point);
    }

    const Mesh& mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    /// The bounds of the mesh.
    DetourPoint low_{1e30F, 1e30F, 1e30F};
    DetourPoint high_{-1e30F, -1e30F, -1e30F};
    std::vector<dtPolyRef> corridor_;
    std::vector<DetourPoint> crossings_;
    /// The polygon that the path enters at each crossing.
    std::vector<dtPolyRef> entered_;
    std::vector<bmap::Point> points_;
};

Pathfinder::Pathfinder(const Mesh& mesh) : search_(std::make_unique<Search>(mesh)) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

std::optional<bmap::Point> Pathfinder::nearest(const bmap::Point& point, double reach) const {
    return search_->place_of(search_->nearest(point, reach));
}

std::optional<bmap::Point> Pathfinder::floor_at(const bmap::Point& point) const {
    return search_->place_of(search_->floor_at(point));
}

Path Pathfinder::find_path(const bmap::Point& from, const bmap::Point& to) {
    return search_->find_path(from, to);
}

}  // namespace navigation
