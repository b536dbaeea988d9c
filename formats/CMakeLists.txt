# Game folders and archives, and reading and writing whole files.
bspc_add_library(game_files
    src/game/archive.cpp
    src/game/declarations.cpp
    src/game/files.cpp
    src/game/game_files.cpp
    src/game/game_folder.cpp)
target_link_libraries(bspc_game_files PUBLIC bspc::decl PRIVATE fmt::fmt PkgConfig::libzip)
