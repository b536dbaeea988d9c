#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "decl/dialect.hpp"
#include "decl/flags.hpp"
#include "decl/text.hpp"

namespace decl {

/// A format of static models that bspc reads.
struct ModelFormat {
    enum class Id : std::uint8_t { md3, lwo, ase, obj, glb, gltf };

    Id id;
    std::string_view extension;      ///< In lower case, with its dot.
    Flags<DialectId> not_loaded_by;  ///< The dialects whose engines cannot load it.
    std::string_view fallback;       ///< The extension that some engines try where such a file does not load.
    Flags<DialectId> falls_back_in;  ///< The dialects whose engines try `fallback`.
    bool is_y_up = false;
    Flags<DialectId> is_in_metres_in;  ///< In the other dialects, a unit of the file is a unit of the game.
};

/// A unit is an inch.
inline constexpr double kMetresPerUnit = 0.0254;

inline constexpr Flags<DialectId> kWithoutGltf{DialectId::doom3, DialectId::darkmod};
/// RBDOOM-3-BFG does not scale glTF.
inline constexpr Flags<DialectId> kGltfInMetres{DialectId::native, DialectId::doom3, DialectId::darkmod,
                                                DialectId::xreal, DialectId::quake3};

inline constexpr std::array kModelFormats{
    ModelFormat{ModelFormat::Id::md3, ".md3", {}, "", {}},
    ModelFormat{ModelFormat::Id::lwo, ".lwo", {}, ".ase", {DialectId::darkmod}, true},
    ModelFormat{ModelFormat::Id::ase, ".ase", {}, ".lwo", {DialectId::darkmod}},
    ModelFormat{ModelFormat::Id::obj, ".obj", {DialectId::doom3}, "", {}},
    ModelFormat{ModelFormat::Id::glb, ".glb", kWithoutGltf, "", {}, true, kGltfInMetres},
    ModelFormat{ModelFormat::Id::gltf, ".gltf", kWithoutGltf, "", {}, true, kGltfInMetres},
};

inline constexpr auto kModelExtensions = [] {
    std::array<std::string_view, kModelFormats.size()> extensions;
    std::ranges::transform(kModelFormats, extensions.begin(), &ModelFormat::extension);
    return extensions;
}();

/// The format that the file's extension stands for, in any letter case. Returns null for an unknown extension.
inline const ModelFormat* model_format_for_file(std::string_view name) {
    const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
    const auto* format = std::ranges::find_if(
        kModelFormats, [&](const ModelFormat& row) { return equals_ignoring_case(row.extension, extension); });
    return format != kModelFormats.end() ? format : nullptr;
}

}  // namespace decl
