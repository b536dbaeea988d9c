#include "programs.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <iterator>
#include <ranges>

#include "built_in_shaders.hpp"
#include "renderer/renderer.hpp"

namespace renderer {
namespace {

using Files = std::vector<std::string_view>;

struct Recipe {
    std::string_view vertex;
    /// Joined in this order, each group after the last.
    std::vector<Files> fragment;
    std::string_view definition;
};

/// In the order of ProgramId.
std::vector<Recipe> recipes() {
    const Files surface{"surface.glsl", "own_stage.glsl", "ripple.glsl", "baked.glsl", "terrain.glsl"};
    const Files layer{"surface.glsl", "own_stage.glsl", "ripple.glsl", "baked.glsl",
                      "terrain.glsl", "parallax.glsl",  "layer.glsl"};
    const Files light{"shadow.glsl", "environment.glsl", "light.glsl"};
    return {
        {"surface.vert", {surface, {"depth.frag"}}},
        {"surface.vert", {surface, {"depth.frag"}}, "CUT_OUT"},
        {"shadow.vert", {{"shadow.frag"}}},
        {"shadow.vert", {{"own_stage.glsl", "shadow.frag"}}, "CUT_OUT"},
        {"surface.vert", {layer, {"layer.frag"}}},
        {"surface.vert", {layer, {"layer.frag"}}, "NORMAL_MAP"},
        {"volume.vert", {light, {"light.frag"}}},
        {"volume.vert", {light, {"light.frag"}}, "BLEND_LIGHT"},
        {"surface.vert", {layer, light, {"lit_layer.frag"}}, "NORMAL_MAP"},
        {"surface.vert", {layer, {"baked_layer.frag"}}, "NORMAL_MAP"},
        {"screen.vert", {{"occlusion.frag"}}},
        {"screen.vert", {{"occlusion_blur.frag"}}},
        {"surface.vert", {surface, {"sky.glsl", "unlit.frag"}}},
        {"surface.vert", {surface, {"unlit.frag"}}, "CUBE"},
        {"screen.vert", {{"fog.frag"}}},
        {"screen.vert", {{"quake_fog.frag"}}},
        {"screen.vert", {{"recode.frag"}}, "TO_SRGB"},
        {"screen.vert", {{"recode.frag"}}},
        {"surface.vert", {surface, {"tint.frag"}}},
        {"probe.vert", {{"baked.glsl", "probe.frag"}}, "PROBE"},
        {"surface.vert", {surface, {"wire.frag"}}},
        {"line.vert", {{"line.frag"}}},
        {"screen.vert", {{"tone_map.frag"}}},
        {"screen.vert", {{"smooth_edges.frag"}}},
    };
}

/// The files that come before a vertex shader.
Files helpers_of(std::string_view vertex) {
    if (vertex == "surface.vert") {
        return {"skin.glsl", "deform.glsl"};
    }
    return vertex == "shadow.vert" ? Files{"skin.glsl"} : Files{};
}

/// In the order of gl::Unit.
constexpr std::array kSamplers{
    "image",         "bump_image",  "diffuse_image", "specular_image", "height_image",  "light_image",
    "falloff_image", "environment", "shadow_map",    "direct_light",   "bounced_light", "light_directions",
    "places",        "faces",       "diffuse_sums",  "specular_sums",  "normal_sums",   "occlusion",
    "scene",         "picture",     "tree",          "beams",          "sprites",       "numbers",
    "rows",          "weights",     "bones",         "shares"};

std::string read_source(const std::filesystem::path& folder, std::string_view name) {
    if (folder.empty()) {
        return std::string(std::ranges::find(kBuiltInShaders, name, &BuiltInShader::name)->text);
    }
    std::ifstream file(folder / name, std::ios::binary);
    if (!file || !std::filesystem::is_regular_file(folder / name)) {
        throw Error((folder / name).string() + " cannot be read");
    }
    return {std::istreambuf_iterator<char>(file), {}};
}

void add_shader(Program& program, GLenum kind, const std::vector<Files>& groups, std::string_view definition,
                const std::filesystem::path& folder) {
    Files files{"common.glsl"};
    std::ranges::copy(groups | std::views::join, std::back_inserter(files));
    std::string source = "#version 330 core\n";
    if (!definition.empty()) {
        source.append("#define ").append(definition).append("\n");
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        source += "\n#line 1 " + std::to_string(i) + "\n" + read_source(folder, files[i]);
    }
    program.attach(kind, source, files);
}

/// The first line is the cause, and the rest mostly follow from it.
template <class GetLog>
std::string first_line_of_log(GLuint name, GetLog get_log) {
    std::array<char, 1024> log{};
    get_log(name, log.size(), nullptr, log.data());
    const std::string text = log.data();
    return text.substr(0, text.find('\n'));
}

}  // namespace

Program::Program() : name_(glCreateProgram()) {}

Program::Program(Program&& other) noexcept
    : name_(std::exchange(other.name_, 0)), uniforms_(std::move(other.uniforms_)) {}

Program::~Program() {
    glDeleteProgram(name_);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what GL holds.
void Program::attach(GLenum kind, const std::string& source, std::span<const std::string_view> files) {
    const GLuint shader = glCreateShader(kind);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(name_, shader);
    glDeleteShader(shader);
    GLint is_compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled == GL_FALSE) {
        std::string legend;
        for (std::size_t i = 0; i < files.size(); ++i) {
            legend.append(i == 0 ? "" : ", ").append(std::to_string(i)).append(" is ").append(files[i]);
        }
        throw Error("a shader does not compile: " + first_line_of_log(shader, glGetShaderInfoLog) + " (" + legend +
                    ")");
    }
}

void Program::link(std::string_view name, std::span<const char* const> captured) {
    glTransformFeedbackVaryings(name_, static_cast<GLsizei>(captured.size()), captured.data(), GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(name_);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
    if (is_linked == GL_FALSE) {
        throw Error(std::string(name) + " does not link: " + first_line_of_log(name_, glGetProgramInfoLog));
    }
    GLint count = 0;
    glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 128> text{};
        GLint size = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(name_, index, text.size(), nullptr, &size, &type, text.data());
        uniforms_[text.data()] = {glGetUniformLocation(name_, text.data()), type};
    }
    use();
    for (int unit = 0; const char* sampler : kSamplers) {
        set(sampler, unit++);
    }
    for (const auto& [block_name, binding] : {std::pair{"Camera", kCameraBinding}, {"Deforms", gl::kDeformsBinding}}) {
        if (const GLuint block = glGetUniformBlockIndex(name_, block_name); block != GL_INVALID_INDEX) {
            glUniformBlockBinding(name_, block, binding);
        }
    }
}

Program::Uniform Program::find(std::string_view name) const {
    const auto found = uniforms_.find(name);
    return found != uniforms_.end() ? found->second : Uniform{};
}

void Program::set(std::string_view name, std::span<const float> values) const {
    const auto [location, type] = find(name);
    const auto is = [&, own = type](GLenum wanted, std::size_t count) {
        return own == wanted && values.size() == count;
    };
    if (is(GL_FLOAT, 1)) {
        glUniform1fv(location, 1, values.data());
    } else if (is(GL_FLOAT_VEC2, 2)) {
        glUniform2fv(location, 1, values.data());
    } else if (is(GL_FLOAT_VEC3, 3)) {
        glUniform3fv(location, 1, values.data());
    } else if (is(GL_FLOAT_VEC4, 4)) {
        glUniform4fv(location, 1, values.data());
    } else if (is(GL_FLOAT_MAT3x2, 6)) {
        glUniformMatrix3x2fv(location, 1, GL_FALSE, values.data());
    } else if (is(GL_FLOAT_MAT3, 9)) {
        glUniformMatrix3fv(location, 1, GL_FALSE, values.data());
    } else if (is(GL_FLOAT_MAT4x3, 12)) {
        glUniformMatrix4x3fv(location, 1, GL_FALSE, values.data());
    } else if (type == GL_FLOAT_MAT4) {
        glUniformMatrix4fv(location, static_cast<GLsizei>(values.size() / 16), GL_FALSE, values.data());
    }
}

void Program::set(std::string_view name, std::span<const int> values) const {
    (values.size() == 1 ? glUniform1iv : glUniform2iv)(find(name).location, 1, values.data());
}

void Program::set(std::string_view name, const StageValue& stage) const {
    const std::string prefix(name);
    set(prefix + ".color", stage.color);
    set(prefix + ".transform", stage.transform);
    set(prefix + ".vertex_color", stage.vertex_color);
    set(prefix + ".alpha_test", stage.alpha_test);
    set(prefix + ".ripple", std::bit_cast<std::array<float, 6>>(stage.ripple));
    set(prefix + ".slot", stage.slot);
}

Programs::Programs(const std::filesystem::path& folder) {
    for (const auto& [vertex, fragment, definition] : recipes()) {
        Program& program = programs_.emplace_back();
        add_shader(program, GL_VERTEX_SHADER, {helpers_of(vertex), {vertex}}, definition, folder);
        add_shader(program, GL_FRAGMENT_SHADER, fragment, definition, folder);
        program.link(fragment.back().back());
    }
    evaluator_start_ = "#version 330 core\n#line 1 0\n" + read_source(folder, "common.glsl") + "\n#line 1 1\n" +
                       std::string(decl::glsl_library()) + "\n#line 1 2\n" + read_source(folder, "evaluate.vert") +
                       "\n#line 1 3\n";
    if (!folder.empty()) {
        // A fault must show now, while the old shaders can stay.
        compile_evaluator("void vary(inout Stage stage) {}").use();
    }
}

Program Programs::compile_evaluator(const std::string& source) const {
    Program program;
    program.attach(GL_VERTEX_SHADER, evaluator_start_ + source,
                   Files{"common.glsl", "libdecl's library", "evaluate.vert", "a stage"});
    program.link("evaluate.vert", std::array{"row[0]", "row[1]", "row[2]"});
    return program;
}

const Program& Programs::use_evaluator(const std::string& source) const {
    auto found = evaluators_.find(source);
    if (found == evaluators_.end()) {
        found = evaluators_.emplace(source, compile_evaluator(source)).first;
    }
    found->second.use();
    return found->second;
}

const Program& Programs::use(ProgramId id) const {
    const Program& program = programs_[static_cast<std::size_t>(id)];
    program.use();
    return program;
}

}  // namespace renderer
