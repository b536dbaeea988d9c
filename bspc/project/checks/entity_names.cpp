#include "project/checks/entity_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "project/rules.hpp"
#include "project/words.hpp"

namespace bspc {
namespace {

/// For suggestions, in one map.
constexpr std::size_t kMostNamesCompared = 5'000'000;

/// The sides of a team game, which one entity may be alone on.
constexpr std::array<std::string_view, 8> kSides{"red",  "blue",   "free",   "neutral",
                                                 "axis", "allies", "aliens", "humans"};

/// As `netname`, `scriptname`, Unvanquished's `alias`, and The Dark Mod's `set name on flame`.
bool may_give_a_name(const std::string& key, const KnownClass& known) {
    if (known.families.has(decl::KeyFamily::quake)) {
        return key.find("name") != std::string::npos || key == "alias" || known.type_of(key).is_name;
    }
    return key.starts_with("set name on ") || key == "spawn_name";
}

template <typename Names>
std::optional<std::string> nearest_other(std::string_view name, const Names& names, std::size_t& compared) {
    compared += names.size();
    decl::NearestName nearest(name);
    for (auto each = names.begin(); each != names.end() && compared <= kMostNamesCompared; ++each) {
        if (!decl::equals_ignoring_case(each->first, name)) {
            nearest.consider(each->first);
        }
    }
    return nearest.best() && is_slip(name, *nearest.best()) ? std::optional<std::string>(nearest.best()) : std::nullopt;
}

}  // namespace

EntityNames::EntityNames(const formats::Map& map, std::span<const int> entities, KnownClasses& classes,
                         const MapGame& game, bool minds_case)
    : game_(game), minds_case_(minds_case) {
    for (const int number : entities) {
        add_entity(map.entities[number], classes.of(map.entities[number]));
    }
}

void EntityNames::add_entity(const formats::MapEntity& entity, const KnownClass& known) {
    for (const auto& [key, value, span] : entity.properties) {
        if (known.is_name(key)) {
            names_[decl::to_lower(value)].insert(value);
        } else if (may_give_a_name(decl::to_lower(key), known)) {
            other_names_.insert(decl::to_lower(value));
        }
    }
    if (const auto name = entity.find("name") == nullptr ? known.defaults.find("name") : std::nullopt) {
        other_names_.insert(decl::to_lower(*name));
    }
    const auto* team = entity.find("team");
    ++teams_[decl::to_lower(team != nullptr ? team->value : known.defaults.find("team").value_or(""))];
}

/// A script may spawn an entity, or rename one, with any string that it holds.
bool EntityNames::is_in_a_script(const std::string& name) {
    if (!script_strings_) {
        script_strings_.emplace();
        std::vector<const formats::GameFile*> files = game_.files.list("script");
        files.push_back(game_.files.find(stem_of(game_.map_name) + ".script"));
        std::erase(files, nullptr);
        for (const formats::GameFile* file : files) {
            try {
                const decl::Source script(file->name, game_.files.read(*file));
                for (const std::string_view word : words_of(script.text())) {
                    if (word.data() != script.text().data() && word.data()[-1] == '"') {
                        script_strings_->insert(decl::to_lower(word));
                    }
                }
            } catch (const formats::FileError&) {
                // The engine cannot run it either.
                continue;
            }
        }
    }
    return script_strings_->contains(name);
}

bool EntityNames::is_made_at_run_time(const std::string& name) {
    constexpr std::string_view kHead = "_head";
    constexpr std::string_view kPlayer = "player";
    const std::size_t after_number = std::min(name.find_first_not_of("0123456789", kPlayer.size()), name.size());
    const bool is_player = name.starts_with(kPlayer) && after_number > kPlayer.size() &&
                           (after_number == name.size() || name.substr(after_number).starts_with("_weapon"));
    return name == "world" || name == "worldspawn" || name == kPlayer || is_player || other_names_.contains(name) ||
           (name.ends_with(kHead) && names_.contains(name.substr(0, name.size() - kHead.size()))) ||
           is_in_a_script(name);
}

std::optional<decl::BrokenReference> EntityNames::check_name(std::string_view key, std::string_view name) {
    const std::string lower = decl::to_lower(name);
    std::optional<std::string> meant;
    if (const auto found = names_.find(lower); found != names_.end()) {
        if (!minds_case_ || found->second.contains(name)) {
            return std::nullopt;
        }
        meant = *found->second.begin();
    } else if (is_made_at_run_time(lower) || names_.contains(lower.substr(0, lower.find(':')))) {
        // Unvanquished writes `name:action`.
        return std::nullopt;
    } else if (const auto nearest = nearest_other(name, names_, compared_)) {
        meant = *names_.at(*nearest).begin();
    }
    std::string message =
        fmt::format("'{}' names '{}', but no entity has that name{}", key, name, decl::did_you_mean(meant));
    return decl::BrokenReference{&kUnknownEntity, std::move(message), std::move(meant)};
}

std::optional<decl::BrokenReference> EntityNames::check_team(std::string_view team) {
    const std::string lower = decl::to_lower(team);
    const auto found = teams_.find(lower);
    if (found == teams_.end() || found->second > 1 || names_.contains(lower) || std::ranges::count(kSides, lower) > 0) {
        return std::nullopt;
    }
    std::optional<std::string> meant = nearest_other(team, teams_, compared_);
    std::string message = fmt::format("no other entity is in the team '{}'{}", team, decl::did_you_mean(meant));
    return decl::BrokenReference{&kLoneTeam, std::move(message), std::move(meant)};
}

}  // namespace bspc
