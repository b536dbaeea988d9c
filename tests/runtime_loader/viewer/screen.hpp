#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime_loader/viewer/process.hpp"

namespace bspview::testing {

/// A screen, a keyboard and a mouse that no other test uses meanwhile.
class Screen {
public:
    explicit Screen(const support::GameFolder& folder);
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// The command that runs a program on this screen.
    [[nodiscard]] std::vector<std::string> command_for(std::vector<std::string> command) const;

    /// Gives the viewer's window input, in the words of xdotool. Throws if that fails.
    void send(const std::vector<std::string>& input) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace bspview::testing
