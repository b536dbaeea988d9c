#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "decl/diagnostics.hpp"

namespace bspc {

/// Gives the paths of diagnostics' files from a folder, with forward slashes.
class RelativePaths {
public:
    explicit RelativePaths(const std::filesystem::path& folder);

    /// From the root of the repository that we run in, or else from the current folder. Other files' paths are
    /// absolute.
    static RelativePaths in_repository();

    const std::string& operator()(const decl::Diagnostic& diagnostic);

private:
    std::filesystem::path folder_;
    bool may_lead_out_ = true;
    std::map<std::string, std::string> known_;
};

}  // namespace bspc
