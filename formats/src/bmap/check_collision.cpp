#include <algorithm>

#include "bmap/checks.hpp"

namespace bmap {
namespace {

void check_volumes(const Collision& collision) {
    std::size_t next_side = 0;
    std::size_t next_corner = 0;
    // Triangles' points lie between those of the volumes, which may not share any.
    std::size_t first_free_point = 0;
    for (const Volume& volume : collision.volumes) {
        require(takes_next(volume.sides, collision.sides, next_side) && volume.sides.count > 0,
                "a volume's sides are out of place");
        require(within(volume.points, collision.points) && volume.points.count > 0 &&
                    volume.points.first >= std::exchange(first_free_point, volume.points.end()),
                "a volume's points are out of place");
        for (const VolumeSide& side : volume.sides.of(collision.sides)) {
            require(side.material < collision.materials.size(), "a volume names a material that does not exist");
            require(takes_next(side.corners, collision.corners, next_corner) &&
                        std::ranges::all_of(side.corners.of(collision.corners),
                                            [&](const Corner& corner) {
                                                return corner.point < volume.points.count &&
                                                       corner.neighbour < volume.sides.count;
                                            }),
                    "a volume's corners are out of place");
        }
    }
    require(next_side == collision.sides.size(), "a side is in no volume");
}

}  // namespace

void check_collision(const Map& map) {
    const Collision& collision = map.collision;
    std::size_t next_volume = 0;
    std::size_t next_triangle = 0;
    for (const Body& body : collision.bodies) {
        require(takes_next(body.volumes, collision.volumes, next_volume) &&
                    takes_next(body.triangles, collision.triangles, next_triangle),
                "a body's volumes or triangles are out of place");
    }
    require(next_volume == collision.volumes.size() && next_triangle == collision.triangles.size(),
            "a volume or a collision triangle is in no body");
    check_volumes(collision);
    for (const CollisionTriangle& triangle : collision.triangles) {
        require(all_below(triangle.points, collision.points.size()) && triangle.material < collision.materials.size(),
                "a collision triangle names a point or a material that does not exist");
    }
    require(collision.terrains.size() == (collision.bodies.empty() ? 0 : map.terrains.size()),
            "it does not say what each terrain is made of");
    for (const TerrainSurface& terrain : collision.terrains) {
        require(terrain.material < collision.materials.size(), "a terrain names a material that does not exist");
    }
    require(collision.layer_materials.size() == (collision.bodies.empty() ? 0 : map.terrain_layers.size()) &&
                all_below(collision.layer_materials, collision.materials.size()),
            "it does not say what each layer of terrain is made of");
    for (const Object& object : map.objects) {
        require(within_or_none(object.body, collision.bodies), "an object names a body that does not exist");
    }
}

}  // namespace bmap
