#pragma once

#include <span>

#include "bspview/session.hpp"

struct GLFWwindow;

namespace bspview {

struct Key {
    /// GLFW's. It is 0 for what is only listed.
    int code = 0;
    /// Empty for one that is listed with another.
    const char* label = "";
    const char* help = "";
    void (*press)(Session&) = nullptr;
    /// For one that switches something on and off.
    bool (*is_on)(const Session&) = nullptr;
};

std::span<const Key> keys();

/// The keyboard and the mouse of one window.
class Controls {
public:
    /// Takes the window's user pointer, and its key and scroll callbacks.
    Controls(GLFWwindow* window, Session& session);

    /// Turns by what is held, and plays a frame with it. While time is stopped, only the camera moves.
    void update(double seconds);

private:
    [[nodiscard]] Input held() const;

    GLFWwindow* window_;
    Session& session_;
    bool was_looking_ = false;
    std::array<double, 2> last_cursor_{};
};

}  // namespace bspview
