#include "input/map_source.hpp"

#include <algorithm>
#include <set>

#include "decl/text.hpp"
#include "input/positions.hpp"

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

}  // namespace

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

std::vector<GameEntity> read_game_entities(const MapSource& source, Context& context) {
    std::vector<GameEntity> entities;
    auto placed = source.scene.placed.begin();
    for (const int number : source.models.entities) {
        GameEntity entity{number};
        if (placed != source.scene.placed.end() && placed->entity == number) {
            entity.object = &*placed++;
            if (entity.object->is_anonymous) {
                continue;
            }
            entity.placement = entity.object->placement;
        }
        const EntityKeys keys(source.map(), number, &context.faults);
        if (entity.object == nullptr && number != 0) {
            // A bad origin was reported when the flood was seeded.
            entity.placement = {to_array(origin_of(source.map(), number)), axes_of(keys, "rotation")};
        }
        if (source.materials.of_light.contains(number)) {
            entity.light = read_light(keys, number, entity.placement, context.faults);
        }
        if (const auto point = source.input->point_lights.find(number); point != source.input->point_lights.end()) {
            entity.light->radius = to_floats(Vec3(Vec3::Constant(point->second.radius)));
            std::ranges::copy(to_floats(point->second.color), entity.light->parameters.begin());
            entity.light->flags |= point->second.starts_off ? bmap::Light::kStartsOff : 0;
        }
        entities.push_back(entity);
    }
    return entities;
}

std::vector<decl::EntityDef> read_entity_classes(std::span<const GameEntity> entities, const MapSource& source,
                                                 const Context& context) {
    std::set<std::string> names;
    for (const GameEntity& entity : entities) {
        names.insert(decl::to_lower(EntityKeys(source.map(), entity.number).text("classname")));
    }
    std::vector<decl::EntityDef> classes;
    for (const std::string& name : names) {
        if (auto [status, definition, faults] = context.library.entity_def(name); status == decl::Status::declared) {
            std::erase_if(definition.pairs, [](const decl::EntityDef::Pair& pair) {
                return decl::starts_with_ignoring_case(pair.key, "editor_");
            });
            definition.name = name;
            classes.push_back(std::move(definition));
        }
    }
    return classes;
}

}  // namespace bspc
