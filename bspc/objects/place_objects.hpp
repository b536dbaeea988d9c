#pragma once

#include "decl/library.hpp"
#include "objects/scene.hpp"
#include "sources/model_sources.hpp"

namespace bspc {

enum class Wanted : std::uint8_t { everything, only_inlined };

/// A scene with its objects, variants and placements, but nothing loaded.
Scene place_objects(const formats::Map& map, const Sources& sources, const decl::Library& library, Wanted wanted,
                    decl::Diagnostics& diagnostics);

}  // namespace bspc
