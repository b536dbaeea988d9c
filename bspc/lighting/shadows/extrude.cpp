// Shadow volumes as in Crow, "Shadow algorithms for computer graphics" (1977), with caps at both ends.
//
// Each point has one twin, where its ray leaves the light's volume. Each piece of a caster makes a prism with its
// points' twins, and the walls that two prisms share cancel. So the result is closed however the points were rounded.

#include "lighting/shadows/extrude.hpp"

#include <algorithm>
#include <cmath>

#include "base/scratch.hpp"
#include "geometry/polygon.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// Points in one cell of a grid this fine, in cells to a unit, are one. Two pieces may reach a corner by different
/// cuts, and so round it differently. A pair that the grid parts costs a few triangles and opens nothing.
constexpr double kCellsPerUnit = 1024;

/// Twins are rounded to this many steps to a unit, which shortens the file. No surface has to agree with them.
constexpr double kTwinStepsPerUnit = 100;

/// The faces through which the light's rays leave its volume.
class Exits {
public:
    explicit Exits(const StaticLight& light) : source_(light.source) {
        for (const Plane& face : light.faces) {
            if (const double depth = face.distance(source_); depth > kRounding) {
                rates_.push_back(-face.normal / depth);
            }
        }
        for (std::size_t exit = 0; exit < count(); ++exit) {
            for (std::size_t other = 1; other < count(); ++other) {
                const Vec3 normal = rates_[exit] - rates_[(exit + other) % count()];
                pyramids_[exit][other - 1] = Plane::through(source_, normal.normalized());
            }
        }
    }

    [[nodiscard]] std::size_t count() const { return rates_.size(); }

    /// The rays that take that exit are in front of these planes.
    [[nodiscard]] std::span<const Plane> pyramid(std::size_t exit) const {
        return std::span(pyramids_[exit]).first(count() - 1);
    }

    struct Way {
        std::size_t exit = 0;
        /// How far along its ray the point is: 0 at the source, and 1 at the exit.
        double progress = 0;
    };

    [[nodiscard]] Way way_of(const Vec3& point) const {
        const Vec3 ray = point - source_;
        Way way;
        for (std::size_t exit = 0; exit < count(); ++exit) {
            if (const double progress = rates_[exit].dot(ray); progress > way.progress) {
                way = {exit, progress};
            }
        }
        return way;
    }

    /// A point on an exit is its own twin.
    [[nodiscard]] Vec3 twin_of(const Vec3& point) const {
        const double progress = way_of(point).progress;
        if (progress <= 0 || progress >= 1) {
            return point;
        }
        const Vec3 twin = source_ + (point - source_) / progress;
        if ((twin - point).squaredNorm() < kSnap * kSnap) {
            return point;
        }
        return (twin * kTwinStepsPerUnit).array().round() / kTwinStepsPerUnit;
    }

private:
    Vec3 source_;
    /// A ray's product with one of these is its progress toward that exit.
    SmallVector<Vec3, 6> rates_;
    std::array<std::array<Plane, 5>, 6> pyramids_{};
};

/// Convex polygons, each of which lies in the light's volume and casts onto one exit.
struct Pieces {
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> sizes;

    void add(const Polygon& piece) {
        corners.insert(corners.end(), piece.begin(), piece.end());
        sizes.push_back(static_cast<std::uint32_t>(piece.size()));
    }
};

/// Keeps what is in front of all the planes. Returns false if that is nothing.
bool keep_front(Polygon& polygon, std::span<const Plane> planes, PolygonHalves& scratch) {
    for (const Plane& plane : planes) {
        const auto [lowest, highest] = distance_range(polygon, plane);
        if (highest <= kRounding) {
            return false;
        }
        if (lowest < -kRounding) {
            scratch = split(polygon, plane, kRounding, std::move(scratch));
            polygon.swap(scratch.front);
        }
    }
    return true;
}

Pieces cut_into_pieces(std::span<const Caster> casters, const StaticLight& light, const Exits& exits) {
    Pieces pieces;
    pieces.corners.reserve(5 * casters.size());
    Polygon inside;
    Polygon piece;
    PolygonHalves scratch;
    for (const Caster& caster : casters) {
        inside.assign(caster.begin(), caster.end());
        if (!keep_front(inside, light.faces, scratch)) {
            continue;
        }
        const std::size_t first = exits.way_of(inside[0]).exit;
        const auto exits_with_first = [&](const Vec3& point) { return exits.way_of(point).exit == first; };
        if (std::all_of(inside.begin() + 1, inside.end(), exits_with_first)) {
            pieces.add(inside);
            continue;
        }
        for (std::size_t exit = 0; exit < exits.count(); ++exit) {
            piece = inside;
            if (keep_front(piece, exits.pyramid(exit), scratch)) {
                pieces.add(piece);
            }
        }
    }
    return pieces;
}

/// The indices of a point and of its twin.
struct Twins {
    std::uint32_t near = 0;
    std::uint32_t far = 0;
};

/// Adds each distinct corner to `points`, with its twin after it. Returns the indices for each corner.
std::vector<Twins> add_points(std::span<const Vec3> corners, const Exits& exits, std::vector<Vec3>& points) {
    using Cell = Eigen::Matrix<std::int64_t, 3, 1>;
    // The offset makes the numbers positive, and puts the editors' grid in the middle of the cells.
    const auto cell_of = [](const Vec3& point) -> Cell {
        return ((point.array() + kWorldExtent) * kCellsPerUnit + 0.5).cast<std::int64_t>();
    };
    std::vector<Twins> twins(corners.size());
    IndexTable earlier(corners.size());
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        const Cell cell = cell_of(corners[i]);
        const auto key = static_cast<std::uint64_t>((cell.x() * 40'009 + cell.y()) * 50'021 + cell.z());
        std::uint32_t& slot =
            earlier.slot_for(key, [&](std::uint32_t other) { return cell_of(corners[other]) == cell; });
        if (slot != kNoIndex) {
            twins[i] = twins[slot];
            continue;
        }
        slot = i;
        twins[i].near = static_cast<std::uint32_t>(points.size());
        points.push_back(corners[i]);
        if (const Vec3 twin = exits.twin_of(corners[i]); twin != corners[i]) {
            points.push_back(twin);
        }
        twins[i].far = static_cast<std::uint32_t>(points.size() - 1);
    }
    return twins;
}

void add_unless_flat(std::vector<Triangle>& triangles, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (a != b && b != c && c != a) {
        triangles.push_back({a, b, c});
    }
}

}  // namespace

ShadowVolume extrude(std::span<const Caster> casters, const StaticLight& light) {
    const Exits exits(light);
    const Pieces pieces = cut_into_pieces(casters, light, exits);
    ShadowVolume volume{.light = light.name};
    const std::vector<Twins> corners = add_points(pieces.corners, exits, volume.points);

    Outline silhouette;
    silhouette.reserve(corners.size());
    std::span rest = corners;
    for (const std::uint32_t size : pieces.sizes) {
        const std::span piece = rest.first(size);
        rest = rest.subspan(size);
        for (std::size_t i = 0; i < size; ++i) {
            silhouette.push_back({piece[i].near, piece[i + 1 == size ? 0 : i + 1].near});
        }
        for (std::size_t i = 2; i < size; ++i) {
            add_unless_flat(volume.near_caps, piece[0].near, piece[i].near, piece[i - 1].near);
            add_unless_flat(volume.far_caps, piece[0].far, piece[i - 1].far, piece[i].far);
        }
    }

    cancel_opposed_edges(silhouette);
    std::vector<std::uint32_t> twin_of(volume.points.size());
    for (const auto& [near, far] : corners) {
        twin_of[near] = far;
    }
    for (const auto& [from, to] : silhouette) {
        add_unless_flat(volume.sides, from, to, twin_of[to]);
        add_unless_flat(volume.sides, from, twin_of[to], twin_of[from]);
    }
    return volume;
}

}  // namespace bspc
