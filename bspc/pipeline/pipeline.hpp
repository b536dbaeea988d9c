#pragma once

#include <set>
#include <variant>

#include "formats/cm.hpp"
#include "lighting/shadows/shadows.hpp"
#include "navigation/aas/aas.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// What only an id Tech 4 engine needs. Each part is there only if the options ask for its file.
struct EngineParts {
    std::vector<ShadowVolume> shadows;
    std::vector<formats::CmModel> collision_models;
    std::vector<BuiltAas> aas;
};

struct CompiledLevel {
    Level level;
    /// Only where the options ask for a .bmap or a glTF.
    std::optional<bmap::Map> map;
    /// For each of that map's textures, the names of the files that it was made from.
    std::vector<std::set<std::string>> texture_sources;
    Plan plan;
    EngineParts engine;
    /// As in CompileResult.
    bool lacks_light = false;
    /// For the overview, which needs no .bmap.
    bmap::Settlement settlement;
};

/// There is no level. The reasons have been reported as errors, and the plan shows where they are.
struct FailedLevel {
    Plan plan;
};

enum class Goal : std::uint8_t {
    level,
    /// Stop after the last stage that can find a fault in the map, and give a FailedLevel even if there is none.
    faults,
};

/// Calls each stage in turn. The input must outlive the result. Throws BeyondLimit.
std::variant<CompiledLevel, FailedLevel> run_pipeline(const Input& input, Context& context, Goal goal = Goal::level);

/// Throws BeyondLimit for what shows before any geometry is made.
void check_limits(const formats::Map& map);

}  // namespace bspc
