#include "output/bmap_entities.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "sources/entity_keys.hpp"

namespace bspc {
namespace {

bmap::Vector to_floats(const Vec3& vector) {
    return {to_finite_float(vector.x()), to_finite_float(vector.y()), to_finite_float(vector.z())};
}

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

/// From the matrix where the entity has it, and otherwise from `angle`.
std::array<bmap::Vector, 3> axes_of(const EntityKeys& keys, std::string_view matrix_key) {
    if (const auto rows = keys.numbers(matrix_key, 9)) {
        return {to_floats(Vec3(rows->data())), to_floats(Vec3(&(*rows)[3])), to_floats(Vec3(&(*rows)[6]))};
    }
    const double yaw = keys.number("angle").value_or(0);
    const double sine = sine_of_degrees(yaw);
    const double cosine = sine_of_degrees(yaw + 90);
    return {to_floats({cosine, sine, 0}), to_floats({0 - sine, cosine, 0}), {0, 0, 1}};
}

void read_shape(const EntityKeys& keys, int entity, bmap::Light& light, Faults& faults) {
    const auto target = keys.vector("light_target");
    const auto up = keys.vector("light_up");
    const auto right = keys.vector("light_right");
    if (target && up && right) {
        light.kind = bmap::Light::Kind::projected;
        light.target = to_floats(*target);
        light.up = to_floats(*up);
        light.right = to_floats(*right);
        light.start = to_floats(keys.vector("light_start").value_or(Vec3::Zero()));
        light.end = to_floats(keys.vector("light_end").value_or(*target));
        return;
    }
    if (target || up || right) {
        faults.report(
            rules::kInvalidKey, entity, "light_target",
            "a projected light needs all of 'light_target', 'light_up' and 'light_right', so this one is taken "
            "as a point light");
    }
    constexpr double kDefaultRadius = 300;
    const auto radius = keys.vector("light_radius");
    light.radius = to_floats(radius ? *radius : Vec3::Constant(keys.number("light").value_or(kDefaultRadius)));
    Vec3 center = keys.vector("light_center").value_or(Vec3::Zero());
    if (keys.flag("parallel")) {
        light.kind = bmap::Light::Kind::parallel;
        center = center.isZero() ? Vec3::UnitZ() : center;
    }
    light.center = to_floats(center);
}

bmap::Light read_light(const EntityKeys& keys, int entity, const bmap::Placement& placement, Faults& faults) {
    bmap::Light light{.placement = placement};
    if (const auto origin = keys.vector("light_origin")) {
        light.placement.origin = to_array(*origin);
    }
    if (keys.has("light_rotation")) {
        light.placement.axes = axes_of(keys, "light_rotation");
    }
    read_shape(keys, entity, light, faults);
    std::ranges::copy(to_floats(keys.vector("_color").value_or(Vec3::Ones())), light.parameters.begin());
    for (std::size_t parm = 3; parm < light.parameters.size(); ++parm) {
        light.parameters[parm] =
            to_finite_float(keys.number(fmt::format("shaderParm{}", parm)).value_or(parm == 3 ? 1 : 0));
    }
    light.flags = (keys.flag("noshadows") ? bmap::Light::kNoShadows : 0) |
                  (keys.flag("nospecular") ? bmap::Light::kNoSpecular : 0) |
                  (keys.flag("start_off") ? bmap::Light::kStartsOff : 0);
    return light;
}

}  // namespace

void add_entities(BmapBuilder& out, const Level& level, const formats::Map& source, MaterialStore& materials,
                  Faults& faults) {
    const auto convert_key = [&](const formats::MapEntity::Property& property) {
        return bmap::KeyValue{out.add_text(property.key), out.add_text(property.value)};
    };
    for (const int number : level.entities) {
        const EntityKeys keys(source, number, &faults);
        bmap::Entity entity{BmapBuilder::append(out.map.key_values, source.entities[number].properties, convert_key),
                            static_cast<std::uint32_t>(number)};
        if (number != 0) {
            // A bad origin was reported when the flood was seeded.
            entity.placement = {to_array(EntityKeys(source, number).vector("origin").value_or(Vec3::Zero())),
                                axes_of(keys, "rotation")};
        }
        if (const auto model = std::ranges::lower_bound(level.models, number, {}, &BrushModel::entity);
            model != level.models.end() && model->entity == number) {
            entity.model = static_cast<std::int32_t>(model - level.models.begin());
        }
        if (const auto material = level.materials.of_light.find(number); material != level.materials.of_light.end()) {
            bmap::Light& light = out.map.lights.emplace_back(read_light(keys, number, entity.placement, faults));
            light.entity = static_cast<std::uint32_t>(out.map.entities.size());
            light.material = materials.index_of(material->second);
        }
        out.map.entities.push_back(entity);
    }
}

}  // namespace bspc
