# The compiled map. A game links this, so it must pull in no source parser, Boost or TBB.
bspc_add_library(bmap
    src/bmap/check_collision.cpp
    src/bmap/check_navigation.cpp
    src/bmap/check_objects.cpp
    src/bmap/check_references.cpp
    src/bmap/check_textures.cpp
    src/bmap/codec.cpp
    src/bmap/container.cpp
    src/bmap/file.cpp
    src/bmap/levels.cpp
    src/bmap/light.cpp
    src/bmap/provenance.cpp
    src/bmap/sampling.cpp
    src/bmap/space.cpp)
target_include_directories(bspc_bmap PRIVATE src)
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
    src/game/paths.cpp
    src/game/pending_file.cpp
    src/game/size_limits.cpp)
target_link_libraries(bspc_game_files PUBLIC bspc::decl PRIVATE fmt::fmt PkgConfig::libzip)

# The text files of a map: .map in, .proc and .lin out.
bspc_add_library(map_files
    src/map/checksum.cpp
    src/map/extra_entities.cpp
    src/map/face_flags.cpp
    src/map/faces.cpp
    src/map/parse_map.cpp
    src/map/plain_blocks.cpp
    src/map/write_proc.cpp)
target_link_libraries(bspc_map_files PUBLIC bspc::decl PRIVATE fmt::fmt)

# Static models: .lwo, .ase and .obj.
bspc_add_library(models
    src/model/ase_scene.cpp
    src/model/model.cpp
    src/model/obj_materials.cpp
    src/model/read_ase.cpp
    src/model/read_lwo.cpp
    src/model/read_obj.cpp
    src/model/triangles.cpp)
target_include_directories(bspc_models PRIVATE src)
target_link_libraries(bspc_models PUBLIC bspc::decl PRIVATE bspc::lwo2 fmt::fmt tinyobjloader::tinyobjloader)

# Images: .png, .tga, .jpg and .dds in, .png out.
bspc_add_library(images
    src/image/dds.cpp
    src/image/image.cpp
    src/image/jpeg.cpp
    src/image/png.cpp
    src/image/tga.cpp)
target_link_libraries(bspc_images PRIVATE JPEG::JPEG PNG::PNG)

add_subdirectory(options)
