#pragma once

#include <gtest/gtest.h>

#include "runtime_loader/viewer/process.hpp"
#include "runtime_loader/viewer/studio.hpp"

namespace bspview::testing {

/// bspview's window, filling a display of its own.
class Desktop {
public:
    /// The command ends with the viewer's options.
    Desktop(const support::GameFolder& folder, const std::vector<std::string>& command)
        : folder_(folder),
          server_(folder, {"Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"}),
          display_("DISPLAY=:" + server_.wait_for_out("")),
          viewer_(folder, on_display(command)) {}

    void wait_for_map(const std::string& path) {
        viewer_.wait_for_err("loaded " + path);
        send({"mousemove", "160", "120"});
    }

    Process& viewer() { return viewer_; }

    void send(std::vector<std::string> input) {
        input.insert(input.begin(), {"env", display_, "xdotool"});
        const support::Outcome outcome = Process(folder_, input).finish();
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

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
    [[nodiscard]] std::vector<std::string> on_display(std::vector<std::string> command) const {
        command.insert(command.begin(), {"env", "-u", "WAYLAND_DISPLAY", display_});
        command.insert(command.end(), {"--size", "320x240"});
        return command;
    }

    const support::GameFolder& folder_;
    Process server_;
    std::string display_;
    Process viewer_;
};

}  // namespace bspview::testing
