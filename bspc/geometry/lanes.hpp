#pragma once

// Four numbers at a time. GCC and Clang turn these into SSE2 on x86-64 and NEON on ARM64, which every such processor
// has, and into plain instructions elsewhere. A comparison gives -1 in the lanes where it holds, and 0 in the others.

#include <cstdint>

namespace bspc {

constexpr int kLanes = 4;

using FloatLanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using IntLanes = std::int32_t __attribute__((vector_size(kLanes * sizeof(std::int32_t))));

/// Several times what rounding to floats can lose, as a share of the coordinates.
constexpr double kFloatError = 0x1p-19;

inline FloatLanes lanes_of(float value) {
    return FloatLanes{value, value, value, value};
}

inline FloatLanes least(FloatLanes a, FloatLanes b) {
    return a < b ? a : b;
}

inline FloatLanes greatest(FloatLanes a, FloatLanes b) {
    return a > b ? a : b;
}

/// The bits that are set in any lane.
inline unsigned merged(IntLanes lanes) {
    return static_cast<unsigned>(lanes[0] | lanes[1] | lanes[2] | lanes[3]);
}

}  // namespace bspc
