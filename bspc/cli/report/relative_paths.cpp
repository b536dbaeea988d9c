#include "cli/report/relative_paths.hpp"

#include "cli/invocation.hpp"

namespace bspc::cli {

namespace fs = std::filesystem;

RelativePaths::RelativePaths(const fs::path& folder) : folder_(identity_of(folder)) {}

RelativePaths RelativePaths::in_repository() {
    std::error_code ignored;
    fs::path root = fs::current_path();
    while (root.has_relative_path() && !fs::exists(root / ".git", ignored)) {
        root = root.parent_path();
    }
    RelativePaths paths(root.has_relative_path() ? root : fs::current_path());
    paths.may_lead_out_ = false;
    return paths;
}

const std::string& RelativePaths::operator()(const std::string& file) {
    const auto [place, is_new] = known_.try_emplace(file);
    if (is_new && !file.empty()) {
        const fs::path whole = identity_of(file);
        const fs::path relative = whole.lexically_proximate(folder_);
        place->second = (may_lead_out_ || *relative.begin() != ".." ? relative : whole).generic_string();
    }
    return place->second;
}

}  // namespace bspc::cli
