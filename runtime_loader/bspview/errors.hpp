#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace bspview {

/// The command is wrong.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file cannot be used.
class Failure : public std::runtime_error {
public:
    Failure(const std::filesystem::path& path, const std::string& reason)
        : std::runtime_error(path.string() + ": " + reason) {}
};

}  // namespace bspview
