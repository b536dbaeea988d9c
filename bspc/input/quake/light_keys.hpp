#pragma once

// What the readers of each compiler's lights share.

#include <initializer_list>

#include "input/light_sources.hpp"

namespace bspc {

/// In units.
inline constexpr float kLeastTexelSize = 1;
inline constexpr float kGreatestTexelSize = 1024;

/// In degrees. Turns by this spread points evenly.
inline constexpr float kGoldenAngle = 137.50776F;

/// An entity's keys, as a light compiler reads them: with or without a leading underscore.
class LightKeys {
public:
    LightKeys(const formats::Map& map, int entity) : keys_(map, entity) {}

    using Names = std::initializer_list<std::string_view>;

    /// Each of these takes the first of the names that the entity has.
    [[nodiscard]] std::string_view text(Names names) const;
    [[nodiscard]] std::vector<float> numbers(Names names) const { return light_numbers(text(names)); }
    [[nodiscard]] float number(Names names, float otherwise) const;
    [[nodiscard]] std::optional<Vec3f> vector(Names names) const;

    /// The numbers in the text, brought within a range in which no product of a few overflows.
    static std::vector<float> light_numbers(std::string_view text);

private:
    EntityKeys keys_;
};

/// Where the entities that have a `targetname` stand.
class LightTargets {
public:
    explicit LightTargets(const formats::Map& map);

    /// From the entity to the one that its `target` names, unless they stand at one place.
    [[nodiscard]] std::optional<Vec3f> aim_of(int entity) const;

private:
    const formats::Map& map_;
    std::map<std::string, Vec3> places_;
};

float to_radians(float degrees);

/// The unit vector that is turned so far from +x about z, and then raised. Both are in degrees.
Vec3f heading(float yaw, float pitch);

/// With its brightest channel at 1. Black gives white.
Color brightened(const Color& color);

/// Adds a sun whose disc has that radius in degrees, as several.
void add_sun(std::vector<Sun>& suns, const Sun& sun, float radius);

/// Adds a lamp that fills a cube of that half size, as several.
void add_lamp(std::vector<Lamp>& lamps, const Lamp& lamp, float half_size);

/// Whether the class is one that the compilers take for a light.
bool is_light_class(const EntityKeys& keys);

/// Whether the light stands for a sun, a sky or the lamps of a texture, so that none shines where it is.
bool shines_from_elsewhere(const LightKeys& keys);

/// For an id Tech 4 map, it reads only worldspawn's sun and sky.
LightSources read_ericw_lights(const Input& input, const Materials& materials);

LightSources read_q3map_lights(const Input& input, const Materials& materials);

}  // namespace bspc
