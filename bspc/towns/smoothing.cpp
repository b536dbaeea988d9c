#include "towns/smoothing.hpp"

#include "towns/land.hpp"

namespace bspc::towns {
namespace {

constexpr int kRelaxations = 6;
/// The corners take only this share of the stray, which leaves some for the curves between them.
constexpr double kCornersShare = 0.8;
constexpr int kPiecesInStep = 4;
/// A step gets three times as many pieces if the cosine of its angle to the curve, at either end, is less than this.
constexpr double kSharpCosine = 0.95;

Vec2 tethered(const Vec2& point, const Vec2& post, double tether) {
    const double distance = (point - post).norm();
    return distance <= tether ? point : Vec2(post + (point - post) * (tether / distance));
}

/// Laplacian smoothing: each corner moves half way to the line between its neighbours.
void relax_corners(std::vector<Corner>& corners, double tether) {
    for (int pass = 0; pass < kRelaxations; ++pass) {
        Vec2 before = corners.front().position;
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            const Vec2 own = corners[i].position;
            const Vec2& after = corners[i + 1].position;
            if (!corners[i].is_fixed) {
                const Vec2 straight = before + share_along(own, before, after) * (after - before);
                corners[i].position = tethered((own + straight) / 2, corners[i].home, tether);
            }
            before = own;
        }
    }
}

Vec2 tangent_at(std::span<const Corner> corners, std::size_t i) {
    const Vec2 arriving = (corners[i].position - corners[i > 0 ? i - 1 : i].position).normalized();
    Vec2 leaving = (corners[std::min(i + 1, corners.size() - 1)].position - corners[i].position).normalized();
    if (corners[i].leaves_straight) {
        return leaving;
    }
    return i > 0 && corners[i - 1].leaves_straight ? arriving : Vec2(arriving + leaving).normalized();
}

}  // namespace

std::vector<std::vector<Vec2>> smooth_path(std::vector<Corner> corners, double stray) {
    relax_corners(corners, kCornersShare * stray);
    std::vector<std::vector<Vec2>> curves(corners.size() - 1);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        // A cubic Bézier curve.
        const Corner& from = corners[i];
        const Corner& to = corners[i + 1];
        const double handle = from.leaves_straight ? 0 : (to.position - from.position).norm() / 3;
        const Vec2 second = from.position + tangent_at(corners, i) * handle;
        const Vec2 third = to.position - tangent_at(corners, i + 1) * handle;
        curves[i] = {from.position};
        const Vec2 chord = (to.position - from.position).normalized();
        const bool is_sharp =
            std::min(chord.dot(tangent_at(corners, i)), chord.dot(tangent_at(corners, i + 1))) < kSharpCosine;
        const int pieces = is_sharp ? 3 * kPiecesInStep : kPiecesInStep;
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double u = 1 - t;
            const Vec2 point =
                u * u * u * from.position + 3 * u * u * t * second + 3 * u * t * t * third + t * t * t * to.position;
            curves[i].push_back(
                tethered(point, from.home + share_along(point, from.home, to.home) * (to.home - from.home), stray));
        }
        curves[i].push_back(to.position);
    }
    return curves;
}

}  // namespace bspc::towns
