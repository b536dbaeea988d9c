// Half a million objects in one hall: baking them, and culling views of them.

#include <benchmark/benchmark.h>

#include <random>

#include "bspc/support/compiled.hpp"
#include "bspc/support/prop_game.hpp"
#include "loader/culler.hpp"

namespace bspc::testing {
namespace {

constexpr int kInstances = 500'000;
constexpr int kWidth = 131'072;

const PropGame& game() {
    static const PropGame game(R"(object o0 { model crate.obj  scale 0.5 to 1.5  lod 1000 model low.obj }
                                  object o1 { model crate.obj  skin red  height 64  lod 1000 model low.obj }
                                  object o2 { model low.obj })");
    return game;
}

formats::Map scattered(int count) {
    TestMap map;
    map.add_room({0, 0, 0}, {kWidth, kWidth, 1024}).add_light({8, 8, 8});
    std::mt19937 random(1);
    for (int i = 0; i < count; ++i) {
        const Vec3 origin = to_vector(
            {static_cast<double>(1 + random() % (kWidth - 2)), static_cast<double>(1 + random() % (kWidth - 2)), 1});
        map.add(prop(origin, {{"name", "func_static_" + std::to_string(i)},
                              {"object", "o" + std::to_string(i % 3)},
                              {"angle", std::to_string(random() % 360)}}));
    }
    return parse(map.text());
}

std::string bake(const formats::Map& map, benchmark::UserCounters* seconds = nullptr) {
    decl::Diagnostics diagnostics;
    CompileResult result = game().compile(map, {}, diagnostics);
    for (const StageReport& stage : result.stages) {
        if (seconds != nullptr && stage.seconds > 0.05) {
            (*seconds)[stage.name] = stage.seconds;
        }
    }
    return std::move(result.bmap);
}

/// The whole compile, from the parsed map to the file's bytes.
void bake_instances(benchmark::State& state) {
    const formats::Map map = scattered(kInstances);
    for ([[maybe_unused]] const auto iteration : state) {
        state.counters["file_bytes_each"] = static_cast<double>(bake(map, &state.counters).size()) / kInstances;
    }
}

loader::World& world() {
    static loader::World world(bmap::read(bake(scattered(kInstances))).map.value());
    return world;
}

void cull_instances(benchmark::State& state) {
    loader::Culler culler(world());
    double drawn = 0;
    double step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const double along = kWidth / 4.0 + std::fmod(16 * step++, kWidth / 2.0);
        drawn += static_cast<double>(
            culler.cull(loader::View::looking({along, along, 64}, step, 0, 60, 16.0 / 9)).instances.size());
    }
    state.counters["drawn"] = {drawn, benchmark::Counter::kAvgIterations};
}

void add_move_and_remove(benchmark::State& state) {
    const std::uint32_t object = world().find_object("o0").value();
    double step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const double along = 64 + std::fmod(97 * step++, kWidth - 128);
        const loader::InstanceId id = world().add(object, {{along, 500, 1}});
        world().move(id, {{500, along, 1}});
        world().remove(id);
    }
}

BENCHMARK(bake_instances)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(cull_instances)->Unit(benchmark::kMillisecond)->Iterations(2000);
BENCHMARK(add_move_and_remove)->Iterations(200'000);

}  // namespace
}  // namespace bspc::testing
