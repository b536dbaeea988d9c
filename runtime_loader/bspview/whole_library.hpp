#pragma once

#include <string_view>

namespace bspview {

/// Whether these bytes are a 64-bit ELF file whose end is missing, or is still zeros. dlopen() maps such a file without
/// looking, and the program dies when it touches the missing part. The system judges all other files itself.
bool is_unfinished_library(std::string_view bytes);

}  // namespace bspview
