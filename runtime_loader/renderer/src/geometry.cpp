#include "geometry.hpp"

#include <bit>

namespace renderer {
namespace {

/// surface.vert's locations.
enum Attribute : GLuint { position, st, normal, color, instance_position, instance_axes, instance_marks = 8 };

/// Steps of the depth buffer for each unit of a material's polygonOffset.
constexpr float kDepthSteps = 8;

struct LineEnd {
    bmap::Vector position;
    bmap::Vector color;
};

/// As surface.glsl reads it.
std::vector<std::array<std::int32_t, 4>> tree_texels(const bmap::Map& map) {
    std::vector<std::array<std::int32_t, 4>> texels;
    for (const bmap::Node& node : map.nodes) {
        texels.push_back(std::bit_cast<std::array<std::int32_t, 4>>(from_eye(node.plane, {})));
        auto& links = texels.emplace_back();
        for (std::size_t side = 0; side < 2; ++side) {
            const std::int32_t child = node.children[side];
            links[side] = child >= 0 ? child : -2 - map.leaves[-1 - child].chunk;
            links[2 + side] = child >= 0 ? -1 : map.leaves[-1 - child].area;
        }
    }
    return texels;
}

void point_at_floats(GLuint attribute, GLint count, GLsizei stride, std::size_t offset) {
    glVertexAttribPointer(attribute, count, GL_FLOAT, GL_FALSE, stride, gl::offset(offset));
}

}  // namespace

Geometry::Geometry(const bmap::Map& map) : map_(map) {
    using bmap::Vertex;
    glBindVertexArray(surface_array_);
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, map.indices, GL_STATIC_DRAW);
    gl::fill(GL_ARRAY_BUFFER, vertices_, map.vertices, GL_STATIC_DRAW);
    point_at_floats(position, 3, sizeof(Vertex), offsetof(Vertex, position));
    point_at_floats(st, 2, sizeof(Vertex), offsetof(Vertex, texture));
    point_at_floats(normal, 3, sizeof(Vertex), offsetof(Vertex, normal));
    glVertexAttribPointer(color, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), gl::offset(offsetof(Vertex, color)));
    for (GLuint attribute = position; attribute <= instance_marks; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= instance_position ? 1 : 0);
    }

    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_ends_);
    for (const GLuint attribute : {0, 1}) {
        glEnableVertexAttribArray(attribute);
        point_at_floats(attribute, 3, sizeof(LineEnd), attribute * sizeof(bmap::Vector));
    }
    glBindVertexArray(0);

    tree_.fill(tree_texels(map), GL_STATIC_DRAW);
}

void Geometry::start_frame(const DrawList& list) {
    list_ = &list;
    draw_calls_ = 0;
    gl::fill(GL_ARRAY_BUFFER, instances_, list.instances, GL_STREAM_DRAW);
    tree_.bind(gl::Unit::tree, GL_RGBA32I);
}

void Geometry::draw(const Draw& draw, float polygon_offset) {
    const decl::Cull cull = draw.material->cull;
    gl::set_enabled(GL_CULL_FACE, cull == decl::Cull::front_sided || cull == decl::Cull::back_sided);
    glCullFace(cull == decl::Cull::back_sided ? GL_FRONT : GL_BACK);
    glFrontFace(draw.is_mirrored ? GL_CW : GL_CCW);
    glPolygonOffset(-polygon_offset, -polygon_offset * kDepthSteps);

    // GL 3.3 has no base instance, so the attributes move instead.
    glBindVertexArray(surface_array_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    const std::size_t first = draw.instances.first * sizeof(Instance);
    point_at_floats(instance_position, 3, sizeof(Instance), first + offsetof(Instance, position));
    for (GLuint axis = 0; axis < 3; ++axis) {
        point_at_floats(instance_axes + axis, 3, sizeof(Instance),
                        first + offsetof(Instance, axes) + axis * sizeof(bmap::Vector));
    }
    glVertexAttribIPointer(instance_marks, 3, GL_INT, sizeof(Instance), gl::offset(first + offsetof(Instance, area)));

    counts_.clear();
    offsets_.clear();
    for (const bmap::Range run : draw.runs.of(list_->runs)) {
        counts_.push_back(static_cast<GLsizei>(run.count));
        offsets_.push_back(gl::offset(run.first * sizeof(std::uint16_t)));
    }
    bases_.assign(counts_.size(), static_cast<GLint>(map_.surfaces[draw.surface].vertices.first));
    if (counts_.size() == 1) {
        glDrawElementsInstancedBaseVertex(GL_TRIANGLES, counts_[0], GL_UNSIGNED_SHORT, offsets_[0],
                                          static_cast<GLsizei>(draw.instances.count), bases_[0]);
    } else {
        glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_SHORT, offsets_.data(),
                                      static_cast<GLsizei>(counts_.size()), bases_.data());
    }
    ++draw_calls_;
}

void Geometry::draw_box() {
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    glFrontFace(GL_CCW);
    draw_arrays(empty_array_, GL_TRIANGLE_STRIP, 14);
}

void Geometry::draw_screen() {
    glDisable(GL_CULL_FACE);
    draw_arrays(empty_array_, GL_TRIANGLES, 3);
}

void Geometry::draw_lines(std::span<const Line> lines, const bmap::Point& eye) {
    std::vector<LineEnd> ends;
    for (const Line& line : lines) {
        ends.push_back({from_eye(line.from, eye), line.color});
        ends.push_back({from_eye(line.to, eye), line.color});
    }
    gl::fill(GL_ARRAY_BUFFER, line_ends_, ends, GL_STREAM_DRAW);
    draw_arrays(line_array_, GL_LINES, ends.size());
}

void Geometry::draw_arrays(const gl::VertexArray& array, GLenum mode, std::size_t count) {
    glPolygonOffset(0, 0);
    glBindVertexArray(array);
    glDrawArrays(mode, 0, static_cast<GLsizei>(count));
    ++draw_calls_;
}

}  // namespace renderer
