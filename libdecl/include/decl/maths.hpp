#pragma once

// The functions of <cmath> whose last bit differs from one C library or processor to the next. These are made of
// operations that IEEE 754 defines exactly, so they give the same bits everywhere. Use them for whatever reaches a
// file. std::sqrt, fmod, ldexp, floor, round and their kin are exact already.
//
// Each is within 3 units in the last place, and treats zeros, infinities and NaN as <cmath> does. A float goes through
// the function for doubles. They are part of bspc::decl_eval.

#include <concepts>

namespace maths {

/// Beyond a million radians, these are the functions of an angle that is within a unit in the last place of `radians`.
double sin(double radians);
double cos(double radians);
double tan(double radians);

double asin(double sine);
double acos(double cosine);
double atan(double tangent);
double atan2(double y, double x);

double exp(double x);
double exp2(double x);
double log(double x);
/// Exact for a power of two.
double log2(double x);
/// An exponent beyond 32 either way may add a unit in the last place for each 32.
double pow(double base, double exponent);
double cbrt(double x);
double hypot(double x, double y, double z = 0);

// These are templates so that only floats choose them, and a mix of types goes to the functions above.

template <std::same_as<float> Float>
float sin(Float radians) {
    return static_cast<float>(sin(double{radians}));
}

template <std::same_as<float> Float>
float cos(Float radians) {
    return static_cast<float>(cos(double{radians}));
}

template <std::same_as<float> Float>
float tan(Float radians) {
    return static_cast<float>(tan(double{radians}));
}

template <std::same_as<float> Float>
float asin(Float sine) {
    return static_cast<float>(asin(double{sine}));
}

template <std::same_as<float> Float>
float acos(Float cosine) {
    return static_cast<float>(acos(double{cosine}));
}

template <std::same_as<float> Float>
float atan(Float tangent) {
    return static_cast<float>(atan(double{tangent}));
}

template <std::same_as<float> Float>
float atan2(Float y, Float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}

template <std::same_as<float> Float>
float exp(Float x) {
    return static_cast<float>(exp(double{x}));
}

template <std::same_as<float> Float>
float exp2(Float x) {
    return static_cast<float>(exp2(double{x}));
}

template <std::same_as<float> Float>
float log(Float x) {
    return static_cast<float>(log(double{x}));
}

template <std::same_as<float> Float>
float log2(Float x) {
    return static_cast<float>(log2(double{x}));
}

template <std::same_as<float> Float>
float pow(Float base, Float exponent) {
    return static_cast<float>(pow(double{base}, double{exponent}));
}

template <std::same_as<float> Float>
float cbrt(Float x) {
    return static_cast<float>(cbrt(double{x}));
}

template <std::same_as<float> Float>
float hypot(Float x, Float y, Float z = 0) {
    return static_cast<float>(hypot(double{x}, double{y}, double{z}));
}

}  // namespace maths
