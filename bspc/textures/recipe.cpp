#include "textures/recipe.hpp"

#include <bit>
#include <stdexcept>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/hdr_image.hpp"
#include "textures/built_in.hpp"
#include "textures/image_operations.hpp"

namespace bspc::textures {
namespace {

using decl::ImageFunction;
using decl::ImageLayout;

struct Search {
    const formats::GameFiles& game;
    const decl::Dialect& dialect;
    decl::FindFile find_file = game.finder();
    Recipe recipe;

    void add_file(const decl::Image& image, ImageLayout layout) {
        Step& step = recipe.steps.emplace_back(Step{&image, layout});
        if (const formats::GameFile* holder = image.embedded ? game.find(image.embedded->file) : nullptr) {
            step.files.push_back(holder);
            return;
        }
        if (const auto cube = decl::find_cube_file(find_file, dialect, image.path, layout)) {
            step.files.push_back(game.find(cube->wanted));
            return;
        }
        for (const std::string_view face : decl::face_suffixes(layout)) {
            const auto file = decl::find_image_file(find_file, dialect, image.path, face);
            if (!file) {
                const std::string absent = face.empty() ? "the image '" + image.path + "' is not in the game folders"
                                                        : "the cube map '" + image.path + "' has no '" +
                                                              std::string(face) + "' face in the game folders";
                recipe.faults.push_back({TextureFault::Kind::missing, image.span,
                                         decl::explain_unread_format(find_file, image.path, face).value_or(absent)});
                return;
            }
            step.files.push_back(game.find(file->wanted));
        }
    }

    void add(const decl::Image& image, ImageLayout layout) {
        if (image.function == ImageFunction::file) {
            add_file(image, layout);
            return;
        }
        const std::size_t steps = recipe.steps.size();
        const std::size_t faults = recipe.faults.size();
        const bool needs_cube = image.function == ImageFunction::bake_ambient_diffuse ||
                                image.function == ImageFunction::bake_ambient_specular;
        const ImageLayout given = needs_cube && layout == ImageLayout::flat ? ImageLayout::cube : layout;
        for (const decl::Image& input : image.inputs) {
            add(input, decl::layout_of_inputs(image, given));
        }
        Step step{&image, layout};
        // A stored result has been compressed once already, so it serves only where a source is missing.
        if (recipe.faults.size() > faults) {
            if (const auto stored = decl::find_precompressed_file(find_file, image)) {
                recipe.steps.resize(steps);
                recipe.faults.resize(faults);
                step.files.push_back(game.find(stored->wanted));
            }
        }
        recipe.steps.push_back(std::move(step));
    }
};

/// what() becomes Failure::message.
class StepError : public std::runtime_error {
public:
    StepError(const formats::GameFile& file, const std::string& reason)
        : std::runtime_error("cannot use the image '" + file.name + "': " + reason) {}
};

std::string size_of(const Image& image) {
    return std::to_string(image.width) + " x " + std::to_string(image.height);
}

void check_sides(const Faces& sides, const Step& step, bool is_hdr) {
    for (std::size_t face = 0; face < sides.size(); ++face) {
        // The Quake games draw each side of a sky as a picture of its own, of any size.
        if (sides[face].width != sides[face].height && (is_hdr || step.layout != ImageLayout::quake_cube)) {
            throw StepError(*step.files[face % step.files.size()],
                            "a cube map's face must be square, and this is " + size_of(sides[face]));
        }
        if (is_hdr && sides[face].width != sides[0].width) {
            throw StepError(*step.files[face], "the faces of a .hdr cube map must all be of one size");
        }
    }
}

/// The cube that the images in a step's files make.
Faces assemble_cube(Faces images, const Step& step, bool is_hdr) {
    if (images.size() == 6) {
        check_sides(images, step, is_hdr);
        return cube_from_sides(std::move(images), step.files.size() == 1 ? ImageLayout::cube : step.layout);
    }
    const Image& image = images[0];
    if (step.layout == ImageLayout::panorama) {
        return cube_from_panorama(image, is_hdr);
    }
    if (step.layout != ImageLayout::single_cube) {
        throw StepError(*step.files[0], "it holds one picture, not the six of a cube map");
    }
    if (image.width % 4 != 0 || image.height < image.width / 4 * 3) {
        throw StepError(*step.files[0],
                        "a cube map's cross is 4 squares wide and 3 high, and this is " + size_of(image));
    }
    return cube_from_cross(image);
}

/// Makes six faces of one, or one of six, if that is what the layout has.
Faces fit_to_layout(Faces faces, ImageLayout layout) {
    if (layout == ImageLayout::flat) {
        faces.resize(1);
    } else if (faces.size() == 1) {
        const std::uint32_t size = std::max(faces[0].width, faces[0].height);
        const auto texel = [&](std::uint32_t x, std::uint32_t y) { return stretched(faces[0], x, y, size, size); };
        faces.assign(6, paint(size, size, texel));
    }
    return faces;
}

}  // namespace

std::string Recipe::key() const {
    std::string text;
    for (const Step& step : steps) {
        text += std::to_string(static_cast<int>(step.image->function)) + ' ' +
                std::to_string(static_cast<int>(step.layout));
        for (const float number : step.image->numbers) {
            text += ' ' + std::to_string(std::bit_cast<std::uint32_t>(number));
        }
        for (const formats::GameFile* file : step.files) {
            text.append(1, '\0').append(file->name);
        }
        const bool needs_name = step.files.empty() || step.image->embedded;
        text.append(1, '\0').append(needs_name ? decl::canonical_name(step.image->path) : "").append(1, '\0');
    }
    return text;
}

Recipe find_recipe(const decl::Texture& texture, const formats::GameFiles& game, const decl::Dialect& dialect) {
    Search search{game, dialect};
    try {
        search.add(texture.image, texture.layout);
    } catch (const formats::FileError& error) {
        search.recipe.faults.push_back({TextureFault::Kind::unreadable, texture.image.span,
                                        "cannot look for the image '" + decl::to_string(texture.image) + "' in '" +
                                            error.path().string() + "': " + error.what()});
    }
    return std::move(search.recipe);
}

RecipeFiles::RecipeFiles(const Recipe& recipe, const formats::GameFiles& game, TextureUse use) : recipe_(recipe) {
    for (const Step& step : recipe.steps) {
        for (const formats::GameFile* file : step.files) {
            try {
                if (!files_.contains(file)) {
                    files_.emplace(file, File{step.image->embedded ? step.image->embedded->bytes : game.read(*file)});
                }
            } catch (const formats::FileError& error) {
                files_.emplace(file, File{.error = error.what()});
            }
        }
    }
    is_hdr_ = use != TextureUse::normal && recipe.steps.size() == 1 && !files_.empty() &&
              std::ranges::all_of(files_, [](const auto& file) { return formats::is_hdr_image(file.second.bytes); });
}

std::size_t RecipeFiles::texel_count() const {
    std::size_t count = 0;
    for (const Step& step : recipe_.steps) {
        // A cube's faces all grow to the size of the largest.
        std::size_t largest = 0;
        for (const formats::GameFile* file : step.files) {
            if (const auto size = formats::read_image_size(file->name, files_.at(file).bytes)) {
                largest = std::max(largest, std::size_t{size->width} * size->height * size->faces);
            }
        }
        count += largest * step.files.size();
    }
    return count;
}

std::vector<Hash> RecipeFiles::hashes() const {
    std::vector<Hash> all;
    for (const Step& step : recipe_.steps) {
        for (const formats::GameFile* file : step.files) {
            all.push_back(hash_of(files_.at(file).bytes));
        }
    }
    return all;
}

Faces RecipeFiles::decode(const Step& step) const {
    Faces images;
    for (const formats::GameFile* file : step.files) {
        const File& contents = files_.at(file);
        formats::ImageResult result =
            is_hdr_ ? formats::read_hdr_image(contents.bytes) : formats::read_image(file->name, contents.bytes);
        if (result.faces.empty()) {
            throw StepError(*file, contents.error.value_or(result.error));
        }
        const std::ptrdiff_t count = step.files.size() == 1 ? std::ssize(result.faces) : 1;
        std::move(result.faces.begin(), result.faces.begin() + count, std::back_inserter(images));
    }
    return step.layout == ImageLayout::flat ? std::move(images) : assemble_cube(std::move(images), step, is_hdr_);
}

Faces RecipeFiles::follow(const decl::Dialect& dialect, std::vector<Failure>& failures) const {
    std::vector<Faces> stack;
    bool has_failed = false;
    for (std::size_t index = 0; index < recipe_.steps.size(); ++index) {
        const Step& step = recipe_.steps[index];
        const decl::Image& image = *step.image;
        Faces result;
        if (!step.files.empty()) {
            try {
                result = decode(step);
            } catch (const StepError& error) {
                // The other files are still decoded, so that one run tells of them all.
                failures.push_back({index, error.what()});
                has_failed = true;
            }
        } else if (image.function == ImageFunction::built_in) {
            result = built_in_image(image.path, dialect);
        } else if (!has_failed) {
            const auto first = stack.end() - std::ssize(image.inputs);
            std::vector<Faces> inputs(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
            stack.erase(first, stack.end());
            result = apply_function(image.function, std::move(inputs), image.numbers);
        }
        if (!has_failed) {
            stack.push_back(fit_to_layout(std::move(result), step.layout));
        }
    }
    return has_failed ? Faces() : std::move(stack.back());
}

}  // namespace bspc::textures
