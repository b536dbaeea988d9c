#pragma once

#include <filesystem>
#include <string>

namespace platform {

/// Sets a variable for this program and for those that it starts. An empty value removes the variable.
void set_environment(const std::string& name, const std::string& value);

/// The file of the running program, with no links in its path.
std::filesystem::path program_path();

}  // namespace platform
