#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gl.hpp"
#include "materials.hpp"

namespace renderer {

/// A linked program. A uniform that it lacks may be set, to no effect.
class Program {
public:
    Program();
    Program(Program&& other) noexcept;
    Program& operator=(Program&&) = delete;
    ~Program();

    /// Throws Error, with the driver's log, in which `files` name the source strings.
    void attach(GLenum kind, const std::string& source, std::span<const std::string_view> files);
    /// Transform feedback takes the `captured` outputs, one after another.
    void link(std::string_view name, std::span<const char* const> captured = {});

    void use() const { glUseProgram(name_); }
    /// The same program must be in use. The uniform's own type says how many numbers it takes.
    void set(std::string_view name, std::span<const float> values) const;
    void set(std::string_view name, std::span<const int> values) const;
    void set(std::string_view name, const StageValue& stage) const;
    void set(std::string_view name, float value) const { set(name, std::span(&value, 1)); }
    void set(std::string_view name, int value) const { set(name, std::span(&value, 1)); }

private:
    struct Uniform {
        GLint location = -1;
        GLenum type = GL_NONE;
    };

    [[nodiscard]] Uniform find(std::string_view name) const;

    GLuint name_ = 0;
    std::map<std::string, Uniform, std::less<>> uniforms_;
};

enum class ProgramId : std::uint8_t {
    depth,
    cut_out,
    shadow,
    cut_out_shadow,
    layer,
    bumped_layer,
    light,
    blend_light,
    lit_layer,
    baked_layer,
    occlusion,
    occlusion_blur,
    unlit,
    unlit_cube,
    fog,
    quake_fog,
    to_srgb,
    to_linear,
    tint,
    probe,
    wire,
    line,
    tone_map,
    smooth_edges,
};

/// Where every program looks for its Camera block.
inline constexpr GLuint kCameraBinding = 0;

class Programs {
public:
    /// From the GLSL in that folder, or the built-in if it is empty. Throws Error.
    explicit Programs(const std::filesystem::path& folder = {});

    const Program& use(ProgramId id) const;
    /// evaluate.vert with the source of a StageCode. Each source is compiled when it is first used.
    const Program& use_evaluator(const std::string& source) const;

    [[nodiscard]] std::size_t evaluator_count() const { return evaluators_.size(); }

private:
    [[nodiscard]] Program compile_evaluator(const std::string& source) const;

    std::vector<Program> programs_;
    /// All of an evaluator but its stage's source.
    std::string evaluator_start_;
    mutable std::map<std::string, Program> evaluators_;
};

}  // namespace renderer
