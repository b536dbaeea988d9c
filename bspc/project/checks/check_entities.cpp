#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "decl/rules.hpp"
#include "decl/text.hpp"
#include "input/model_sources.hpp"
#include "input/quake/conversions.hpp"
#include "input/quake/prefabs.hpp"
#include "project/checks/entity_names.hpp"
#include "project/checks/known_classes.hpp"

namespace bspc {
namespace {

using decl::BrokenReference;

class EntityChecker {
public:
    EntityChecker(const Input& input, const ModelSources& sources, const MapGame& game, KnownClasses& classes,
                  Repeats repeats)
        : map_(input.map()),
          library_(game.library),
          classes_(classes),
          resolver_(game.library, game.files.finder()),
          names_(map_, sources.entities, classes, game, input.conventions->lights == LightsOf::quake),
          repeats_(repeats),
          knows_quake_files_(classes.has_editor_classes()) {
        for (const ModelSource& model : sources.brush_entities) {
            brush_models_.insert(decl::to_lower(model.name));
        }
        const formats::GameFile* own = game.files.find(game.map_name);
        for (const formats::GameFile* file : game.files.list("def")) {
            if (own != nullptr && file->layer < own->layer) {
                base_game_files_.insert(file->location.string());
            }
        }
    }

    void check(int number) {
        const formats::MapEntity& entity = map_.entities[number];
        const KnownClass& known = classes_.of(entity);
        if (number > 0 && EntityKeys(map_, number).text("classname").empty()) {
            report(number, "classname", "",
                   {&rules::kInvalidKey, "this entity has no class, so the game leaves it out"});
        }
        for (const auto& [key, value, span] : entity.properties) {
            if (const auto reference = known.reference_in(key, value)) {
                follow(number, key, *reference, known);
            } else if (const auto fault = check_value(key, value, known.type_of(key).value)) {
                report(number, key, value, *fault);
            }
        }
        // An inherited key is followed for the first entity that does not set it.
        std::erase_if(inherited_of(known), [&](const Inherited& each) {
            const bool is_inherited = entity.find(each.key) == nullptr;
            return is_inherited && follow(number, each.key, each.reference, known);
        });
    }

    std::vector<decl::Diagnostic> finish() {
        for (const auto& [name, first] : first_reports_) {
            decl::Diagnostic& fault = faults_[first.index];
            if (first.uses > 1) {
                fault.message.insert(std::min(fault.message.rfind("; did you mean"), fault.message.size()),
                                     fmt::format(" ({} uses)", first.uses));
            }
        }
        return std::move(faults_);
    }

private:
    struct Inherited {
        std::string_view key;
        decl::Reference reference;
    };

    struct FirstReport {
        std::size_t index = 0;
        int uses = 0;
    };

    std::vector<Inherited>& inherited_of(const KnownClass& known) {
        const auto [place, is_new] = inherited_.try_emplace(&known);
        if (is_new) {
            for (const auto& [key, value] : known.defaults.pairs) {
                if (const auto reference = known.reference_in(key, value)) {
                    place->second.push_back({key, *reference});
                }
            }
        }
        return place->second;
    }

    /// A `model` may be the entity's own brushes, or another's.
    [[nodiscard]] bool is_made_of_brushes(int number, std::string_view key, std::string_view name) const {
        const formats::MapEntity& entity = map_.entities[number];
        return (decl::equals_ignoring_case(key, "model") && !(entity.brushes.empty() && entity.patches.empty())) ||
               name == EntityKeys(map_, number).text("name") || brush_models_.contains(decl::to_lower(name));
    }

    /// Quake and Quake II name a sample from `sound/`, and Quake 3 from the game's folder.
    std::optional<BrokenReference> check_sample(std::string_view name) {
        std::optional<BrokenReference> fault = resolver_.check({decl::Referent::sample, name});
        if (!fault || fault->rule != &decl::rules::kMissingSound) {
            return fault;
        }
        const auto other = resolver_.check({decl::Referent::sample, fmt::format("sound/{}", name)});
        return other && other->rule == fault->rule ? fault : std::nullopt;
    }

    std::optional<BrokenReference> resolve(int number, std::string_view key, const decl::Reference& reference,
                                           const KnownClass& known) {
        using enum decl::Referent;
        const EntityKeys keys(map_, number);
        const bool is_only_quakes = !known.families.has(decl::KeyFamily::id_tech4);
        switch (reference.referent) {
            case entity_class:
                return classes_.check(reference.name, resolver_);
            case entity:
                // Its target is a class.
                return keys.is_a("target_spawner") ? std::nullopt : names_.check_name(key, reference.name);
            case team:
                return names_.check_team(reference.name);
            case sample:
                return knows_quake_files_ ? check_sample(reference.name) : std::nullopt;
            case model:
                return is_only_quakes && !knows_quake_files_ ? std::nullopt : resolver_.check(reference);
            default:
                return resolver_.check(reference);
        }
    }

    /// Whether a class has the key's value from a base game, whose stale names are not the builder's to mend.
    [[nodiscard]] bool is_of_base_game(decl::EntityDef definition, std::string_view key) const {
        constexpr int kMostGenerations = 32;
        const std::string value(definition.find(key).value_or(""));
        for (int generation = 0; generation < kMostGenerations && !base_game_files_.empty(); ++generation) {
            const auto declared = library_.find(decl::DeclType::entity_def, definition.name);
            if (declared && base_game_files_.contains(declared->source->name())) {
                return true;
            }
            const std::vector<std::string> parents = std::move(definition.parents);
            if (std::ranges::none_of(parents, [&](const std::string& parent) {
                    definition = library_.entity_def(parent).value;
                    return definition.find(key) == value;
                })) {
                break;
            }
        }
        return false;
    }

    /// Returns whether the key counts for this entity.
    bool follow(int number, std::string_view key, const decl::Reference& reference, const KnownClass& known) {
        if (reference.referent == decl::Referent::model && is_made_of_brushes(number, key, reference.name)) {
            return false;
        }
        if (std::optional<BrokenReference> fault = resolve(number, key, reference, known)) {
            // A compile has a rule of its own for a map's materials.
            fault->rule = fault->rule == &decl::rules::kUnknownMaterial ? &rules::kUndeclaredMaterial : fault->rule;
            if (map_.entities[number].find(key) == nullptr) {
                if (!decl::equals_ignoring_case(key, "model") && is_of_base_game(known.defaults, key)) {
                    return true;
                }
                fault->message =
                    fmt::format("by the '{}' of its class '{}', {}", key, known.defaults.name, fault->message);
            }
            report(number, key, reference.name, *fault);
        }
        return true;
    }

    void report(int number, std::string_view key, std::string_view name, const BrokenReference& fault) {
        const auto* property = map_.entities[number].find(key);
        const auto [source, span] = map_.place_of(property != nullptr ? property->span : map_.entities[number].span);
        std::optional<decl::Fix> fix = property != nullptr ? fault.fix_at(source, span, name) : std::nullopt;
        if (repeats_ == Repeats::first) {
            FirstReport& first =
                first_reports_.try_emplace({&source, fault.message, std::string(name)}, faults_.size()).first->second;
            if (++first.uses > 1) {
                if (std::vector<decl::Fix>& fixes = faults_[first.index].fixes; fix && !fixes.empty()) {
                    add_in_order(fixes[0].edits, fix->edits[0]);
                }
                return;
            }
        }
        decl::Diagnostics sink;
        Faults(map_, sink).report(*fault.rule, number, key, fault.message);
        faults_.push_back(std::move(sink.take().front()));
        if (fix) {
            faults_.back().fixes.push_back(std::move(*fix));
        }
    }

    static void add_in_order(std::vector<decl::Edit>& edits, const decl::Edit& edit) {
        const auto place = [](const decl::Edit& each) { return std::pair(each.start.line, each.start.column); };
        edits.insert(std::ranges::upper_bound(edits, place(edit), {}, place), edit);
    }

    const formats::Map& map_;
    const decl::Library& library_;
    KnownClasses& classes_;
    decl::Resolver resolver_;
    EntityNames names_;
    Repeats repeats_;
    bool knows_quake_files_;
    std::set<std::string> brush_models_;
    /// The files of entityDefs that lie in a game folder below the map's.
    std::set<std::string, std::less<>> base_game_files_;
    std::map<const KnownClass*, std::vector<Inherited>> inherited_;
    std::map<std::tuple<const decl::Source*, std::string, std::string>, FirstReport> first_reports_;
    std::vector<decl::Diagnostic> faults_;
};

/// Each prefab's entity gets the class that it becomes, whose faults then point at the key that names it.
void give_prefabs_their_classes(formats::Map& map) {
    for (int number = 1; number < static_cast<int>(map.entities.size()); ++number) {
        formats::MapEntity& entity = map.entities[number];
        const auto* wanted = entity.find("_external_map_classname");
        if (wanted == nullptr || wanted->value.empty() || !EntityKeys(map, number).is_a("misc_external_map")) {
            continue;
        }
        for (formats::MapEntity::Property& property : entity.properties) {
            if (decl::equals_ignoring_case(property.key, "classname")) {
                property.value = wanted->value;
                property.span = wanted->span;
            }
        }
    }
}

/// The entities as the engine has them. Unlike read_input(), this leaves the brushes alone.
Input entities_of(const formats::Map& map, const MapGame& game) {
    Input input{&choose_conventions(map, game.library, &game.files), &map};
    const auto own_copy = [&]() -> formats::Map& {
        return input.converted ? *input.converted : input.converted.emplace(map);
    };
    if (input.conventions->has_quake_entities) {
        remove_omitted_layers(own_copy());
        give_prefabs_their_classes(own_copy());
    }
    if (input.conventions->mends_trenchbroom_names) {
        mend_trenchbroom_names(own_copy());
    }
    if (input.conventions->reads_extra_entities && !game.map_name.empty()) {
        decl::Diagnostics reported_by_the_compile;
        if (auto extra = read_extra_entities(game.map_name, game.files, reported_by_the_compile)) {
            formats::add_extra_entities(own_copy(), std::move(*extra));
        }
    }
    return input;
}

}  // namespace

decl::Diagnostics check_entities(const formats::Map& map, const MapGame& game, Repeats repeats) {
    decl::Diagnostics diagnostics;
    // Such a file has only some keys of some entities, and is checked with its map.
    if (formats::is_extra_entities_file(map.source.name())) {
        return diagnostics;
    }
    const Input input = entities_of(map, game);
    Faults faults(input.map(), diagnostics);
    const ModelSources sources = gather_sources(input, game.library.dialect(), faults);
    report_duplicate_names(input, sources.entities, faults);

    KnownClasses classes(map, game, input.conventions->has_quake_entities, diagnostics);
    EntityChecker checker(input, sources, game, classes, repeats);
    for (const int number : sources.entities) {
        checker.check(number);
    }
    for (decl::Diagnostic& fault : checker.finish()) {
        diagnostics.add(std::move(fault));
    }
    return diagnostics;
}

}  // namespace bspc
