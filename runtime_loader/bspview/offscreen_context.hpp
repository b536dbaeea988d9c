#pragma once

namespace bspview {

/// An OpenGL 3.3 core context that needs no display. It is current while it lives.
class OffscreenContext {
public:
    /// Throws std::runtime_error, with the reason.
    OffscreenContext();
    OffscreenContext(const OffscreenContext&) = delete;
    OffscreenContext& operator=(const OffscreenContext&) = delete;
    ~OffscreenContext();

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace bspview
