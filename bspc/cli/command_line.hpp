#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace bspc::cli {

struct Assignment {
    std::string option;
    std::string value;   ///< For a flag, `true` or `false`.
    std::string origin;  ///< For messages: "bspc.cfg:3: ", or nothing on the command line.
};

struct CommandLine {
    std::vector<Assignment> assignments;
    std::vector<std::string> operands;
};

// These throw UsageError.
CommandLine parse_command_line(const Command& command, std::span<const std::string> arguments);

/// The file may hold the options of any command.
std::vector<Assignment> parse_configuration(const std::filesystem::path& file, std::string text);

std::string help_for(const Command& command);
std::string general_help();

}  // namespace bspc::cli
