#include "navigation/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "decl/maths.hpp"

namespace bspc {
namespace {

constexpr double kCellUnit = 1.0 / 16;
/// Recast's limits, less room for rounding: of an agent's height, and of a tile's.
constexpr double kMostCellsInAgent = 250;
constexpr double kMostCellsInTile = 8180;
/// A ramp of exactly the agent's slope is walkable, however its normal was rounded.
constexpr double kNormalSlack = 1e-4;

double whole_units_above(double size) {
    return std::ceil(size / kCellUnit) * kCellUnit;
}

/// A quarter of the radius keeps doorways that are only a little wider than the agent. Recast takes ground that rises
/// by more than a step over two cells for a ledge, so a wide agent with a low step needs finer cells.
double cell_size_for(const decl::Agent& agent, double slope) {
    constexpr int kFewestInRadius = 4;
    constexpr int kMostInRadius = 16;
    int cells = kFewestInRadius;
    while (cells < kMostInRadius && 2.0 * agent.radius / cells * maths::tan(slope) > 0.75 * agent.step) {
        ++cells;
    }
    return std::max(double{agent.radius} / cells, 0.25);
}

}  // namespace

WalkGrid grid_for(const decl::Agent& agent, double height_spanned) {
    const double slope = agent.slope * std::numbers::pi / 180;
    const double size = whole_units_above(agent.cell ? *agent.cell : cell_size_for(agent, slope));
    const double wanted = std::min(size / 2, agent.step / 8.0);
    const double least = std::max(agent.height / kMostCellsInAgent, height_spanned / kMostCellsInTile);
    // A power of two divides the heights that levels are built at.
    double height = kCellUnit;
    while (2 * height <= wanted || height < least) {
        height *= 2;
    }
    return {.cell_size = static_cast<float>(size),
            .cell_height = static_cast<float>(height),
            .radius = static_cast<int>(std::ceil(agent.radius / size)),
            .height = static_cast<int>(std::ceil(agent.height / height)),
            .step = static_cast<int>(agent.step / height),
            .least_normal_z = static_cast<float>(maths::cos(slope) - kNormalSlack)};
}

}  // namespace bspc
