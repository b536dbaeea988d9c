#include "project/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <limits>
#include <sstream>

#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "platform/environment.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

using Option = options::Option<Settings>;
using options::whole_number;
using Value = const std::string&;

constexpr int kLargestInt = std::numeric_limits<int>::max();

/// The index of a word among the names. If it is none of them, throws UsageError with the nearest or with all.
template <typename Range, typename Name = std::identity>
std::size_t choose(std::string_view word, std::string_view what, const Range& rows, Name name_of = {}) {
    constexpr std::size_t kMostListed = 8;
    decl::NearestName nearest(word);
    std::string all;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::string_view name = std::invoke(name_of, rows[i]);
        if (decl::equals_ignoring_case(name, word)) {
            return i;
        }
        nearest.consider(name);
        all.append(i == 0 ? "; choose from " : ", ").append(name);
    }
    const bool list_all = !nearest.best() && rows.size() <= kMostListed;
    throw UsageError(fmt::format("unknown {} '{}'{}", what, word, list_all ? all : decl::did_you_mean(nearest.best())));
}

void set_dialect(Settings& settings, Value name) {
    settings.dialect = &decl::dialects()[choose(name, "dialect", decl::dialects(), &decl::Dialect::name)];
}

void set_format(Settings& settings, Value name) {
    settings.format = static_cast<Format>(choose(name, "format", std::array{"text", "json", "sarif", "github"}));
}

void set_rule(Settings& settings, Value value) {
    constexpr std::array<std::string_view, 4> kLevels{"note", "warning", "error", "off"};
    std::string text = value;
    std::erase(text, ' ');
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) {
        throw UsageError(fmt::format("expected RULE=LEVEL, such as missing-image=off, but found '{}'", value));
    }
    const decl::Rule& rule = all_rules()[choose(text.substr(0, equals), "rule", all_rules(), &decl::Rule::name)];
    const std::size_t level = choose(text.substr(equals + 1), "level", kLevels);
    settings.levels[std::string(rule.name)] =
        kLevels[level] == "off" ? std::nullopt : std::optional(static_cast<decl::Severity>(level));
}

void set_emit(Settings& settings, Value kinds) {
    using Kind = std::pair<std::string_view, bool CompileOptions::*>;
    constexpr std::array kKinds{Kind{"bmap", &CompileOptions::emit_bmap}, Kind{"proc", &CompileOptions::emit_proc},
                                Kind{"gltf", &CompileOptions::emit_gltf}, Kind{"cm", &CompileOptions::emit_cm},
                                Kind{"aas", &CompileOptions::emit_aas}};
    for (const Kind& kind : kKinds) {
        settings.compile.*kind.second = false;
    }
    std::istringstream list(kinds + ',');
    for (std::string name; std::getline(list, name, ',');) {
        std::erase(name, ' ');
        const auto* kind = std::ranges::find(kKinds, name, &Kind::first);
        if (kind == kKinds.end()) {
            throw options::Expected("any of bmap, proc, gltf, cm and aas");
        }
        settings.compile.*kind->second = true;
    }
    settings.chooses_outputs = true;
}

void set_visibility(Settings& settings, Value name) {
    constexpr std::array<std::string_view, 3> kEfforts{"none", "fast", "full"};
    const auto* effort = std::ranges::find(kEfforts, name);
    if (effort == kEfforts.end()) {
        throw options::Expected("none, fast or full");
    }
    settings.compile.visibility = static_cast<Visibility>(effort - kEfforts.begin());
}

void set_light(Settings& settings, Value name) {
    const auto* effort = std::ranges::find(kBakingNames, name);
    if (effort == kBakingNames.end()) {
        throw options::Expected("none, fast or full");
    }
    settings.compile.light = static_cast<Baking>(effort - kBakingNames.begin());
}

template <bool Settings::* member>
void flag(Settings& settings, Value value) {
    settings.*member = value == "true";
}

template <bool CompileOptions::* member, bool when_given = true>
void compile_flag(Settings& settings, Value value) {
    settings.compile.*member = (value == "true") == when_given;
}

template <auto member>
void text(Settings& settings, Value value) {
    settings.*member = value;
}

template <auto member, int lowest, int highest>
void number(Settings& settings, Value value) {
    settings.*member = whole_number(value, lowest, highest);
}

template <auto member, int lowest, int highest>
void compile_number(Settings& settings, Value value) {
    settings.compile.*member = whole_number(value, lowest, highest);
}

template <std::optional<Settings::Path> Settings::* member>
void one_path(Settings& settings, Value value) {
    settings.*member = typed_path(value);
}

template <std::vector<Settings::Path> Settings::* member>
void another_path(Settings& settings, Value value) {
    (settings.*member).push_back(typed_path(value));
}

constexpr std::array kAllOptions{
    Option{{"game", "DIR", "a game folder; repeat it, and later ones override earlier ones"},
           another_path<&Settings::game_folders>},
    Option{{"follow-links", "", "follow links that lead out of the game folders"}, flag<&Settings::follow_links>},
    Option{{"dialect", "native|doom3|bfg|darkmod|xreal|quake3", "the engine whose rules apply; native by default"},
           set_dialect},
    Option{{"format", "text|json|sarif|github", "how faults are reported; text by default"}, set_format},
    Option{{"rule", "RULE=LEVEL", "set a rule to off, note, warning or error"}, set_rule},
    Option{{"werror", "", "treat warnings as errors"}, flag<&Settings::werror>},
    Option{{"baseline", "FILE", "leave out the faults that this file lists"}, one_path<&Settings::baseline>},
    Option{{"all-faults", "", "as text, list repeated warnings in full"}, flag<&Settings::all_faults>},
    Option{{"quiet", "", "print no progress, and as text only errors", 'q'}, flag<&Settings::quiet>},
    Option{{"help", "", "show this help", 'h'}, flag<&Settings::help>},
    Option{{"version", "", "show the version"}, flag<&Settings::version>},

    Option{{"output", "FILE.bmap", "where the .bmap goes; other outputs take its folder and stem", 'o'},
           one_path<&Settings::output>},
    Option{{"out-dir", "DIR", "put the outputs there, each under its map's path in the game"},
           one_path<&Settings::out_dir>},
    Option{{"emit", "bmap,proc,gltf,cm,aas", "what to write, any of these; bmap by default"}, set_emit},
    Option{{"vis", "none|fast|full", "how tight the visibility table is; fast by default"}, set_visibility},
    Option{{"light", "none|fast|full", "how finely light is baked; by default fast for Quake's kin"}, set_light},
    Option{{"chunk-size", "UNITS", "how wide a chunk may be; beats worldspawn's chunk_size"},
           compile_number<&CompileOptions::chunk_size, kLeastChunkSize, kGreatestChunkSize>},
    Option{{"agents", "NAMES", "also bake a navigation mesh for each; player is built in"},
           [](Settings& settings, Value names) { settings.compile.agents = names; }},
    Option{{"screen-height", "PIXELS", "the screen that mip levels are chosen for; 1080 by default"},
           compile_number<&CompileOptions::screen_height, 64, 16384>},
    Option{{"fov", "DEGREES", "that screen's vertical field of view; 60 by default"},
           compile_number<&CompileOptions::field_of_view, 1, 150>},
    Option{{"raw-textures", "", "store textures as RGBA8, with no block compression"},
           compile_flag<&CompileOptions::compress_textures, false>},
    Option{{"threads", "N", "how many threads to use; one per core by default"}, number<&Settings::threads, 0, 1024>},
    Option{{"report", "FILE.json", "write each stage's time and counts"}, one_path<&Settings::report>},
    Option{{"allow-leaks", "", "compile a map that leaks, so that it can be viewed"},
           compile_flag<&CompileOptions::allow_leaks>},
    Option{{"overview", "FILE.png", "draw a plan of the areas, portals and leaks"}, one_path<&Settings::overview>},
    Option{{"debug-portals", "", "add a translucent surface on each areaportal"},
           compile_flag<&CompileOptions::debug_portals>},
    Option{{"opencl", "", "make terrain on a GPU, through OpenCL; the result is the same"},
           compile_flag<&CompileOptions::opencl>},
    Option{{"compress", "", "compress the .bmap, which takes longer to write and to load"},
           compile_flag<&CompileOptions::compress>},
    Option{{"revision", "LABEL", "a label for the .bmap to carry, such as a commit's name"}, text<&Settings::revision>},
    Option{{"watch", "", "compile again whenever a map or anything that it uses changes"}, flag<&Settings::watch>},
    Option{{"depfile", "FILE", "write what the outputs depend on, for Make or Ninja"}, one_path<&Settings::depfile>},
    Option{{"no-cache", "", "neither read nor write the cache"}, flag<&Settings::no_cache>},
    Option{{"cache-dir", "DIR", "where the cache is; $XDG_CACHE_HOME/bspc by default"}, one_path<&Settings::cache_dir>},
    Option{{"cache-size", "MB", "how large the cache may grow; 2048 by default"},
           number<&Settings::cache_megabytes, 1, 1 << 24>},

    Option{{"skip-maps", "PATH", "leave out this map, or the maps in this folder, unless named"},
           another_path<&Settings::skipped_maps>},
    Option{{"write-baseline", "FILE", "record every fault in this file, for --baseline"},
           one_path<&Settings::new_baseline>},
    Option{{"fix", "", "first mend the faults whose fix is certain, in place"}, flag<&Settings::fix>},
    Option{{"list-rules", "", "list the rules, and check nothing"}, flag<&Settings::list_rules>},
    Option{{"set", "NAME=VALUE", "give a variable a value; any name will do"},
           [](Settings& settings, Value value) { settings.variables.push_back(value); }},
    Option{{"json", "", "print one JSON object"}, flag<&Settings::json>},
    Option{{"sources", "", "list its sources, and those of each texture and mesh"}, flag<&Settings::sources>},
    Option{{"rays", "N", "how many sight lines to try; 100000 by default"}, number<&Settings::rays, 0, kLargestInt>},
    Option{{"seed", "N", "which lines they are; 1 by default"}, number<&Settings::seed, 0, kLargestInt>},
    Option{{"name", "NAME", "which of a file's declarations to show; the first by default"}, text<&Settings::name>},
    Option{{"play", "CLIP[,CLIP]", "the clip that an animated model plays, or two to blend"}, text<&Settings::play>},
    Option{{"blend", "SHARE", "the second clip's share, from 0 to 1; 0.5 by default"}, text<&Settings::blend>},
    Option{{"agent", "NAME", "who walks the paths; the map's first agent by default"}, text<&Settings::agent>},
    Option{{"why", "NAME", "list: give the chain that leads to this file or declaration"}, text<&Settings::why>},
    Option{{"keep", "FILE", "a list of names and patterns that count as used, such as what scripts load"},
           another_path<&Settings::keep_lists>},
    Option{{"trenchbroom", "", "also write a game configuration for TrenchBroom"}, flag<&Settings::for_trenchbroom>},
    Option{{"netradiant", "", "also write a build menu for NetRadiant"}, flag<&Settings::for_netradiant>},
    Option{{"ci", "", "also write a GitHub Actions workflow that checks the game"}, flag<&Settings::for_ci>},
};

}  // namespace

void Settings::assign(const options::Assignment& assignment) {
    std::ranges::find(kAllOptions, assignment.name, &Option::name)->assign(*this, assignment);
    assigned[assignment.name] = assignment.value;
    barred_outputs.erase(assignment.name);
}

std::optional<decl::Severity> Settings::severity_of(const decl::Diagnostic& diagnostic) const {
    const auto level = levels.find(diagnostic.rule);
    const std::optional severity = level != levels.end() ? level->second : diagnostic.severity;
    return werror && severity == decl::Severity::warning ? decl::Severity::error : severity;
}

bool Settings::has_engine_files() const {
    return dialect->id != decl::DialectId::xreal && dialect->id != decl::DialectId::quake3;
}

std::span<const options::Option<Settings>> all_options() {
    return kAllOptions;
}

std::filesystem::path typed_path(const std::string& value) {
    // No shell expands the `~` of `--out-dir=~/baked`, of an editor's command, or of a bspc.cfg.
    const std::string home = platform::home_folder().string();
    if ((value == "~" || value.starts_with("~/")) && !home.empty()) {
        return home + value.substr(1);
    }
    if (value.empty() || value.starts_with('~')) {
        throw options::Expected("a path in full, or one that starts with './'");
    }
    return value;
}

}  // namespace bspc
