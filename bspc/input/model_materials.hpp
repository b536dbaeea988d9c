#pragma once

// Between a model's reader and the game: which materials the game has, and what stands in for the others.

#include <memory>
#include <string>
#include <vector>

#include "decl/library.hpp"
#include "formats/game_files.hpp"
#include "formats/model.hpp"

namespace bspc {

/// Where they are refused, every part keeps the name that the file gives it.
enum class OwnMaterials : std::uint8_t { allowed, refused };

/// For reading the model of this name. They refer to the library and the files, which may be null.
formats::ModelOptions model_options(std::string_view name, const decl::Library& library,
                                    const formats::GameFiles* files, OwnMaterials own = OwnMaterials::allowed);

/// A material that a model's files describe, as if it were declared.
struct OwnMaterial {
    /// As in formats::ModelMaterial.
    std::string plain_name;
    std::shared_ptr<const decl::Material> material;
};

/// It takes the embedded images out of `read`.
std::vector<OwnMaterial> own_materials_of(const std::string& name, formats::ModelResult& read,
                                          const formats::GameFiles* files);

}  // namespace bspc
