#pragma once

// The messages that `bspc view` sends to the viewer. runtime_loader/bspview/news.hpp has their grammar.

#include <span>
#include <string>

#include "project/report.hpp"

namespace bspc::cli {

/// What the compiler is doing, or nothing.
std::string activity_message(const std::string& activity);

/// For the end of a result: the errors, the warnings that have a pointfile, and the other warnings, up to 200 in all.
std::string faults_for_viewer(std::span<const decl::Diagnostic> diagnostics);

/// `map` is what the viewer is to show.
std::string result_message(const std::filesystem::path& map, const std::string& headline, const std::string& faults);

}  // namespace bspc::cli
