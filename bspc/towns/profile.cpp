#include "towns/profile.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace bspc::towns {
namespace {

/// In steps. Open ground that is wider than this is a valley, into which the road goes down.
constexpr std::size_t kWidestRavineFloor = 8;

constexpr int kProfilePasses = 12;

bool is_impassable(const Link& link) {
    return link.going == Going::impassable;
}

/// The runs of links that pass over impassable ground.
std::vector<std::span<Link>> crossings_of(std::span<Link> run) {
    std::vector<std::span<Link>> crossings = runs_of(run, is_impassable);
    std::erase_if(crossings, [](std::span<Link> links) { return !is_impassable(links.front()); });
    return crossings;
}

void span_ravines(std::span<Link> run) {
    const std::vector<std::span<Link>> sides = crossings_of(run);
    for (std::size_t i = 1; i < sides.size(); ++i) {
        const std::span<Link> floor(&sides[i - 1].back() + 1, &sides[i].front());
        const double rim = std::min(sides[i - 1].front().points.front().z(), sides[i].back().points.back().z());
        const auto is_low = [&](const Link& link) {
            return link.bridge == nullptr && std::max(link.points.front().z(), link.points.back().z()) < rim;
        };
        if (floor.size() <= kWidestRavineFloor && std::ranges::all_of(floor, is_low)) {
            std::ranges::for_each(floor, [](Link& link) { link.going = Going::impassable; });
        }
    }
}

void straighten(std::span<Link> crossing) {
    const Vec3 from = crossing.front().points.front();
    const Vec3 to = crossing.back().points.back();
    for (Link& link : crossing) {
        for (Vec3& point : link.points) {
            point.z() = from.z() + (to.z() - from.z()) * share_along(point.head<2>(), from.head<2>(), to.head<2>());
        }
    }
}

/// One pass, which leaves the two ends of the run as they are.
void smooth_heights(std::span<Link> run) {
    double before = run.front().points.front().z();
    for (std::size_t i = 0; i < run.size(); ++i) {
        std::vector<Vec3>& points = run[i].points;
        const bool is_last = i + 1 == run.size();
        for (std::size_t j = 1; j < points.size() - (is_last ? 1 : 0); ++j) {
            const double own = points[j].z();
            const double after = (j + 1 < points.size() ? points[j + 1] : run[i + 1].points[1]).z();
            points[j].z() = (before + 2 * own + after) / 4;
            before = own;
        }
        if (!is_last) {
            run[i + 1].points.front() = points.back();
        }
    }
}

void level_bridges(std::span<Link> run, const Land& land) {
    for (Link& link : run) {
        for (Vec3& point : link.points) {
            point.z() = link.bridge != nullptr ? land.deck_height(*link.bridge) : point.z();
        }
    }
}

}  // namespace

void draw_profile(std::span<Link> run, const Land& land) {
    span_ravines(run);
    std::ranges::for_each(crossings_of(run), straighten);
    level_bridges(run, land);
    for (int pass = 0; pass < kProfilePasses; ++pass) {
        smooth_heights(run);
    }
    level_bridges(run, land);
}

}  // namespace bspc::towns
