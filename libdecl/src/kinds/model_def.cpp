// A `model` declaration: a skeleton's mesh, and its animations.

#include <fmt/core.h>

#include <unordered_set>

#include "decl/spelling.hpp"
#include "kinds/kinds.hpp"
#include "kinds/signatures.hpp"
#include "library/extension.hpp"
#include "library/references.hpp"

namespace decl {
namespace {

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

void mesh(Parser& parser) {
    const Token path = model_path(parser, Referent::model_file);
    const std::string_view extension = split_extension(path.text).second;
    const bool is_gltf = parser.dialect().id == DialectId::bfg && (extension == ".glb" || extension == ".gltf");
    if (!parser.failed() && parser.reads_like(Syntax::id_tech4) && extension != ".md5mesh" && !is_gltf) {
        parser.engine_rejects(path.span, "animates only a file whose name ends in .md5mesh", "name such a file");
    }
}

void animation(Parser& parser) {
    static const KeywordTable<Arguments> keywords{
        {"frame", kEvery, &frame_command},  {"prevent_idle_override", kEvery, ""},
        {"random_cycle_start", kEvery, ""}, {"ai_no_turn", kEvery, ""},
        {"anim_turn", kEvery, ""},          {"no_random_headturning", kDarkMod, ""},
    };
    parser.word("a name");
    do {
        model_path(parser, Referent::animation);
    } while (parser.accept(','));
    if (parser.accept('{')) {
        read_block(parser, keywords, "animation keyword");
    }
}

void channel(Parser& parser) {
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

void parent_model(Parser& parser) {
    const Token name = parser.word("a model");
    parser.note_name(name, DeclType::model);
    if (!parser.failed() && parser.catalog().find(DeclType::model, name.text) == nullptr) {
        auto meant = parser.catalog().nearest(DeclType::model, name.text);
        meant = meant && equals_ignoring_case(*meant, parser.entry().name) ? std::nullopt : meant;
        parser.report(rules::kUnknownParent, name.span,
                      fmt::format("the model '{}' is not declared{}", name.text, did_you_mean(meant)));
        parser.suggest(name.span, meant);
    }
}

void import_options(Parser& parser) {
    parser.rest_of_line();
}

}  // namespace

void parse_model_def(Parser& parser) {
    static const KeywordTable<Arguments> keywords{
        {"inherit", kEvery, &parent_model},
        {"mesh", kEvery, &mesh},
        {"skin", kEvery, "k"},
        {"offset", kEvery, "(nnn)"},
        {"channel", kEvery, &channel},
        {"anim", kEvery, &animation},
        {"remove", kEvery, "w"},
        {"options", kBfg, &import_options},
        {"addoptions", kBfg, &import_options},
    };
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
            parser.step_over([&] { read_block(parser, keywords, ""); });
        } else if (!word.is('}')) {
            read_statement(parser, word, keywords, "model keyword");
        }
    }
}

}  // namespace decl
