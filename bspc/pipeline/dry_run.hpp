#pragma once

#include "bspc/compile.hpp"

namespace bspc {

/// Reports what compile() would with these options, but makes no outputs, keeps no textures, and bakes no light.
void dry_run(const formats::Map& map, const decl::Library& library, const CompileOptions& options,
             decl::Diagnostics& diagnostics);

}  // namespace bspc
