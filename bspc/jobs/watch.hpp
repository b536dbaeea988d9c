#pragma once

#include "jobs/build.hpp"

namespace bspc {

/// Is given the workspace with the faults of one build, the result, and a UsageError's message if there was one.
using OnBuild = std::function<void(Workspace& workspace, const BuildResult& result, const std::string& usage_error)>;

/// Builds, and again whenever a map would come out differently, until SIGINT or SIGTERM. Calls `on_build` after the
/// first build, and after each later one that has something new to tell. Throws UsageError only in the first.
void watch(const std::vector<options::Assignment>& given, const BuildRequest& request, const OnBuild& on_build);

/// Ends the watch as a signal does. For its callbacks.
void stop_watching();

}  // namespace bspc
