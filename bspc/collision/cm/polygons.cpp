#include <algorithm>

#include "base/lists.hpp"
#include "collision/cm/parts.hpp"

namespace bspc::cm {
namespace {

/// An edge is internal for all its users or for none, so they must have the same contents. The engines keep a box
/// further from a sharp edge, which would make a ridge of the seam between two brushes that stand back to back.
bool may_share(const Face& a, const Face& b) {
    constexpr double kBackToBack = -0.999;
    return a.contents == b.contents &&
           (a.plane.normal.dot(b.plane.normal) > kBackToBack || a.is_of_patch || a.is_two_sided());
}

/// Two polygons that share an edge are tested against it once, so nothing slips between them.
class Joiner {
public:
    Joiner(std::span<const Vec3> points, formats::CmModel& model)
        : model_(model), points_(points), vertex_of_(points.size(), kNoIndex), first_open_(points.size()) {
        model.edges.emplace_back();
        open_.emplace_back();
    }

    /// The corners are indices of the points, of which no two are the same.
    void add(std::span<const std::uint32_t> corners, const Face& face, const Plane& plane) {
        const auto first = static_cast<std::uint32_t>(model_.polygon_edges.size());
        Box bounds;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            model_.polygon_edges.push_back(edge_between(corners[i], corners[i + 1 < corners.size() ? i + 1 : 0], face));
            bounds.extend(points_[corners[i]]);
        }
        model_.polygons.push_back({first,
                                   static_cast<std::uint32_t>(corners.size()),
                                   to_array(plane),
                                   {to_array(bounds.min()), to_array(bounds.max())},
                                   face.material->name});
    }

private:
    /// An edge that has one user.
    struct OpenEdge {
        std::uint32_t to = 0;
        /// The next from the same point, or 0.
        std::uint32_t next = 0;
        const Face* face = nullptr;
    };

    std::uint32_t vertex_at(std::uint32_t point) {
        if (vertex_of_[point] == kNoIndex) {
            vertex_of_[point] = static_cast<std::uint32_t>(model_.vertices.size());
            model_.vertices.push_back(to_array(points_[point]));
        }
        return vertex_of_[point];
    }

    std::int32_t edge_between(std::uint32_t from, std::uint32_t to, const Face& face) {
        std::uint32_t* link = &first_open_[to];
        for (int tried = 0; *link != 0 && tried < kMostEdgesTried; link = &open_[*link].next, ++tried) {
            if (const std::uint32_t edge = *link; open_[edge].to == from && may_share(*open_[edge].face, face)) {
                *link = open_[edge].next;
                model_.edges[edge].users = 2;
                return -static_cast<std::int32_t>(edge);
            }
        }
        const auto edge = static_cast<std::uint32_t>(model_.edges.size());
        model_.edges.push_back({.vertices = {vertex_at(from), vertex_at(to)}, .users = 1});
        open_.push_back({to, std::exchange(first_open_[from], edge), &face});
        return static_cast<std::int32_t>(edge);
    }

    formats::CmModel& model_;
    std::span<const Vec3> points_;
    /// For each point, since those that no outline has kept are not written.
    std::vector<std::uint32_t> vertex_of_;
    std::vector<std::uint32_t> first_open_;
    /// For each edge.
    std::vector<OpenEdge> open_;
};

}  // namespace

std::vector<const Face*> add_polygons(const Outlines& outlines, formats::CmModel& model) {
    model.vertices.reserve(outlines.points.size());
    model.edges.reserve(outlines.corners.size() + 1);
    model.polygons.reserve(outlines.list.size());
    model.polygon_edges.reserve(outlines.corners.size());
    Joiner joiner(outlines.points, model);
    std::vector<const Face*> face_of_polygon;
    face_of_polygon.reserve(outlines.list.size());
    for (const Outline& outline : outlines.list) {
        const Face& face = *outline.face;
        const std::span<const std::uint32_t> corners = outlines.corners_of(outline);
        joiner.add(corners, face, face.plane);
        if (face.is_two_sided()) {
            joiner.add(std::vector(corners.rbegin(), corners.rend()), face, face.plane.flipped());
        }
        face_of_polygon.resize(model.polygons.size(), outline.face);
    }
    return face_of_polygon;
}

}  // namespace bspc::cm
