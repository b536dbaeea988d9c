#include "project/checks/known_classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "decl/spelling.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"

namespace bspc {
namespace {

using decl::Referent;

struct TypeRow {
    std::string_view word;
    KeyType type;
};

/// The TYPE of an entityDef's `editor_TYPE key`.
constexpr std::array kEntityDefTypes{
    TypeRow{"bool", {ValueType::flag}},
    TypeRow{"int", {ValueType::whole_number}},
    TypeRow{"float", {ValueType::number}},
    TypeRow{"vector", {ValueType::vector}},
    TypeRow{"color", {ValueType::vector}},
    TypeRow{"model", {.referent = Referent::model}},
    TypeRow{"skin", {.referent = Referent::skin}},
    TypeRow{"mat", {.referent = Referent::material}},
    TypeRow{"material", {.referent = Referent::material}},
    TypeRow{"snd", {.referent = Referent::sound}},
    TypeRow{"sound", {.referent = Referent::sound}},
    TypeRow{"gui", {.referent = Referent::gui}},
};

/// The TYPE of an .fgd's `key(TYPE)`. Many are older than `float`, and have `integer` for any number.
constexpr std::array kFgdTypes{
    TypeRow{"boolean", {ValueType::flag}},
    TypeRow{"integer", {ValueType::number}},
    TypeRow{"float", {ValueType::number}},
    TypeRow{"flags", {ValueType::whole_number}},
    TypeRow{"vector", {ValueType::vector}},
    TypeRow{"color1", {ValueType::vector}},
    TypeRow{"color255", {ValueType::vector}},
    TypeRow{"model", {.referent = Referent::model}},
    TypeRow{"studio", {.referent = Referent::model}},
    TypeRow{"sprite", {.referent = Referent::model}},
    TypeRow{"sound", {.referent = Referent::sample}},
    TypeRow{"target_destination", {.referent = Referent::entity}},
    TypeRow{"target_source", {.is_name = true}},
};

/// Compilers take these, or leave nothing of them, so a game need not know them.
constexpr std::array<std::string_view, 8> kCompilersClasses{
    "worldspawn", "func_group", "func_static", "misc_model", "misc_external_map", "info_null", "light", "lightJunior"};
constexpr std::array<std::string_view, 6> kOwnClasses{"misc_terrain", "misc_foundation", "misc_hole",
                                                      "misc_town",    "misc_waypoint",   "misc_bridge"};

constexpr std::size_t kMostClassFiles = 256;
/// Each reads every class's name.
constexpr std::size_t kMostClassSearches = 200;

std::string beside(std::string_view file, std::string_view name) {
    return (std::filesystem::path(file).parent_path() / name).lexically_normal().generic_string();
}

std::vector<const formats::GameFile*> find_class_files(const formats::Map& map, const MapGame& game) {
    std::vector<const formats::GameFile*> files;
    // TrenchBroom records the file that was chosen for the map.
    constexpr std::string_view kExternal = "external:";
    if (const auto* chosen = map.entities[0].find("_tb_def");
        chosen != nullptr && chosen->value.starts_with(kExternal)) {
        const std::string name = chosen->value.substr(kExternal.size());
        for (const std::string& path : {beside(game.map_name, name), name}) {
            if (const formats::GameFile* file = game.files.find(path)) {
                return {file};
            }
        }
    }
    const std::string own_folder = std::filesystem::path(game.map_name).parent_path().generic_string();
    for (const std::string& folder : std::set<std::string>{"", "scripts", "def", "defs", "fgd", own_folder}) {
        for (const formats::GameFile* file : game.files.list(folder)) {
            const std::string name = decl::to_lower(file->name);
            if ((name.ends_with(".fgd") || name.ends_with(".def")) && !formats::is_hidden(name)) {
                files.push_back(file);
            }
        }
    }
    return files;
}

formats::EditorClasses read_class_files(std::vector<const formats::GameFile*> files, const formats::GameFiles& game,
                                        decl::Diagnostics& diagnostics) {
    formats::EditorClasses classes;
    std::set<const formats::GameFile*> known(files.begin(), files.end());
    for (std::size_t i = 0; i < files.size(); ++i) {
        const formats::GameFile& file = *files[i];
        const std::string location = file.location.string();
        if (i == kMostClassFiles) {
            diagnostics.add(formats::rules::kBadClassFile, location,
                            fmt::format("the game has more than {} such files, so the rest are not read", i));
            break;
        }
        try {
            for (const std::string& name : classes.add({location, game.read(file)}, diagnostics)) {
                const formats::GameFile* included = game.find(beside(file.name, name));
                if (included == nullptr) {
                    diagnostics.add(formats::rules::kBadClassFile, location,
                                    fmt::format("it includes '{}', which is not in the game folders", name));
                } else if (known.insert(included).second) {
                    files.push_back(included);
                }
            }
        } catch (const formats::FileError& error) {
            diagnostics.add(formats::rules::kBadClassFile, location, error.what());
        }
    }
    return classes;
}

void add_types(const decl::EntityDef& definition, KnownClass& known) {
    constexpr std::string_view kEditor = "editor_";
    for (const auto& [key, value] : definition.pairs) {
        const std::size_t space = key.find(' ');
        if (decl::starts_with_ignoring_case(key, kEditor) && space != std::string::npos) {
            const std::string lower = decl::to_lower(key);
            const std::string word = lower.substr(kEditor.size(), space - kEditor.size());
            const auto* row = std::ranges::find(kEntityDefTypes, word, &TypeRow::word);
            // A class may make a parent's key free text again.
            if (row != kEntityDefTypes.end() || word == "var" || word == "string") {
                known.types.try_emplace(std::string(decl::trimmed(std::string_view(lower).substr(space))),
                                        row != kEntityDefTypes.end() ? row->type : KeyType{});
            }
        }
    }
}

}  // namespace

KeyType KnownClass::type_of(std::string_view key) const {
    const auto found = types.empty() ? types.end() : types.find(decl::to_lower(key));
    return found != types.end() ? found->second : KeyType{};
}

std::optional<decl::Reference> KnownClass::reference_in(std::string_view key, std::string_view value) const {
    if (decl::referent_of_key(key, families) == Referent::nothing) {
        return decl::reference_in(value, type_of(key).referent);
    }
    // A game of Quake's kin may give a usual key a meaning of its own.
    const bool is_number = status != decl::Status::declared && type_of(key).value != ValueType::any;
    return is_number ? std::nullopt : decl::reference_in(key, value, families);
}

bool KnownClass::is_name(std::string_view key) const {
    return decl::equals_ignoring_case(key, "name") ||
           (families.has(decl::KeyFamily::quake) &&
            (decl::starts_with_ignoring_case(key, "targetname") ||
             (type_of(key).is_name && decl::referent_of_key(key, families) == Referent::nothing)));
}

KnownClasses::KnownClasses(const formats::Map& map, const MapGame& game, bool has_quake_entities,
                           decl::Diagnostics& diagnostics)
    : library_(game.library), has_quake_entities_(has_quake_entities) {
    if (has_quake_entities) {
        editor_classes_ = read_class_files(find_class_files(map, game), game.files, diagnostics);
    }
}

const KnownClass& KnownClasses::of(const formats::MapEntity& entity) {
    const auto* classname = entity.find("classname");
    return find(classname != nullptr ? std::string_view(classname->value) : "");
}

const KnownClass& KnownClasses::find(std::string_view classname) {
    if (const auto old = found_.find(classname); old != found_.end()) {
        return old->second;
    }
    decl::Lookup<decl::EntityDef> lookup = library_.entity_def(classname);
    KnownClass known{lookup.status};
    if (known.status == decl::Status::declared) {
        add_types(lookup.value, known);
        known.defaults = std::move(lookup.value);
    }
    if (const formats::EditorClass* described = editor_classes_.find(classname)) {
        known.is_in_editor = !described->is_base;
        for (const auto& [name, key] : editor_classes_.keys_of(*described)) {
            const auto* row = std::ranges::find(kFgdTypes, key->type, &TypeRow::word);
            const KeyType other{key->lists_numbers ? ValueType::number : ValueType::any};
            known.types.try_emplace(name, row != kFgdTypes.end() ? row->type : other);
        }
    }
    if (has_quake_entities_) {
        known.families.set(decl::KeyFamily::quake);
    }
    if (!has_quake_entities_ || known.status == decl::Status::declared) {
        known.families.set(decl::KeyFamily::id_tech4);
    }
    return found_.emplace(classname, std::move(known)).first->second;
}

bool KnownClasses::needs_no_declaration(std::string_view classname) const {
    const auto is_it = [&](std::string_view name) { return decl::equals_ignoring_case(name, classname); };
    const bool is_for_engine = library_.dialect().syntax == decl::Syntax::id_tech4 && !has_quake_entities_;
    return std::ranges::any_of(kOwnClasses, is_it) || (!is_for_engine && std::ranges::any_of(kCompilersClasses, is_it));
}

std::optional<decl::BrokenReference> KnownClasses::check(std::string_view classname, decl::Resolver& resolver) {
    const KnownClass& known = find(classname);
    if (known.status == decl::Status::broken) {
        return decl::BrokenReference{&decl::rules::kUnknownClass,
                                     fmt::format("the entityDef '{}' has an error in its declaration", classname)};
    }
    std::optional<decl::BrokenReference> fault = resolver.check({Referent::entity_class, classname});
    if (!fault || known.is_in_editor || needs_no_declaration(classname)) {
        return std::nullopt;
    }
    if (has_editor_classes()) {
        decl::NearestName nearest(classname);
        if (++searches_ <= kMostClassSearches) {
            for (const auto& [name, described] : editor_classes_.all()) {
                nearest.consider(described.is_base ? std::string_view() : described.name);
            }
        }
        fault->meant = nearest.best() ? std::string(*nearest.best()) : fault->meant;
        fault->message = fmt::format("the class '{}' is in none of the game's .fgd and .def files{}", classname,
                                     decl::did_you_mean(fault->meant));
        return fault;
    }
    // No map loads without this class. A game that lacks it has not declared all its classes here.
    const bool declares_all = library_.find(decl::DeclType::entity_def, "worldspawn").has_value();
    return declares_all || (fault->meant && is_slip(classname, *fault->meant)) ? fault : std::nullopt;
}

bool is_slip(std::string_view name, std::string_view meant) {
    const auto letters = [](std::string_view text) {
        std::string result = decl::to_lower(text);
        std::erase_if(result, [](char c) { return c >= '0' && c <= '9'; });
        return result.erase(result.find_last_not_of('_') + 1);
    };
    return letters(name) != letters(meant);
}

}  // namespace bspc
