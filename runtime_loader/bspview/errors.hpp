#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "options/options.hpp"

namespace bspview {

using options::UsageError;

/// A file cannot be used.
class Failure : public std::runtime_error {
public:
    Failure(const std::filesystem::path& path, const std::string& reason)
        : std::runtime_error(path.string() + ": " + reason) {}
};

}  // namespace bspview
