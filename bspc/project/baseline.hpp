#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "decl/diagnostics.hpp"
#include "project/relative_paths.hpp"
#include "project/settings.hpp"

namespace bspc {

/// Faults that a project has agreed to live with. One is known by its file, rule, declaration and the text that it
/// underlines, and not by its line or message, so that it stays known through edits and later releases.
class Baseline {
public:
    /// Throws FileError.
    Baseline(const std::filesystem::path& file, const Settings& settings);
    static void write(const std::filesystem::path& file, std::span<const decl::Diagnostic> diagnostics);

    /// Whether this fault is known. Each entry excuses one fault, so a second one just like it is new.
    bool take(const decl::Diagnostic& diagnostic);

private:
    RelativePaths relative_;
    std::map<std::array<std::string, 4>, std::size_t> remaining_;
};

}  // namespace bspc
