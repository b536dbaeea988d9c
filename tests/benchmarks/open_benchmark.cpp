// Opening a compiled map in the loader: the one that BSPC_BMAP names, or else a generated one.

#include <benchmark/benchmark.h>

#include <cstdlib>

#include "bspc/support/prop_game.hpp"
#include "loader/culler.hpp"

namespace bspc::testing {
namespace {

std::filesystem::path map_path() {
    if (const char* given = std::getenv("BSPC_BMAP")) {
        return given;
    }
    constexpr int kRooms = 16;
    static const support::GameFolder folder{{"rooms.bmap", [] {
                                                 TestMap map = room_grid(kRooms, kRooms);
                                                 for (int x = 32; x < 256 * kRooms; x += 64) {
                                                     for (int y = 32; y < 256 * kRooms; y += 64) {
                                                         map.add(prop(Eigen::Vector3i(x, y, 1).cast<double>()));
                                                     }
                                                 }
                                                 return PropGame().compile(map).result.bmap;
                                             }()}};
    return folder.path() / "rooms.bmap";
}

/// From the path to a world that has been checked and can be culled, and then freeing it.
void open_map(benchmark::State& state) {
    const std::filesystem::path path = map_path();
    for ([[maybe_unused]] const auto iteration : state) {
        const loader::OpenResult result = loader::open(path);
        if (!result.world) {
            state.SkipWithError((path.string() + ": " + result.error).c_str());
            return;
        }
        const loader::Culler culler(*result.world);
        state.counters["instances"] = static_cast<double>(result.world->map().instances.size());
    }
    state.counters["file_bytes"] = static_cast<double>(std::filesystem::file_size(path));
}

BENCHMARK(open_map)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace bspc::testing
