#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/editor_classes.hpp"
#include "project/checks/map_entities.hpp"
#include "project/checks/value_types.hpp"

namespace bspc {

/// What a class says of one of its keys.
struct KeyType {
    ValueType value = ValueType::any;
    decl::Referent referent = decl::Referent::nothing;
    /// Other entities find this one by the key's value.
    bool is_name = false;
};

struct KnownClass {
    /// Of its entityDef.
    decl::Status status = decl::Status::undeclared;
    /// An .fgd or a .def has it.
    bool is_in_editor = false;
    decl::EntityDef defaults;
    decl::Flags<decl::KeyFamily> families;
    /// By key, in lower case.
    std::map<std::string, KeyType, std::less<>> types;

    [[nodiscard]] KeyType type_of(std::string_view key) const;
    [[nodiscard]] std::optional<decl::Reference> reference_in(std::string_view key, std::string_view value) const;
    [[nodiscard]] bool is_name(std::string_view key) const;
};

/// The classes that a map may use: the game's entityDefs and, for a map of Quake's kin, those of its .fgd and .def
/// files.
class KnownClasses {
public:
    /// Reports the faults of those files.
    KnownClasses(const formats::Map& map, const MapGame& game, bool has_quake_entities, decl::Diagnostics& diagnostics);

    /// The result lasts as long as this object.
    const KnownClass& of(const formats::MapEntity& entity);

    [[nodiscard]] const formats::EditorClasses& editor_classes() const { return editor_classes_; }
    [[nodiscard]] bool has_editor_classes() const { return !editor_classes_.all().empty(); }

    /// The fault of an entity of this class, if it is unknown, and the game is known to lack it.
    std::optional<decl::BrokenReference> check(std::string_view classname, decl::Resolver& resolver);

private:
    const KnownClass& find(std::string_view classname);
    [[nodiscard]] bool needs_no_declaration(std::string_view classname) const;

    const decl::Library& library_;
    bool has_quake_entities_;
    formats::EditorClasses editor_classes_;
    std::map<std::string, KnownClass, std::less<>> found_;
    std::size_t searches_ = 0;
};

/// Whether two near names differ as a slip of the hand does, and not as `door_1` differs from `door_2` or `door`.
bool is_slip(std::string_view name, std::string_view meant);

}  // namespace bspc
