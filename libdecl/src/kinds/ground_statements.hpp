#pragma once

// The statements that the declarations of a landscape share: ranges, patterns and noise.

#include "decl/terrain.hpp"
#include "kinds/statements.hpp"
#include "library/references.hpp"

namespace decl {

/// The width of the world, in units.
constexpr float kLongest = 524'288;
constexpr int kHighest = static_cast<int>(kLongest) / 2;

/// A declaration while it is read: the settings of its noise may come before the noise itself.
template <typename T>
struct Draft {
    T value;
    Noise noise;
};

/// Takes the word, which must stand before any further number.
bool introduces_number(Parser& parser, std::string_view word);

Interval interval_within(Parser& parser, float lowest, float highest);

/// A range of what is allowed, in which one number alone would allow next to nothing.
Interval limits_within(Parser& parser, float lowest, float highest);

/// Gives the pattern its noise, or reports the settings that have none to act on.
void settle_noise(Parser& parser, const Setters& setters, const Noise& noise, Pattern& pattern);

template <typename T>
void image(Parser& parser, Draft<T>& draft) {
    draft.value.pattern.image = file_path(parser, "an image", &References::exact_image);
}

template <typename T>
void noise(Parser& parser, Draft<T>& draft) {
    static const KeywordTable<Noise::Kind> kinds{{"plain", kEvery, Noise::Kind::plain},
                                                 {"ridged", kEvery, Noise::Kind::ridged}};
    if (const auto* row = parser.choice(kinds, "kind of noise")) {
        draft.noise.kind = row->value;
    }
    draft.noise.wavelength = number_within(parser, 1, kLongest);
}

template <typename T>
void octaves(Parser& parser, Draft<T>& draft) {
    draft.noise.octaves = parser.integer(1, 12, "the number of octaves");
}

template <typename T>
void gain(Parser& parser, Draft<T>& draft) {
    draft.noise.gain = number_within(parser, 0, 1);
}

template <typename T>
void lacunarity(Parser& parser, Draft<T>& draft) {
    draft.noise.lacunarity = number_within(parser, 1, 4);
}

template <typename T>
void seed(Parser& parser, Draft<T>& draft) {
    draft.value.pattern.seed = parser.integer(0, 9'999'999, "the seed");
}

template <typename T, auto Field, int Lowest, int Highest = static_cast<int>(kLongest)>
void number(Parser& parser, Draft<T>& draft) {
    draft.value.*Field = number_within(parser, Lowest, Highest);
}

template <typename T, auto Field, auto Read, int Lowest, int Highest>
void range(Parser& parser, Draft<T>& draft) {
    draft.value.*Field = Read(parser, Lowest, Highest);
}

}  // namespace decl
