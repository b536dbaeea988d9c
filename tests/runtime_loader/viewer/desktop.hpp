#pragma once

#include <gtest/gtest.h>

#include "runtime_loader/viewer/process.hpp"
#include "runtime_loader/viewer/screen.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {

/// bspview's window, filling a display of its own.
class Desktop {
public:
    /// The command ends with the viewer's options.
    Desktop(const support::GameFolder& folder, const std::vector<std::string>& command)
        : folder_(folder), screen_(folder), viewer_(folder, screen_.command_for(sized(command))) {}

    void wait_for_map(const std::string& path) {
        viewer_.wait_for_err("loaded " + path);
        send({"mousemove", "160", "120"});
    }

    Process& viewer() { return viewer_; }

    /// In the words of xdotool.
    void send(const std::vector<std::string>& input) { screen_.send(input); }

    /// The first answer may come before the frame that takes in what was sent last.
    Camera camera() {
        std::string line;
        for (int time = 0; time < 2; ++time) {
            send({"key", "p"});
            line = viewer_.wait_for_out("--camera \"");
        }
        return parse_camera(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1)).value();
    }

    Rgba middle() {
        send({"key", "F12"});
        const std::string line = viewer_.wait_for_err("saved ");
        const std::string name = line.substr(line.rfind(' ') + 1);
        return formats::read_image(name, folder_.read(name)).faces.at(0).at(160, 120);
    }

private:
    static std::vector<std::string> sized(std::vector<std::string> command) {
        command.insert(command.end(), {"--size", "320x240"});
        return command;
    }

    const support::GameFolder& folder_;
    Screen screen_;
    Process viewer_;
};

}  // namespace bspview::testing
