#pragma once

#include "base/stage_log.hpp"
#include "input/faults.hpp"

namespace bspc {

/// What every stage is given besides its input values.
struct Context {
    const decl::Library& library;
    /// Among them are the game's files and the cache.
    const CompileOptions& options;
    Faults faults;
    StageLog& log;
};

}  // namespace bspc
