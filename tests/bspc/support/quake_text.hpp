#pragma once

// Writes a TestMap's brushes as the editors of Quake and its kin do.

#include <string>
#include <vector>

#include "bspc/support/test_map.hpp"

namespace bspc::testing {

enum class Faces : std::uint8_t { doom3, primitives, classic, valve };

constexpr const char* kDetailFlags = "134217728 0 0";

/// One texturing in each format's terms, for an image of 128 x 32: turned by 90 degrees, scaled by 0.5 and 2, and
/// shifted by 16 and 8 texels. `ending` follows the texturing of a three-point face.
std::string face_text(const TestSide& side, Faces format, const std::string& ending);

std::string brush_text(const TestBrush& brush, Faces format = Faces::classic, const std::string& ending = "");
std::string brushes_text(const TestMap& map, Faces format = Faces::classic, const std::string& ending = "");

/// `rest` holds its other keys and its brushes.
std::string entity(const std::string& classname, const std::string& rest);

/// With a player's start at (-100 0 24).
std::string map_text(const std::string& world, const std::string& others = "");

}  // namespace bspc::testing
