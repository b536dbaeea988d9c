#pragma once

// A game whose one animated model is formats::kArmMesh.

#include <gmock/gmock.h>

#include "bspc/support/prop_game.hpp"
#include "formats/bmap_pose.hpp"
#include "formats/models/rig_files.hpp"
#include "loader/world.hpp"

namespace bspc::testing {

/// `idle` leans 90 degrees toward +x. `swing` goes from upright to that in a second, and back in another.
inline constexpr const char* kArmModel = R"(model arm {
    mesh arm.md5mesh
    anim swing swing.md5anim
    anim idle idle.md5anim
}
entityDef monster { "model" "arm" }
)";

inline support::Files arm_files(support::Files files = {}) {
    files.insert(files.end(), {{"arm.md5mesh", formats::kArmMesh},
                               {"idle.md5anim", formats::arm_clip({{90}})},
                               {"swing.md5anim", formats::arm_clip({{0}, {90, 30}, {0, 60}})}});
    return files;
}

/// In one_room(), the world and a light come first.
inline constexpr std::uint32_t kMonster = 2;

inline TestMap room_with_monster(Keys keys = {}) {
    keys.emplace_back("classname", "monster");
    return one_room().add(TestEntity{std::move(keys), Vec3(0, 0, 64)});
}

inline PropResult place_monster(const Keys& keys = {}, const std::string& declarations = "",
                                const support::Files& files = {}, decl::DialectId dialect = decl::DialectId::native) {
    return PropGame(kArmModel + declarations, arm_files(files), dialect).compile(room_with_monster(keys));
}

/// The vertices of one of the instance's levels of detail, in its own space.
inline std::vector<bmap::Vertex> posed_vertices(const loader::World& world, double time,
                                                loader::InstanceId instance = {}, std::uint32_t level = 0) {
    const bmap::Map& map = world.map();
    loader::Pose pose;
    pose.set(world.skeleton_of(instance), world.animation_of(instance), time);
    std::vector<bmap::Vertex> posed;
    const bmap::Lod& lod = map.objects[world.object_of(instance)].lods.of(map.lods)[level];
    for (const std::uint32_t surface : map.meshes[lod.mesh].surfaces.indices()) {
        const auto vertices = map.surfaces[surface].vertices.of(map.vertices);
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            posed.push_back(bmap::skinned(vertices[i], bmap::weights_of(map, surface)[i], pose.bones()));
        }
    }
    return posed;
}

inline auto has_vertex_at(const Vec3& place, double tolerance = 2e-3) {
    return ::testing::Contains(::testing::Truly(
        [=](const bmap::Vertex& vertex) { return (from_floats(vertex.position) - place).norm() < tolerance; }));
}

/// Where the end of the arm is when it leans so many degrees.
inline auto leans(double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return has_vertex_at({16 * std::sin(angle), 0, 16 + 16 * std::cos(angle)});
}

}  // namespace bspc::testing
