#pragma once

#include <cstddef>

namespace support {

/// How many times this thread has called operator new.
std::size_t allocations();

}  // namespace support
