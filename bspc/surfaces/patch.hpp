#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/map.hpp"
#include "input/texture_projection.hpp"

namespace bspc {

struct SurfaceVertex {
    Vec3 position;
    Vec2 texture;
    /// Of unit length, or zero where the surface has none.
    Vec3 normal;
};

/// A grid of quadratic Bezier blocks. Direction 0 runs along its width and 1 along its height, and a parameter counts
/// blocks: 1.5 is the middle of the second.
class Patch {
public:
    /// The engines collide with a coarser grid than they draw.
    enum class Use : std::uint8_t { drawing, collision };

    /// The patch, or nothing and a `defect` that says why. It is cut where the engines cut it, since builders fit other
    /// geometry to what they see there.
    static std::optional<Patch> make(const formats::MapPatch& source, const Vec3& offset, std::string& defect,
                                     Use use = Use::drawing);

    [[nodiscard]] int blocks(int direction) const { return (size_[direction] - 1) / 2; }
    [[nodiscard]] Vec3 control_point(std::array<int, 2> index) const { return control(index).head<3>(); }
    /// The ascending parameters of the grid's lines, from 0 to blocks(direction).
    [[nodiscard]] const std::vector<double>& cuts(int direction) const { return cuts_[direction]; }

    [[nodiscard]] Vec3 position_at(std::array<double, 2> parameters) const;
    /// The normal is the curve's own, averaged over creases and over the seam of a closed patch.
    [[nodiscard]] SurfaceVertex vertex_at(std::array<double, 2> parameters) const;

private:
    /// Position, then texture coordinates.
    using Point = Eigen::Matrix<double, 5, 1>;
    using Weights = std::array<double, 3>;

    /// A parameter as a block and a fraction of it.
    struct Place {
        int block;
        double fraction;
    };

    Patch(const formats::MapPatch& source, const Vec3& offset, double most_error);

    [[nodiscard]] const Point& control(std::array<int, 2> index) const {
        return points_[index[0] * size_[1] + index[1]];
    }
    [[nodiscard]] Place place_of(int direction, double parameter) const;
    [[nodiscard]] Point blend(std::array<Place, 2> places, const Weights& along_width,
                              const Weights& along_height) const;
    [[nodiscard]] Vec3 normal_at(std::array<Place, 2> places) const;
    [[nodiscard]] bool is_closed(int direction) const;

    void cut_by_curvature(double most_error);
    void drop_straight_cuts(int direction);

    std::array<int, 2> size_;
    std::vector<Point> points_;
    std::array<std::vector<double>, 2> cuts_;
    std::array<bool, 2> closed_{};
};

/// How far a patchDef2 may stray from its curve before the engines cut it again.
constexpr double kCurveError = 4;

/// The indices or parameters of a point that lies `along` in one direction and `across` in the other.
template <class T>
std::array<T, 2> oriented(int direction, T along, T across) {
    return direction == 0 ? std::array<T, 2>{along, across} : std::array<T, 2>{across, along};
}

/// At least as many vertices as Patch::make() gives it, found without cutting it.
double most_vertices_of(const formats::MapPatch& source);

/// The ascending parameters at which each border of a patch needs a vertex that its own grid may lack:
/// [direction that the border runs in][0 for the first line of the grid, 1 for the last].
using Stitches = std::array<std::array<std::vector<double>, 2>, 2>;

/// Patches that share a curved border but cut it differently would leave a crack between their chords, so each takes
/// the other's vertices along it. A border that its builder cut coarser than kCurveError is meant to be angular, and is
/// left alone. Null patches take no part.
std::vector<Stitches> stitch_patches(std::span<const Patch* const> patches);

}  // namespace bspc
