#pragma once

// The viewer's side of module.h.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "bspview/live_module.hpp"
#include "navigation/pathfinder.hpp"

namespace bspview {

/// The functions that a module calls, and what its calls in one level have left.
struct Host : BspviewHost, Playground {
    struct Agent {
        explicit Agent(navigation::Mesh opened) : mesh(std::move(opened)), finder(mesh) {}

        navigation::Mesh mesh;
        navigation::Pathfinder finder;
    };

    explicit Host(const Playground& playground);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    /// An error that has been reported is not reported again, since the next frame would only repeat it.
    void report(const std::string& error);

    // Of the last frame.
    Lines lines;
    std::vector<std::pair<bmap::Point, std::string>> labels;
    bool has_set_camera = false;

    std::set<std::string> reported;
    /// For each portal that the module has set, whether it was open before.
    std::map<std::uint32_t, bool> portals_before;
    std::set<std::uint32_t> closed_doors;
    /// Each is opened when it is first asked for a path.
    std::map<std::string, Agent, std::less<>> agents;
    std::vector<BspviewVector> path;
    /// Copies that end with a NUL, of the map's texts that the module has been given.
    std::set<std::string, std::less<>> texts;
};

}  // namespace bspview
