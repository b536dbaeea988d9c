#include "write/bmap_entities.hpp"

#include <algorithm>

#include "input/entity_keys.hpp"

namespace bspc {
namespace {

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
    light.radius = to_floats(radius ? *radius : Vec3(Vec3::Constant(keys.number("light").value_or(kDefaultRadius))));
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
    light.parameters = parameters_of<8>(keys);
    light.flags = (keys.flag("noshadows") ? bmap::Light::kNoShadows : 0) |
                  (keys.flag("nospecular") ? bmap::Light::kNoSpecular : 0) |
                  (keys.flag("start_off") ? bmap::Light::kStartsOff : 0);
    return light;
}

}  // namespace

void add_entities(BmapBuilder& out, const Level& level, std::span<const std::int32_t> instances,
                  const formats::Map& source, MaterialStore& materials, Faults& faults) {
    const auto convert_key = [&](const formats::MapEntity::Property& property) {
        return bmap::KeyValue{out.add_text(property.key), out.add_text(property.value)};
    };
    const std::vector<PlacedObject>& placed = level.scene.placed;
    std::size_t next_placed = 0;
    for (const int number : level.entities) {
        const std::size_t own = next_placed;
        const bool has_object = own < placed.size() && placed[own].entity == number;
        next_placed += has_object ? 1 : 0;
        if (has_object && placed[own].is_anonymous) {
            continue;
        }
        const EntityKeys keys(source, number, &faults);
        bmap::Entity entity{BmapBuilder::append(out.map.key_values, source.entities[number].properties, convert_key),
                            static_cast<std::uint32_t>(number)};
        if (has_object) {
            entity.object = static_cast<std::int32_t>(out.map.variants[placed[own].variant].object);
            entity.instance = instances[own];
            entity.placement = placed[own].placement;
        } else if (number != 0) {
            // A bad origin was reported when the flood was seeded.
            entity.placement = {to_array(EntityKeys(source, number).vector("origin").value_or(Vec3::Zero())),
                                axes_of(keys, "rotation")};
        }
        if (const auto material = level.materials.of_light.find(number); material != level.materials.of_light.end()) {
            bmap::Light& light = out.map.lights.emplace_back(read_light(keys, number, entity.placement, faults));
            if (const auto point = level.point_lights.find(number); point != level.point_lights.end()) {
                light.radius = to_floats(Vec3(Vec3::Constant(point->second.radius)));
                std::ranges::copy(to_floats(point->second.color), light.parameters.begin());
            }
            light.entity = static_cast<std::uint32_t>(out.map.entities.size());
            light.material = materials.index_of(material->second, MaterialRole::light);
        }
        out.map.entities.push_back(entity);
    }
}

}  // namespace bspc
