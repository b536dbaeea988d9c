#pragma once

#include "project/workspace.hpp"

namespace bspc {

/// Compiles a lit room round a model, a material or an object, and returns the path of the .bmap that it wrote.
/// Returns nothing if it has reported an error. Throws UsageError and FileError.
std::optional<std::filesystem::path> preview(Workspace& workspace, const std::string& asset);

}  // namespace bspc
