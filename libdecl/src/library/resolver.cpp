#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "decl/edits.hpp"
#include "decl/image_files.hpp"
#include "decl/model_formats.hpp"
#include "decl/references.hpp"
#include "decl/rules.hpp"
#include "decl/spelling.hpp"
#include "library/built_in_materials.hpp"
#include "library/catalog.hpp"
#include "library/extension.hpp"
#include "library/letter_case.hpp"

namespace decl {
namespace {

struct ReferentRow {
    Referent referent;
    std::optional<DeclType> type;
    const Rule* rule;       ///< Null for what others check.
    std::string_view file;  ///< What its file is called, if it is one.
};

constexpr std::array kReferents{
    ReferentRow{Referent::nothing, {}, nullptr},
    ReferentRow{Referent::entity_class, DeclType::entity_def, &rules::kUnknownClass},
    ReferentRow{Referent::head, DeclType::entity_def, &rules::kUnknownClass},
    ReferentRow{Referent::material, DeclType::material, &rules::kUnknownMaterial},
    ReferentRow{Referent::skin, DeclType::skin, &rules::kUnknownSkin},
    ReferentRow{Referent::sound, DeclType::sound, &rules::kUnknownSound},
    ReferentRow{Referent::particle, DeclType::particle, &rules::kUnknownParticle},
    ReferentRow{Referent::effect, DeclType::fx, &rules::kUnknownEffect},
    ReferentRow{Referent::object, DeclType::object, &rules::kUnknownObject},
    ReferentRow{Referent::terrain, DeclType::terrain, nullptr},
    ReferentRow{Referent::scatter, DeclType::scatter, nullptr},
    ReferentRow{Referent::road, DeclType::road, nullptr},
    ReferentRow{Referent::town, DeclType::town, &rules::kUnknownTown},
    ReferentRow{Referent::placed_town, DeclType::town, nullptr},
    ReferentRow{Referent::sites, DeclType::sites, nullptr},
    ReferentRow{Referent::figure, DeclType::articulated_figure, &rules::kUnknownDeclaration},
    ReferentRow{Referent::pda, DeclType::pda, &rules::kUnknownDeclaration},
    ReferentRow{Referent::xdata, DeclType::xdata, &rules::kUnknownDeclaration},
    ReferentRow{Referent::model, DeclType::model, &rules::kMissingModel, "model"},
    ReferentRow{Referent::model_file, {}, &rules::kMissingModel, "model"},
    ReferentRow{Referent::animation, {}, &rules::kMissingModel, "animation"},
    ReferentRow{Referent::sample, {}, &rules::kMissingSound, "sample"},
    ReferentRow{Referent::gui, {}, &rules::kMissingGui, "GUI"},
    ReferentRow{Referent::entity, {}, nullptr},
    ReferentRow{Referent::team, {}, nullptr},
};
static_assert(std::ranges::is_sorted(kReferents, {}, &ReferentRow::referent));

const ReferentRow& row_of(Referent referent) {
    return kReferents.at(static_cast<std::size_t>(referent));
}

/// The paths at which an engine finds a file of this name, in the order in which it tries them.
std::vector<std::string> paths_for(Referent referent, std::string_view name, const Dialect& dialect) {
    const auto [stem, extension] = split_extension(name);
    if (referent == Referent::sample) {
        // The engines play an Ogg file in place of the WAV file that is named.
        return {fmt::format("{}{}", stem, extension.empty() ? ".wav" : extension), fmt::format("{}.ogg", stem)};
    }
    std::vector paths{std::string(name)};
    if (const ModelFormat* format = model_format_for_file(name);
        format != nullptr && format->falls_back_in.has(dialect.id)) {
        paths.push_back(fmt::format("{}{}", stem, format->fallback));
    }
    if (dialect.id == DialectId::bfg && !extension.empty()) {
        // A release holds only the binary forms.
        paths.push_back(referent == Referent::animation
                            ? fmt::format("generated/anim/{}.bMD5anim", stem)
                            : fmt::format("generated/rendermodels/{}.b{}", stem, extension.substr(1)));
    }
    if ((dialect.id == DialectId::bfg || referent == Referent::animation) &&
        starts_with_ignoring_case(extension, ".gl")) {
        // `a.walk.glb` is a part of `a.glb`.
        paths.push_back(fmt::format("{}{}", split_extension(stem).first, extension));
    }
    return paths;
}

}  // namespace

std::optional<DeclType> declaration_type(Referent referent) {
    return row_of(referent).type;
}

std::optional<Fix> BrokenReference::fix_at(const Source& source, Span span, std::string_view name) const {
    const std::string_view written = source.text(span);
    const std::uint32_t quote = written.starts_with('"') || written.starts_with('\'') ? 1 : 0;
    // A name may be joined from several strings.
    if (!meant || !written.substr(quote).starts_with(name)) {
        return std::nullopt;
    }
    return respelling(source, {span.offset + quote, static_cast<std::uint32_t>(name.size())}, *meant, certain);
}

Resolver::Resolver(const Library& library, FindFile find_file)
    : dialect_(library.dialect()),
      find_file_(std::move(find_file)),
      is_declared_([&library](DeclType type, std::string_view name) { return library.find(type, name).has_value(); }),
      find_nearest_([&library](DeclType type, std::string_view name) { return library.nearest_name(type, name); }) {}

Resolver::Resolver(const Catalog& catalog)
    : dialect_(catalog.dialect()),
      find_file_(catalog.find_file()),
      is_declared_([&catalog](DeclType type, std::string_view name) { return catalog.find(type, name) != nullptr; }),
      find_nearest_([&catalog](DeclType type, std::string_view name) {
          return std::optional<std::string>(catalog.nearest(type, name));
      }) {}

std::optional<BrokenReference> Resolver::check(const Reference& reference) {
    const auto& [referent, name] = reference;
    const ReferentRow& row = row_of(referent);
    if (row.rule == nullptr || name.empty() || (row.type && is_declared_(*row.type, name))) {
        return std::nullopt;
    }
    const bool is_file = !row.type || (referent == Referent::model && !split_extension(name).second.empty());
    return is_file ? check_file(referent, name) : check_declaration(referent, name);
}

bool Resolver::has_stand_in(Referent referent, std::string_view name) const {
    switch (referent) {
        case Referent::material:
            return has_built_in_material(name) || (find_file_ && find_image_file(find_file_, dialect_, name));
        case Referent::sound:
            return find_file_ &&
                   std::ranges::any_of(paths_for(Referent::sample, name, dialect_),
                                       [&](const std::string& path) { return find_file_(path).has_value(); });
        case Referent::head:
            return is_declared_(DeclType::model, name);
        case Referent::entity_class:
            // Doom 3 tries this first in a multiplayer game.
            return is_declared_(DeclType::entity_def, fmt::format("{}_mp", name));
        default:
            return false;
    }
}

std::optional<std::string> Resolver::nearest(DeclType type, std::string_view name) {
    const auto [place, is_new] = nearest_.try_emplace({type, std::string(name)});
    if (is_new) {
        place->second = find_nearest_(type, name);
    }
    return place->second;
}

std::optional<BrokenReference> Resolver::check_declaration(Referent referent, std::string_view name) {
    if (name.starts_with('_') || has_stand_in(referent, name)) {
        return std::nullopt;
    }
    const ReferentRow& row = row_of(referent);
    std::optional<std::string> meant = nearest(*row.type, name);
    std::string message = fmt::format("the {} '{}' is not declared{}", to_string(*row.type), name, did_you_mean(meant));
    if (meant && referent == Referent::particle) {
        // A model is a particle only by its extension.
        *meant += split_extension(name).second;
    }
    return BrokenReference{row.rule, std::move(message), std::move(meant)};
}

std::optional<BrokenReference> Resolver::check_file(Referent referent, std::string_view name) {
    if (!find_file_) {
        return std::nullopt;
    }
    for (const std::string& path : paths_for(referent, name, dialect_)) {
        if (const auto spelling = find_file_(path)) {
            return path.starts_with("generated/") ? std::nullopt : check_letter_case(name, path, *spelling);
        }
    }
    const ReferentRow& row = row_of(referent);
    std::optional<std::string> meant;
    for (const std::string_view extension : kModelExtensions) {
        const auto other = row.file == "model" ? find_file_(fmt::format("{}{}", split_extension(name).first, extension))
                                               : std::nullopt;
        meant = other ? std::string(*other) : meant;
    }
    std::string message = fmt::format("the {} '{}' is not in the game folders{}", row.file, name, did_you_mean(meant));
    return BrokenReference{row.rule, std::move(message), std::move(meant)};
}

}  // namespace decl
