#include "bspview/capture.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "formats/files.hpp"

namespace bspview {
namespace {

/// Is bound while it lives.
class Canvas {
public:
    explicit Canvas(Size size) {
        glGenRenderbuffers(1, &pixels_);
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_);
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(1, &pixels_);
    }

private:
    GLuint pixels_ = 0;
    GLuint framebuffer_ = 0;
};

formats::Image blank(Size size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
            std::vector<formats::Rgba>(static_cast<std::size_t>(size.width) * size.height)};
}

formats::Rgba mean_of_square(const formats::Image& image, std::size_t left, std::size_t top, std::size_t side) {
    const std::size_t count = side * side;
    formats::Rgba mean{0, 0, 0, 255};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        std::size_t sum = count / 2;
        for (std::size_t y = top; y < top + side; ++y) {
            for (std::size_t x = left; x < left + side; ++x) {
                sum += image.at(x, y)[channel];
            }
        }
        mean[channel] = static_cast<std::uint8_t>(sum / count);
    }
    return mean;
}

}  // namespace

Capture capture(Viewer& viewer, Size size, int supersample) {
    const Size large{size.width * supersample, size.height * supersample};
    const Canvas canvas(large);
    Capture result{blank(size), viewer.draw(large, Viewer::Textures::waited_for)};
    formats::Image bottom_up = blank(large);
    glReadPixels(0, 0, large.width, large.height, GL_RGBA, GL_UNSIGNED_BYTE, bottom_up.pixels.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw renderer::Error(error == GL_OUT_OF_MEMORY ? "OpenGL has run out of memory"
                                                        : fmt::format("OpenGL reports the error {:#x}", error));
    }
    for (std::size_t y = 0; y < result.image.height; ++y) {
        for (std::size_t x = 0; x < result.image.width; ++x) {
            result.image.at(x, size.height - 1 - y) =
                mean_of_square(bottom_up, x * supersample, y * supersample, supersample);
        }
    }
    return result;
}

void save_png(const std::filesystem::path& path, const formats::Image& image) {
    try {
        formats::write_file_atomically(path, formats::write_png(image));
    } catch (const formats::FileError& error) {
        throw Failure(path, error.what());
    }
}

}  // namespace bspview
