#pragma once

#include "formats/cm.hpp"
#include "surfaces/level.hpp"

namespace bspc {

/// What an id Tech 4 engine collides with: the world, and then each brush entity. The result views the level's
/// materials. It reports nothing, so it may run beside other stages.
std::vector<formats::CmModel> build_collision_models(const Level& level, const decl::Dialect& dialect);

/// Logs the models' counts, and warns if the dialect's engine has no room for them all.
void report_collision_models(std::span<const formats::CmModel> models, const MapSource& source, Context& context);

}  // namespace bspc
