#pragma once

#include "project/settings.hpp"

namespace bspc {

enum class OutputKind : std::uint8_t { bmap, proc, gltf, cm, aas, overview, report, depfile, baseline, pack };

/// The .bmap that `-o` names for this map: the file itself, or one of the map's name in that folder. A name with no
/// extension, or with that of another output, gets `.bmap`. Throws UsageError.
std::filesystem::path bmap_named_by(const std::filesystem::path& requested, const std::filesystem::path& map);

/// Whether it is named as the engines' navigation files are: `a.aas48`, `a.aas_rat`.
bool is_aas_file(const std::filesystem::path& path);

/// Makes sure that writing this output destroys nothing: the path is not named like a source, any file there is an
/// earlier output of the same kind, and no link on the way leads out of the game. Throws UsageError.
void guard_output(OutputKind kind, const std::filesystem::path& path, const Settings& settings);

}  // namespace bspc
