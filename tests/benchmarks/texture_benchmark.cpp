// Baking generated materials, from PNG files on disk to compressed mip chains in memory.

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

#include "bspc/textures/baking.hpp"

namespace bspc::testing {
namespace {

constexpr std::uint32_t kSide = 512;

/// Grainy bricks, with clear mortar.
std::string brick_file(std::mt19937& random) {
    const auto base = static_cast<float>(random() % 100);
    return formats::write_png(textures::paint(kSide, kSide, [&](std::uint32_t x, std::uint32_t y) {
        const auto grain = [&](float mean) {
            return textures::to_byte(mean + base + static_cast<float>(random() % 16));
        };
        const bool is_mortar = y % 32 < 4 || (x + y / 32 * 32) % 64 < 4;
        return is_mortar ? Rgba{grain(20), grain(20), grain(20), 0} : Rgba{grain(120), grain(60), grain(30), 255};
    }));
}

/// Each has a normal map made by a program, an alpha-tested diffuse map and a specular map.
void bake_materials(benchmark::State& state) {
    std::mt19937 random(1);
    support::Files files;
    std::string body;
    for (int index = 0; index < state.range(0); ++index) {
        for (const char kind : {'n', 'd', 's'}) {
            files.emplace_back(fmt::format("{}{}.png", kind, index), brick_file(random));
        }
        body += fmt::format(
            "bumpmap addNormals(n{0}, heightmap(d{0}, 4))\n"
            "{{ blend diffusemap\n map d{0}\n alphaTest 0.5 }}\nspecularmap s{0}\n",
            index);
    }
    const TestGame game(body, files);
    for ([[maybe_unused]] const auto iteration : state) {
        const BakedTextures baked = game.bake({.compress = state.range(1) != 0});
        state.counters["textures"] = static_cast<double>(baked.textures.size());
    }
}

BENCHMARK(bake_materials)
    ->ArgNames({"materials", "compress"})
    ->Args({32, 1})
    ->Args({32, 0})
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime()
    ->UseRealTime();

}  // namespace
}  // namespace bspc::testing
