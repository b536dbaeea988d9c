#include "fuzz/play.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "formats/bmap_pose.hpp"
#include "fuzz/target.hpp"
#include "loader/baked_light.hpp"
#include "loader/culler.hpp"
#include "loader/entities.hpp"
#include "loader/lights.hpp"
#include "loader/mover.hpp"
#include "loader/roads.hpp"
#include "loader/streamer.hpp"
#include "navigation/pathfinder.hpp"

namespace fuzz {
namespace {

/// Of each kind of thing.
constexpr std::size_t kMostTried = 4;

std::vector<bmap::Point> places_in(const bmap::Map& map) {
    std::vector<bmap::Point> places{{0, 0, 32}, {1e6, 0, 0}};
    for (const bmap::Chunk& chunk : map.chunks | std::views::take(kMostTried)) {
        places.push_back(chunk.point);
    }
    for (const bmap::Portal& portal : map.portals | std::views::take(1)) {
        places.push_back(map.portal_points[portal.points.first]);
    }
    return places;
}

void draw(const bmap::Map& map, const bmap::Surface& surface, bmap::Range indices) {
    require(surface.material < map.materials.size() && surface.vertices.end() <= map.vertices.size() &&
                std::ranges::all_of(
                    indices.of(map.indices), [&](auto index) { return index < surface.vertices.count; }),
            "what is visible can be drawn");
}

void draw(const bmap::Map& map, const loader::Visible& visible) {
    for (const std::uint32_t index : visible.clusters) {
        const bmap::Cluster& cluster = map.clusters.at(index);
        draw(map, map.surfaces.at(cluster.surface), cluster.indices);
    }
    for (const loader::Batch& batch : visible.batches) {
        require(batch.instances.end() <= visible.instances.size(), "a batch's instances are listed");
        draw(map, map.surfaces.at(batch.surface), map.surfaces[batch.surface].indices);
    }
}

void stream(const loader::World& world, std::span<const bmap::Point> places) {
    loader::Streamer streamer(world, {.budget = 1 << 16});
    for (const bmap::Point& eye : places) {
        const loader::TextureChanges changes = streamer.update_and_wait(eye);
        for (const loader::LevelChange& change : changes.levels) {
            require(change.kind == loader::LevelChange::Kind::unload ||
                        change.bytes.size() ==
                            bmap::level_size(world.map().textures.at(change.texture), change.level).bytes,
                    "a level has the size that its texture gives");
        }
    }
}

void evaluate_materials(const bmap::Map& map) {
    auto variables = decl::default_variables();
    variables[static_cast<std::size_t>(decl::Variable::time)] = 1.75F;
    std::vector<float> stack(map.instructions.size());
    const auto evaluate = [&](const bmap::Program& program) {
        decl::evaluate(program.of(map.instructions), {variables, map.tables}, stack);
    };
    for (const bmap::Stage& stage : map.stages) {
        evaluate(stage.condition);
        std::ranges::for_each(stage.color, evaluate);
        for (const bmap::TextureTransform& transform : stage.transforms.of(map.transforms)) {
            evaluate(transform.s);
            evaluate(transform.t);
        }
    }
}

void shine(const loader::World& world) {
    std::vector<loader::Beam> beams;
    for (std::uint32_t light = 0; light < world.map().lights.size(); ++light) {
        std::ignore = bmap::volume_of(world.map().lights[light]).sides();
        loader::find_beams(world, light, beams);
        for (const loader::Beam& beam : beams) {
            require(beam.area < world.map().areas.size(), "a beam is in an area");
        }
    }
}

void collide(const loader::World& world, std::span<const bmap::Point> places) {
    const loader::Collision* collision = world.collision();
    if (collision == nullptr) {
        return;
    }
    for (const bmap::Point& from : places) {
        for (const loader::Shape& shape : {loader::Shape{}, loader::Mover().shape, loader::Shape::capsule(16, 28)}) {
            const loader::Trace trace = collision->trace(from, {1, 2, -300}, shape, {loader::kAnyContents});
            require(trace.fraction >= 0 && trace.fraction <= 1, "a trace ends on its way");
            require(!trace.hit() || trace.material < world.map().collision.materials.size(), "a hit has a material");
            std::ignore = advance(*collision, {shape}, {trace.end, {300, 100, 0}}, 0.5);
        }
        std::ignore = collision->contents(from);
        std::array<loader::Overlap, 2> found{};
        collision->overlapping({-64, -64, -64}, from, loader::kAnyContents, found);
    }
}

void move_things(loader::World& world, const bmap::Point& place) {
    const bmap::Map& map = world.map();
    for (std::uint32_t object = 0; object < std::min(map.objects.size(), kMostTried); ++object) {
        std::ignore = world.find_object(map.text(map.objects[object].name));
        require(!world.chunks_of(world.add(object, {place})).empty(), "an instance is in a chunk");
    }
    if (map.instances.size() > 1) {
        world.move({0}, {place});
        world.remove({1});
    }
    for (const std::uint32_t portal : world.portals_in({-64, -64, -64}, {64, 64, 64})) {
        world.set_open(portal, false);
    }
}

void animate(loader::World& world, const bmap::Point& place) {
    const bmap::Map& map = world.map();
    loader::Pose pose;
    for (const bmap::AnimatedObject& animated : map.animation.objects | std::views::take(kMostTried)) {
        const loader::InstanceId instance = world.add(animated.object, {place});
        const loader::Skeleton skeleton = world.skeleton_of(instance);
        for (const bmap::Clip& clip : skeleton.clips() | std::views::take(kMostTried)) {
            world.play(instance, map.text(clip.name), 0, 1);
            std::ignore = world.joint_placement(instance, map.text(skeleton.joints().back().name), 0.4);
        }
        pose.set(skeleton, world.animation_of(instance), 0.4);
        for (const bmap::Lod& lod : map.objects[animated.object].lods.of(map.lods) | std::views::take(kMostTried)) {
            for (const std::uint32_t surface : map.meshes[lod.mesh].surfaces.indices()) {
                for (const bmap::VertexWeights& weights : bmap::weights_of(map, surface)) {
                    require(std::ranges::max(weights.bones) < pose.bones().size(), "a vertex's bones are posed");
                    std::ignore = bmap::skinned({}, weights, pose.bones());
                }
            }
        }
    }
}

void read_entities(const bmap::Map& map) {
    const loader::Entities entities(map);
    for (const loader::Entity& entity : entities.all() | std::views::take(kMostTried)) {
        require(entity.name().empty() || entities.find(entity.name()), "an entity is found by its name");
        std::ignore = entities.targets_of(entity);
        std::ignore = entity.vector("origin");
    }
}

void find_paths(const bmap::Map& map, std::span<const bmap::Point> places) {
    for (const bmap::NavigationMesh& record : map.navigation.meshes | std::views::take(kMostTried)) {
        navigation::Mesh mesh(map, record);
        navigation::Pathfinder finder(mesh);
        const auto near = [&](const bmap::Point& place) { return finder.nearest(place, 1024).value_or(place); };
        for (const bmap::Point& from : places) {
            for (const bmap::Point& point : finder.find_path(near(from), near(places.back())).points) {
                require(std::isfinite(point[0] + point[1] + point[2]), "a path is finite");
            }
            for (const std::uint32_t door : mesh.doors()) {
                mesh.set_open(door, !mesh.is_open(door));
            }
        }
    }
}

void follow_roads(const bmap::Map& map, std::span<const bmap::Point> places) {
    const loader::Roads roads(map);
    for (const bmap::Point& place : places) {
        std::ignore = roads.nearest(place[0], place[1]);
    }
    if (!map.settlement.roads.empty()) {
        std::ignore = roads.route(roads.find("a").value_or(0), map.settlement.roads.back().ends[1]);
    }
}

}  // namespace

void play(loader::World& world) {
    const bmap::Map& map = world.map();
    const std::vector<bmap::Point> places = places_in(map);
    loader::Culler culler(world);
    const auto look_around = [&](double yaw) {
        for (const bmap::Point& eye : places) {
            std::ignore = world.may_see(world.locate(eye).chunk, 0);
            std::ignore = world.ground_at(eye[0], eye[1]);
            std::ignore = loader::light_at(world, eye, {0, 0, 1}, bmap::style_brightnesses(world.map(), 1.5));
            std::ignore = loader::light_at(world, {eye[0], eye[1], 0}, {0, 0, 1});
            draw(map, culler.cull(loader::View::looking(eye, yaw, 10, 90, 2)));
        }
        shine(world);
        collide(world, places);
    };
    look_around(0);
    move_things(world, places[2]);
    animate(world, places[2]);
    look_around(180);
    stream(world, places);
    evaluate_materials(map);
    read_entities(map);
    find_paths(map, places);
    follow_roads(map, places);
}

}  // namespace fuzz
