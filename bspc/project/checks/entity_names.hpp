#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "project/checks/known_classes.hpp"

namespace bspc {

/// The names by which a map's entities can be found once it runs, and its teams.
class EntityNames {
public:
    /// Quake's own game compares names in their letter case, and the later ones do not.
    EntityNames(const formats::Map& map, std::span<const int> entities, KnownClasses& classes, const MapGame& game,
                bool minds_case);

    std::optional<decl::BrokenReference> check_name(std::string_view key, std::string_view name);
    std::optional<decl::BrokenReference> check_team(std::string_view team);

private:
    void add_entity(const formats::MapEntity& entity, const KnownClass& known);
    bool is_made_at_run_time(const std::string& name);
    bool is_in_a_script(const std::string& name);

    const MapGame& game_;
    bool minds_case_;
    /// Each spelling of each name, by the name in lower case.
    std::map<std::string, std::set<std::string_view>, std::less<>> names_;
    /// Those by which only some games find an entity, or its children. They are never suggested.
    std::set<std::string, std::less<>> other_names_;
    /// How many entities each has, by its name in lower case.
    std::map<std::string, int, std::less<>> teams_;
    std::optional<std::set<std::string, std::less<>>> script_strings_;
    std::size_t compared_ = 0;
};

}  // namespace bspc
