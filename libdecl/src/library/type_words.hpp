#pragma once

#include <cstddef>
#include <string_view>

#include "decl/source.hpp"
#include "decl/types.hpp"
#include "parse/keywords.hpp"

namespace decl {

inline constexpr std::size_t kDeclTypeCount = static_cast<std::size_t>(DeclType::subtitles) + 1;

/// Whether the type belongs in a .terrain file.
constexpr bool is_landscape(DeclType type) {
    return type >= DeclType::terrain && type <= DeclType::sites;
}

const KeywordTable<DeclType>& type_words();

/// The row of a word that names a type in a file with this default type, or null.
const KeywordTable<DeclType>::Row* find_type_word(std::string_view word, DeclType default_type, const Dialect& dialect);

/// The dialect in which a declaration of this type, or a file with this default type, is read. No engine reads
/// our own types, so no engine's accidents apply to them. A .shader file is always Quake 3's.
const Dialect& dialect_for(DeclType type, const Source& file, const Dialect* game);

/// Whether its name ends in `.shader`.
bool is_shader_file(const Source& file);

}  // namespace decl
