#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace platform {

/// A variable's value, in UTF-8 on Windows. Empty if it is not set.
std::string environment(const std::string& name);

/// Sets a variable for this program and for those that it starts. An empty value removes the variable.
void set_environment(const std::string& name, const std::string& value);

/// What `~` stands for. Empty if it is not known.
std::filesystem::path home_folder();

/// Where the system has programs keep the user's caches, unless XDG_CACHE_HOME names another place.
std::filesystem::path usual_cache_folder();

/// The file of the running program, with no links in its path.
std::filesystem::path program_path();

/// The program's file, and those of the libraries that it needs in order to start.
std::vector<std::filesystem::path> program_files();

}  // namespace platform
