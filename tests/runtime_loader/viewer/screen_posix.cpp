#include <stdexcept>

#include "runtime_loader/viewer/screen.hpp"

namespace bspview::testing {

struct Screen::State {
    explicit State(const support::GameFolder& place)
        : folder(place),
          server(place, {"Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset"}),
          display("DISPLAY=:" + server.wait_for_out("")) {}

    const support::GameFolder& folder;
    Process server;
    std::string display;
};

Screen::Screen(const support::GameFolder& folder) : state_(std::make_unique<State>(folder)) {}

Screen::~Screen() = default;

std::vector<std::string> Screen::command_for(std::vector<std::string> command) const {
    command.insert(command.begin(), {"env", "-u", "WAYLAND_DISPLAY", state_->display});
    return command;
}

void Screen::send(const std::vector<std::string>& input) const {
    std::vector<std::string> command = command_for({"xdotool"});
    command.insert(command.end(), input.begin(), input.end());
    if (const support::Outcome outcome = Process(state_->folder, command).finish(); outcome.status != 0) {
        throw std::runtime_error("xdotool failed: " + outcome.err);
    }
}

}  // namespace bspview::testing
