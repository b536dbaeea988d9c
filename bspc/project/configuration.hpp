#pragma once

// Reads bspc.cfg. A stranger may have written it, so it has less say than the command line.

#include "decl/source.hpp"
#include "project/settings.hpp"

namespace bspc {

class Configuration {
public:
    /// The source is named by the file's path, and paths in it are relative to that. Throws UsageError.
    Configuration(const decl::Source& source, bool is_in_archive);

    /// The folders that its `game` lines name.
    [[nodiscard]] const std::vector<std::filesystem::path>& base_games() const { return base_games_; }

    /// Applies the other lines. Throws UsageError.
    void apply_to(Settings& settings) const;

private:
    void read_line(std::string_view line, const decl::Source& source, decl::Span span);

    std::filesystem::path folder_;
    bool is_in_archive_;
    std::vector<std::filesystem::path> base_games_;
    std::vector<options::Assignment> assignments_;
    decl::Diagnostics ignored_lines_;
};

}  // namespace bspc
