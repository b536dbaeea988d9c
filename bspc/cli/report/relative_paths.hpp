#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace bspc::cli {

/// Gives files' paths from a folder, with forward slashes.
class RelativePaths {
public:
    explicit RelativePaths(const std::filesystem::path& folder);

    /// From the root of the repository that we run in, or else from the current folder. Other files' paths are
    /// absolute.
    static RelativePaths in_repository();

    const std::string& operator()(const std::string& file);

private:
    std::filesystem::path folder_;
    bool may_lead_out_ = true;
    std::map<std::string, std::string> known_;
};

}  // namespace bspc::cli
