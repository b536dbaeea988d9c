// An .fgd has no escapes: a string ends at the next quote, and a name at the next delimiter.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "decl/text.hpp"
#include "formats/map.hpp"
#include "project/init/setup.hpp"
#include "project/json.hpp"

namespace bspc {
namespace {

/// The classes that the compiler reads, for a game that does not declare them.
constexpr std::string_view kCompilerClasses = R"(
entityDef worldspawn {
    "editor_mins" "?"
    "editor_usage" "The world's brushes."
    "editor_var baked_light" "How finely light is baked: none, fast or full."
    "editor_var agents" "The agents that get a navigation mesh, such as player."
}
entityDef func_static {
    "editor_mins" "?" "editor_color" "0 0.5 0.8"
    "editor_usage" "Brushes that stay in place, and do not seal the map."
}
entityDef func_group {
    "editor_mins" "?" "editor_color" "0 0.5 0.8"
    "editor_usage" "Brushes that are part of the world."
}
entityDef info_player_start {
    "editor_mins" "-16 -16 0" "editor_maxs" "16 16 64" "editor_color" "1 0 0"
    "editor_usage" "Where the player starts."
    "editor_var angle" "The way that the player faces, in degrees."
}
entityDef light {
    "editor_mins" "-8 -8 -8" "editor_maxs" "8 8 8" "editor_color" "0 1 0"
    "editor_usage" "A light."
    "editor_var light_radius" "How far an id Tech 4 light reaches along each axis, such as 300 300 300."
    "editor_color _color" "Its colour."
}
entityDef misc_model {
    "editor_mins" "-16 -16 0" "editor_maxs" "16 16 32" "editor_color" "1 0.5 0.25"
    "editor_usage" "A model or an object that stays in place."
    "editor_model model" "A model's file."
    "editor_var object" "An object's declaration."
    "editor_var angle" "Its yaw, in degrees."
}
)";

/// The .fgd type for `editor_KIND KEY`. The other kinds are strings.
struct KeyKind {
    std::string_view kind;
    std::string_view type;
    std::string_view choices;
};

constexpr std::array kKeyKinds{
    KeyKind{"editor_bool", "choices", R"( = [ 0 : "No" 1 : "Yes" ])"},
    KeyKind{"editor_color", "color1"},
    KeyKind{"editor_float", "float"},
};

/// An editor draws lines between the entities that these join.
constexpr std::string_view kLinkKeys = R"(@BaseClass = bspc_named
[
    name(target_source) : "name"
    target(target_destination) : "target"
]
)";

bool is_fgd_name(std::string_view name) {
    const bool is_number = name.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
    return !is_number && name == one_line(name) && name.find_first_of(" ()[]?;:,=\"") == std::string_view::npos &&
           name.find_first_of("/+@") != 0;
}

std::string fgd_string(std::string_view text) {
    std::string line = one_line(text);
    std::ranges::replace(line, '"', '\'');
    // Some readers would take a last backslash for an escape.
    return fmt::format("\"{}{}\"", line, line.ends_with('\\') ? " " : "");
}

std::optional<std::vector<double>> three_numbers(const decl::EntityDef& def, std::string_view key) {
    std::vector<double> numbers = formats::parse_numbers(def.find(key).value_or(""));
    const bool is_sound =
        numbers.size() == 3 && std::ranges::all_of(numbers, [](double n) { return std::abs(n) < 1e6; });
    return is_sound ? std::optional(std::move(numbers)) : std::nullopt;
}

/// Definitions of damage, of sizes of AI and so on are no entities.
bool is_placeable(const decl::EntityDef& def) {
    const auto is_for_editor = [](const auto& pair) { return decl::starts_with_ignoring_case(pair.key, "editor_"); };
    return def.find("editor_visibility") != "hidden" &&
           (def.find("spawnclass") || def.find("model") || std::ranges::any_of(def.pairs, is_for_editor));
}

/// The usage runs on through `editor_usage1`, `editor_usage2` and so on.
std::string usage_of(const decl::EntityDef& def) {
    std::string usage(def.find("editor_usage").value_or(""));
    for (int number = 1; const auto more = def.find(fmt::format("editor_usage{}", number)); ++number) {
        usage.append(" ").append(*more);
    }
    return usage;
}

/// The size and the model of a point class. The model is an expression of TrenchBroom's, in which `model` is the key.
std::string looks_of(const decl::EntityDef& def, const formats::GameFiles& files) {
    std::string looks;
    const auto low = three_numbers(def, "editor_mins");
    if (const auto high = three_numbers(def, "editor_maxs"); low && high) {
        looks += fmt::format(" size({:.0f}, {:.0f})", fmt::join(*low, " "), fmt::join(*high, " "));
    }
    if (const formats::GameFile* model = files.find(def.find("model").value_or(""))) {
        looks += fmt::format(R"( model({{ "path": {} }}))", Json(one_line(model->name)).dump());
    } else if (def.find("editor_model model")) {
        looks += R"( model({ "path": model }))";
    }
    return looks;
}

/// The lines for a definition's keys, by key in lower case.
std::map<std::string, std::string> keys_of(const decl::EntityDef& def) {
    std::map<std::string, std::string> lines;
    for (const auto& [pair_key, help] : def.pairs) {
        const std::size_t space = std::min(pair_key.find(' '), pair_key.size());
        const std::string kind = decl::to_lower(pair_key.substr(0, space));
        const std::string_view key = decl::trimmed(std::string_view(pair_key).substr(space));
        // DarkRadiant's `editor_setKeyValue` describes nothing.
        if (!kind.starts_with("editor_") || kind == "editor_setkeyvalue" || !is_fgd_name(key) || key == "name" ||
            key == "target") {
            continue;
        }
        const auto* row = std::ranges::find(kKeyKinds, kind, &KeyKind::kind);
        const KeyKind known = row != kKeyKinds.end() ? *row : KeyKind{.type = "string"};
        const std::optional<std::string_view> value = def.find(key);
        lines.emplace(decl::to_lower(key),
                      fmt::format("    {}({}) : {} : {}: {}{}\n", key, known.type, fgd_string(key),
                                  value ? fgd_string(*value) + ' ' : "", fgd_string(help), known.choices));
    }
    return lines;
}

class FgdWriter {
public:
    explicit FgdWriter(const DeclaredGame& game) : game_(game) {}

    /// Adds its parents first. A class lists only the keys in which it differs from its first parent, since a large
    /// game's classes share hundreds.
    void add(const decl::EntityDef& def) {
        if (!seen_.insert(def.name).second) {
            return;
        }
        std::map<std::string, std::string> inherited;
        std::string base = def.name == "worldspawn" ? "" : " base(bspc_named)";
        if (!def.parents.empty() && is_fgd_name(def.parents.front())) {
            const decl::Lookup<decl::EntityDef> parent = game_.library.entity_def(def.parents.front());
            if (parent.status == decl::Status::declared) {
                add(parent.value);
            }
            // It is not there yet if the two inherit from each other.
            if (written_.contains(def.parents.front())) {
                inherited = keys_of(parent.value);
                base = fmt::format(" base({})", def.parents.front());
            }
        }
        const bool has_brushes = def.find("editor_mins") == "?" || def.name == "worldspawn";
        text_ += is_placeable(def) ? (has_brushes ? "\n@SolidClass" : "\n@PointClass") : "\n@BaseClass";
        text_ += base + color_of(def) + (has_brushes ? "" : looks_of(def, game_.files));
        text_ += fmt::format(" = {} : {}\n[\n", def.name, fgd_string(usage_of(def)));
        for (const auto& [key, line] : keys_of(def)) {
            text_ += inherited[key] != line ? line : "";
        }
        text_ += "]\n";
        written_.insert(def.name);
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    static std::string color_of(const decl::EntityDef& def) {
        std::optional<std::vector<double>> color = three_numbers(def, "editor_color");
        if (!color) {
            return "";
        }
        const double scale = 255 / std::max(1.0, std::ranges::max(*color));
        for (double& channel : *color) {
            channel = channel > 0 ? channel * scale : 0;
        }
        return fmt::format(" color({:.0f})", fmt::join(*color, " "));
    }

    const DeclaredGame& game_;
    std::set<std::string> seen_;
    std::set<std::string> written_;
    std::string text_ = "// Made by 'bspc init' from the game's entityDefs.\n\n" + std::string(kLinkKeys);
};

}  // namespace

void add_fgd(DeclaredGame& game, const std::filesystem::path& file, Setup& setup) {
    const std::string name = "<built in>";
    game.analysis.replace(game.analysis.add(name, decl::DeclType::entity_def), {name, std::string(kCompilerClasses)});
    FgdWriter writer(game);
    std::vector<std::string> left_out;
    for (const decl::Declaration& declaration : game.all(decl::DeclType::entity_def)) {
        const decl::Lookup<decl::EntityDef> def = game.library.entity_def(declaration.name);
        if (def.status != decl::Status::declared || !is_placeable(def.value)) {
            continue;
        }
        if (is_fgd_name(def.value.name)) {
            writer.add(def.value);
        } else {
            left_out.push_back(def.value.name);
        }
    }
    setup.files.push_back({file, writer.text()});
    if (!left_out.empty()) {
        setup.steps.push_back(fmt::format(
            "An .fgd cannot hold the name of the class {}. Type such a classname by hand.", first_and_count(left_out)));
    }
}

}  // namespace bspc
