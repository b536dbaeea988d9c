#include "input/entity_keys.hpp"

#include <cmath>
#include <numbers>

#include "geometry/vector.hpp"

namespace bspc {
namespace {

/// The sine by its series, which unlike the C library's gives the same bits everywhere, and exactly 0 at 180 degrees.
double sine_of_degrees(double degrees) {
    double folded = std::remainder(degrees, 360);
    if (std::abs(folded) > 90) {
        folded = std::copysign(180, folded) - folded;
    }
    const double radians = folded * std::numbers::pi / 180;
    double sum = 1;
    for (int power = 17; power > 1; power -= 2) {
        sum = 1 - sum * radians * radians / (power * (power - 1));
    }
    return sum * radians;
}

/// Counter-clockwise about that axis.
Eigen::Matrix3d turn(int axis, double degrees) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    Eigen::Matrix3d matrix = Eigen::Matrix3d::Identity();
    matrix(u, u) = matrix(v, v) = sine_of_degrees(degrees + 90);
    matrix(v, u) = sine_of_degrees(degrees);
    matrix(u, v) = -matrix(v, u);
    return matrix;
}

/// Each column is an axis.
std::optional<Eigen::Matrix3d> matrix_of(const EntityKeys& keys, std::string_view key) {
    const auto rows = keys.numbers(key, 9);
    return rows ? std::optional(Eigen::Matrix3d(rows->data())) : std::nullopt;
}

Axes to_axes(const Eigen::Matrix3d& matrix) {
    return {to_floats(Vec3(matrix.col(0))), to_floats(Vec3(matrix.col(1))), to_floats(Vec3(matrix.col(2)))};
}

Vec3 scale_of(const EntityKeys& keys) {
    // The engines take 0 for "not set".
    constexpr double kLeastScale = 0.01;
    const auto per_axis = keys.vector("modelscale_vec");
    const Vec3 scale = per_axis ? *per_axis : Vec3::Constant(keys.number("modelscale").value_or(1));
    return (scale.array().abs() > kLeastScale).select(scale, 1);
}

}  // namespace

Axes axes_of(const EntityKeys& keys, std::string_view matrix_key) {
    const auto matrix = matrix_of(keys, matrix_key);
    return to_axes(matrix ? *matrix : turn(2, keys.number("angle").value_or(0)));
}

Axes model_axes_of(const EntityKeys& keys, bool rotation_beats_scale) {
    if (const auto matrix = matrix_of(keys, "rotation")) {
        return to_axes(rotation_beats_scale ? *matrix : *matrix * scale_of(keys).asDiagonal());
    }
    const auto angles = keys.vector("angles");
    const Eigen::Matrix3d rotation =
        angles ? Eigen::Matrix3d(turn(2, angles->y()) * turn(1, angles->x()) * turn(0, angles->z()))
               : turn(2, keys.number("angle").value_or(0));
    return to_axes(rotation * scale_of(keys).asDiagonal());
}

template <std::size_t N>
std::array<float, N> parameters_of(const EntityKeys& keys) {
    constexpr std::array<std::string_view, 9> kKeys = {"shaderParm3", "shaderParm4",  "shaderParm5",
                                                       "shaderParm6", "shaderParm7",  "shaderParm8",
                                                       "shaderParm9", "shaderParm10", "shaderParm11"};
    std::array<float, N> parameters{};
    std::ranges::copy(to_floats(keys.vector("_color").value_or(Vec3::Ones())), parameters.begin());
    for (std::size_t parm = 3; parm < N; ++parm) {
        parameters[parm] = to_finite_float(keys.number(kKeys[parm - 3]).value_or(parm == 3 ? 1 : 0));
    }
    return parameters;
}

template std::array<float, 8> parameters_of(const EntityKeys&);
template std::array<float, 12> parameters_of(const EntityKeys&);

}  // namespace bspc
