// Every change of position is the end of a trace, which is why a mover never enters or passes through anything.

#include "loader/mover.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "vectors.hpp"

namespace loader {
namespace {

constexpr Point kUp{0, 0, 1};

/// In units: a floor this far below still carries the mover.
constexpr double kFloorReach = 0.25;

/// In units: how far a move leans away from a surface that has just stopped it dead, so that rounding cannot do so
/// again.
constexpr double kLean = kTraceGap / 8;

/// In units a second: a speed into a surface that is only rounding.
constexpr double kNoSpeed = 1e-6;

/// The surfaces that one move may meet.
constexpr std::size_t kMostBumps = 8;

Point horizontal(const Point& vector) {
    return {vector[0], vector[1], 0};
}

/// The velocity nearest to the wish that goes into none of the planes: along one, along the crease of two, or none.
Point deflect(const Point& wish, std::span<const Point> normals) {
    Point best{};
    const auto consider = [&](const Point& velocity) {
        if (dot(velocity, velocity) > dot(best, best) &&
            std::ranges::all_of(normals, [&](const Point& normal) { return dot(velocity, normal) > -kNoSpeed; })) {
            best = velocity;
        }
    };
    for (std::size_t i = 0; i < normals.size(); ++i) {
        consider(along(wish, normals[i], -std::min(dot(wish, normals[i]), 0.0)));
        for (std::size_t j = 0; j < i; ++j) {
            if (const Point crease = cross(normals[i], normals[j]); length(crease) > kNoSpeed) {
                consider(times(crease, dot(wish, crease) / dot(crease, crease)));
            }
        }
    }
    return best;
}

/// How far a floor rises for a horizontal move.
double rise_over(const Point& floor, const Point& move) {
    return -(floor[0] * move[0] + floor[1] * move[1]) / floor[2];
}

/// The upright wall that turns a walk on this floor as the surface does. Zero for a ceiling that is parallel to it.
Point as_wall(const Point& normal, const Point& floor) {
    const Point wall = horizontal(along(normal, floor, -normal[2] / floor[2]));
    return length(wall) > kNoSpeed ? times(wall, 1 / length(wall)) : Point{};
}

struct Slide {
    Point position{};
    Point velocity{};
    /// The normal of the floor that it follows. Its velocity is then horizontal.
    std::optional<Point> floor;
    bool is_blocked = false;
};

struct Footing {
    /// With the floor's own normal, even where a capsule rests on its edge.
    Trace trace;
    /// Of the place that carries the shape.
    double height = 0;
};

class Stepper {
public:
    Stepper(const Collision& collision, const Mover& mover) : collision_(collision), mover_(mover) {}

    /// The position itself if the shape fits there, or else a place nearby, above it for choice.
    [[nodiscard]] std::optional<Point> find_room(const Point& position) const {
        if (!trace(position, {}).start_solid) {
            return position;
        }
        constexpr std::array<Point, 10> kWays{{{0, 0, 1},
                                               {1, 0, 0},
                                               {-1, 0, 0},
                                               {0, 1, 0},
                                               {0, -1, 0},
                                               {1, 1, 0},
                                               {1, -1, 0},
                                               {-1, 1, 0},
                                               {-1, -1, 0},
                                               {0, 0, -1}}};
        for (int halvings = 8; halvings >= 0; --halvings) {
            for (const Point& way : kWays) {
                const Point move = times(way, mover_.step_height / (1 << halvings));
                // The ray keeps it from coming out on the far side of something thin.
                if (const Point place = along(position, move);
                    !trace(place, {}).start_solid && !collision_.trace(place, position, {}, mover_.filter).hit()) {
                    return trace(place, times(move, -1)).end;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Footing> find_floor(const Point& position, double depth) const {
        const Trace below = trace(position, times(kUp, -depth));
        if (!below.hit() || below.start_solid) {
            return std::nullopt;
        }
        if (const auto footing = footing_on(below)) {
            return footing;
        }
        // At the foot of a steep slope, the slope may be a hair nearer than the floor.
        const Point downhill = along(times(kUp, -1), below.normal, below.normal[2]);
        const Trace foot = trace(below.end, along(times(downhill, kFloorReach), below.normal, kLean));
        return foot.hit() ? footing_on(foot) : std::nullopt;
    }

    /// Slides, and if something is in the way, tries again from a step higher and keeps whichever gets further.
    [[nodiscard]] Slide slide_or_step(const Slide& start, double feet, double seconds) const {
        const Slide low = slide(start, seconds);
        if (!low.is_blocked) {
            return low;
        }
        const Point raised = trace(start.position, times(kUp, mover_.step_height)).end;
        const Slide high = slide({raised, horizontal(start.velocity), kUp}, seconds);
        const auto landing = find_floor(high.position, high.position[2] - start.position[2] + kFloorReach);
        const auto progress = [&](const Point& end) {
            return dot(difference(end, start.position), horizontal(start.velocity));
        };
        // A capsule would otherwise roll up a ledge that is higher than a step by its radius.
        if (!landing || landing->height > feet + mover_.step_height + kFloorReach + high.position[2] - raised[2] ||
            progress(landing->trace.end) <= progress(low.position) + kNoSpeed) {
            return low;
        }
        return {landing->trace.end, high.velocity, landing->trace.normal};
    }

    [[nodiscard]] Slide slide(Slide state, double seconds) const {
        std::array<Point, kMostBumps> normals{};
        std::size_t count = 0;
        Point wish = state.velocity;
        Point lean{};
        for (std::size_t bump = 0; bump < kMostBumps && state.velocity != Point{}; ++bump) {
            Point move = times(state.velocity, seconds);
            move[2] += state.floor ? rise_over(*state.floor, move) : 0;
            const Trace hit = trace(state.position, along(move, lean));
            state.position = hit.end;
            if (!hit.hit() || hit.start_solid) {
                break;
            }
            seconds *= 1 - hit.fraction;
            if (hit.fraction > 0) {
                count = 0;
                wish = state.velocity;
            }
            const bool is_rounding = dot(move, hit.normal) > -kLean;
            lean = is_rounding ? along(lean, hit.normal, kLean) : Point{};
            if (mover_.gravity > 0 && is_floor(hit.normal)) {
                state.floor = hit.normal;
                state.velocity = horizontal(state.velocity);
                wish = horizontal(wish);
                continue;
            }
            state.is_blocked = true;
            normals[count++] = state.floor ? as_wall(hit.normal, *state.floor) : hit.normal;
            state.velocity = deflect(wish, std::span(normals).first(count));
            if (state.floor) {
                state.velocity = horizontal(state.velocity);
            }
        }
        return state;
    }

private:
    [[nodiscard]] Trace trace(const Point& from, const Point& move) const {
        return collision_.trace(from, along(from, move), mover_.shape, mover_.filter);
    }

    [[nodiscard]] bool is_floor(const Point& normal) const {
        return normal[2] > 0 && normal[2] >= mover_.least_floor_normal;
    }

    [[nodiscard]] std::optional<Footing> footing_on(const Trace& hit) const {
        const Shape& shape = mover_.shape;
        const Point touch = along(along(hit.end, kUp, -shape.half_size[2]), hit.normal, -shape.radius);
        Footing footing{hit, touch[2]};
        if (!is_floor(hit.normal) && shape.radius > 0 && hit.normal[2] > 0) {
            // On the edge of a stair, the normal is the capsule's own. A ray just past the edge finds the tread's.
            const Point past = along(touch, horizontal(hit.normal), -kFloorReach);
            footing.trace.normal = collision_.trace(along(past, kUp), along(past, kUp, -1), {}, mover_.filter).normal;
        }
        return is_floor(footing.trace.normal) ? std::optional(footing) : std::nullopt;
    }

    const Collision& collision_;
    const Mover& mover_;
};

}  // namespace

Motion advance(const Collision& collision, const Mover& mover, const Motion& motion, double seconds) {
    const Stepper stepper(collision, mover);
    const std::optional<Point> start = stepper.find_room(motion.position);
    if (!start) {
        return {.position = motion.position, .is_stuck = true};
    }
    const bool has_weight = mover.gravity > 0;
    std::optional<Footing> footing;
    if (has_weight && motion.velocity[2] <= 0) {
        footing = stepper.find_floor(*start, kFloorReach);
    }

    Slide slide;
    if (footing) {
        slide = stepper.slide_or_step({footing->trace.end, horizontal(motion.velocity), footing->trace.normal},
                                      footing->height, seconds);
    } else if (has_weight) {
        // Half the fall's speed comes before the move and half after, so a jump is as high at any frame rate.
        const double pull = -mover.gravity * seconds / 2;
        slide = stepper.slide({*start, along(motion.velocity, kUp, pull)}, seconds);
        slide.velocity[2] += slide.floor ? 0 : pull;
    } else {
        const double feet = (*start)[2] - mover.shape.half_size[2] - mover.shape.radius;
        slide = stepper.slide_or_step({*start, motion.velocity}, feet, seconds);
    }

    Motion result{slide.position, slide.velocity};
    if (slide.velocity[2] <= 0) {
        const double depth = kFloorReach + (has_weight && slide.floor ? mover.step_height : 0);
        if (const auto landing = stepper.find_floor(slide.position, depth)) {
            result = {landing->trace.end, horizontal(slide.velocity), landing->trace};
        }
    }
    return result;
}

}  // namespace loader
