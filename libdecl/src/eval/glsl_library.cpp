// The GLSL twin of expression.cpp, table.cpp and timed.cpp. GLSL leaves open what those rely on: the order of
// operations, the last bits of a quotient, and what infinities and NaN do. So each is spelt out.

#include "decl/glsl.hpp"

namespace decl {

std::string_view glsl_library() {
    return R"glsl(
float decl_number(int index);
float decl_variable(int index);
vec2 decl_time();

// Always 0, which the compiler cannot know.
uniform uint decl_zero;

// Hides where a value came from, so that the compiler neither reorders, fuses nor folds the operations round it.
// Mesa would make 0 of x - x, and of a false comparison times x, also where x is NaN.
float decl_kept(float x) { return uintBitsToFloat(floatBitsToUint(x) + decl_zero); }
float decl_truth(bool value) { return decl_kept(float(value)); }

uint decl_magnitude(float x) { return floatBitsToUint(x) & 0x7fffffffu; }
uint decl_sign(float x) { return floatBitsToUint(x) & 0x80000000u; }
bool decl_is_zero(float x) { return decl_magnitude(x) == 0u; }
bool decl_is_finite(float x) { return decl_magnitude(x) < 0x7f800000u; }
bool decl_is_nan(float x) { return decl_magnitude(x) > 0x7f800000u; }
bool decl_are_ordered(float a, float b) { return !decl_is_nan(a) && !decl_is_nan(b); }

float decl_less(float a, float b) { return decl_truth(decl_are_ordered(a, b) && a < b); }
float decl_less_equal(float a, float b) { return decl_truth(decl_are_ordered(a, b) && a <= b); }
float decl_greater(float a, float b) { return decl_less(b, a); }
float decl_greater_equal(float a, float b) { return decl_less_equal(b, a); }
float decl_equal(float a, float b) { return decl_truth(decl_are_ordered(a, b) && a == b); }
float decl_not_equal(float a, float b) { return decl_truth(!decl_are_ordered(a, b) || a != b); }
float decl_not(float a) { return decl_truth(decl_is_zero(a)); }
float decl_and(float a, float b) { return decl_truth(!decl_is_zero(a) && !decl_is_zero(b)); }
float decl_or(float a, float b) { return decl_truth(!decl_is_zero(a) || !decl_is_zero(b)); }

float decl_negate(float a) { return uintBitsToFloat(floatBitsToUint(a) ^ 0x80000000u); }
float decl_add(float a, float b) { return decl_kept(a + b); }
float decl_subtract(float a, float b) { return decl_kept(a - decl_kept(b)); }
float decl_multiply(float a, float b) { return decl_kept(a * b); }
float decl_minimum(float a, float b) { return decl_less(b, a) != 0.0 ? b : a; }
float decl_maximum(float a, float b) { return decl_less(a, b) != 0.0 ? b : a; }

// Wide numbers follow Dekker, "A floating-point technique for extending the available precision" (1971).

// The rounded sum, and exactly what it lost.
vec2 decl_exact_sum(float a, float b) {
    float sum = decl_add(a, b);
    float from_b = decl_subtract(sum, a);
    return vec2(sum, decl_add(decl_subtract(a, decl_subtract(sum, from_b)), decl_subtract(b, from_b)));
}

vec2 decl_exact_product(float a, float b) {
    // Halves of 12 bits, whose products are exact.
    vec2 high = uintBitsToFloat(floatBitsToUint(vec2(a, b)) & 0xfffff000u);
    vec2 low = vec2(decl_subtract(a, high.x), decl_subtract(b, high.y));
    float product = decl_multiply(a, b);
    float lost = decl_add(decl_subtract(high.x * high.y, product), high.x * low.y);
    return vec2(product, decl_add(decl_add(lost, low.x * high.y), low.x * low.y));
}

vec2 decl_corrected(float rough, float error) {
    bool is_needed = decl_is_finite(rough) && decl_is_finite(error) && !decl_is_zero(error);
    return is_needed ? decl_exact_sum(rough, error) : vec2(rough, 0.0);
}

vec2 decl_negate(vec2 a) { return vec2(decl_negate(a.x), -a.y); }
vec2 decl_minimum(vec2 a, vec2 b) { return decl_less(b.x, a.x) != 0.0 ? b : a; }
vec2 decl_maximum(vec2 a, vec2 b) { return decl_less(a.x, b.x) != 0.0 ? b : a; }

vec2 decl_add(vec2 a, vec2 b) {
    vec2 sum = decl_exact_sum(a.x, b.x);
    return decl_corrected(sum.x, decl_add(sum.y, decl_add(a.y, b.y)));
}

vec2 decl_subtract(vec2 a, vec2 b) { return decl_add(a, decl_negate(b)); }

vec2 decl_multiply(vec2 a, vec2 b) {
    vec2 product = decl_exact_product(a.x, b.x);
    return decl_corrected(product.x, decl_add(product.y, a.x * b.y + a.y * b.x));
}

vec2 decl_refined(float quotient, vec2 a, vec2 b) {
    vec2 back = decl_exact_product(quotient, b.x);
    float rest = decl_subtract(decl_subtract(a.x, back.x), back.y) + decl_subtract(a.y, quotient * b.y);
    return decl_corrected(quotient, decl_kept(rest / b.x));
}

vec2 decl_divide(vec2 a, vec2 b) {
    if (decl_is_zero(b.x)) {
        bool is_nan = decl_is_zero(a.x) || decl_is_nan(a.x);
        return vec2(uintBitsToFloat(is_nan ? 0x7fc00000u : 0x7f800000u | (decl_sign(a.x) ^ decl_sign(b.x))), 0.0);
    }
    // A GPU may find 6 / 3 to be 1.9999999. The first step mends that, and the second finds the rest.
    return decl_refined(decl_refined(decl_kept(a.x / decl_kept(b.x)), a, b).x, a, b);
}

vec2 decl_divide_or_zero(vec2 a, vec2 b) { return decl_is_zero(b.x) ? vec2(0.0) : decl_divide(a, b); }
vec2 decl_divide_or_keep(vec2 a, vec2 b) { return decl_is_zero(b.x) ? a : decl_divide(a, b); }
float decl_divide(float a, float b) { return decl_divide(vec2(a, 0.0), vec2(b, 0.0)).x; }
float decl_divide_or_zero(float a, float b) { return decl_is_zero(b) ? 0.0 : decl_divide(a, b); }
float decl_divide_or_keep(float a, float b) { return decl_is_zero(b) ? a : decl_divide(a, b); }

// 0 for a number that is not finite.
float decl_fraction(vec2 a) {
    vec2 sum = decl_exact_sum(decl_subtract(a.x, trunc(a.x)), decl_subtract(a.y, trunc(a.y)));
    return decl_is_finite(a.x) ? max(decl_add(sum, vec2(-floor(sum.x), 0.0)).x, 0.0) : 0.0;
}

// One digit of a long division, of up to 19 bits. The quotient may be out by one, so the rest may be negative.
int decl_next_rest(int rest, int divisor, int bits) {
    uint base = 1u << clamp(bits, 0, 19);
    int quotient = int(floor(float(rest) * float(base) / float(divisor) + 0.5));
    return int(uint(rest) * base - uint(quotient) * uint(divisor));
}

// C's fmod() for a divisor of 1 or more, but 0 where that gives NaN. mod() is wrong for large quotients. This divides
// the mantissas, with no loop: llvmpipe takes minutes to compile a shader that has dozens of loops.
float decl_modulo(float a, float divisor) {
    ivec2 bits = ivec2(decl_magnitude(a), decl_magnitude(divisor));
    ivec2 mantissas = bits & 0x007fffff | 0x00800000;
    int shift = (bits.x >> 23) - (bits.y >> 23);
    int rest = decl_next_rest(mantissas.x, mantissas.y, shift);
    rest = decl_next_rest(rest, mantissas.y, shift - 19);
    rest = decl_next_rest(rest, mantissas.y, shift - 2 * 19);
    rest = decl_next_rest(rest, mantissas.y, shift - 3 * 19);
    rest = decl_next_rest(rest, mantissas.y, shift - 4 * 19);
    rest = decl_next_rest(rest, mantissas.y, shift - 5 * 19);
    rest = decl_next_rest(rest, mantissas.y, shift - 6 * 19);
    float unit = intBitsToFloat((bits.y & 0x7f800000) - (23 << 23));
    float size = bits.x < bits.y ? abs(a) : float(rest < 0 ? rest + mantissas.y : rest) * unit;
    bool is_zero = decl_is_zero(size) || !decl_is_finite(a) || decl_less_equal(1.0, divisor) == 0.0;
    return uintBitsToFloat(is_zero ? 0u : floatBitsToUint(size) | decl_sign(a));
}

float decl_remainder(float a, float b) { return decl_modulo(trunc(a), abs(trunc(b))); }

float decl_remainder(vec2 a, float b) {
    const float kNudge = 1.0 / 1048576.0;
    vec2 size = decl_add(a.x < 0.0 ? decl_negate(a) : a, vec2(kNudge, 0.0));
    float whole = floor(size.x);
    float rest = decl_add(decl_remainder(whole, b), decl_remainder(whole == size.x ? floor(size.y) : 0.0, b));
    rest += rest < 0.0 ? abs(trunc(b)) : 0.0;
    return decl_remainder(a.x < 0.0 ? -rest : rest, b);
}

// The number at `slot` says where the table is: its length, its TableRange, whether it snaps, and then its values.
float decl_table(int slot, float position) {
    int start = int(decl_number(slot));
    float count = decl_number(start);
    int range = int(decl_number(start + 1));
    if (count == 0.0) {
        return 1.0;
    }
    float scaled = decl_multiply(position, range == 1 ? count - 1.0 : count);
    if (range == 0) {
        scaled = decl_modulo(scaled, count);
        scaled = decl_add(scaled, scaled < 0.0 ? count : 0.0);
    } else {
        scaled = decl_is_nan(scaled) ? 0.0 : clamp(scaled, 0.0, count - 1.0);
    }
    float whole = floor(scaled);
    float fraction = decl_subtract(scaled, whole);
    int index = whole < count ? int(whole) : 0;
    float before = decl_number(start + 3 + index);
    float after = decl_number(start + 3 + (index + 1 < int(count) ? index + 1 : 0));
    if (decl_number(start + 2) != 0.0 || fraction == 0.0 || count == 1.0) {
        return before;
    }
    return decl_add(decl_multiply(before, decl_subtract(1.0, fraction)), decl_multiply(after, fraction));
}

float decl_table(int slot, vec2 position) {
    bool repeats = decl_number(int(decl_number(slot)) + 1) == 0.0;
    return decl_table(slot, repeats ? decl_fraction(position) : position.x);
}

float decl_noise_level(float whole) {
    uint index = uint(decl_subtract(whole, 256.0 * floor(whole / 256.0))) & 255u;
    return float((index + 1u) * (index + 7u) * 2654435761u >> 16) / 32767.5 - 1.0;
}

// `form` is a Waveform.
float decl_wave(int form, float position) {
    float whole = floor(position);
    float phase = decl_subtract(position, whole);
    float forms[6] = float[6](
        sin(6.2831853 * phase), phase < 0.5 ? 1.0 : -1.0,
        phase < 0.75 ? 1.0 - abs(decl_subtract(4.0 * phase, 1.0)) : 4.0 * phase - 4.0, phase, 1.0 - phase,
        mix(decl_noise_level(whole), decl_noise_level(decl_add(whole, 1.0)), phase));
    return decl_is_finite(position) ? decl_kept(forms[form]) : 0.0;
}

float decl_wave(int form, vec2 position) {
    float period = form == 5 ? 256.0 : 1.0;
    return decl_is_finite(position.x) ? decl_wave(form, period * decl_fraction(position / period)) : 0.0;
}
)glsl";
}

}  // namespace decl
