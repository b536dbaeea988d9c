# Checks a compiled map against its own geometry.
bspc_add_internal_library(verify
    baked_light.cpp collision.cpp navigation.cpp sight_lines.cpp structure.cpp triangles.cpp verify.cpp)
target_link_libraries(bspc_verify PUBLIC bspc::compiler bspc::loader bspc_stages PRIVATE Boost::headers)
