#pragma once

#include "cli/command.hpp"
#include "jobs/build.hpp"

namespace bspc::cli {

inline constexpr std::string_view kCompileOptions =
    "output out-dir emit vis chunk-size agents screen-height fov raw-textures threads report allow-leaks overview "
    "debug-portals compress revision watch depfile no-cache cache-dir cache-size";

/// Builds or watches, with progress and a last line for each map.
void compile_maps(Invocation& invocation, BuildRequest request);

}  // namespace bspc::cli
