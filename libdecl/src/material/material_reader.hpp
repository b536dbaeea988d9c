#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "decl/material.hpp"
#include "material/property_reader.hpp"
#include "parse/parser.hpp"

namespace decl {

/// A material while its keywords are read.
struct MaterialDraft {
    Parser& parser;
    Material material;
    std::string_view keyword;  ///< In its usual spelling.
    std::optional<Coverage> coverage;
    std::optional<float> sort;
    bool is_translucent = false;          ///< By a keyword, even if a later stage has changed its coverage.
    Texture sampling;                     ///< What later stages start from.
    std::vector<std::size_t> separators;  ///< For each `interactionSeparator`, the number of stages before it.

    Stage& add_stage();
};

const KeywordTable<Action<MaterialDraft>>& material_keywords();

bool is_material_keyword(std::string_view word, const Dialect& dialect);

/// Reads the arguments of `skyParms`. If the first names a box, that becomes the material's first stage.
void read_sky_box(MaterialDraft& draft, std::string_view signature_of_rest);

/// Parses a material, or a call of a guide, as its author meant it.
Material parse_material(Parser& parser);

/// Works out what follows from the keywords: implicit stages, coverage, sort and the rest.
Material derive(MaterialDraft&& draft);

/// The material for a name with no declaration, or for one that was discarded.
Material undeclared_material(std::string_view name, const Dialect& dialect);
Material default_material(std::string_view name);

}  // namespace decl
