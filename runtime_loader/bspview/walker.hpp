#pragma once

#include "bspview/camera.hpp"
#include "loader/mover.hpp"

namespace bspview {

/// The speeds that the keys ask for, in units a second.
struct Steering {
    double forward = 0;
    double right = 0;
    double up = 0;
};

/// Carries the camera as a player's eye: it falls, climbs stairs and ladders, jumps and swims.
class Walker {
public:
    /// In units: how far the eye is above the player's feet.
    static constexpr double kEyeHeight = 46;

    /// A camera that is inside a wall flies, so that it can get out.
    void walk(const loader::Collision& collision, Camera& camera, const Steering& steering, double seconds);

private:
    void step(const loader::Collision& collision, Camera& camera, const Steering& steering, double seconds);

    loader::Motion motion_;
};

}  // namespace bspview
