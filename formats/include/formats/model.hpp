#pragma once

// Static models from .lwo, .ase and .obj files, in the game's space: right-handed, Z up.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/dialect.hpp"

namespace formats {

struct ModelVertex {
    std::array<float, 3> position{};
    std::array<float, 2> texture{};  ///< t runs down the image.
    std::array<float, 3> normal{};   ///< Of unit length.
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};

    bool operator==(const ModelVertex&) const = default;
};

struct ModelPart {
    std::string material;  ///< Canonical. `_default` if the file names none.
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;  ///< Three to a triangle, counter-clockwise from the front.

    bool operator==(const ModelPart&) const = default;
};

struct Model {
    std::vector<ModelPart> parts;

    [[nodiscard]] std::size_t triangle_count() const;
    bool operator==(const Model&) const = default;
};

struct ModelOptions {
    decl::DialectId dialect = decl::DialectId::native;
    /// Whether the game has a material of this canonical name. It chooses among the names that an ASE file offers.
    std::function<bool(std::string_view)> has_material;
    /// The bytes of another of the game's files, if there is one. In the Quake 3 family an OBJ file's .mtl is asked
    /// for.
    std::function<std::optional<std::string>(const std::string&)> read_file;
};

/// The texts are clauses that do not name the file: `line 12: expected a number, found 'x'`.
struct ModelResult {
    /// One part for each material, in the order of first use. No part is empty, and every number is finite.
    std::optional<Model> model;
    std::string error;               ///< Why there is no model.
    std::vector<std::string> notes;  ///< What is in the model, but the dialect's engine would drop or change.
};

/// Whether the name ends in an extension that read_model() knows, in any letter case.
bool is_model_file(std::string_view name);

/// The name's extension picks the format. Opens no files itself and shares no state, so calls may run on several
/// threads.
ModelResult read_model(std::string_view name, std::string_view bytes, const ModelOptions& options = {});

}  // namespace formats
