#pragma once

// Writes the GLSL for the parts of a stage that differ from one instance to the next. There is no GL in here.

#include <map>
#include <span>
#include <tuple>

#include "decl/glsl.hpp"
#include "parameters.hpp"

namespace renderer {

struct StageCode {
    /// It defines evaluate.vert's vary(). The numbers start with decl::default_variables().
    decl::Glsl glsl;
    bool reads_time = false;
};

/// A stage that is off is black in a layer, and otherwise fails its alpha test. A cut-out has no colour but its alpha.
enum class StageRole : std::uint8_t { layer, unlit, cut_out };

/// Keeps all that it writes.
class StageCoder {
public:
    using Stages = std::vector<const bmap::Stage*>;

    /// `brightest` is the limit of a linear colour.
    StageCoder(const bmap::Map& map, float brightest) : map_(map), brightest_(brightest) {}

    /// Null if no part of the stage reads one of these parameters.
    const StageCode* code_of(const bmap::Stage& stage, StageRole role, ParameterSet differing);

    /// For a stage that is on where all of `off` are off and, unless `on` is empty, one of `on` is on.
    const StageCode* code_of_switch(const Stages& off, const Stages& on);

private:
    const bmap::Map& map_;
    float brightest_;
    std::map<std::tuple<const bmap::Stage*, StageRole, std::uint64_t>, std::optional<StageCode>> stages_;
    std::map<std::pair<Stages, Stages>, StageCode> switches_;
};

}  // namespace renderer
