#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace bspc::cli {

/// What `bspc dmap` asks of a compile.
struct DmapWords {
    /// The output is a .proc, unless the command line has --emit.
    bool is_dmap = false;
    bool no_flood = false;
    bool no_curves = false;
};

void compile_maps(Invocation& invocation, std::span<const std::string> operands, const DmapWords& words);

std::span<const Option> compile_options() noexcept;

}  // namespace bspc::cli
