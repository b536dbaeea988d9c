#include "project/relative_paths.hpp"

#include "project/game_paths.hpp"

namespace bspc {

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

const std::string& RelativePaths::operator()(const decl::Diagnostic& diagnostic) {
    const std::string& file = diagnostic.file;
    const auto [place, is_new] = known_.try_emplace(file);
    if (is_new && !file.empty()) {
        // A link that was not followed is itself the place of the fault.
        const fs::path path = file;
        const fs::path whole =
            diagnostic.message == kLinkRefusal ? identity_of(path.parent_path()) / path.filename() : identity_of(path);
        const fs::path relative = whole.lexically_proximate(folder_);
        place->second = (may_lead_out_ || *relative.begin() != ".." ? relative : whole).generic_string();
    }
    return place->second;
}

}  // namespace bspc
