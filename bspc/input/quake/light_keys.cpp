#include "input/quake/light_keys.hpp"

#include <algorithm>
#include <numbers>

#include "decl/maths.hpp"
#include "decl/text.hpp"
#include "input/positions.hpp"
#include "input/quake/conversions.hpp"

namespace bspc {
namespace {

/// How many a wide source is made of.
constexpr int kPartsOfWideSource = 8;

}  // namespace

std::string_view LightKeys::text(Names names) const {
    for (const std::string_view name : names) {
        for (const std::string& key : {std::string("_").append(name), std::string(name)}) {
            if (const std::string_view value = keys_.text(key); !value.empty()) {
                return value;
            }
        }
    }
    return {};
}

float LightKeys::number(Names names, float otherwise) const {
    const std::vector<float> values = numbers(names);
    return values.empty() ? otherwise : values[0];
}

std::optional<Vec3f> LightKeys::vector(Names names) const {
    std::vector<float> values = numbers(names);
    if (values.empty()) {
        return std::nullopt;
    }
    values.resize(3);
    return Vec3f(values.data());
}

std::vector<float> LightKeys::light_numbers(std::string_view text) {
    constexpr float kLargest = 1e7;
    std::vector<float> values;
    for (const double value : formats::parse_numbers(text)) {
        values.push_back(std::clamp(to_finite_float(value), -kLargest, kLargest));
    }
    return values;
}

LightTargets::LightTargets(const formats::Map& map) : map_(map) {
    for (int entity = 1; entity < static_cast<int>(map.entities.size()); ++entity) {
        if (const std::string_view name = EntityKeys(map, entity).text("targetname"); !name.empty()) {
            places_.try_emplace(decl::to_lower(name), origin_of(map, entity));
        }
    }
}

std::optional<Vec3f> LightTargets::aim_of(int entity) const {
    const auto target = places_.find(decl::to_lower(EntityKeys(map_, entity).text("target")));
    if (target == places_.end()) {
        return std::nullopt;
    }
    const Vec3f aim = (target->second - origin_of(map_, entity)).cast<float>();
    return std::isnormal(aim.squaredNorm()) ? std::optional(aim) : std::nullopt;
}

float to_radians(float degrees) {
    return degrees * (std::numbers::pi_v<float> / 180);
}

Vec3f heading(float yaw, float pitch) {
    const float level = maths::cos(to_radians(pitch));
    return {level * maths::cos(to_radians(yaw)), level * maths::sin(to_radians(yaw)), maths::sin(to_radians(pitch))};
}

Color brightened(const Color& color) {
    return color.maxCoeff() > 0 ? Color(color.max(0) / color.maxCoeff()) : Color::Ones();
}

void add_sun(std::vector<Sun>& suns, const Sun& sun, float radius) {
    if (sun.color.isZero(0)) {
        return;
    }
    if (radius <= 0) {
        suns.push_back(sun);
        return;
    }
    const Vec3f across = sun.toward.unitOrthogonal();
    for (int part = 0; part < kPartsOfWideSource; ++part) {
        const auto index = static_cast<float>(part);
        const Vec3f way = heading(index * kGoldenAngle, 90 - radius * std::sqrt((index + 0.5F) / kPartsOfWideSource));
        suns.push_back({way.x() * across + way.y() * sun.toward.cross(across) + way.z() * sun.toward,
                        sun.color / kPartsOfWideSource, sun.angle_share, sun.style});
    }
}

void add_lamp(std::vector<Lamp>& lamps, const Lamp& lamp, float half_size) {
    if (half_size <= 0 || lamp.is_minimum) {
        lamps.push_back(lamp);
        return;
    }
    for (int part = 0; part < kPartsOfWideSource; ++part) {
        // No two share a coordinate, so that a straight edge casts as many steps as there are parts.
        const auto along = [&](int stride, int start) {
            return ((part * stride + start) % kPartsOfWideSource + 0.5) * 2 / kPartsOfWideSource - 1;
        };
        Lamp& copy = lamps.emplace_back(lamp);
        copy.position += double{half_size} * Vec3(along(1, 0), along(3, 2), along(5, 3));
        copy.color /= kPartsOfWideSource;
    }
}

bool is_light_class(const EntityKeys& keys) {
    return decl::starts_with_ignoring_case(keys.text("classname"), "light");
}

bool shines_from_elsewhere(const LightKeys& keys) {
    return keys.number({"sun"}, 0) != 0 || keys.number({"sunlight2"}, 0) != 0 || keys.number({"sunlight3"}, 0) != 0 ||
           !keys.text({"surface"}).empty();
}

}  // namespace bspc
