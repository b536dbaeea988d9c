#pragma once

#include "cli/command.hpp"

namespace bspc::cli {

inline constexpr Option kThreadsOption{"threads", Option::Kind::value, "N",
                                       "how many threads to use; one per core by default"};
inline constexpr int kMostThreads = 1024;

}  // namespace bspc::cli
