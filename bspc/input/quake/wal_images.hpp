#pragma once

#include <optional>

#include "decl/dialect.hpp"
#include "formats/game_files.hpp"

namespace bspc {

/// The game's files, in which Quake 2's `NAME.wal` is also the image `NAME` unless the game has one. Nothing for a game
/// without the palette in pics/colormap.pcx.
std::optional<formats::GameFiles> with_wal_images(const formats::GameFiles& files, const decl::Dialect& dialect);

}  // namespace bspc
