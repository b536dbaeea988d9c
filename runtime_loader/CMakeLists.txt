# What a game links to use a compiled map. It needs no GL, and pulls in no source parser, Boost or TBB.
bspc_add_library(loader
    src/batcher.cpp
    src/culler.cpp
    src/level_reader.cpp
    src/lights.cpp
    src/pools.cpp
    src/portal_flow.cpp
    src/streamer.cpp
    src/texture_demand.cpp
    src/view.cpp
    src/world.cpp)
target_link_libraries(bspc_loader PUBLIC bspc::bmap PRIVATE Threads::Threads)
