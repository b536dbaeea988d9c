#pragma once

#include <cstdio>

namespace platform {

/// A stream that keeps nothing, for a C library that insists on printing. Null if it cannot be opened.
std::FILE* open_null_stream();

}  // namespace platform
