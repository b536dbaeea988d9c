#include "pipeline/pipeline.hpp"

#include "base/parallel.hpp"
#include "collision/cm/collision_models.hpp"
#include "surfaces/quake3_looks.hpp"
#include "surfaces/terrain/scatter.hpp"
#include "textures/table/table.hpp"
#include "towns/settlement.hpp"
#include "write/bmap_writer.hpp"

namespace bspc {
namespace {

std::vector<PoolEntry> with_buildings(std::vector<PoolEntry> scattered, const Settlement& settlement) {
    scattered.insert(scattered.end(), settlement.buildings.begin(), settlement.buildings.end());
    return scattered;
}

}  // namespace

std::variant<CompiledLevel, FailedLevel> run_pipeline(const Input& input, Context& context, Goal goal) {
    const CompileOptions& options = context.options;
    StageLog& log = context.log;
    std::optional<MapSource> source = read_source(input, context);
    if (!source) {
        return FailedLevel{};
    }

    log.start("brushes");
    WorldBrushes brushes = build_world_brushes(*source, context);
    // The engine's navigation needs only the brushes, and is the longest job that has little work for other threads.
    AasInput aas_input = read_aas_input(*source, brushes.brushes, context);
    EngineParts engine;
    Background building_aas([&] { engine.aas = build_aas(std::move(aas_input), options); });
    log.start("tree");
    Trees trees = build_trees(brushes, context);

    // The brush entities fill the time in which the world's next stages have work for only one thread.
    std::vector<CarvedEntity> entities;
    Background carving_entities([&] { entities = carve_entities(*source, context); });
    const auto finish_entities = [&] {
        log.start("entities");
        carving_entities.wait();
        return triangulate_entities(std::move(entities), context);
    };

    log.start("flood");
    FloodedSeal flooded = flood_world(std::move(trees.seal), brushes, *source, context);
    if (!flooded.is_sealed && !options.allow_leaks) {
        // The faults that do not depend on the areas are reported in the same run.
        check_patches(*source, std::move(trees.exact), context);
        finish_entities();
        return FailedLevel{std::move(flooded.plan)};
    }

    // Areas come before surfaces so that no triangle crosses an areaportal.
    log.start("areas");
    Areas areas = build_areas(flooded, std::move(trees.exact), trees.key, brushes, *source, context);
    log.start("carve");
    // The seal is the largest part of memory, and takes a while to free.
    Background freeing_seal([&] { flooded = {}; });
    std::vector<Sheet> sheets = carve_world(*source, brushes.brushes, areas.tree, context);
    freeing_seal.wait();
    log.start("surfaces");
    std::vector<Surface> surfaces = triangulate_world(std::move(sheets), areas, *source, context);

    // Terrain has no cracks of its own to close, so it joins the surfaces when they are finished.
    BuiltTerrain terrain{{.of_area = std::vector(areas.tree.area_count, -1)}};
    Settlement settlement;
    if (!source->landscape.terrains.empty()) {
        log.start("heights");
        std::vector<ShapedGround> shaped = shape_grounds(source->landscape, context);
        if (!std::ranges::all_of(source->settlement_plans, &SettlementPlan::is_empty)) {
            // Roads and plots change the heights, so they come before the triangles. They go round brush entities.
            log.start("towns");
            carving_entities.wait();
            std::optional<Settlement> settled =
                settle(*source, {areas.tree, brushes.brushes, entities}, shaped, context);
            if (!settled) {
                finish_entities();
                return FailedLevel{std::move(areas.plan)};
            }
            settlement = std::move(*settled);
        }
        terrain = build_terrain(*source, std::move(shaped), areas.tree, context);
        surfaces = merge_by_area(std::move(surfaces), std::move(terrain.surfaces));
        log.count("terrains", terrain.grounds.list.size());
        log.count("world_triangles", count_triangles(surfaces));
    }
    std::vector<BrushModel> models = finish_entities();
    if (source->scene.lacks_inlined_model || source->scene.lacks_clip_or_joint) {
        return FailedLevel{std::move(areas.plan)};
    }
    Level level{std::move(*source),
                {std::move(brushes.brushes), std::move(areas.tree), std::move(areas.portals), std::move(surfaces),
                 std::move(terrain.grounds)},
                std::move(models)};

    Background building_cm([&] {
        if (options.emit_cm) {
            engine.collision_models = build_collision_models(level, context.library.dialect());
        }
    });
    engine.shadows = build_shadow_volumes(level, context);
    if (options.emit_cm) {
        log.start("collision_models");
        building_cm.wait();
        report_collision_models(engine.collision_models, level.source, context);
    }
    if (options.emit_aas) {
        log.start("aas");
    }
    building_aas.wait();
    if (!check_aas(engine.aas, level.source, level.world.brushes, areas.plan, context)) {
        return FailedLevel{std::move(areas.plan)};
    }
    // That is all that an engine needs.
    if (!options.emit_bmap && !options.emit_gltf) {
        return CompiledLevel{.level = std::move(level),
                             .plan = std::move(areas.plan),
                             .engine = std::move(engine),
                             .settlement = std::move(settlement.records)};
    }

    log.start("meshes");
    const ObjectMeshes object_meshes = derive_object_meshes(level.source.scene, context);
    // Collision fills the time in which the chunks have work for only one thread.
    LevelCollision collision;
    Background building_collision([&] { collision = build_collision(level, object_meshes); });

    log.start("chunks");
    const Partition partition = partition_world(level, context);
    log.start("visibility");
    const VisibleSets visible = find_visible_sets(partition, level, context);

    log.start("collision");
    building_collision.wait();
    log.count("volumes", collision.records.volumes.size());
    log.count("triangles", collision.records.triangles.size());

    // From here on, each stage reads the records that have been stored, as the loader will.
    log.start("bmap");
    BmapWriter out(level, context.library.tables());
    const bmap::Map& map = out.map();
    out.add_world(partition, visible);
    out.add_objects(object_meshes);
    out.set_vertex_alpha(paint_vertex_alpha(map, level));
    out.add_fogs(find_fogs(level));
    out.add_collision(std::move(collision));
    const std::vector<PoolEntry> placed = entries_of_entities(map, level.source.scene);
    Pools pools = build_pools(map, placed, with_buildings(scatter_objects(map, level, context), settlement));
    out.add_settlement(settlement, std::span(pools.instance_of_scattered).last(settlement.buildings.size()));
    const std::vector<GameEntity> game_entities = read_game_entities(level.source, context);
    out.add_entities(game_entities, std::move(pools));
    out.add_entity_classes(read_entity_classes(game_entities, level.source, context));
    check_player_starts(map, level.source, context);
    out.add_light_beams(trace_light_beams(map, level, context));

    if (options.emit_bmap && !level.source.agents.list.empty()) {
        log.start("navigation");
        out.add_navigation(build_navigation(map, level.source.agents, context));
    }

    // Textures come last, since only now is it known which materials are drawn and which are lights.
    log.start("textures");
    if (goal == Goal::faults) {
        bake_material_textures(map, level.source.materials, context, Texels::dropped);
        return FailedLevel{};
    }
    MaterialTextures textures = bake_material_textures(map, level.source.materials, context);
    out.add_textures(std::move(textures.list), textures.uses,
                     options.compress ? bmap::Compression::zlib : bmap::Compression::none);
    log.count("textures", map.textures.size());
    log.count("bytes", map.texels.size());
    log.start("texture_table");
    const Screen screen{options.screen_height, options.field_of_view};
    out.add_mesh_textures(find_mesh_textures(map, screen));
    out.add_texture_table(build_texture_table(map, screen));
    log.count("entries", map.texture_needs.size());

    // Light is coloured by the textures, and is the slowest stage, so all else is done by then.
    BakeOutcome light = bake_light(map, level, context);
    if (light.kind == BakeOutcome::Kind::failed) {
        return FailedLevel{std::move(areas.plan)};
    }
    if (light.kind == BakeOutcome::Kind::baked) {
        out.add_baked_light(std::move(light.result), light.styles);
    }
    CompiledLevel compiled{std::move(level), out.finish(), std::move(textures.sources), std::move(areas.plan),
                           std::move(engine)};
    compiled.settlement = std::move(settlement.records);
    compiled.lacks_light = light.kind == BakeOutcome::Kind::stopped;
    return compiled;
}

}  // namespace bspc
