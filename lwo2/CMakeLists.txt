# LightWave objects. It needs nothing but the standard library, and touches no files.
bspc_add_library(lwo2
    src/corners.cpp
    src/read.cpp
    src/triangulate.cpp)
