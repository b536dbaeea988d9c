#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace bspc::cli {

struct Streams {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
};

inline constexpr int kExitDone = 0;
inline constexpr int kExitFault = 1;  ///< The input has an error, or a file could not be read or written.
inline constexpr int kExitUsage = 2;

/// The whole program. The arguments do not include its name. Returns the exit status.
int run(std::span<const std::string> arguments, const Streams& streams);

/// Says so and ends the process, for where no exception can be thrown or caught. It allocates nothing.
[[noreturn]] void exit_out_of_memory();

}  // namespace bspc::cli
