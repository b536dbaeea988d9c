// Quake 3's `animMap`, as a stage for each frame whose condition says when it shows.

#include <fmt/core.h>

#include <algorithm>

#include "decl/frames.hpp"
#include "expression/variables.hpp"
#include "material/image_reader.hpp"
#include "material/stage_reader.hpp"

namespace decl {

Expression frame_condition(const Expression& condition, std::size_t frame, std::size_t count, float rate) {
    const auto number = [](std::size_t value) { return Instruction::constant(static_cast<float>(value)); };
    std::vector<Instruction> program{load(Variable::time), Instruction::constant(std::max(rate, 0.0F)),
                                     {Opcode::multiply},   number(count),
                                     {Opcode::remainder},  number(frame),
                                     {Opcode::equal}};
    if (condition != Expression(1)) {
        std::ranges::copy(condition.program(), std::back_inserter(program));
        program.push_back({Opcode::logical_and});
    }
    return Expression(program);
}

void read_anim_map(StageDraft& draft) {
    // As many as in DarkPlaces, which has the most.
    constexpr std::size_t kMostFrames = 64;
    Parser& parser = draft.parser;
    draft.frame_rate = parser.number();
    draft.stage.texture.image = read_image(parser);
    draft.has_image = true;
    if (draft.keyword.is("animClampMap")) {
        draft.stage.texture.wrap = Wrap::clamp;
    }
    draft.later_frames.clear();
    while (parser.line_continues()) {
        draft.later_frames.push_back(read_image(parser));
    }
    if (draft.later_frames.size() >= kMostFrames) {
        parser.report(rules::kSuspiciousValue, draft.keyword.span,
                      fmt::format("only the first {} frames are shown; use fewer", kMostFrames));
        draft.later_frames.resize(kMostFrames - 1);
    }
    parser.end_tech3_line();
}

void add_later_frames(StageDraft& draft) {
    if (draft.later_frames.empty()) {
        return;
    }
    const std::size_t count = draft.later_frames.size() + 1;
    std::vector<Stage> frames(count - 1, draft.stage);
    for (std::size_t frame = 1; frame < count; ++frame) {
        frames[frame - 1].texture.image = std::move(draft.later_frames[frame - 1]);
        frames[frame - 1].condition = frame_condition(draft.stage.condition, frame, count, draft.frame_rate);
    }
    draft.stage.condition = frame_condition(draft.stage.condition, 0, count, draft.frame_rate);
    draft.companions.insert(draft.companions.begin(), frames.begin(), frames.end());
}

}  // namespace decl
