#include "decl/types.hpp"

#include <algorithm>
#include <array>

#include "decl/lexer.hpp"
#include "decl/text.hpp"
#include "library/type_words.hpp"

namespace decl {
namespace {

constexpr Dialects kAll = kEvery | kNativeOnly;

constexpr std::array kFolders{
    DeclFolder{"guides", ".guide", DeclType::guide, kTech3 | kNativeOnly},
    DeclFolder{"materials", ".mtr", DeclType::material, kAll},
    DeclFolder{"scripts", ".shader", DeclType::material, kQuake3 | kNativeOnly},
    DeclFolder{"skins", ".skin", DeclType::skin, kTech4 | kNativeOnly},
    DeclFolder{"sound", ".sndshd", DeclType::sound, kAll},
    DeclFolder{"def", ".def", DeclType::entity_def, kAll},
    DeclFolder{"def", ".object", DeclType::object, kAll},
    DeclFolder{"def", ".terrain", DeclType::terrain, kAll},
    DeclFolder{"def", ".agent", DeclType::agent, kAll},
    DeclFolder{"fx", ".fx", DeclType::fx, kAll},
    DeclFolder{"particles", ".prt", DeclType::particle, kAll},
    DeclFolder{"af", ".af", DeclType::articulated_figure, kAll},
    DeclFolder{"newpdas", ".pda", DeclType::pda, kDoom3 | kBfg | kNativeOnly},
    DeclFolder{"xdata", ".xd", DeclType::xdata, kDarkMod | kNativeOnly},
    DeclFolder{"subtitles", ".subs", DeclType::subtitles, kDarkMod | kNativeOnly},
};

}  // namespace

const KeywordTable<DeclType>& type_words() {
    static const KeywordTable<DeclType> table{
        {"table", kEvery, DeclType::table},
        {"material", kEvery, DeclType::material},
        {"skin", kEvery, DeclType::skin},
        {"sound", kEvery, DeclType::sound},
        {"entityDef", kEvery, DeclType::entity_def},
        {"mapDef", kEvery, DeclType::map_def},
        {"object", kNativeOnly, DeclType::object},
        {"terrain", kNativeOnly, DeclType::terrain},
        {"scatter", kNativeOnly, DeclType::scatter},
        {"road", kNativeOnly, DeclType::road},
        {"town", kNativeOnly, DeclType::town},
        {"sites", kNativeOnly, DeclType::sites},
        {"agent", kNativeOnly, DeclType::agent},
        {"guide", kTech3, DeclType::guide},
        {"inlineGuide", kTech3, DeclType::guide},
        {"fx", kEvery, DeclType::fx},
        {"particle", kEvery, DeclType::particle},
        {"articulatedFigure", kEvery, DeclType::articulated_figure},
        {"pda", kDoom3 | kBfg, DeclType::pda},
        {"email", kDoom3 | kBfg, DeclType::email},
        {"video", kDoom3 | kBfg, DeclType::video},
        {"audio", kDoom3 | kBfg, DeclType::audio},
        {"model", kEvery, DeclType::model},
        {"export", kEvery, DeclType::model_export},
        {"xdata", kDarkMod, DeclType::xdata},
        {"subtitles", kDarkMod, DeclType::subtitles},
    };
    return table;
}

const KeywordTable<DeclType>::Row* find_type_word(std::string_view word, DeclType default_type,
                                                  const Dialect& dialect) {
    const auto* row = type_words().find(word, dialect);
    // The game registers its own types after the engine has read materials, skins and sounds.
    const bool too_early = row != nullptr && dialect.syntax == Syntax::id_tech4 && default_type <= DeclType::sound &&
                           row->value >= DeclType::model;
    return too_early ? nullptr : row;
}

bool is_shader_file(const Source& file) {
    constexpr std::string_view kShader = ".shader";
    const std::string_view name = file.name();
    return equals_ignoring_case(name.substr(name.size() - std::min(name.size(), kShader.size())), kShader);
}

const Dialect& dialect_for(DeclType type, const Source& file, const Dialect* game) {
    if (is_own_type(type)) {
        return dialect(DialectId::native);
    }
    return is_shader_file(file) ? dialect(DialectId::quake3) : *game;
}

std::string_view to_string(DeclType type) {
    return type_words().name_of(type);
}

std::span<const DeclFolder> declaration_folders() {
    return kFolders;
}

const DeclFolder* folder_for_file(std::string_view name) {
    const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
    const auto* found = std::ranges::find_if(
        kFolders, [&](const DeclFolder& folder) { return equals_ignoring_case(folder.extension, extension); });
    return found == kFolders.end() ? nullptr : found;
}

bool is_other_format(const Source& file, const DeclFolder& folder) {
    if ((folder.default_type != DeclType::skin && folder.default_type != DeclType::entity_def) ||
        file.saved_form().unmarked) {
        return false;
    }
    // Every declaration has a body in braces, and these formats have none outside their comments.
    Lexer lexer(file);
    Token token = lexer.next();
    while (!token.at_end() && !token.is('{')) {
        token = lexer.next();
    }
    return token.at_end();
}

}  // namespace decl
