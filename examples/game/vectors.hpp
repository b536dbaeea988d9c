#pragma once

// Arithmetic for the module interface's vectors.

#include <cmath>
#include <numbers>

#include "bspview/module.h"

using Vector = BspviewVector;

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;
inline constexpr Vector kUp{0, 0, 1};

inline Vector operator+(const Vector& a, const Vector& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator-(const Vector& a, const Vector& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector operator*(const Vector& a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline double length(const Vector& a) {
    return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
}

/// The angles are a camera's.
inline Vector direction(double yaw, double pitch = 0) {
    yaw *= kRadiansPerDegree;
    pitch *= kRadiansPerDegree;
    return {std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), -std::sin(pitch)};
}

inline double yaw_of(const Vector& a) {
    return std::atan2(a.y, a.x) / kRadiansPerDegree;
}
