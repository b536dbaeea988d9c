#include "bspview/offscreen_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace bspview {
namespace {

/// Mesa's own platform first, and then each device, which is how other vendors' drivers do without a display.
std::vector<EGLDisplay> displays() {
    std::vector<EGLDisplay> found;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) {
            found.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
        }
    }
    return found;
}

EGLContext make_current_context(EGLDisplay display) {
    constexpr std::array kAttributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, kAttributes.data());
    if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglDestroyContext(display, context);
        return EGL_NO_CONTEXT;
    }
    return context;
}

}  // namespace

OffscreenContext::OffscreenContext() {
    const std::string advice = "; install a driver, such as Debian's libegl-mesa0 and libgl1-mesa-dri";
    if (!epoxy_has_egl()) {
        throw std::runtime_error("there is no OpenGL: libEGL is missing" + advice);
    }
    // Mesa would warn of each driver that it tries before the one that works.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    for (EGLDisplay display : displays()) {
        display_ = display;
        context_ = make_current_context(display);
        if (context_ != EGL_NO_CONTEXT) {
            return;
        }
    }
    throw std::runtime_error("there is no OpenGL: no EGL driver gives version 3.3 without a display" + advice);
}

OffscreenContext::~OffscreenContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

}  // namespace bspview
