#include "write/bmap_writer.hpp"

namespace bspc {

void BmapWriter::add_collision(LevelCollision collision) {
    out_.map.collision = std::move(collision.records);
    for (const MaterialId id : collision.materials) {
        const MaterialTraits& material = level_.source.materials[id];
        out_.map.collision.materials.push_back({out_.add_text(material.name), material.declaration->flags.bits(),
                                                out_.add_text(material.declaration->surface_type)});
    }
    for (std::size_t object = 0; object < collision.body_of.size(); ++object) {
        out_.map.objects[object].body = collision.body_of[object];
    }
}

}  // namespace bspc
