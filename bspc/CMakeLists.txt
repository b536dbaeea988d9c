# The compiler: one folder for each stage. level.cpp and partition.cpp run them in order.
bspc_add_library(compiler
    compile.cpp
    faults.cpp
    level.cpp
    parallel.cpp
    partition.cpp
    areas/area_portals.cpp
    areas/area_tree.cpp
    areas/assign_areas.cpp
    areas/flood.cpp
    areas/grow.cpp
    areas/portal_faces.cpp
    areas/routes.cpp
    areas/seal.cpp
    brushes/brushes.cpp
    brushes/snap_planes.cpp
    brushes/texture_projection.cpp
    cache/build_identity.cpp
    cache/cache.cpp
    cache/cached_geometry.cpp
    cache/cached_meshes.cpp
    cache/hash.cpp
    cache/ledger.cpp
    chunks/chunks.cpp
    chunks/clusters.cpp
    chunks/divided_space.cpp
    chunks/subdivision.cpp
    diagnose/canvas.cpp
    diagnose/holes.cpp
    diagnose/min_cut.cpp
    diagnose/necks.cpp
    diagnose/oversights.cpp
    diagnose/overview.cpp
    diagnose/report_leaks.cpp
    diagnose/report_portals.cpp
    geometry/cell.cpp
    geometry/clear_diagonals.cpp
    geometry/delaunay.cpp
    geometry/outline.cpp
    geometry/plane.cpp
    geometry/point_index.cpp
    geometry/polygon.cpp
    geometry/triangulate.cpp
    geometry/vertex.cpp
    geometry/weld.cpp
    geometry/winding.cpp
    gltf/looks.cpp
    gltf/to_gltf.cpp
    lights/beams.cpp
    lights/windows.cpp
    limits.cpp
    materials/materials.cpp
    meshes/hull.cpp
    meshes/optimize.cpp
    meshes/placeholder.cpp
    meshes/shapes.cpp
    objects/describe_object.cpp
    objects/load_models.cpp
    objects/place_objects.cpp
    output/bmap_chunks.cpp
    output/bmap_entities.cpp
    output/bmap_materials.cpp
    output/bmap_objects.cpp
    output/bmap_shapes.cpp
    output/bmap_surfaces.cpp
    output/bmap_terrain.cpp
    output/bmap_textures.cpp
    output/to_bmap.cpp
    output/to_proc.cpp
    pools/pools.cpp
    sources/brush_contents.cpp
    sources/conventions.cpp
    sources/entity_keys.cpp
    sources/ignored_keys.cpp
    sources/input.cpp
    sources/model_sources.cpp
    sources/placement.cpp
    sources/positions.cpp
    sources/quake2_faces.cpp
    sources/quake_lights.cpp
    sources/quake_maps.cpp
    sources/quake_textures.cpp
    sources/rbdoom_maps.cpp
    sources/seeds.cpp
    surfaces/brush_sheets.cpp
    surfaces/inline_sheets.cpp
    surfaces/mesh_sheets.cpp
    surfaces/patch.cpp
    surfaces/patch_sheets.cpp
    surfaces/portal_sheets.cpp
    surfaces/quads.cpp
    surfaces/sheet.cpp
    surfaces/stitch.cpp
    surfaces/surfaces.cpp
    surfaces/triangle_sheets.cpp
    terrain/clearing.cpp
    terrain/ground.cpp
    terrain/height_field.cpp
    terrain/landscape.cpp
    terrain/pattern.cpp
    terrain/quadtree.cpp
    terrain/scatter.cpp
    terrain/tiles.cpp
    texture_table/footprints.cpp
    texture_table/sources.cpp
    texture_table/table.cpp
    textures/bake.cpp
    textures/built_in.cpp
    textures/cube.cpp
    textures/encode.cpp
    textures/functions.cpp
    textures/mips.cpp
    textures/recipe.cpp
    textures/requests.cpp
    tree/build_tree.cpp
    tree/choose_splitter.cpp
    tree/leaf_portals.cpp
    tree/tree.cpp
    visibility/beam.cpp
    visibility/flow.cpp
    visibility/hills.cpp
    visibility/octant.cpp
    visibility/outdoors.cpp
    visibility/runs.cpp
    visibility/visibility.cpp)
set(stage_libraries bspc::bmap bspc::game_files bspc::images bspc::models fmt::fmt)
target_link_libraries(bspc_compiler PUBLIC bspc::decl bspc::map_files PRIVATE $<BUILD_INTERFACE:bspc_stages>
    $<BUILD_INTERFACE:Boost::headers>)
target_link_libraries(bspc_compiler PRIVATE ${stage_libraries} PkgConfig::xxhash TBB::tbb)
target_link_libraries(bspc_compiler PRIVATE meshoptimizer::meshoptimizer Qhull::qhull_r TinyGLTF::TinyGLTF)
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
