// A box that slides over a floor is tested against each edge in it, and may catch on one. The engines skip the edges
// that are marked as internal.

#include <algorithm>

#include "base/parallel.hpp"
#include "collision/cm/parts.hpp"

namespace bspc::cm {
namespace {

/// In radians. A join that falls away by less is level: a box of 1,000 units would sink into it by kTolerance.
constexpr double kLevel = 1e-4;

/// A rim that is steeper than this crosses a polygon, even if it is short enough to stay within kTolerance of it.
constexpr double kSteepest = 0.1;

/// An edge, and the polygons that end at it.
struct Rim {
    Vec3 start;
    /// Of unit length.
    Vec3 along;
    double length = 0;
    /// The one on its left, and the one on its right if there is one.
    std::array<const Face*, 2> faces{};
};

/// Whether a surface with this normal is level with the face, or rises from it. The face is on the left of `along`.
bool rises_from(const Face& face, const Vec3& along, const Vec3& normal) {
    const Vec3& own = face.plane.normal;
    // Where the two face opposite ways, rounding must not turn a knife's edge into a crack.
    return normal.dot(own.cross(along)) > (normal.dot(own) > 0 ? -kLevel : kLevel);
}

class CoverFinder {
public:
    CoverFinder(std::span<const Face* const> faces, const AxialTree& tree, const formats::CmModel& model)
        : faces_(faces), tree_(tree), model_(model) {}

    /// It may take several polygons, so this goes along the rim from one to the next.
    [[nodiscard]] bool is_covered(const Rim& rim) const {
        constexpr int kMostPolygons = 32;
        double reached = 0;
        for (int count = 0; count < kMostPolygons; ++count) {
            const double probe = std::min(reached + 2 * kTolerance, (reached + rim.length) / 2);
            const Vec3 point = rim.start + probe * rim.along;
            const bool goes_on = tree_.visit(padded(Box(point), kTolerance), [&](std::uint32_t index) {
                const double end = index < faces_.size() ? end_of_cover(rim, probe, index) : 0;
                reached = end > probe ? end : reached;
                return end > probe;
            });
            if (!goes_on || reached >= rim.length - kTolerance) {
                return goes_on;
            }
        }
        return false;
    }

private:
    /// How far along the rim the polygon carries the surface on, if it does so at `probe`. Otherwise no further.
    [[nodiscard]] double end_of_cover(const Rim& rim, double probe, std::uint32_t polygon) const {
        const Face& face = *faces_[polygon];
        if (&face == rim.faces[0] || &face == rim.faces[1]) {
            return 0;
        }
        const Vec3& normal = face.plane.normal;
        const Vec3 point = rim.start + probe * rim.along;
        const double slope = normal.dot(rim.along);
        const double height = face.plane.distance(point);
        if (std::abs(slope) > kSteepest || std::abs(height) > kTolerance ||
            std::abs(height + slope * (rim.length - probe)) > kTolerance || face.contents != rim.faces[0]->contents) {
            return 0;
        }
        // The polygon must hold a line that runs just beyond the rim, and not merely end there.
        const Vec3 step = 2 * kTolerance * rim.along.cross(normal);
        double end = rises_from(*rim.faces[0], rim.along, normal) ? reach_within(polygon, point + step, rim.along) : 0;
        if (rim.faces[1] != nullptr && rises_from(*rim.faces[1], -rim.along, normal)) {
            end = std::max(end, reach_within(polygon, point - step, rim.along));
        }
        return probe + end;
    }

    /// How far a line goes before it leaves the polygon, or 0 if it starts outside.
    [[nodiscard]] double reach_within(std::uint32_t polygon, const Vec3& start, const Vec3& along) const {
        const Face& face = *faces_[polygon];
        double end = kInfinity;
        const formats::CmPolygon& record = model_.polygons[polygon];
        for (const std::int32_t edge : std::span(model_.polygon_edges).subspan(record.first_edge, record.edge_count)) {
            const auto [first, second] = model_.edges[std::abs(edge)].vertices;
            const Vec3 corner = to_vector(model_.vertices[first]);
            const Vec3 outward =
                (to_vector(model_.vertices[second]) - corner).cross(face.plane.normal) * (edge < 0 ? -1 : 1);
            const double outside = outward.dot(start - corner);
            if (outside > 0) {
                return 0;
            }
            if (const double rate = outward.dot(along); rate > 0) {
                end = std::min(end, -outside / rate);
            }
        }
        return end;
    }

    std::span<const Face* const> faces_;
    const AxialTree& tree_;
    const formats::CmModel& model_;
};

}  // namespace

void mark_internal_edges(std::span<const Face* const> face_of_polygon, const AxialTree& tree, formats::CmModel& model) {
    // For each edge, the face that runs it forwards and the one that runs it backwards.
    std::vector<std::array<const Face*, 2>> users(model.edges.size());
    for (std::size_t i = 0; i < model.polygons.size(); ++i) {
        const formats::CmPolygon& polygon = model.polygons[i];
        for (const std::int32_t edge : std::span(model.polygon_edges).subspan(polygon.first_edge, polygon.edge_count)) {
            users[std::abs(edge)][edge < 0 ? 1 : 0] = face_of_polygon[i];
        }
    }
    const CoverFinder finder(face_of_polygon, tree, model);
    const auto mark = [&](std::size_t index) {
        const auto [forwards, backwards] = users[index];
        if (forwards == nullptr || forwards->is_two_sided() || (backwards != nullptr && backwards->is_two_sided())) {
            return;
        }
        formats::CmEdge& edge = model.edges[index];
        const Vec3 from = to_vector(model.vertices[edge.vertices[0]]);
        const Vec3 to = to_vector(model.vertices[edge.vertices[1]]);
        const double length = (to - from).norm();
        const Rim rim{from, (to - from) / length, length, users[index]};
        edge.is_internal = (backwards != nullptr && rises_from(*forwards, rim.along, backwards->plane.normal)) ||
                           finder.is_covered(rim);
    };
    for_each_index(model.edges.size(), mark);
}

}  // namespace bspc::cm
