// Loads a compiled map and prints what is visible from a point, with no GL.

#include <cstdint>
#include <iostream>
#include <map>
#include <sstream>
#include <string_view>

#include "loader/culler.hpp"

namespace {

bool parse(const char* text, double& number) {
    std::istringstream stream(text);
    return stream >> number && stream.eof();
}

/// The compiler's table, which holds for the whole chunk and for every direction.
void print_table_row(const loader::World& world, std::int32_t chunk) {
    std::cout << "chunks that may be seen:";
    for (const bmap::Range run : world.visible_from(chunk)) {
        for (const std::uint32_t other : run.indices()) {
            std::cout << ' ' << other;
        }
    }
    std::cout << '\n';
}

/// What a renderer would draw in one frame.
void print_frame(const bmap::Map& map, const loader::Visible& visible) {
    std::map<std::string_view, std::size_t> triangles;
    const auto add = [&](const bmap::Surface& surface, std::size_t indices) {
        triangles[map.text(map.materials[surface.material].name)] += indices / 3;
    };
    for (const std::uint32_t index : visible.clusters) {
        const bmap::Cluster& cluster = map.clusters[index];
        add(map.surfaces[cluster.surface], cluster.indices.count);
    }
    for (const loader::Batch& batch : visible.batches) {
        const bmap::Surface& surface = map.surfaces[batch.surface];
        add(surface, std::size_t{surface.indices.count} * batch.instances.count);
    }
    std::cout << "chunks in view: " << visible.chunks.size() << "\ninstances in view: " << visible.instances.size()
              << "\ntriangles in view:\n";
    for (const auto& [material, count] : triangles) {
        std::cout << "  " << material << ": " << count << '\n';
    }
}

}  // namespace

int main(int argc, char** argv) {
    bmap::Point eye{};
    double yaw = 0;
    if (argc < 5 || argc > 6 || !parse(argv[2], eye[0]) || !parse(argv[3], eye[1]) || !parse(argv[4], eye[2]) ||
        (argc == 6 && !parse(argv[5], yaw))) {
        std::cerr << "usage: visible_from FILE.bmap X Y Z [YAW]\n";
        return 2;
    }
    const auto [world, error] = loader::open(argv[1]);
    if (!world) {
        std::cerr << argv[1] << ": " << error << '\n';
        return 1;
    }
    const bmap::Leaf leaf = world->locate(eye);
    if (leaf.chunk < 0) {
        std::cout << "that point is in solid space\n";
        return 0;
    }
    std::cout << "area " << leaf.area << ", chunk " << leaf.chunk << '\n';
    print_table_row(*world, leaf.chunk);

    loader::Culler culler(*world);
    print_frame(world->map(), culler.cull(loader::View::looking(eye, yaw, 0, 60, 16.0 / 9)));
    return 0;
}
