#pragma once

#include <string>
#include <string_view>

namespace bspview {

/// Whether these bytes are a 64-bit ELF file or a DLL whose end is missing, or is still zeros. The system may map such
/// a file without looking, and the program dies when it touches the missing part. The system judges all other files
/// itself.
bool is_unfinished_library(std::string_view bytes);

/// GCC marks C++'s inline variables as unique in the whole process, so new code would be bound to the old code's
/// values, and the old code would never be unloaded. This makes such symbols of an ELF file weak, as -fno-gnu-unique
/// does. Returns whether there were any.
bool weaken_unique_symbols(std::string& bytes);

}  // namespace bspview
