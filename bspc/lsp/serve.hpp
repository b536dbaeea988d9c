#pragma once

#include <iosfwd>
#include <vector>

#include "options/options.hpp"

namespace bspc::lsp {

/// Speaks the Language Server Protocol until the client sends `exit` or closes the input. `given` are the command
/// line's options. Returns false if `exit` came before `shutdown`.
bool serve(std::istream& in, std::ostream& out, std::vector<options::Assignment> given);

}  // namespace bspc::lsp
