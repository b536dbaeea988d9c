#pragma once

#include "project/declaration_inputs.hpp"

namespace bspc {

/// Reads the mesh and the clips that each `model` declaration of the inputs' files names, whether or not a map uses it.
/// The library's own check reports the files that are missing.
decl::Diagnostics check_models(const DeclarationInputs& inputs, unsigned threads);

}  // namespace bspc
