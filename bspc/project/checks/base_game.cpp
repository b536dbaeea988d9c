#include "project/checks/base_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "decl/references.hpp"
#include "decl/rules.hpp"
#include "input/faults.hpp"
#include "project/rules.hpp"

namespace bspc {
namespace {

/// No map loads without the entityDef `worldspawn`. Even so, a few faults are of more use listed than summed up.
constexpr std::size_t kMostListedWithoutWorld = 50;
/// A whole game can have this many stale names, but not more of them than it has files.
constexpr std::size_t kMostListed = 500;

/// Whether it is about what entities use. Materials alone are often kept, and checked, without their images.
bool is_missing_for_entities(const decl::Diagnostic& fault) {
    using namespace decl::rules;
    constexpr std::array kRules{
        kUnknownClass, kUnknownParent, kUnknownSound,       kUnknownSkin,   kUnknownParticle,
        kMissingModel, kUnknownEffect, kUnknownDeclaration, kUnknownObject, rules::kUndeclaredMaterial};
    return std::ranges::count(kRules, fault.rule, &decl::Rule::name) > 0;
}

}  // namespace

bool is_unresolved_reference(const decl::Diagnostic& fault) {
    using namespace decl::rules;
    constexpr std::array kRules{kUnknownTable,         kUnknownMaterial, kMissingImage,   kMissingEditorImage,
                                kMissingSound,         kMissingGui,      kMissingProgram, rules::kTextureSizeUnknown,
                                rules::kUnknownAasSize};
    return is_missing_for_entities(fault) || std::ranges::count(kRules, fault.rule, &decl::Rule::name) > 0;
}

void sum_up_missing_base_game(const Settings& settings, const decl::Library& library, const formats::GameFiles& files,
                              std::vector<decl::Diagnostic>& faults) {
    const auto missing = static_cast<std::size_t>(std::ranges::count_if(faults, [&](const decl::Diagnostic& fault) {
        return is_missing_for_entities(fault) && settings.severity_of(fault);
    }));
    decl::Diagnostic summary{decl::Severity::warning, std::string(kNoBaseGame.name)};
    if (settings.dialect->syntax != decl::Syntax::id_tech4 || missing <= kMostListedWithoutWorld ||
        !settings.severity_of(summary)) {
        return;
    }
    const bool has_world = library.find(decl::DeclType::entity_def, "worldspawn").has_value();
    if (has_world && (missing <= kMostListed || missing <= files.list_all().size())) {
        return;
    }
    summary.file = settings.own_folders.back().string();
    summary.message = fmt::format(
        "the base game seems to be absent, since {}, so {} names and files that it may have are not listed; name its "
        "folder with 'game =' in bspc.cfg, or list them with --rule no-base-game=off",
        has_world ? "more is missing than is here" : "nothing declares the class 'worldspawn'",
        std::erase_if(faults, is_unresolved_reference));
    faults.insert(faults.begin(), std::move(summary));
}

}  // namespace bspc
