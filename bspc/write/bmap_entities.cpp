#include "write/bmap_writer.hpp"

#include <utility>

namespace bspc {

void BmapWriter::add_entities(std::span<const GameEntity> entities, Pools pools) {
    bmap::Map& map = out_.map;
    map.pools = std::move(pools.list);
    map.instances = std::move(pools.instances);
    map.reaches = std::move(pools.reaches);
    map.reach_chunks = std::move(pools.reach_chunks);
    pools.instance_of_entity.resize(level_.source.map().entities.size(), -1);
    const auto convert_key = [&](const formats::MapEntity::Property& property) {
        return bmap::KeyValue{out_.add_text(property.key), out_.add_text(property.value)};
    };
    for (const auto& [number, object, placement, light] : entities) {
        bmap::Entity entity{append(map.key_values, level_.source.map().entities[number].properties, convert_key),
                            static_cast<std::uint32_t>(number)};
        entity.placement = placement;
        if (object != nullptr) {
            entity.object = static_cast<std::int32_t>(map.variants[object->variant].object);
            entity.instance = pools.instance_of_entity[number];
        }
        if (light) {
            map.lights.emplace_back(*light).entity = static_cast<std::uint32_t>(map.entities.size());
            map.lights.back().material =
                materials_.index_of(level_.source.materials.of_light.at(number), MaterialRole::light);
        }
        map.entities.push_back(entity);
    }
}

void BmapWriter::add_entity_classes(std::span<const decl::EntityDef> classes) {
    const auto convert_key = [&](const decl::EntityDef::Pair& pair) {
        return bmap::KeyValue{out_.add_text(pair.key), out_.add_text(pair.value)};
    };
    for (const decl::EntityDef& each : classes) {
        out_.map.entity_classes.push_back(
            {out_.add_text(each.name), append(out_.map.key_values, each.pairs, convert_key)});
    }
}

void BmapWriter::add_light_beams(LightBeams beams) {
    for (std::size_t light = 0; light < beams.of_light.size(); ++light) {
        out_.map.lights[light].beams = beams.of_light[light];
    }
    out_.map.beams = std::move(beams.list);
    out_.map.beam_planes = std::move(beams.planes);
}

}  // namespace bspc
