#include "surfaces/patch.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/lists.hpp"
#include "geometry/point_index.hpp"
#include "geometry/tolerances.hpp"

namespace bspc {
namespace {

/// One block's stretch of a patch's border.
struct Curve {
    std::size_t patch = 0;
    int direction = 0;
    int end = 0;
    int block = 0;
    /// The fractions of the block at which the patch has vertices.
    std::vector<double> cuts;
    bool reversed = false;
};

/// Appends the border's curves that are worth stitching, and three control points for each.
void add_curves(const Patch& patch, Curve curve, std::vector<Curve>& curves, std::vector<Vec3>& controls) {
    const std::vector<double>& cuts = patch.cuts(curve.direction);
    const int line = curve.end * 2 * patch.blocks(1 - curve.direction);
    for (; curve.block < patch.blocks(curve.direction); ++curve.block) {
        const auto control = [&](int i) {
            return patch.control_point(oriented(curve.direction, 2 * curve.block + i, line));
        };
        const double depth = std::sqrt(squared_distance_to_segment(control(1), control(0), control(2))) / 2;
        curve.cuts.clear();
        double previous = 0;
        double longest = 0;
        for (auto cut = std::ranges::lower_bound(cuts, curve.block); cut != cuts.end() && *cut <= curve.block + 1;
             ++cut) {
            curve.cuts.push_back(*cut - curve.block);
            longest = std::max(longest, curve.cuts.back() - std::exchange(previous, curve.cuts.back()));
        }
        longest = std::max(longest, 1 - previous);
        // A parabola's distance from a chord goes with the square of the chord's length.
        if (depth > kStraight && depth * longest * longest <= kCurveError + kRounding) {
            curves.push_back(curve);
            controls.insert(controls.end(), {control(0), control(1), control(2)});
        }
    }
}

}  // namespace

std::vector<Stitches> stitch_patches(std::span<const Patch* const> patches) {
    std::vector<Curve> curves;
    std::vector<Vec3> controls;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        for (int border = 0; border < 4 && patches[i] != nullptr; ++border) {
            add_curves(*patches[i], {.patch = i, .direction = border / 2, .end = border % 2}, curves, controls);
        }
    }

    const std::vector<std::uint32_t> ids = weld(controls, kSnap).index_of;
    std::map<std::array<std::uint32_t, 3>, std::vector<const Curve*>> sharing;
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const auto [first, last] = std::minmax(ids[3 * i], ids[3 * i + 2]);
        curves[i].reversed = first != ids[3 * i];
        sharing[{first, ids[3 * i + 1], last}].push_back(&curves[i]);
    }

    std::vector<Stitches> stitches(patches.size());
    for (const auto& [key, group] : sharing) {
        std::vector<double> all_cuts;
        for (const Curve* curve : group) {
            for (const double cut : curve->cuts) {
                all_cuts.push_back(curve->reversed ? 1 - cut : cut);
            }
        }
        sort_unique(all_cuts);
        for (const Curve* curve : group) {
            for (const double cut : all_cuts) {
                stitches[curve->patch][curve->direction][curve->end].push_back(curve->block +
                                                                               (curve->reversed ? 1 - cut : cut));
            }
        }
    }
    for (Stitches& patch : stitches) {
        for (int border = 0; border < 4; ++border) {
            std::ranges::sort(patch[border / 2][border % 2]);
        }
    }
    return stitches;
}

}  // namespace bspc
