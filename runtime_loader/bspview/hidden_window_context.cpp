// An OffscreenContext for a system with no EGL: the context of a window that is never shown.

#include <GLFW/glfw3.h>

#include <stdexcept>

#include "bspview/offscreen_context.hpp"

namespace bspview {

OffscreenContext::OffscreenContext() {
    GLFWwindow* window = nullptr;
    if (glfwInit() == GLFW_TRUE) {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        window = glfwCreateWindow(1, 1, "bspview", nullptr, nullptr);
        glfwDefaultWindowHints();
    }
    if (window == nullptr) {
        throw std::runtime_error("there is no OpenGL 3.3; install the driver of the graphics card");
    }
    glfwMakeContextCurrent(window);
    context_ = window;
}

OffscreenContext::~OffscreenContext() {
    glfwDestroyWindow(static_cast<GLFWwindow*>(context_));
}

}  // namespace bspview
