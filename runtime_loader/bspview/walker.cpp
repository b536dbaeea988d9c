#include "bspview/walker.hpp"

#include <cmath>

#include "loader/view.hpp"

namespace bspview {
namespace {

// Speeds are in units a second.
constexpr double kJumpSpeed = 270;
constexpr double kSinkingSpeed = 30;
/// Of the walking speed.
constexpr double kSwimmingShare = 0.6;
/// In seconds: short enough that a slow frame does not carry the player through a pool or past a ladder.
constexpr double kLongestTick = 1.0 / 60;

}  // namespace

void Walker::walk(const loader::Collision& collision, Camera& camera, const Steering& steering, double seconds) {
    const auto ticks = static_cast<int>(std::ceil(seconds / kLongestTick));
    for (int tick = 0; tick < ticks; ++tick) {
        step(collision, camera, steering, seconds / ticks);
    }
}

void Walker::step(const loader::Collision& collision, Camera& camera, const Steering& steering, double seconds) {
    loader::Mover mover;
    const auto [half_width, half_depth, half_height] = mover.shape.half_size;
    const double eye_above_middle = kEyeHeight - half_height;
    bmap::Point& middle = motion_.position = camera.position;
    middle[2] -= eye_above_middle;

    const bool swims = (collision.contents(middle) & loader::kLiquid) != 0;
    const loader::Shape arms = loader::Shape::box({half_width + 1, half_depth + 1, half_height});
    const bool climbs = steering.forward != 0 && collision.trace(middle, middle, arms, {loader::kLadder}).start_solid;
    // Only a swimmer goes up or down by looking that way.
    const loader::View view = loader::View::looking(middle, camera.yaw, swims ? camera.pitch : 0, 90, 1);
    const double falling = motion_.velocity[2];
    for (std::size_t axis = 0; axis < 3; ++axis) {
        motion_.velocity[axis] =
            (steering.forward * view.forward[axis] + steering.right * view.right[axis]) * (swims ? kSwimmingShare : 1);
    }
    double& rise = motion_.velocity[2];
    const bool has_head_above = swims && (collision.contents(camera.position) & loader::kLiquid) == 0;
    if (steering.up > 0 && (has_head_above || (motion_.floor && !swims))) {
        // From the surface, a jump is the way out onto the bank.
        rise = kJumpSpeed;
    } else if (swims) {
        rise += steering.up != 0 ? steering.up * kSwimmingShare : -kSinkingSpeed;
    } else {
        rise = climbs ? steering.forward * (camera.pitch > 45 ? -kSwimmingShare : kSwimmingShare) : falling;
    }
    mover.gravity = swims || climbs ? 0 : mover.gravity;

    motion_ = loader::advance(collision, mover, motion_, seconds);
    if (motion_.is_stuck) {
        motion_.velocity = {};
        camera.fly(steering.forward * seconds, steering.right * seconds, steering.up * seconds);
    } else {
        camera.position = {middle[0], middle[1], middle[2] + eye_above_middle};
    }
}

}  // namespace bspview
