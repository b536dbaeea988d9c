# The compiled map. A game links this, so it must pull in no source parser, Boost or TBB.
bspc_add_library(bmap
    src/bmap/baked_light.cpp
    src/bmap/check_animation.cpp
    src/bmap/check_baked_light.cpp
    src/bmap/check_collision.cpp
    src/bmap/check_navigation.cpp
    src/bmap/check_objects.cpp
    src/bmap/check_references.cpp
    src/bmap/check_settlement.cpp
    src/bmap/check_terrains.cpp
    src/bmap/check_textures.cpp
    src/bmap/codec.cpp
    src/bmap/container.cpp
    src/bmap/file.cpp
    src/bmap/levels.cpp
    src/bmap/light.cpp
    src/bmap/light_styles.cpp
    src/bmap/pose.cpp
    src/bmap/probes.cpp
    src/bmap/provenance.cpp
    src/bmap/sampling.cpp
    src/bmap/space.cpp
    src/bmap/terrain.cpp
    ../platform/src/${BSPC_SYSTEM}/replaceable_file.cpp)
target_include_directories(bspc_bmap PRIVATE src ../platform/include)
target_link_libraries(bspc_bmap PUBLIC bspc::decl_eval PRIVATE ZLIB::ZLIB)

if(BSPC_LOADER_ONLY)
    return()
endif()

# Game folders and archives, and reading and writing whole files.
bspc_add_library(game_files
    src/game/archive.cpp
    src/game/declarations.cpp
    src/game/files.cpp
    src/game/game_files.cpp
    src/game/game_folder.cpp
    src/game/make_archive.cpp
    src/game/outside_files.cpp
    src/game/packages.cpp
    src/game/pak_archive.cpp
    src/game/paths.cpp
    src/game/pending_file.cpp
    src/game/size_limits.cpp
    src/game/source_file.cpp
    src/game/zip_archive.cpp)
target_include_directories(bspc_game_files PRIVATE src)
target_link_libraries(bspc_game_files PUBLIC bspc::decl bspc::platform PRIVATE fmt::fmt PkgConfig::libzip)

# The text files of a map: .map in, .proc, .cm and .lin out. Also the editors' .fgd and .def.
bspc_add_library(map_files
    src/classes/editor_classes.cpp
    src/classes/read_fgd.cpp
    src/classes/read_quaked.cpp
    src/map/checksum.cpp
    src/map/extra_entities.cpp
    src/map/face_flags.cpp
    src/map/faces.cpp
    src/map/included_sources.cpp
    src/map/parse_map.cpp
    src/map/plain_blocks.cpp
    src/map/write_aas.cpp
    src/map/write_cm.cpp
    src/map/write_proc.cpp)
target_link_libraries(bspc_map_files PUBLIC bspc::decl PRIVATE fmt::fmt)

# Models: .lwo, .ase, .obj, MD3, MD5 and glTF.
bspc_add_library(models
    src/model/ase_scene.cpp
    src/model/gltf/accessor.cpp
    src/model/gltf/clips.cpp
    src/model/gltf/document.cpp
    src/model/gltf/materials.cpp
    src/model/gltf/nodes.cpp
    src/model/gltf/read_gltf.cpp
    src/model/gltf/skeleton.cpp
    src/model/md5/read_clip.cpp
    src/model/md5/read_mesh.cpp
    src/model/model.cpp
    src/model/obj_materials.cpp
    src/model/own_materials.cpp
    src/model/read_ase.cpp
    src/model/read_lwo.cpp
    src/model/read_md3.cpp
    src/model/read_obj.cpp
    src/model/rig_builder.cpp
    src/model/skin_file.cpp
    src/model/triangles.cpp)
target_include_directories(bspc_models PRIVATE src)
target_link_libraries(bspc_models PUBLIC bspc::decl PRIVATE bspc::lwo2 fmt::fmt)
target_link_libraries(bspc_models PRIVATE TinyGLTF::TinyGLTF $<BUILD_INTERFACE:Eigen3::Eigen>
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# As in the compiler, so that the bytes do not depend on the CPU.
target_compile_definitions(bspc_models PRIVATE EIGEN_DONT_VECTORIZE)

# Images: .png, .tga, .jpg, .webp, .dds and wads in, .png out.
bspc_add_library(images
    src/image/bc7.cpp
    src/image/dds.cpp
    src/image/hdr.cpp
    src/image/image.cpp
    src/image/index_image.cpp
    src/image/jpeg.cpp
    src/image/png.cpp
    src/image/tga.cpp
    src/image/wad.cpp
    src/image/webp.cpp)
target_include_directories(bspc_images PRIVATE src)
target_link_libraries(bspc_images PRIVATE JPEG::JPEG PNG::PNG PkgConfig::libwebp)

add_subdirectory(options)
