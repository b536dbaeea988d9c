#include "stage_rows.hpp"

namespace renderer {

std::size_t StageRows::evaluate(const DrawList& list, const Programs& programs, double time) {
    if (list.evaluations.empty()) {
        return 0;
    }
    // evaluate.vert's outputs.
    constexpr std::size_t kRowBytes = 3 * sizeof(Floats4);
    const auto bytes_of = [](std::size_t rows) { return static_cast<GLsizeiptr>(rows * kRowBytes); };
    glBindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, rows_.buffer());
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, bytes_of(list.row_count), nullptr, GL_STREAM_COPY);

    glBindVertexArray(array_);
    gl::fill(GL_ARRAY_BUFFER, parameters_, list.parameters, GL_STREAM_DRAW);
    for (GLuint third = 0; third < 3; ++third) {
        glEnableVertexAttribArray(third);
        glVertexAttribPointer(third, 4, GL_FLOAT, GL_FALSE, sizeof(bmap::Parameters),
                              gl::offset(third * sizeof(Floats4)));
    }

    glEnable(GL_RASTERIZER_DISCARD);
    for (const auto& [stage, instances, first_row] : list.evaluations) {
        const auto [numbers, is_new] = numbers_.try_emplace(stage->code);
        if (is_new) {
            numbers->second.fill(stage->code->glsl.numbers, GL_STATIC_DRAW);
        }
        numbers->second.bind(gl::Unit::numbers, GL_R32F);
        const Program& program = programs.use_evaluator(stage->code->glsl.source);
        program.set("stage", *stage);
        program.set("time", decl::glsl_time(time));
        glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, rows_.buffer(), bytes_of(first_row),
                          bytes_of(instances.count));
        glBeginTransformFeedback(GL_POINTS);
        glDrawArrays(GL_POINTS, static_cast<GLint>(instances.first), static_cast<GLsizei>(instances.count));
        glEndTransformFeedback();
    }
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    rows_.bind(gl::Unit::rows, GL_RGBA32F);
    return list.evaluations.size();
}

}  // namespace renderer
