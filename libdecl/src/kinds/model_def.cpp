// A `model` declaration: a skeleton's mesh, and its animations.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include "decl/spelling.hpp"
#include "kinds/kinds.hpp"
#include "kinds/signatures.hpp"
#include "library/extension.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

using ModelStep = OwnModel::Step;

/// A choice of the dialect's frame commands, and its arguments.
void frame_command(Parser& parser) {
    constexpr Dialects kExpansion = kDoom3 | kBfg;
    static const KeywordTable<Arguments> commands{
        {"call", kEvery, "w"},
        {"object_call", kEvery, "w"},
        {"event", kEvery, "w"},
        {"sound", kEvery, "s"},
        {"sound_voice", kEvery, "s"},
        {"sound_voice2", kEvery, "s"},
        {"sound_body", kEvery, "s"},
        {"sound_body2", kEvery, "s"},
        {"sound_body3", kEvery, "s"},
        {"sound_weapon", kEvery, "s"},
        {"sound_global", kEvery, "s"},
        {"sound_item", kEvery, "s"},
        {"sound_chatter", kEvery, "s"},
        {"skin", kEvery, "k"},
        {"fx", kEvery, "x"},
        {"trigger", kEvery, "w"},
        {"triggerSmokeParticle", kEvery, "w"},
        {"melee", kEvery, "c"},
        {"direct_damage", kEvery, "c"},
        {"attack_begin", kEvery, "c"},
        {"attack_end", kEvery, ""},
        {"muzzle_flash", kEvery, "w"},
        {"create_missile", kEvery, "w"},
        {"launch_missile", kEvery, "w"},
        {"fire_missile_at_target", kEvery, "ww"},
        {"footstep", kEvery, ""},
        {"leftfoot", kEvery, ""},
        {"rightfoot", kEvery, ""},
        {"enableEyeFocus", kEvery, ""},
        {"disableEyeFocus", kEvery, ""},
        {"enableGravity", kEvery, ""},
        {"disableGravity", kEvery, ""},
        {"jump", kEvery, ""},
        {"enableClip", kEvery, ""},
        {"disableClip", kEvery, ""},
        {"enableWalkIK", kEvery, ""},
        {"disableWalkIK", kEvery, ""},
        {"enableLegIK", kEvery, "w"},
        {"disableLegIK", kEvery, "w"},
        {"recordDemo", kEvery, "?w"},
        {"aviGame", kEvery, "?w"},
        {"launch_projectile", kExpansion, "c"},
        {"trigger_fx", kExpansion, "wx"},
        {"start_emitter", kExpansion, "wwp"},
        {"stop_emitter", kExpansion, "w"},
        {"create_missile_from_def", kDarkMod, "cw"},
        {"setRate", kDarkMod, "w"},
        {"attach", kDarkMod, "c?ww"},
        {"reattach", kDarkMod, "ww"},
        {"destroy", kDarkMod, "w"},
        {"drop", kDarkMod, "w"},
        {"putdown", kDarkMod, "w"},
        {"pickup", kDarkMod, "www"},
        {"activate_at_joint", kDarkMod, "w"},
        {"activate_near", kDarkMod, "ww"},
        {"pause", kDarkMod, ""},
        {"melee_hold", kDarkMod, ""},
        {"melee_attack_start", kDarkMod, "ww"},
        {"melee_attack_stop", kDarkMod, "w"},
        {"melee_knockout", kDarkMod, ""},
        {"melee_parry_start", kDarkMod, "ww"},
        {"melee_parry_stop", kDarkMod, "w"},
        {"set_combat_flag", kDarkMod, "w"},
        {"clear_combat_flag", kDarkMod, "w"},
    };
    constexpr int kLastFrame = 1 << 30;
    parser.integer(1, kLastFrame, "a frame");
    if (parser.line_continues()) {
        read_statement(parser, parser.next_statement(commands.index()), commands, "frame command");
    } else if (!parser.failed()) {
        parser.fail_expected("a command", parser.lexer().next());
    }
}

/// RBDOOM-3-BFG takes options for importing in square brackets.
Token model_path(Parser& parser, Referent referent) {
    if (const Token bracket = parser.lexer().peek(); parser.accept('[')) {
        parser.require_dialect(bracket, kBfg);
        while (parser.line_continues() && !parser.lexer().peek().is(']')) {
            parser.lexer().next();
        }
        parser.expect(']');
    }
    const Token path = parser.word("a file");
    if (References* references = parser.references()) {
        references->follow(parser, {referent, path.text}, path.span);
    }
    return path;
}

std::string with_slashes(const Token& path) {
    std::string text(path.text);
    std::ranges::replace(text, '\\', '/');
    return text;
}

void mesh(Parser& parser, OwnModel& model) {
    const Token path = model_path(parser, Referent::model_file);
    model.steps.push_back({ModelStep::Kind::mesh, "", with_slashes(path)});
    const std::string_view extension = split_extension(path.text).second;
    const bool is_gltf = parser.dialect().id == DialectId::bfg && (extension == ".glb" || extension == ".gltf");
    if (!parser.failed() && parser.reads_like(Syntax::id_tech4) && extension != ".md5mesh" && !is_gltf) {
        parser.engine_rejects(path.span, "animates only a file whose name ends in .md5mesh", "name such a file");
    }
}

void default_skin(Parser& parser, OwnModel& model) {
    model.steps.push_back({ModelStep::Kind::skin, canonical_name(Lexer(parser.lexer()).next_word().text)});
    read_arguments(parser, "k");
}

void visual_offset(Parser& parser, OwnModel& model) {
    parser.expect('(');
    model.offset = {parser.number(), parser.number(), parser.number()};
    parser.expect(')');
}

void removal(Parser& parser, OwnModel& model) {
    model.steps.push_back({ModelStep::Kind::removal, std::string(parser.word("a name").text)});
}

const KeywordTable<Arguments>& animation_keywords() {
    static const KeywordTable<Arguments> keywords{
        {"frame", kEvery, &frame_command},  {"prevent_idle_override", kEvery, ""},
        {"random_cycle_start", kEvery, ""}, {"ai_no_turn", kEvery, ""},
        {"anim_turn", kEvery, ""},          {"no_random_headturning", kDarkMod, ""},
    };
    return keywords;
}

void animation(Parser& parser, OwnModel& model) {
    model.steps.push_back({ModelStep::Kind::animation, std::string(parser.word("a name").text),
                           with_slashes(model_path(parser, Referent::animation))});
    while (parser.accept(',')) {
        model_path(parser, Referent::animation);
    }
    if (parser.accept('{')) {
        read_block(parser, animation_keywords(), "animation keyword");
    }
}

void channel(Parser& parser, OwnModel& /*model*/) {
    static const KeywordTable<bool> channels{
        {"torso", kEvery, true}, {"legs", kEvery, true}, {"head", kEvery, true}, {"eyelids", kEvery, true}};
    parser.choice(channels, "channel");
    parser.expect('(');
    Lexer& lexer = parser.lexer();
    while (!parser.failed() && !lexer.peek().at_end() && !lexer.peek().is(')') && !lexer.peek().is('}')) {
        lexer.next();
    }
    parser.expect(')');
}

void parent_model(Parser& parser, OwnModel& model) {
    const Token name = parser.word("a model");
    parser.note_name(name, DeclType::model);
    if (const Entry* parent = parser.failed() ? nullptr : parser.catalog().find(DeclType::model, name.text)) {
        // It takes the place of all that came before.
        model = {parent};
    } else if (!parser.failed()) {
        auto meant = parser.catalog().nearest(DeclType::model, name.text);
        meant = meant && equals_ignoring_case(*meant, parser.entry().name) ? std::nullopt : meant;
        parser.report(rules::kUnknownParent, name.span,
                      fmt::format("the model '{}' is not declared{}", name.text, did_you_mean(meant)));
        parser.suggest(name.span, meant);
    }
}

void import_options(Parser& parser, OwnModel& /*model*/) {
    parser.rest_of_line();
}

/// Applies the declarations of a model's ancestors and then its own.
class ModelBuilder {
public:
    explicit ModelBuilder(std::string name) : model_{std::move(name)} {}

    void apply(const OwnModel& own) {
        model_.offset = own.offset.value_or(model_.offset);
        for (const auto& [kind, name, file] : own.steps) {
            if (kind == ModelStep::Kind::mesh) {
                model_.mesh = file;
            } else if (kind == ModelStep::Kind::skin) {
                model_.skin = name;
            } else if (kind == ModelStep::Kind::removal) {
                remove(name);
            } else {
                auto& family = by_alias_[std::string(animation_alias(name))];
                const std::size_t place = family.try_emplace(name, next_place_++).first->second;
                animations_[place] = {name, file, model_.mesh};
            }
        }
    }

    ModelDef finish() {
        std::ranges::move(animations_ | std::views::values, std::back_inserter(model_.animations));
        return std::move(model_);
    }

private:
    /// `walk` also removes `walk1` and `walk2`.
    void remove(const std::string& name) {
        auto& family = by_alias_[std::string(animation_alias(name))];
        const auto [first, last] =
            animation_alias(name) == name ? std::pair(family.begin(), family.end()) : family.equal_range(name);
        std::for_each(first, last, [&](const auto& each) { animations_.erase(each.second); });
        family.erase(first, last);
    }

    ModelDef model_;
    std::size_t next_place_ = 0;
    std::map<std::size_t, ModelAnimation> animations_;
    /// Places in animations_, by alias and then by name.
    std::map<std::string, std::map<std::string, std::size_t>> by_alias_;
};

}  // namespace

ModelDef resolve_model_def(Parser& parser) {
    std::vector<OwnModel> chain{parse_model_def(parser)};
    std::unordered_set<const Entry*> visited{&parser.entry()};
    for (const Entry* next = chain.back().parent; next != nullptr && !next->lost && visited.insert(next).second;
         next = chain.back().parent) {
        Diagnostics not_ours;
        Parser theirs(parser.catalog(), *next, not_ours);
        chain.push_back(parse_model_def(theirs));
        if (!theirs.accepted()) {
            parser.reject(rules::kUnknownParent, parser.entry().name_span,
                          fmt::format("this model inherits from '{}', whose declaration has an error", next->name));
        }
    }
    ModelBuilder builder(parser.entry().name);
    for (const OwnModel& own : std::views::reverse(chain)) {
        builder.apply(own);
    }
    return builder.finish();
}

OwnModel parse_model_def(Parser& parser) {
    using Read = void (*)(Parser&, OwnModel&);
    static const KeywordTable<Read> keywords{
        {"inherit", kEvery, &parent_model},    {"mesh", kEvery, &mesh},
        {"skin", kEvery, &default_skin},       {"offset", kEvery, &visual_offset},
        {"channel", kEvery, &channel},         {"anim", kEvery, &animation},
        {"remove", kEvery, &removal},          {"options", kBfg, &import_options},
        {"addoptions", kBfg, &import_options},
    };
    OwnModel model;
    bool has_mesh = false;
    bool has_parent = false;
    std::unordered_set<std::string_view> animations;
    parser.lexer().next();
    const KeywordIndex& index = keywords.index();
    for (Token word = parser.next_statement(index); !word.at_end(); word = parser.next_statement(index)) {
        if (!has_mesh && parser.accepted() && (word.is("anim") || word.is("channel"))) {
            parser.reject(rules::kSyntax, word.span, describe(word) + " must come after 'mesh' or 'inherit'");
        }
        has_mesh = has_mesh || word.is("mesh") || word.is("inherit");
        has_parent = has_parent || word.is("inherit");
        // One that replaces a parent's may stand twice.
        const Token name = parser.lexer().peek();
        if (word.is("anim") && !has_parent && parser.reads_like(Syntax::id_tech4) &&
            !animations.insert(name.text).second) {
            parser.engine_rejects(name.span, fmt::format("already has the animation {}", describe(name)),
                                  "remove or rename one");
        }
        if (word.is('{')) {
            parser.reject_unknown(word, "model keyword", index);
            parser.step_over([&] { read_block(parser, animation_keywords(), ""); });
        } else if (!word.is('}')) {
            read_statement(parser, word, keywords, "model keyword", [&](Read read) { read(parser, model); });
        }
    }
    return model;
}

}  // namespace decl
