#include <algorithm>
#include <cmath>

#include "decl/expression.hpp"

namespace decl {

float Table::look_up(float position) const {
    if (values.empty()) {
        return 1;
    }
    const auto count = static_cast<float>(values.size());
    float scaled = position * (range == TableRange::clamp ? count - 1 : count);
    if (range == TableRange::wrap) {
        scaled = std::fmod(scaled, count);
        scaled += scaled < 0 ? count : 0;
    } else {
        scaled = std::clamp(scaled, 0.0F, count - 1);
    }
    if (std::isnan(scaled)) {
        return values.front();
    }
    const float whole = std::floor(scaled);
    const float fraction = scaled - whole;
    const std::size_t index = static_cast<std::size_t>(whole) % values.size();
    if (snap || fraction == 0 || values.size() == 1) {
        return values[index];
    }
    return values[index] * (1 - fraction) + values[(index + 1) % values.size()] * fraction;
}

}  // namespace decl
