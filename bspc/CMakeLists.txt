# The compiler. pipeline/pipeline.cpp calls its stages in order.
bspc_add_library(compiler
    base/build_identity.cpp
    base/cache.cpp
    base/hash.cpp
    base/ledger.cpp
    base/parallel.cpp
    geometry/cell.cpp
    geometry/clear_diagonals.cpp
    geometry/delaunay.cpp
    geometry/fit_shapes.cpp
    geometry/hull.cpp
    geometry/optimize_mesh.cpp
    geometry/outline.cpp
    geometry/placeholder.cpp
    geometry/plane.cpp
    geometry/point_index.cpp
    geometry/polygon.cpp
    geometry/triangulate.cpp
    geometry/vertex.cpp
    geometry/weld.cpp
    geometry/winding.cpp
    input/agents.cpp
    input/brush_contents.cpp
    input/conventions.cpp
    input/describe_object.cpp
    input/entity_keys.cpp
    input/faults.cpp
    input/game_entities.cpp
    input/input.cpp
    input/landscape.cpp
    input/load_models.cpp
    input/map_source.cpp
    input/materials.cpp
    input/model_sources.cpp
    input/pattern.cpp
    input/place_objects.cpp
    input/placement.cpp
    input/positions.cpp
    input/quake/ignored_keys.cpp
    input/quake/quake2_faces.cpp
    input/quake/quake_lights.cpp
    input/quake/quake_maps.cpp
    input/quake/quake_textures.cpp
    input/quake/rbdoom_maps.cpp
    input/seeds.cpp
    input/texture_projection.cpp
    space/area_portals.cpp
    space/area_tree.cpp
    space/assign_areas.cpp
    space/brushes.cpp
    space/build_tree.cpp
    space/choose_splitter.cpp
    space/explain/holes.cpp
    space/explain/min_cut.cpp
    space/explain/necks.cpp
    space/explain/oversights.cpp
    space/explain/report_leaks.cpp
    space/explain/report_portals.cpp
    space/flood.cpp
    space/grow.cpp
    space/leaf_portals.cpp
    space/portal_faces.cpp
    space/routes.cpp
    space/seal.cpp
    space/snap_planes.cpp
    space/tree.cpp
    space/world_space.cpp
    surfaces/brush_sheets.cpp
    surfaces/inline_sheets.cpp
    surfaces/level.cpp
    surfaces/mesh_sheets.cpp
    surfaces/object_meshes.cpp
    surfaces/patch.cpp
    surfaces/patch_sheets.cpp
    surfaces/portal_sheets.cpp
    surfaces/quads.cpp
    surfaces/sheet.cpp
    surfaces/stitch.cpp
    surfaces/surfaces.cpp
    surfaces/terrain/clearing.cpp
    surfaces/terrain/ground.cpp
    surfaces/terrain/height_field.cpp
    surfaces/terrain/quadtree.cpp
    surfaces/terrain/scatter.cpp
    surfaces/terrain/tiles.cpp
    surfaces/triangle_sheets.cpp
    visibility/chunks.cpp
    visibility/clusters.cpp
    visibility/divided_space.cpp
    visibility/flow.cpp
    visibility/hills.cpp
    visibility/octant.cpp
    visibility/outdoors.cpp
    visibility/partition.cpp
    visibility/pools.cpp
    visibility/runs.cpp
    visibility/sight_lines.cpp
    visibility/subdivision.cpp
    visibility/visibility.cpp
    collision/collision.cpp
    collision/parts.cpp
    collision/player_starts.cpp
    collision/shape_planes.cpp
    navigation/grid.cpp
    navigation/navigation.cpp
    navigation/obstacles.cpp
    navigation/tile.cpp
    navigation/voxels.cpp
    textures/bake.cpp
    textures/built_in.cpp
    textures/cube.cpp
    textures/encode.cpp
    textures/functions.cpp
    textures/gltf_materials.cpp
    textures/material_textures.cpp
    textures/mips.cpp
    textures/recipe.cpp
    textures/requests.cpp
    textures/table/footprints.cpp
    textures/table/sources.cpp
    textures/table/table.cpp
    lighting/light_beams.cpp
    lighting/windows.cpp
    write/bmap_collision.cpp
    write/bmap_entities.cpp
    write/bmap_materials.cpp
    write/bmap_navigation.cpp
    write/bmap_objects.cpp
    write/bmap_surfaces.cpp
    write/bmap_textures.cpp
    write/bmap_world.cpp
    write/canvas.cpp
    write/overview.cpp
    write/to_gltf.cpp
    write/to_proc.cpp
    pipeline/compile.cpp
    pipeline/limits.cpp
    pipeline/pipeline.cpp)
set(stage_libraries bspc::bmap bspc::game_files bspc::images bspc::models fmt::fmt)
target_link_libraries(bspc_compiler PUBLIC bspc::decl bspc::map_files PRIVATE $<BUILD_INTERFACE:bspc_stages>
    $<BUILD_INTERFACE:Boost::headers>)
target_link_libraries(bspc_compiler PRIVATE ${stage_libraries} PkgConfig::xxhash TBB::tbb)
target_link_libraries(bspc_compiler PRIVATE meshoptimizer::meshoptimizer Qhull::qhull_r TinyGLTF::TinyGLTF)
target_link_libraries(bspc_compiler PRIVATE RecastNavigation::Recast)
target_include_directories(bspc_compiler SYSTEM PRIVATE "${BSPC_STB_INCLUDE_DIR}")
target_compile_definitions(bspc_compiler PRIVATE BSPC_VERSION="${PROJECT_VERSION}")

# What it takes to include the stages' own headers, which only the compiler and its tests do.
add_library(bspc_stages INTERFACE)
target_include_directories(bspc_stages INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(bspc_stages INTERFACE ${stage_libraries} Eigen3::Eigen)
# Eigen's vector code adds in an order that depends on the CPU, and may fuse a multiply with an add.
target_compile_definitions(bspc_stages INTERFACE EIGEN_DONT_VECTORIZE)

add_subdirectory(verify)
add_subdirectory(project)
add_subdirectory(jobs)
add_subdirectory(cli)
