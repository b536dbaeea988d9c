#pragma once

#include "cli/command.hpp"
#include "jobs/watch.hpp"

namespace bspc::cli {

inline constexpr std::string_view kCompileOptions =
    "output out-dir emit vis light chunk-size agents screen-height fov raw-textures threads report allow-leaks "
    "overview debug-portals opencl compress revision watch depfile no-cache cache-dir cache-size";

/// Builds or watches, with progress and a last line for each map. A watch calls `on_printed` after each report.
void compile_maps(Invocation& invocation, BuildRequest request, const OnBuild& on_printed = {});

}  // namespace bspc::cli
