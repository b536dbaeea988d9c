#include "input/quake/conversions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "decl/image_files.hpp"
#include "decl/text.hpp"
#include "formats/files.hpp"
#include "formats/game_files.hpp"
#include "formats/image.hpp"
#include "geometry/tolerances.hpp"
#include "input/positions.hpp"
#include "input/quake/editor_images.hpp"
#include "input/quake/wads.hpp"
#include "input/texture_projection.hpp"

namespace bspc {
namespace {

/// Width and height, in texels.
using Size = std::array<std::uint32_t, 2>;

/// The commonest size in Quake, and the one that q3map2 assumes.
constexpr std::uint32_t kAssumedTexels = 64;
constexpr double kMostTexels = 65536;

/// From the world to repeats, where the shader overrides its faces' own texturing.
std::optional<formats::TexelAxes> projection_of(const decl::Material& material) {
    std::string text = decl::to_lower(directive(material, "q3map_tcGen").value_or(""));
    const bool is_inverse = text.starts_with("ivector");
    if (!is_inverse && !text.starts_with("vector")) {
        return std::nullopt;
    }
    text.erase(0, text.find('('));
    std::ranges::replace_if(text, [](char c) { return c == '(' || c == ')'; }, ' ');
    const std::vector<double> numbers = formats::parse_numbers(text);
    if (numbers.size() != 6) {
        return std::nullopt;
    }
    formats::TexelAxes axes{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        axes[i / 3][i % 3] = is_inverse && std::abs(numbers[i]) > kRounding ? 1 / numbers[i] : numbers[i];
    }
    return axes;
}

/// A file that cannot be read is reported when it is baked.
std::optional<formats::ImageSize> size_of_image(const formats::GameFile& file, const formats::GameFiles& files) {
    try {
        return formats::read_image_size(file.name, files.read(file));
    } catch (const formats::FileError&) {
        return std::nullopt;
    }
}

/// The size that the shader states, or else that of the image that the editor showed, which is what was aligned.
std::optional<Size> size_of(const decl::Material& material, const Conventions& conventions,
                            const decl::Dialect& dialect, const formats::GameFiles* files) {
    const std::vector<double> stated = formats::parse_numbers(directive(material, "q3map_textureSize").value_or(""));
    if (stated.size() == 2 && std::ranges::min(stated) >= 1 && std::ranges::max(stated) <= kMostTexels) {
        return Size{static_cast<std::uint32_t>(stated[0]), static_cast<std::uint32_t>(stated[1])};
    }
    if (files == nullptr) {
        return std::nullopt;
    }
    // A game may hold a larger image to draw in its place.
    if (const auto in_wad = size_in_wads(material.name, *files)) {
        return Size{in_wad->width, in_wad->height};
    }
    if (const auto wal =
            conventions.face_flags == FaceFlagsAre::quake2 ? find_wal(material.name, files) : std::nullopt) {
        return Size{wal->width, wal->height};
    }
    for (const std::string_view path : editor_images_of(material, conventions)) {
        const auto found = path.empty() ? std::nullopt : decl::find_image_file(files->finder(), dialect, path);
        if (const auto size = found ? size_of_image(*files->find(found->wanted), *files) : std::nullopt) {
            return Size{size->width, size->height};
        }
    }
    return std::nullopt;
}

/// Whether the axes map the face onto an area of the texture, rather than onto a line or a point.
bool spans_the_face(const formats::TexelAxes& axes, const formats::MapSide& side) {
    // The cosine below which ericw-tools replaces the axes.
    constexpr double kLeastCosine = 0.0001;
    const Vec3 across = Vec3(axes[0].data()).cross(Vec3(axes[1].data()));
    const Vec3 normal(side.plane.data());
    return normal.isZero() || std::abs(across.dot(normal)) > kLeastCosine * across.norm();
}

struct Texturing {
    std::optional<formats::TexelAxes> projection;
    /// Found when a face first needs it.
    std::optional<Size> size;
    decl::Material material;
};

class Texturer {
public:
    Texturer(formats::Map& map, const Conventions& conventions, const decl::Library& library,
             const formats::GameFiles* files, Faults& faults)
        : map_(map), conventions_(conventions), library_(library), files_(files), faults_(faults) {
        for (const std::string& name : map.materials) {
            learn(name);
        }
    }

    void run() {
        for (formats::MapEntity& entity : map_.entities) {
            for (formats::MapBrush& brush : entity.brushes) {
                project(brush);
            }
            for (formats::MapPatch& patch : entity.patches) {
                project(patch);
            }
        }
        report_guesses();
    }

private:
    void learn(const std::string& name) {
        decl::Material material = library_.material(name).value;
        known_.push_back({.projection = projection_of(material), .material = std::move(material)});
    }

    Size size_for(const formats::MapBrush& brush, const formats::MapSide& side) {
        Texturing& known = known_[side.material];
        if (!known.size && known.material.drawn()) {
            known.size = size_of(known.material, conventions_, library_.dialect(), files_);
            if (!known.size) {
                guessed_.emplace_back(side.material, brush).second.span = side.span;
            }
        }
        known.size = known.size.value_or(Size{kAssumedTexels, kAssumedTexels});
        return *known.size;
    }

    void repair_axes(formats::MapBrush& brush) {
        std::vector<decl::Span> drawn;
        for (std::size_t i = 0; i < brush.texel_axes.size(); ++i) {
            const formats::MapSide& side = brush.sides[i];
            if (!spans_the_face(brush.texel_axes[i], side)) {
                brush.texel_axes[i] = formats::classic_axes(side.plane, {0, 0}, 0, {1, 1});
                if (known_[side.material].material.drawn() && !known_[side.material].projection) {
                    drawn.push_back(side.span);
                }
            }
        }
        if (!drawn.empty()) {
            faults_.report(
                rules::kInvalidTextureAxes, {brush.entity, brush.primitive, brush.line, drawn.front()},
                fmt::format("the texture axes of this face{} stretch the texture into lines, so the default "
                            "axes are used; reset the alignment in the editor",
                            drawn.size() > 1 ? fmt::format(" and of {} more of its brush", drawn.size() - 1) : ""));
        }
    }

    void project(formats::MapBrush& brush) {
        repair_axes(brush);
        for (std::size_t i = 0; i < brush.sides.size(); ++i) {
            formats::MapSide& side = brush.sides[i];
            if (const auto& projection = known_[side.material].projection) {
                side.texture = to_matrix(side, *projection, {1, 1}, to_vector(brush.texture_origin));
            } else if (!brush.texel_axes.empty()) {
                side.texture =
                    to_matrix(side, brush.texel_axes[i], size_for(brush, side), to_vector(brush.texture_origin));
            }
        }
        brush.texel_axes = {};
    }

    void project(formats::MapPatch& patch) const {
        if (const auto& projection = known_[patch.material].projection) {
            const Vec3 origin = origin_of(map_, patch.entity);
            for (formats::MapPatch::ControlPoint& point : patch.points) {
                const Vec3 position = to_vector(point.position) + origin;
                point.texture = {Vec3((*projection)[0].data()).dot(position),
                                 Vec3((*projection)[1].data()).dot(position)};
            }
        }
    }

    void report_guesses() const {
        if (guessed_.empty()) {
            return;
        }
        const auto& [material, place] = guessed_.front();
        faults_.report(rules::kTextureSizeUnknown, place,
                       fmt::format("this format measures textures in texels, and no image was found for '{}'{}, so {} "
                                   "by {} is assumed; add the images to the game folder",
                                   map_.materials[material],
                                   guessed_.size() > 1 ? fmt::format(" or {} more", guessed_.size() - 1) : "",
                                   kAssumedTexels, kAssumedTexels));
    }

    formats::Map& map_;
    const Conventions& conventions_;
    const decl::Library& library_;
    const formats::GameFiles* files_;
    Faults& faults_;
    /// One for each of the map's materials.
    std::vector<Texturing> known_;
    /// The materials whose size is assumed, each with its first use.
    std::vector<std::pair<std::uint32_t, formats::MapPrimitive>> guessed_;
};

}  // namespace

std::optional<std::string> directive(const decl::Material& material, std::string_view keyword) {
    for (const auto& [word, arguments] : material.properties) {
        if (decl::equals_ignoring_case(word, keyword)) {
            const auto* line = arguments.empty() ? nullptr : std::get_if<std::string>(arguments.data());
            return line != nullptr ? *line : "";
        }
    }
    return std::nullopt;
}

void resolve_quake_textures(formats::Map& map, const Conventions& conventions, const decl::Library& library,
                            const formats::GameFiles* files, Faults& faults) {
    Texturer(map, conventions, library, files, faults).run();
}

}  // namespace bspc
