#pragma once

// Which of a Quake map's lights flicker or switch, and how.

#include "input/quake/light_keys.hpp"

namespace bspc {

bool starts_off(const LightKeys& keys, LightsOf lights);

/// Adds the light's style to `styles`, unless it is there already.
StyleId find_style(const LightKeys& keys, LightsOf lights, std::vector<LightStyle>& styles);

}  // namespace bspc
