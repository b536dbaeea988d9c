#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command_line.hpp"
#include "decl/diagnostics.hpp"
#include "decl/dialect.hpp"

namespace bspc::cli {

enum class Format : std::uint8_t { text, json, sarif, github };

/// The options in force for one game: those of its bspc.cfg files, and then the command line's.
class Settings {
public:
    /// Later assignments beat earlier ones. Throws UsageError for a bad value of a common option.
    Settings(std::vector<std::filesystem::path> game_folders, std::vector<Assignment> assignments);

    [[nodiscard]] std::span<const std::filesystem::path> game_folders() const { return game_folders_; }
    [[nodiscard]] const decl::Dialect& dialect() const { return *dialect_; }
    [[nodiscard]] Format format() const { return format_; }

    /// The severity that a diagnostic is reported with, or nothing if its rule is off.
    [[nodiscard]] std::optional<decl::Severity> severity_of(const decl::Diagnostic& diagnostic) const;

    [[nodiscard]] bool flag(std::string_view option) const { return value(option) == "true"; }
    [[nodiscard]] std::optional<std::string> value(std::string_view option) const;
    [[nodiscard]] std::vector<std::string> values(std::string_view option) const;

    /// Throws UsageError unless the value, if there is one, is a whole number in this range.
    [[nodiscard]] std::optional<int> integer(std::string_view option, int lowest, int highest) const;

private:
    void set_rule(const Assignment& assignment);

    std::vector<std::filesystem::path> game_folders_;
    std::vector<Assignment> assignments_;
    const decl::Dialect* dialect_ = &decl::dialect(decl::DialectId::native);
    Format format_ = Format::text;
    bool werror_ = false;
    std::map<std::string, std::optional<decl::Severity>, std::less<>> levels_;
};

}  // namespace bspc::cli
