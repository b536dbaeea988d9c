#include "runtime_loader/viewer/gpu/feedback.hpp"

#include <array>
#include <stdexcept>

namespace bspview::testing {
namespace {

template <class Generate>
GLuint generated(Generate generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

}  // namespace

Feedback::Feedback(const std::string& source, std::size_t vectors) : program_(glCreateProgram()), vectors_(vectors) {
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    const std::array texts{"#version 330 core\n", source.c_str()};
    glShaderSource(shader, texts.size(), texts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
    const char* output = "results";
    glTransformFeedbackVaryings(program_, 1, &output, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program_);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program_, GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE) {
        std::array<std::array<char, 1024>, 2> logs{};
        glGetShaderInfoLog(shader, 1024, nullptr, logs[0].data());
        glGetProgramInfoLog(program_, 1024, nullptr, logs[1].data());
        throw std::runtime_error(std::string(logs[0].data()) + logs[1].data());
    }
    glUseProgram(program_);
}

void Feedback::set_bytes(const char* sampler, GLenum format, std::span<const std::byte> bytes) {
    const GLuint buffer = generated(glGenBuffers);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
    glActiveTexture(GL_TEXTURE0 + units_);
    glBindTexture(GL_TEXTURE_BUFFER, generated(glGenTextures));
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
    glUniform1i(glGetUniformLocation(program_, sampler), units_++);
}

std::vector<float> Feedback::run(std::size_t vertices) const {
    // GL draws only with a complete framebuffer.
    const GLuint pixel = generated(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, pixel);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, generated(glGenFramebuffers));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    glBindVertexArray(generated(glGenVertexArrays));

    std::vector<float> results(4 * vectors_ * vertices);
    const auto size = static_cast<GLsizeiptr>(results.size() * sizeof(float));
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, generated(glGenBuffers));
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, size, nullptr, GL_STREAM_READ);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(vertices));
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, size, results.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error("OpenGL reports the error " + std::to_string(error));
    }
    return results;
}

}  // namespace bspview::testing
