#pragma once

#include <set>
#include <variant>

#include "surfaces/level.hpp"

namespace bspc {

struct CompiledLevel {
    Level level;
    /// Only where the options ask for a .bmap or a glTF.
    std::optional<bmap::Map> map;
    /// For each of that map's textures, the names of the files that it was made from.
    std::vector<std::set<std::string>> texture_sources;
    Plan plan;
};

/// There is no level. The reasons have been reported as errors, and the plan shows where they are.
struct FailedLevel {
    Plan plan;
};

/// Calls each stage in turn. The input must outlive the result. Throws BeyondLimit.
std::variant<CompiledLevel, FailedLevel> run_pipeline(const Input& input, Context& context);

/// Throws BeyondLimit for what shows before any geometry is made.
void check_limits(const formats::Map& map);

}  // namespace bspc
