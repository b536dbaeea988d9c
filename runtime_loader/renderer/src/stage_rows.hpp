#pragma once

#include <map>

#include "draw_list.hpp"
#include "programs.hpp"

namespace renderer {

/// The values of the stages that differ by instance: a row for each instance and stage, which never leaves the GPU.
/// A small program writes the rows by transform feedback, so the programs that draw are the same for every material.
class StageRows {
public:
    /// Fills and binds the rows that the list's draws read. Some complete framebuffer must be bound, though nothing is
    /// drawn into it. Returns the number of draw calls.
    std::size_t evaluate(const DrawList& list, const Programs& programs, double time);

private:
    gl::VertexArray array_;
    gl::Buffer parameters_;
    gl::Table rows_;
    std::map<const StageCode*, gl::Table> numbers_;
};

}  // namespace renderer
