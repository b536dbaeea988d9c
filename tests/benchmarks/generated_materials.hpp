#pragma once

// Declarations in bulk, for the benchmarks of check and of the language server.

#include <fmt/core.h>

#include <array>
#include <string>

#include "support/game_folder.hpp"

namespace generated {

inline constexpr std::size_t kMegabyte = 1'000'000;
inline constexpr std::size_t kImageSets = 500;

/// {0} is the material's number, and {1} the stem of its images.
inline constexpr std::array<std::string_view, 4> kMaterials{
    R"(textures/walls/panel_{0}
{{
	qer_editorImage {1}_d.tga
	metal
	diffuseMap {1}_d
	bumpMap addnormals({1}_local, heightmap({1}_h, 4))
	specularMap {1}_s
}}

)",
    R"(// A lamp that flickers until it is broken.
textures/lamps/strip_{0}
{{
	noShadows
	diffuseMap {1}_d
	bumpMap {1}_local
	{{
		if ( parm7 == 0 && parm4 < 2 )
		blend add
		map {1}_s
		rgb flicker[ time * 0.25 + parm4 ] * 0.8 + 0.2
	}}
}}

)",
    R"(textures/decals/stain_{0}
{{
	DECAL_MACRO
	noImpact
	{{
		blend GL_ZERO, GL_ONE_MINUS_SRC_COLOR
		map {1}_d
		vertexColor
		scroll time * 0.1, 0
	}}
}}

)",
    R"(textures/floors/grate_{0}
{{
	twoSided
	bumpMap {1}_local
	{{
		blend diffuseMap
		map {1}_d
		alphaTest 0.5
		scale 2, 2
	}}
}}

)",
};

inline std::string image_stem(std::size_t number) {
    return fmt::format("textures/base/surface_{}", number % kImageSets);
}

/// A quarter of the materials use it.
inline constexpr std::string_view kTable = "table flicker { { 1, 0.8, 0.9, 0.2 } }\n";

/// Numbers them from `next`, which it moves on.
inline std::string materials(std::size_t bytes, std::size_t& next) {
    std::string text;
    for (; text.size() < bytes; ++next) {
        text += fmt::format(fmt::runtime(kMaterials[next % kMaterials.size()]), next, image_stem(next));
    }
    return text;
}

inline void write_images(const support::GameFolder& game) {
    for (std::size_t i = 0; i < kImageSets; ++i) {
        for (const char* suffix : {"_d.tga", "_local.tga", "_h.tga", "_s.tga"}) {
            game.write(image_stem(i) + suffix, "");
        }
    }
}

}  // namespace generated
