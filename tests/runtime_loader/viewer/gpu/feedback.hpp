#pragma once

// Runs a vertex shader for its outputs. It needs a current context, which frees all that is made here.

#include <epoxy/gl.h>

#include <span>
#include <string>
#include <vector>

namespace bspview::testing {

class Feedback {
public:
    /// The source comes after the version, and has the output `vec4 results[vectors]`. Throws with the driver's log.
    Feedback(const std::string& source, std::size_t vectors);

    /// Fills the buffer sampler of that name.
    template <class Array>
    void set_texels(const char* sampler, GLenum format, const Array& array) {
        set_bytes(sampler, format, std::as_bytes(std::span(array)));
    }

    /// The results of each vertex in turn.
    [[nodiscard]] std::vector<float> run(std::size_t vertices) const;

private:
    void set_bytes(const char* sampler, GLenum format, std::span<const std::byte> bytes);

    GLuint program_;
    std::size_t vectors_;
    GLint units_ = 0;
};

}  // namespace bspview::testing
