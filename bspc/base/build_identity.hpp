#pragma once

#include "bspc/hash.hpp"

namespace bspc {

/// Differs whenever the program does, or a library that it has loaded. A version number would not: it stays the same
/// while a stage is being changed, and says nothing of the system's image decoders.
const Hash& build_identity();

}  // namespace bspc
