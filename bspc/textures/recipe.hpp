#pragma once

// An image program with its files found, and how it becomes pixels.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bspc/hash.hpp"
#include "decl/dialect.hpp"
#include "formats/game_files.hpp"
#include "textures/texels.hpp"
#include "textures/texture.hpp"

namespace bspc::textures {

struct Step {
    const decl::Image* image;  ///< Its own function, numbers and place. It has files if its result is read instead.
    decl::ImageLayout layout;
    std::vector<const formats::GameFile*> files;
};

struct Recipe {
    std::vector<Step> steps;           ///< Each comes after its inputs.
    std::vector<TextureFault> faults;  ///< The files that were not found. If there are any, it cannot be followed.

    /// Equal for recipes that have the same steps on the same files, however those were named.
    [[nodiscard]] std::string key() const;
};

/// It points into `texture` and `game`.
Recipe find_recipe(const decl::Texture& texture, const formats::GameFiles& game, const decl::Dialect& dialect);

/// A step whose files cannot be read, or do not suit its layout.
struct Failure {
    std::size_t step;
    std::string message;
};

/// A recipe's files, read but not yet decoded.
class RecipeFiles {
public:
    RecipeFiles(const Recipe& recipe, const formats::GameFiles& game, TextureUse use);

    /// Whether they are .hdr files that keep their range. follow() then gives texels for hdr_levels().
    [[nodiscard]] bool is_hdr() const { return is_hdr_; }

    /// How many texels they will make, by their headers.
    [[nodiscard]] std::size_t texel_count() const;

    /// Of their bytes, in the order of the steps.
    [[nodiscard]] std::vector<Hash> hashes() const;

    /// One face for the flat layout and six for any other; or none, with the reasons added to `failures`.
    [[nodiscard]] Faces follow(const decl::Dialect& dialect, std::vector<Failure>& failures) const;

private:
    struct File {
        std::string bytes;
        std::optional<std::string> error;
    };

    [[nodiscard]] Faces decode(const Step& step) const;

    const Recipe& recipe_;
    std::map<const formats::GameFile*, File> files_;
    bool is_hdr_ = false;
};

}  // namespace bspc::textures
