#pragma once

#include <cstdint>
#include <vector>

#include "project/declaration_inputs.hpp"

namespace bspc {

enum class CheckDepth : std::uint8_t {
    text,      ///< Declarations and entities. All faults that have fixes are among these.
    geometry,  ///< Also compiles each map, if the base game is there.
};

/// The faults of one game's operands, each once, before the user's rules and baseline are applied.
std::vector<decl::Diagnostic> find_faults(Workspace& workspace, const DeclarationInputs& inputs, CheckDepth depth);

}  // namespace bspc
