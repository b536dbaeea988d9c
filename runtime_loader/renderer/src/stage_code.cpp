#include "stage_code.hpp"

#include <algorithm>

namespace renderer {
namespace {

/// The body of vary(), and the expressions that it calls.
class VaryWriter {
public:
    explicit VaryWriter(const bmap::Map& map) : map_(map) {}

    /// GLSL for the program's value as a wide number, which is 0 if it is not finite.
    std::string value_of(bmap::Program program) {
        if (program.count == 0) {
            return "vec2(0.0)";
        }
        const std::span instructions = program.of(map_.instructions);
        auto same = std::ranges::find_if(functions_, [&](const decl::GlslFunction& function) {
            return std::ranges::equal(function.program, instructions) && program.count > 1;
        });
        if (same == functions_.end()) {
            same = functions_.insert(same, {"expression_" + std::to_string(functions_.size()), instructions});
        }
        return same->name + "_value";
    }

    /// GLSL for whether any of the stages is on.
    std::string any_of(const StageCoder::Stages& stages) {
        std::string text = "(false";
        for (const bmap::Stage* stage : stages) {
            text += " || " + value_of(stage->condition) + ".x != 0.0";
        }
        return text + ")";
    }

    void add(const std::string& statement) { body_ += "    " + statement + ";\n"; }

    [[nodiscard]] bool is_empty() const { return body_.empty(); }

    [[nodiscard]] StageCode finish() const {
        constexpr decl::Instruction kTime{decl::Opcode::variable, static_cast<std::uint32_t>(decl::Variable::time)};
        StageCode code{decl::to_glsl(functions_, map_.tables)};
        code.glsl.source += "void vary(inout Stage stage) {\n";
        for (const auto& [name, program] : functions_) {
            code.glsl.source.append("    vec2 ").append(name).append("_value = finite(").append(name).append("());\n");
            code.reads_time = code.reads_time || std::ranges::count(program, kTime) > 0;
        }
        code.glsl.source += body_ + "}\n";
        const auto variables = decl::default_variables();
        code.glsl.numbers.insert(code.glsl.numbers.begin(), variables.begin(), variables.end());
        return code;
    }

private:
    const bmap::Map& map_;
    std::vector<decl::GlslFunction> functions_;
    std::string body_;
};

void write_transforms(VaryWriter& writer, std::span<const bmap::TextureTransform> transforms, decl::Wrap wrap) {
    writer.add("Motion motion = kStill");
    for (const auto& [kind, s, t] : transforms) {
        const std::string first = writer.value_of(s);
        writer.add("append(motion, " + std::to_string(static_cast<int>(kind)) + ", " + first + ", " +
                   writer.value_of(t) + ")");
    }
    writer.add(std::string("stage.transform = matrix_of(motion, ") + (wrap == decl::Wrap::repeat ? "true)" : "false)"));
}

}  // namespace

const StageCode* StageCoder::code_of(const bmap::Stage& stage, StageRole role, ParameterSet differing) {
    if (differing.none()) {
        return nullptr;
    }
    const auto [entry, is_new] = stages_.try_emplace({&stage, role, differing.to_ullong()});
    std::optional<StageCode>& code = entry->second;
    if (!is_new) {
        return code ? &*code : nullptr;
    }
    const auto differs = [&](bmap::Program program) { return (parameters_read_by(map_, program) & differing).any(); };
    VaryWriter writer(map_);
    for (std::size_t channel = 0; channel < 3 && role != StageRole::cut_out; ++channel) {
        if (differs(stage.color[channel])) {
            writer.add("stage.color[" + std::to_string(channel) + "] = min(to_linear(" +
                       writer.value_of(stage.color[channel]) + ".xxx).x, " +
                       std::to_string(static_cast<int>(brightest_)) + ".0)");
        }
    }
    if (differs(stage.color[3])) {
        writer.add("stage.color.a = " + writer.value_of(stage.color[3]) + ".x");
    }
    if (differs(stage.alpha_test)) {
        writer.add("stage.alpha_test.y = -stage.alpha_test.x * " + writer.value_of(stage.alpha_test) + ".x");
    }
    const std::span transforms = stage.transforms.of(map_.transforms);
    if (std::ranges::any_of(transforms, [&](const auto& each) { return differs(each.s) || differs(each.t); })) {
        write_transforms(writer, transforms, stage.wrap);
    }
    if (differs(stage.condition)) {
        writer.add("if (!" + writer.any_of({&stage}) + ") " +
                   (role == StageRole::layer ? "stage.color = vec4(0.0)" : "stage.alpha_test = kNeverPasses"));
    }
    return writer.is_empty() ? nullptr : &code.emplace(writer.finish());
}

const StageCode* StageCoder::code_of_switch(const Stages& off, const Stages& on) {
    const auto [entry, is_new] = switches_.try_emplace({off, on});
    if (is_new) {
        VaryWriter writer(map_);
        writer.add("if (" + writer.any_of(off) + ") stage.alpha_test = kNeverPasses");
        if (!on.empty()) {
            writer.add("if (!" + writer.any_of(on) + ") stage.alpha_test = kNeverPasses");
        }
        entry->second = writer.finish();
    }
    return &entry->second;
}

}  // namespace renderer
