// Times all of `bspc check` on one large file of materials: reading, splitting, parsing, looking for images and
// printing the report.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <array>

#include "support/game_folder.hpp"

namespace {

constexpr std::size_t kMegabyte = 1'000'000;
constexpr std::size_t kImageSets = 500;

/// {0} is the material's number, and {1} the stem of its images.
constexpr std::array<std::string_view, 4> kMaterials{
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

std::string image_stem(std::size_t number) {
    return fmt::format("textures/base/surface_{}", number % kImageSets);
}

std::string materials(std::size_t bytes) {
    std::string text = "table flicker { { 1, 0.8, 0.9, 0.2 } }\n";
    for (std::size_t i = 0; text.size() < bytes; ++i) {
        text += fmt::format(fmt::runtime(kMaterials[i % kMaterials.size()]), i, image_stem(i));
    }
    return text;
}

/// Without the images, each use of one is a warning, as in a mod that is checked without its base game.
void check(benchmark::State& state) {
    const std::size_t bytes = state.range(0) * kMegabyte;
    const bool has_images = state.range(2) != 0;
    const support::GameFolder game({{"materials/all.mtr", materials(bytes)}});
    for (std::size_t i = 0; has_images && i < kImageSets; ++i) {
        for (const char* suffix : {"_d.tga", "_local.tga", "_h.tga", "_s.tga"}) {
            game.write(image_stem(i) + suffix, "");
        }
    }
    while (state.KeepRunning()) {
        const auto outcome =
            game.run({"check", "--dialect=doom3", "--all-faults", fmt::format("--threads={}", state.range(1)), "."});
        if (outcome.status != 0 || outcome.err.ends_with(" 0 warnings.\n") != has_images) {
            state.SkipWithError("the report is not the expected one");
        }
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes));
}

}  // namespace

BENCHMARK(check)
    ->ArgNames({"MB", "threads", "images"})
    ->ArgsProduct({{10, 100}, {1, 2}, {1, 0}})
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime()
    ->UseRealTime();
