#pragma once

// Static models from .lwo, .ase, .obj, .md3, .glb and .gltf files, in the game's space: right-handed, Z up.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decl/dialect.hpp"
#include "decl/object.hpp"

namespace formats {

struct ModelVertex {
    std::array<float, 3> position{};
    std::array<float, 2> texture{};  ///< t runs down the image.
    std::array<float, 3> normal{};   ///< Of unit length.
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
    std::uint32_t weights = 0;  ///< In a skinned model, an index into Rig::weights: see formats/rig.hpp.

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

/// A picture that a model's own material uses.
struct ModelImage {
    /// The game's names for the places where it may be, the likeliest first. Empty if it is embedded.
    std::vector<std::string> paths;
    /// An index into ModelResult::images.
    std::uint32_t embedded = 0;
    bool is_clamped = false;
    bool is_unfiltered = false;
};

/// A material that the game lacks, as the model's own files describe it. Its colours are linear.
struct ModelMaterial {
    enum class Alpha : std::uint8_t { opaque, tested, blended };

    /// As the parts have it: `models/crate_glb/wood_001`. It holds the model's name, so no other model has it.
    std::string name;
    /// The canonical name under which the game could have declared it: `wood`.
    std::string plain_name;
    std::array<float, 4> color{1, 1, 1, 1};
    std::array<float, 3> emission{};
    std::optional<ModelImage> color_map;
    std::optional<ModelImage> emission_map;
    std::optional<ModelImage> normal_map;  ///< Green points up the image.
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5F;
    bool is_two_sided = false;
    bool is_unlit = false;
};

struct ModelOptions {
    decl::DialectId dialect = decl::DialectId::native;
    /// Whether the game has a material of this canonical name. It chooses among the names that an ASE file offers,
    /// and an OBJ or glTF file's own material takes the place of one that the game lacks.
    std::function<bool(std::string_view)> has_material;
    /// The bytes of another of the game's files, if there is one: an OBJ file's .mtl, or a glTF file's .bin.
    std::function<std::optional<std::string>(const std::string&)> read_file;
    decl::UpAxis up_axis = decl::UpAxis::as_format;
    /// For an MD3 file: the text of a .skin file, and the frame to read.
    std::string_view skin;
    std::uint32_t frame = 0;
};

/// The texts are clauses that do not name the file: `line 12: expected a number, found 'x'`.
struct ModelResult {
    /// One part for each material, in the order of first use. No part is empty, and every number is finite.
    std::optional<Model> model;
    std::string error;               ///< Why there is no model.
    std::vector<std::string> notes;  ///< What is in the model, but the dialect's engine would drop or change.
    std::vector<ModelMaterial> materials;
    std::vector<std::string> images;  ///< The bytes of each image file that is embedded.
};

/// From a linear colour to the form that vertices and declarations have.
float linear_to_srgb(float channel);

/// Whether the name ends in an extension that read_model() knows, in any letter case.
bool is_model_file(std::string_view name);

/// The name's extension picks the format. Opens no files itself and shares no state, so calls may run on several
/// threads.
ModelResult read_model(std::string_view name, std::string_view bytes, const ModelOptions& options = {});

/// The model with the shaders that the text of a Quake 3 .skin file gives it. It lacks the parts that the skin hides.
Model with_skin_file(const Model& model, std::string_view skin);

}  // namespace formats
