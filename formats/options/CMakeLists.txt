# The table from which both programs get their options and their help.
bspc_add_internal_library(options options.cpp)
target_link_libraries(bspc_options PRIVATE bspc::decl Boost::program_options fmt::fmt)
