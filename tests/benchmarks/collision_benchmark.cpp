// Traces and moves on one thread: in the map that BSPC_BMAP names, or else in a generated one.

#include <benchmark/benchmark.h>

#include <cstdlib>

#include "loader/mover.hpp"
#include "runtime_loader/collision/brute_force.hpp"

namespace bspc::testing {
namespace {

const loader::World& level() {
    static const loader::World world = [] {
        const char* given = std::getenv("BSPC_BMAP");
        return given != nullptr ? loader::open(given).world.value() : jumble(1);
    }();
    return world;
}

/// Lines of that length in every direction, from places where a player fits.
std::vector<std::array<bmap::Point, 2>> lines_through(const loader::World& world, double length) {
    std::mt19937 random(1);
    std::vector<std::array<bmap::Point, 2>> lines;
    for (int attempt = 0; attempt < 1 << 16; ++attempt) {
        const bmap::Chunk& chunk = world.map().chunks[random() % world.map().chunks.size()];
        const Box bounds(to_vector(chunk.bounds[0]), to_vector(chunk.bounds[1]));
        const bmap::Point from = to_array(bounds.center() + bounds.sizes().cwiseProduct(random_vector(random)) / 2);
        if (world.locate(from).area >= 0 && !world.collision()->trace(from, from, loader::Mover().shape).start_solid) {
            lines.push_back({from, to_array(to_vector(from) + length * random_vector(random).normalized())});
        }
    }
    return lines;
}

void trace(benchmark::State& state, const loader::Shape& shape) {
    const auto lines = lines_through(level(), static_cast<double>(state.range(0)));
    std::size_t next = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const auto& [from, to] = lines[next++ % lines.size()];
        benchmark::DoNotOptimize(level().collision()->trace(from, to, shape));
    }
    state.SetItemsProcessed(state.iterations());
}

/// One tick of a player who runs, and turns now and then.
void walk(benchmark::State& state, const loader::Shape& shape) {
    constexpr std::size_t kTicksInARun = 120;
    const auto lines = lines_through(level(), 320);
    loader::Motion motion;
    std::size_t tick = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const auto& [from, to] = lines[tick / kTicksInARun % lines.size()];
        motion = tick++ % kTicksInARun == 0 ? loader::Motion{from} : motion;
        motion.velocity = {to[0] - from[0], to[1] - from[1], motion.velocity[2]};
        motion = advance(*level().collision(), {shape}, motion, 1.0 / 60);
    }
    state.SetItemsProcessed(state.iterations());
}

/// The first call of World::collision().
void build_collision_trees(benchmark::State& state) {
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        const loader::World world(level().map());
        state.ResumeTiming();
        benchmark::DoNotOptimize(world.collision());
    }
}

BENCHMARK_CAPTURE(trace, ray, loader::Shape{})->Arg(4000);
BENCHMARK_CAPTURE(trace, box, loader::Shape::box({16, 16, 28}))->Arg(16)->Arg(4000);
BENCHMARK_CAPTURE(trace, capsule, loader::Shape::capsule(16, 28))->Arg(16)->Arg(4000);
BENCHMARK_CAPTURE(walk, box, loader::Shape::box({16, 16, 28}));
BENCHMARK_CAPTURE(walk, capsule, loader::Shape::capsule(16, 28));
BENCHMARK(build_collision_trees)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace bspc::testing
