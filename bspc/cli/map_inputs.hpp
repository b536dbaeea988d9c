#pragma once

#include <cstddef>

#include "cli/declaration_inputs.hpp"

namespace bspc::cli {

/// Reports all that compiling the inputs' maps to a .proc would, and writes nothing. Returns how many there were.
std::size_t check_maps(const DeclarationInputs& inputs, unsigned threads, Report& report);

}  // namespace bspc::cli
