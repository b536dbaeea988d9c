#pragma once

#include <vector>

#include "draw_list.hpp"
#include "gl.hpp"
#include "renderer/renderer.hpp"

namespace renderer {

/// The map's triangles and tree on the GPU. Every draw call is made here.
class Geometry {
public:
    explicit Geometry(const bmap::Map& map);

    /// The list must stay as it is until the frame ends.
    void start_frame(const DrawList& list);

    /// With its material's sidedness, and this polygon offset.
    void draw(const Draw& draw, float polygon_offset);
    /// The far faces of volume.vert's box, whose axes must be right-handed.
    void draw_box();
    /// screen.vert's triangle.
    void draw_screen();
    void draw_lines(std::span<const Line> lines, const bmap::Point& eye);

    [[nodiscard]] std::size_t draw_calls() const { return draw_calls_; }

private:
    void draw_arrays(const gl::VertexArray& array, GLenum mode, std::size_t count);

    const bmap::Map& map_;
    const DrawList* list_ = nullptr;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    gl::Buffer instances_;
    gl::Buffer line_ends_;
    gl::VertexArray surface_array_;
    gl::VertexArray line_array_;
    gl::VertexArray empty_array_;
    gl::Table tree_;
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
    std::vector<GLint> bases_;
    std::size_t draw_calls_ = 0;
};

}  // namespace renderer
