#include <algorithm>

#include "base/lists.hpp"
#include "collision/cm/parts.hpp"
#include "geometry/point_index.hpp"
#include "geometry/tolerances.hpp"

namespace bspc::cm {
namespace {

/// Takes the faces one by one, and joins each to those before it for as long as the result is convex.
class Merger {
public:
    explicit Merger(Outlines& result) : result_(result), last_side_(result.points.size(), kNoIndex) {}

    /// The corners are indices of the points, of which no two are the same.
    void add(std::span<const std::uint32_t> corners, const Face& face) {
        corners_.assign(corners.begin(), corners.end());
        for (std::size_t i = 0; i < corners_.size();) {
            i = absorb_neighbour(i, face) ? 0 : i + 1;
        }
        const auto outline = static_cast<std::uint32_t>(result_.list.size());
        result_.list.push_back(
            {&face, static_cast<std::uint32_t>(result_.corners.size()), static_cast<std::uint32_t>(corners_.size())});
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            const auto side = static_cast<std::uint32_t>(sides_.size());
            sides_.push_back(
                {corners_[i + 1 < corners_.size() ? i + 1 : 0], outline, std::exchange(last_side_[corners_[i]], side)});
            result_.corners.push_back(corners_[i]);
        }
    }

private:
    /// There is one for each of the result's corners, which it starts from.
    struct Side {
        std::uint32_t to = 0;
        std::uint32_t outline = 0;
        /// The one before it that starts from the same point.
        std::uint32_t earlier = kNoIndex;
    };

    bool absorb_neighbour(std::size_t corner, const Face& face) {
        std::uint32_t side = last_side_[corners_[corner + 1 < corners_.size() ? corner + 1 : 0]];
        for (int tried = 0; side != kNoIndex && tried < kMostEdgesTried; side = sides_[side].earlier, ++tried) {
            if (sides_[side].to != corners_[corner]) {
                continue;
            }
            Outline& other = result_.list[sides_[side].outline];
            if (other.count > 0 && other.face->material == face.material && is_coplanar(other, face.plane) &&
                join(corner, result_.corners_of(other), side - other.first, face.plane.normal)) {
                other.count = 0;
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool is_coplanar(const Outline& other, const Plane& plane) const {
        return other.face->plane.normal.dot(plane.normal) > 1 - kSnapAngle &&
               std::ranges::all_of(result_.corners_of(other), [&](std::uint32_t corner) {
                   return std::abs(plane.distance(result_.points[corner])) <= kSnap;
               });
    }

    /// The shared edge starts at `own` in corners_, and runs the other way from `theirs`.
    bool join(std::size_t own, std::span<const std::uint32_t> other, std::size_t theirs, const Vec3& normal) {
        const std::size_t size = corners_.size() + other.size() - 2;
        if (size > formats::kMostCmEdges) {
            return false;
        }
        joined_.clear();
        for (std::size_t i = 1; i < corners_.size(); ++i) {
            joined_.push_back(corners_[(own + i) % corners_.size()]);
        }
        for (std::size_t i = 1; i < other.size(); ++i) {
            joined_.push_back(other[(theirs + i) % other.size()]);
        }
        // Only the two ends of the shared edge have changed. The later goes first, so that erasing it moves no other.
        for (const std::size_t end : {corners_.size() - 1, std::size_t{0}}) {
            const auto at = [&](std::size_t i) { return result_.points[joined_[i % joined_.size()]]; };
            const Vec3 before = at(end + joined_.size() - 1);
            const double bulge = (at(end) - before).dot((at(end + 1) - before).cross(normal).normalized());
            if (bulge < -kStraight ||
                (bulge <= kStraight && (joined_.size() == 3 || (at(end) - before).dot(at(end + 1) - at(end)) <= 0))) {
                return false;
            }
            if (bulge <= kStraight) {
                joined_.erase(joined_.begin() + static_cast<std::ptrdiff_t>(end));
            }
        }
        corners_.swap(joined_);
        return true;
    }

    Outlines& result_;
    std::vector<Side> sides_;
    /// For each point.
    std::vector<std::uint32_t> last_side_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint32_t> joined_;
};

}  // namespace

Outlines join_faces(std::span<const Face> faces) {
    std::vector<Vec3> points;
    points.reserve(sum_of(faces, std::size_t{0}, [](const Face& face) { return face.polygon.size(); }));
    for (const Face& face : faces) {
        points.insert(points.end(), face.polygon.begin(), face.polygon.end());
    }
    Welded welded = weld(points, kTolerance);
    Outlines outlines{std::move(welded.points)};
    outlines.list.reserve(faces.size());
    Merger merger(outlines);
    std::vector<std::uint32_t> corners;
    auto next = welded.index_of.begin();
    for (const Face& face : faces) {
        corners.clear();
        for (std::size_t i = 0; i < face.polygon.size(); ++i, ++next) {
            if (std::ranges::find(corners, *next) == corners.end()) {
                corners.push_back(*next);
            }
        }
        // One with too many edges is cut into a fan.
        while (corners.size() >= 3) {
            const std::size_t taken = std::min(corners.size(), formats::kMostCmEdges);
            merger.add(std::span(corners).first(taken), face);
            corners.erase(corners.begin() + 1, corners.begin() + static_cast<std::ptrdiff_t>(taken) - 1);
        }
    }
    std::erase_if(outlines.list, [](const Outline& outline) { return outline.count == 0; });
    return outlines;
}

}  // namespace bspc::cm
