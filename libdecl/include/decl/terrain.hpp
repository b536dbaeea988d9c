#pragma once

// Terrain, and the rules that scatter objects on it. Lengths are in the game's units, and angles in degrees.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace decl {

struct Interval {
    float from = 0;
    float to = 0;
};

/// Fractal noise, from 0 to 1.
struct Noise {
    enum class Kind : std::uint8_t { plain, ridged };

    Kind kind = Kind::plain;
    float wavelength = 0;  ///< The wavelength of the first octave.
    int octaves = 5;
    float gain = 0.5F;     ///< Each octave's strength, as a share of the one before.
    float lacunarity = 2;  ///< Each octave's frequency, as a multiple of the one before.
};

/// A number from 0 to 1 at each place: from an image that is stretched over the terrain, from noise, or from neither.
struct Pattern {
    std::string image;  ///< A path in the game, as written but with forward slashes.
    std::optional<Noise> noise;
    int seed = 0;
};

/// A material that covers a terrain, and its earlier layers, wherever all its conditions hold.
struct TerrainLayer {
    /// What has been built on the ground. A street counts as a road too.
    enum class Works : std::uint8_t { roads, streets, plots };

    std::string material;  ///< Canonical.
    float texture_size = 256;
    /// Each `fade` is the width, in its condition's own unit, over which the layer fades out about each limit.
    Interval slope{0, 90};
    float slope_fade = 6;
    Interval height{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    float height_fade = 128;
    /// How much it covers at each place. With a threshold, it covers all where the pattern is above the threshold.
    Pattern pattern;
    std::optional<float> threshold;
    float threshold_fade = 0.04F;
    std::optional<Works> works;
    float works_fade = 32;
};

struct Terrain {
    /// The most cells along a side.
    static constexpr int kMostCells = 4096;
    /// Besides its own material.
    static constexpr int kMostLayers = 15;

    std::string name;      ///< Canonical.
    std::string material;  ///< Canonical.
    std::array<float, 2> extent{};
    float cell = 64;
    float texture_size = 256;
    /// With neither an image nor noise, the ground is level at `height.from`.
    Pattern pattern;
    Interval height;
    float max_error = 2;
    /// Each covers those before it.
    std::vector<TerrainLayer> layers;
    /// An image that is stretched over the terrain, and is dark where there is no ground. It may be empty.
    std::string hole_map;

    /// The number of cells along x and y: the whole numbers that best fit the requested cell size, and at least 1.
    [[nodiscard]] std::array<double, 2> cells() const;
};

struct Scatter {
    /// `density` counts the objects in a square with this side.
    static constexpr double kDensitySide = 1000;

    struct Choice {
        std::string object;  ///< Canonical.
        float weight = 1;
    };

    std::string name;  ///< Canonical.
    std::vector<Choice> objects;
    float density = 0;
    float spacing = 0;
    /// The share of the density at each place. With a threshold, the density is full where the pattern is above the
    /// threshold, and zero elsewhere.
    Pattern pattern;
    std::optional<float> threshold;
    Interval slope{0, 90};
    Interval height{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max()};
    Interval yaw{0, 360};
    Interval scale{1, 1};
};

}  // namespace decl
