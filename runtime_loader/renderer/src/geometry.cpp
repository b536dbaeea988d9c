#include "geometry.hpp"

#include <bit>

#include "formats/bmap_baked_light.hpp"

namespace renderer {
namespace {

/// surface.vert's locations.
enum Attribute : GLuint {
    position,
    st,
    normal,
    color,
    instance_position,
    instance_axes,
    instance_marks = 8,
    instance_light,
    instance_rows = 11,
    instance_skin,
    atlas_st,
};

/// Steps of the depth buffer for each unit of a material's polygonOffset.
constexpr float kDepthSteps = 8;

struct LineEnd {
    bmap::Vector position;
    bmap::Vector color;
};

/// As common.glsl describes it.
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

/// In the buffer that is bound, from that byte on.
void point_at_instances(std::size_t first) {
    point_at_floats(instance_position, 3, sizeof(Instance), first + offsetof(Instance, position));
    for (GLuint axis = 0; axis < 3; ++axis) {
        point_at_floats(instance_axes + axis, 3, sizeof(Instance),
                        first + offsetof(Instance, axes) + axis * sizeof(bmap::Vector));
    }
    glVertexAttribIPointer(instance_marks, 3, GL_INT, sizeof(Instance), gl::offset(first + offsetof(Instance, area)));
    glVertexAttribIPointer(instance_rows, 2, GL_INT, sizeof(Instance), gl::offset(first + offsetof(Instance, rows)));
    glVertexAttribIPointer(instance_skin, 2, GL_INT, sizeof(Instance),
                           gl::offset(first + offsetof(Instance, first_bone)));
    for (GLuint half = 0; half < 2; ++half) {
        glVertexAttribIPointer(instance_light + half, 3, GL_UNSIGNED_INT, sizeof(Instance),
                               gl::offset(first + offsetof(Instance, light) + half * sizeof(PackedCube) / 2));
    }
}

/// Those from `first` up to the last of an instance's.
void enable_attributes(Attribute first) {
    for (GLuint attribute = first; attribute < atlas_st; ++attribute) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= instance_position ? 1 : 0);
    }
}

}  // namespace

Geometry::Geometry(const bmap::Map& map) : map_(map), sprites_(map) {
    using bmap::Vertex;
    glBindVertexArray(surface_array_);
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, map.indices, GL_STATIC_DRAW);
    gl::fill(GL_ARRAY_BUFFER, vertices_, map.vertices, GL_STATIC_DRAW);
    point_at_floats(position, 3, sizeof(Vertex), offsetof(Vertex, position));
    point_at_floats(st, 2, sizeof(Vertex), offsetof(Vertex, texture));
    point_at_floats(normal, 3, sizeof(Vertex), offsetof(Vertex, normal));
    glVertexAttribPointer(color, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex), gl::offset(offsetof(Vertex, color)));
    enable_attributes(position);
    if (!map.baked_light.coordinates.empty()) {
        gl::fill(GL_ARRAY_BUFFER, atlas_coordinates_, map.baked_light.coordinates, GL_STATIC_DRAW);
        point_at_floats(atlas_st, 2, 0, 0);
        glEnableVertexAttribArray(atlas_st);
    }

    glBindVertexArray(probe_array_);
    glBindBuffer(GL_ARRAY_BUFFER, probes_);
    point_at_instances(0);
    enable_attributes(instance_position);

    glBindVertexArray(line_array_);
    glBindBuffer(GL_ARRAY_BUFFER, line_ends_);
    for (const GLuint attribute : {0, 1}) {
        glEnableVertexAttribArray(attribute);
        point_at_floats(attribute, 3, sizeof(LineEnd), attribute * sizeof(bmap::Vector));
    }
    glBindVertexArray(0);

    tree_.fill(tree_texels(map), GL_STATIC_DRAW);
    weights_.fill(map.animation.weights, GL_STATIC_DRAW);
    sprite_corners_.fill(sprites_.corners, GL_STATIC_DRAW);
    gl::fill(GL_UNIFORM_BUFFER, deform_block_, deforms_, GL_STREAM_DRAW);
}

void Geometry::use_list(const DrawList& list, const Programs& programs, double time) {
    list_ = &list;
    draw_calls_ += rows_.evaluate(list, programs, time);
    gl::fill(GL_ARRAY_BUFFER, instances_, list.instances, GL_STREAM_DRAW);
    bones_.fill(list.bones, GL_STREAM_DRAW);
    bones_.bind(gl::Unit::bones, GL_RGBA32F);
    weights_.bind(gl::Unit::weights, GL_RGBA16UI);
    tree_.bind(gl::Unit::tree, GL_RGBA32I);
    sprite_corners_.bind(gl::Unit::sprites, GL_RGBA32F);
    glBindBufferBase(GL_UNIFORM_BUFFER, gl::kDeformsBinding, deform_block_);
}

void Geometry::use_deforms(const Draw& draw) {
    Deforms wanted = draw.look->deforms;
    if (wanted[0].kind >= Deform::Kind::sprite) {
        wanted[0].sprite_shift = sprites_.shifts.at(draw.surface);
    }
    if (std::exchange(deforms_, wanted) != wanted) {
        gl::fill(GL_UNIFORM_BUFFER, deform_block_, deforms_, GL_STREAM_DRAW);
    }
}

void Geometry::draw(const Draw& draw, float polygon_offset) {
    const decl::Cull cull = draw.material->cull;
    gl::set_enabled(GL_CULL_FACE, cull == decl::Cull::front_sided || cull == decl::Cull::back_sided);
    glCullFace(cull == decl::Cull::back_sided ? GL_FRONT : GL_BACK);
    glFrontFace(draw.is_mirrored ? GL_CW : GL_CCW);
    glPolygonOffset(-polygon_offset, -polygon_offset * kDepthSteps);
    use_deforms(draw);
    draw_elements(draw);
}

void Geometry::draw_caster(const Draw& draw) {
    glDisable(GL_CULL_FACE);
    glPolygonOffset(0, 0);
    draw_elements(draw);
}

void Geometry::draw_elements(const Draw& draw) {
    // GL 3.3 has no base instance, so the attributes move instead.
    glBindVertexArray(surface_array_);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    point_at_instances(draw.instances.first * sizeof(Instance));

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

void Geometry::draw_probes(const bmap::Point& eye) {
    // In the distances between nodes. More probes would hide the level.
    constexpr double kReach = 8;
    std::vector<Instance> balls;
    for (const bmap::Probe& probe : map_.baked_light.probes) {
        const bmap::Bake& bake = *bmap::bake_of(map_);
        if (const bmap::Point offset = difference(bmap::place_of(bake, probe), eye);
            length(offset) < kReach * bake.probe_spacing) {
            balls.push_back({.position = to_floats(offset), .light = light_of(probe)});
        }
    }
    gl::fill(GL_ARRAY_BUFFER, probes_, balls, GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE);
    draw_arrays(probe_array_, GL_TRIANGLE_STRIP, 4, balls.size());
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

void Geometry::draw_arrays(const gl::VertexArray& array, GLenum mode, std::size_t count, std::size_t copies) {
    glPolygonOffset(0, 0);
    glBindVertexArray(array);
    glDrawArraysInstanced(mode, 0, static_cast<GLsizei>(count), static_cast<GLsizei>(copies));
    ++draw_calls_;
}

}  // namespace renderer
