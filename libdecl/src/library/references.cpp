#include "library/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "decl/spelling.hpp"
#include "library/built_in_materials.hpp"
#include "material/image_reader.hpp"

namespace decl {
namespace {

using namespace std::string_view_literals;

std::span<const std::string_view> faces_of(ImageLayout layout) {
    static constexpr std::array kFlat{""sv};
    static constexpr std::array kCube{"_px"sv, "_nx"sv, "_py"sv, "_ny"sv, "_pz"sv, "_nz"sv};
    static constexpr std::array kCamera{"_forward"sv, "_back"sv, "_left"sv, "_right"sv, "_up"sv, "_down"sv};
    static constexpr std::array kQuake{"_ft"sv, "_bk"sv, "_lf"sv, "_rt"sv, "_up"sv, "_dn"sv};
    switch (layout) {
        case ImageLayout::cube:
            return kCube;
        case ImageLayout::camera_cube:
            return kCamera;
        case ImageLayout::quake_cube:
            return kQuake;
        default:
            return kFlat;
    }
}

std::pair<std::string_view, std::string_view> split_extension(std::string_view path) {
    std::size_t dot = path.size();
    while (dot > 0 && path[dot - 1] != '.' && path[dot - 1] != '/' && path[dot - 1] != '\\') {
        --dot;
    }
    if (dot == 0 || path[dot - 1] != '.') {
        return {path, {}};
    }
    return {path.substr(0, dot - 1), path.substr(dot - 1)};
}

/// The name under which id Tech 4 keeps the result of an image program in dds/.
std::string precompressed_name(std::string program) {
    for (std::size_t at = program.find(".tga"); at != std::string::npos; at = program.find(".tga", at)) {
        program.erase(at, 4);
    }
    constexpr int kFolderLevels = 4;
    std::string name;
    int levels = 0;
    for (const char c : program) {
        if (c == '/' || c == '\\' || c == '(') {
            name += levels++ < kFolderLevels ? '/' : ' ';
        } else if (c != ')' && c != ',') {
            name += "<>:|\"."sv.find(c) == std::string_view::npos ? c : '_';
        }
    }
    return name;
}

/// Separators do not count, since a name may have the other kind, or too many.
bool has_same_case(std::string_view wanted, std::string_view spelling) {
    const auto letters = [](std::string_view path) {
        std::string result(path);
        std::erase_if(result, [](char c) { return c == '/' || c == '\\' || c == '.' || c == ':'; });
        return result;
    };
    return wanted == spelling || letters(wanted) == letters(spelling);
}

const Rule& rule_for_unknown(DeclType type) {
    switch (type) {
        case DeclType::material:
            return rules::kUnknownMaterial;
        case DeclType::sound:
            return rules::kUnknownSound;
        case DeclType::skin:
            return rules::kUnknownSkin;
        default:
            return rules::kUnknownParticle;
    }
}

}  // namespace

void References::start_declaration() {
    if (!reported_.empty()) {
        reported_.clear();
    }
}

bool References::is_first_report(std::string_view path) {
    return reported_.insert(std::hash<std::string_view>{}(path)).second;
}

std::optional<References::Match> References::find_path(std::string_view folder, std::string_view stem,
                                                       std::string_view extension) {
    path_.assign(folder).append(stem).append(extension);
    const auto spelling = find_file_(path_);
    return spelling ? std::optional(Match{path_, *spelling}) : std::nullopt;
}

std::optional<References::Match> References::find_image(std::string_view path, std::string_view face) {
    auto [stem, extension] = split_extension(path);
    std::string with_face;
    if (!face.empty()) {
        with_face = std::string(stem).append(face);
        stem = with_face;
    }
    std::optional<Match> match = extension.empty() ? std::nullopt : find_path("", stem, extension);
    for (const std::string_view other : catalog_.dialect().image_extensions) {
        if (!match && other != extension) {
            match = find_path("", stem, other);
        }
    }
    return match || catalog_.dialect().syntax == Syntax::id_tech3 ? match : find_path("dds/", stem, ".dds");
}

std::optional<References::Match> References::find_sample(std::string_view path) {
    const auto [stem, extension] = split_extension(path);
    std::optional<Match> match = find_path("", stem, extension.empty() ? ".wav" : extension);
    // The engines play an Ogg file in place of the WAV file that is named.
    return match ? match : find_path("", stem, ".ogg");
}

bool References::has_precompressed(const Image& program) {
    return find_path("dds/", precompressed_name(to_string(program)), ".dds").has_value();
}

void References::check_case(Parser& parser, Span span, const Match& match) {
    if (!has_same_case(match.wanted, match.spelling) && is_first_report(match.wanted)) {
        parser.report(rules::kFileCase, span,
                      fmt::format("'{}' is spelt '{}' on disk, which matters on Linux; use lower case for both",
                                  match.wanted, match.spelling));
    }
}

void References::image(Parser& parser, const Image& image, ImageLayout layout) {
    if (!find_file_ || image.function == ImageFunction::built_in) {
        return;
    }
    if (image.function == ImageFunction::file) {
        for (const std::string_view face : faces_of(layout)) {
            image_file(parser, image, face);
        }
    } else if (!has_precompressed(image)) {
        if (image.function == ImageFunction::camera_layout || image.function == ImageFunction::native_layout) {
            layout = image.function == ImageFunction::camera_layout ? ImageLayout::camera_cube : ImageLayout::cube;
        }
        for (const Image& input : image.inputs) {
            this->image(parser, input, layout);
        }
    }
}

void References::image_file(Parser& parser, const Image& image, std::string_view face) {
    const Dialect& dialect = catalog_.dialect();
    if (const auto match = find_image(image.path, face)) {
        check_case(parser, image.span, *match);
        const std::string extension = to_lower(split_extension(match->wanted).second);
        const bool readable = extension == ".dds" || extension == ".pcx" || extension == ".bmp" ||
                              std::ranges::count(dialect.image_extensions, extension) > 0;
        if (!readable && dialect.syntax == Syntax::id_tech4) {
            parser.engine_misreads(image.span, fmt::format("cannot load {} images", extension), "save it as .tga");
        }
    } else if (is_first_report(image.path)) {
        const auto meant = image.path.starts_with('_') ? nearest_built_in_image(image.path, dialect) : std::nullopt;
        parser.report(rules::kMissingImage, image.span,
                      face.empty()
                          ? fmt::format("the image '{}' is not in the game folders{}", image.path, did_you_mean(meant))
                          : fmt::format("the cube map '{}' has no '{}' face in the game folders", image.path, face));
    }
}

void References::editor_image(Parser& parser, const Token& path) {
    if (!find_file_ || path.text.starts_with('_')) {
        return;
    }
    if (const auto match = find_image(path.text)) {
        check_case(parser, path.span, *match);
    } else {
        parser.report(rules::kMissingEditorImage, path.span,
                      fmt::format("the editor image '{}' is not in the game folders", path.text));
    }
}

void References::sample(Parser& parser, const Token& path) {
    if (!find_file_ || path.text.starts_with('_')) {
        return;
    }
    if (const auto match = find_sample(path.text)) {
        check_case(parser, path.span, *match);
    } else if (is_first_report(path.text)) {
        parser.report(rules::kMissingSound, path.span,
                      fmt::format("the sample '{}' is not in the game folders", path.text));
    }
}

void References::model(Parser& parser, const Token& path) {
    if (!find_file_) {
        return;
    }
    if (const auto match = find_path("", path.text, "")) {
        check_case(parser, path.span, *match);
    } else if (is_first_report(path.text)) {
        std::optional<std::string_view> meant;
        for (const std::string_view extension : {".lwo", ".ase", ".obj"}) {
            if (const auto other = find_path("", split_extension(path.text).first, extension)) {
                meant = other->spelling;
            }
        }
        parser.report(rules::kMissingModel, path.span,
                      fmt::format("the model '{}' is not in the game folders{}", path.text, did_you_mean(meant)));
    }
}

void References::declaration(Parser& parser, DeclType type, const Token& name, bool only_if_misspelt) {
    if (name.text.empty() || name.text.starts_with('_') || catalog_.find(type, name.text) != nullptr) {
        return;
    }
    // A file of that name stands in for a material or a sound.
    if (type == DeclType::material && (has_built_in_material(name.text) || (find_file_ && find_image(name.text)))) {
        return;
    }
    if (type == DeclType::sound && find_file_ && find_sample(name.text)) {
        return;
    }
    const auto [place, is_new] = nearest_.try_emplace({type, std::string(name.text)});
    if (is_new) {
        place->second = catalog_.nearest(type, name.text);
    }
    if (place->second || !only_if_misspelt) {
        parser.report(
            rule_for_unknown(type), name.span,
            fmt::format("the {} '{}' is not declared{}", to_string(type), name.text, did_you_mean(place->second)));
    }
}

}  // namespace decl
