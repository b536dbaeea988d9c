#pragma once

#include <vector>

#include "draw_list.hpp"
#include "gl.hpp"
#include "renderer/renderer.hpp"
#include "sprites.hpp"
#include "stage_rows.hpp"

namespace renderer {

/// The map's triangles and tree on the GPU. Every draw call is made here.
class Geometry {
public:
    explicit Geometry(const bmap::Map& map);

    /// The list whose draws come next. It must stay as it is until they are done. Works out its instances' stages, for
    /// which a complete framebuffer must be bound, and which changes the program in use.
    void use_list(const DrawList& list, const Programs& programs, double time);

    /// With its material's sidedness and deforms, and this polygon offset.
    void draw(const Draw& draw, float polygon_offset);
    /// Both sides, as they were modelled.
    void draw_caster(const Draw& draw);
    /// The far faces of volume.vert's box, whose axes must be right-handed.
    void draw_box();
    /// screen.vert's triangle.
    void draw_screen();
    /// probe.vert's squares, at those near the eye.
    void draw_probes(const bmap::Point& eye);
    void draw_lines(std::span<const Line> lines, const bmap::Point& eye);

    /// Since the last call.
    std::size_t take_draw_calls() { return std::exchange(draw_calls_, 0); }

private:
    void use_deforms(const Draw& draw);
    void draw_elements(const Draw& draw);
    void draw_arrays(const gl::VertexArray& array, GLenum mode, std::size_t count, std::size_t copies = 1);

    const bmap::Map& map_;
    const DrawList* list_ = nullptr;
    gl::Buffer vertices_;
    gl::Buffer atlas_coordinates_;
    gl::Buffer indices_;
    gl::Buffer instances_;
    gl::Buffer probes_;
    gl::Buffer line_ends_;
    gl::VertexArray surface_array_;
    gl::VertexArray probe_array_;
    gl::VertexArray line_array_;
    gl::VertexArray empty_array_;
    gl::Table tree_;
    StageRows rows_;
    gl::Table weights_;
    gl::Table bones_;
    Sprites sprites_;
    gl::Table sprite_corners_;
    gl::Buffer deform_block_;
    /// What that block holds.
    Deforms deforms_;
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
    std::vector<GLint> bases_;
    std::size_t draw_calls_ = 0;
};

}  // namespace renderer
