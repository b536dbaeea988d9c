#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bspview/walker.hpp"

namespace bspview {

/// In units a second.
inline constexpr double kDefaultSpeed = 400;

/// What the player holds during one frame.
struct Input {
    /// Each is -1, 0 or 1.
    double forward = 0;
    double right = 0;
    double up = 0;
    /// BSPVIEW_FIRE and the others of module.h.
    std::uint32_t buttons = 0;

    /// At this speed, or faster if the player runs.
    [[nodiscard]] Steering steering(double speed) const;
};

/// Scripted input has frames of one length, so that a run always goes the same way.
inline constexpr int kScriptFramesPerSecond = 60;

/// One step of --input: where to look, and then what to hold for how long.
struct InputStep {
    std::optional<double> yaw;
    std::optional<double> pitch;
    Input input;
    int frames = 1;
};

/// Such as "2 forward run; 0 yaw=90 fire; 1". Throws options::UsageError, which names the step.
std::vector<InputStep> parse_input(std::string_view text);

}  // namespace bspview
