#pragma once

// The classes of entity that a game of Quake's kin describes for map editors: Hammer's and TrenchBroom's .fgd, and
// Radiant's .def, which has a comment that starts with `QUAKED` for each class.

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "decl/diagnostics.hpp"
#include "decl/source.hpp"

namespace formats {

namespace rules {
inline constexpr decl::Rule kBadClassFile{"bad-class-file", decl::Severity::warning,
                                          "An .fgd or a .def for editors that cannot be read in full."};
}  // namespace rules

// For a game.
inline constexpr std::size_t kMostEditorClasses = 100'000;
inline constexpr std::size_t kMostEditorKeys = 2'000'000;
/// Of one class, at any remove.
inline constexpr std::size_t kMostEditorBases = 256;
/// For a file.
inline constexpr std::size_t kMostClassFileFaults = 100;

struct EditorKey {
    std::string name;
    std::string type;  ///< In lower case, such as `target_destination`.
    /// It has a list of choices, and each of them is a number.
    bool lists_numbers = false;
};

struct EditorClass {
    std::string name;
    std::string file;
    decl::Location place;  ///< Of its name.
    std::string description;
    /// It only lends its keys to others.
    bool is_base = false;
    std::vector<std::string> bases;
    /// A .def gives none, since it has them only in prose.
    std::vector<EditorKey> keys;
};

class EditorClasses {
public:
    /// Reads an .fgd, or for any other extension a .def. After a fault it goes on at the next class. A class that is
    /// already there gains the new keys. Returns the names after `@include`, for the caller to add.
    std::vector<std::string> add(const decl::Source& file, decl::Diagnostics& diagnostics);

    /// By name, in lower case.
    [[nodiscard]] const std::map<std::string, EditorClass, std::less<>>& all() const { return classes_; }

    /// The name may be in any letter case. Null if there is no such class.
    [[nodiscard]] const EditorClass* find(std::string_view name) const;

    /// Its own keys and those of its bases, by name in lower case. A class beats its bases, and a later base beats an
    /// earlier one.
    [[nodiscard]] std::map<std::string, const EditorKey*> keys_of(const EditorClass& editor_class) const;

private:
    std::map<std::string, EditorClass, std::less<>> classes_;
    std::size_t key_count_ = 0;
};

}  // namespace formats
