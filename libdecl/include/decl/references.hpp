#pragma once

// Which of an entity's keys name something, and whether a game has what they name.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "decl/library.hpp"

namespace decl {

namespace rules {

// decl::rules::all() lists these too.
inline constexpr Rule kUnknownClass{"unknown-class", Severity::warning, "A class of entity that is not declared."};
inline constexpr Rule kUnknownEffect{"unknown-effect", Severity::warning, "An fx that is not declared."};
inline constexpr Rule kUnknownDeclaration{"unknown-declaration", Severity::warning,
                                          "An articulated figure, a PDA or an xdata that is not declared."};

}  // namespace rules

/// What a name stands for.
enum class Referent : std::uint8_t {
    nothing,
    // Declarations. A file of the same name may stand in for a material or a sound.
    entity_class,
    /// An entityDef, as in The Dark Mod, or a `model` declaration, as in Doom 3.
    head,
    material,
    skin,
    sound,
    particle,
    effect,
    object,
    terrain,
    scatter,
    road,
    town,
    /// An entity's `town`. Only the compiler checks it, since a game may have a key of that name.
    placed_town,
    sites,
    figure,
    pda,
    xdata,
    /// A `model` declaration, or else a file.
    model,
    // Files
    model_file,
    animation,
    sample,
    gui,
    // In the same map
    entity,
    team,
};

/// The type of declaration that has such names, if any has.
std::optional<DeclType> declaration_type(Referent referent);

/// Which games' keys an entity has. A map in Quake's format for a game with entityDefs has both.
enum class KeyFamily : std::uint8_t { id_tech4, quake };

struct Reference {
    Referent referent = Referent::nothing;
    std::string_view name;  ///< The start of the value, and mostly all of it.
};

/// What the engines take a key's value to name, whatever the value is. The key may be in any letter case.
Referent referent_of_key(std::string_view key, Flags<KeyFamily> families = {KeyFamily::id_tech4});

/// The name in a value that is meant for a `referent`. A `model` that ends in `.prt` is a particle. Returns nothing for
/// a value that names nothing, such as an empty one or `-`, and for what the engine makes itself, such as `_white`.
std::optional<Reference> reference_in(std::string_view value, Referent referent);

/// Both of the above.
std::optional<Reference> reference_in(std::string_view key, std::string_view value,
                                      Flags<KeyFamily> families = {KeyFamily::id_tech4});

struct BrokenReference {
    const Rule* rule = nullptr;
    std::string message;
    std::optional<std::string> meant;  ///< What to write in place of the name.
    bool certain = false;

    /// `span` is the word or the string that starts with the name.
    [[nodiscard]] std::optional<Fix> fix_at(const Source& source, Span span, std::string_view name) const;
};

/// Looks names up as the dialect's engine does. It remembers its answers, so keep one for many names, on one thread.
class Resolver {
public:
    /// Without `find_file`, every file is taken to be there. The library must outlive this.
    Resolver(const Library& library, FindFile find_file);
    explicit Resolver(const Catalog& catalog);

    /// Returns nothing for a name that is found, and for an entity, a team, and the declarations of a landscape.
    std::optional<BrokenReference> check(const Reference& reference);

private:
    std::optional<BrokenReference> check_declaration(Referent referent, std::string_view name);
    std::optional<BrokenReference> check_file(Referent referent, std::string_view name);
    [[nodiscard]] bool has_stand_in(Referent referent, std::string_view name) const;
    std::optional<std::string> nearest(DeclType type, std::string_view name);

    const Dialect& dialect_;
    FindFile find_file_;
    std::function<bool(DeclType, std::string_view)> is_declared_;
    std::function<std::optional<std::string>(DeclType, std::string_view)> find_nearest_;
    std::map<std::pair<DeclType, std::string>, std::optional<std::string>> nearest_;
};

}  // namespace decl
