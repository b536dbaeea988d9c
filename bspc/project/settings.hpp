#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bspc/compile.hpp"
#include "options/options.hpp"

namespace bspc {

using options::UsageError;

enum class Format : std::uint8_t { text, json, sarif, github };

/// The options in force for one game: those of its bspc.cfg files, and then the command line's.
struct Settings {
    using Path = std::filesystem::path;

    // The game
    /// From the bottom up: a later one overrides an earlier one.
    std::vector<Path> game_folders;
    /// Those of them that the user named or is working in. The others are base games, which a stranger may have chosen.
    std::vector<Path> own_folders;
    const decl::Dialect* dialect = &decl::dialect(decl::DialectId::native);
    bool follow_links = false;
    std::vector<Path> skipped_maps;
    std::vector<Path> keep_lists;
    /// The darkmod.txt of a mission whose base game was not found.
    std::optional<Path> mission_without_base;

    // Reporting
    Format format = Format::text;
    /// By rule. Nothing turns the rule off.
    std::map<std::string, std::optional<decl::Severity>, std::less<>> levels;
    bool werror = false;
    bool all_faults = false;
    bool quiet = false;
    std::optional<Path> baseline;
    std::optional<Path> new_baseline;

    // Compiling
    CompileOptions compile;
    bool chooses_outputs = false;  ///< Whether `emit` was given.
    std::optional<int> threads;
    std::optional<Path> output;
    std::optional<Path> out_dir;
    std::optional<Path> report;
    std::optional<Path> overview;
    std::optional<Path> depfile;
    std::string revision;
    bool watch = false;
    bool no_cache = false;
    std::optional<Path> cache_dir;
    int cache_megabytes = 2048;

    // For single commands
    std::vector<std::string> variables;
    std::optional<std::string> why;
    std::string agent;
    std::optional<std::string> name;
    std::optional<std::string> play;
    std::optional<std::string> blend;
    int rays = 100'000;
    int seed = 1;
    bool json = false;
    bool sources = false;
    bool for_trenchbroom = false;
    bool for_netradiant = false;
    bool for_ci = false;
    bool list_rules = false;
    bool fix = false;
    bool help = false;
    bool version = false;

    /// The last value of each option, as text.
    std::map<std::string, std::string, std::less<>> assigned;
    /// By option, why its value in a bspc.cfg may not be written to. That stops only a command which would write there.
    std::map<std::string, std::string, std::less<>> barred_outputs;
    /// A note for each line of a bspc.cfg that is not obeyed.
    decl::Diagnostics ignored_lines;

    /// Throws UsageError for a bad value.
    void assign(const options::Assignment& assignment);

    /// The severity that a diagnostic is reported with, or nothing if its rule is off.
    [[nodiscard]] std::optional<decl::Severity> severity_of(const decl::Diagnostic& diagnostic) const;

    /// Whether the dialect's engine loads a .cm and .aas files. A map in `native` may be for any engine.
    [[nodiscard]] bool has_engine_files() const;
};

/// The options of all commands. A bspc.cfg may hold most of them.
std::span<const options::Option<Settings>> all_options();

/// The path that an option's value means: `~` is the home folder. Throws options::Expected.
std::filesystem::path typed_path(const std::string& value);

}  // namespace bspc
