#include "library/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decl/image_files.hpp"
#include "decl/model_formats.hpp"
#include "decl/spelling.hpp"
#include "library/built_in_materials.hpp"
#include "library/extension.hpp"
#include "material/image_reader.hpp"

namespace decl {
namespace {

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
        case DeclType::object:
            return rules::kUnknownObject;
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
    auto file = find_image_file(find_file_, catalog_.dialect(), path, face);
    return file ? std::optional(Match{std::move(file->wanted), file->spelling}) : std::nullopt;
}

std::optional<References::Match> References::find_sample(std::string_view path) {
    const auto [stem, extension] = split_extension(path);
    std::optional<Match> match = find_path("", stem, extension.empty() ? ".wav" : extension);
    // The engines play an Ogg file in place of the WAV file that is named.
    return match ? match : find_path("", stem, ".ogg");
}

bool References::has_precompressed(const Image& program) {
    return find_precompressed_file(find_file_, program).has_value();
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
        if (find_cube_file(find_file_, catalog_.dialect(), image.path, layout)) {
            layout = ImageLayout::single_cube;
        }
        for (const std::string_view face : face_suffixes(layout)) {
            image_file(parser, image, face);
        }
    } else if (!has_precompressed(image)) {
        for (const Image& input : image.inputs) {
            this->image(parser, input, layout_of_inputs(image, layout));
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
        if (auto unread = explain_unread_format(find_file_, image.path, face)) {
            parser.report(rules::kMissingImage, image.span, std::move(*unread));
            return;
        }
        if (const Dialects others = dialects_with_built_in_image(image.path); others != Dialects{}) {
            parser.report(rules::kMissingImage, image.span,
                          fmt::format("{} does not make the image '{}', which belongs to {}", parser.dialect().engine,
                                      image.path, list_dialects(others)));
            return;
        }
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
                      explain_unread_format(find_file_, path.text)
                          .value_or(fmt::format("the editor image '{}' is not in the game folders", path.text)));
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
    exact_file(parser, path, rules::kMissingModel, "model", kModelExtensions);
}

void References::exact_image(Parser& parser, const Token& path) {
    exact_file(parser, path, rules::kMissingImage, "image", std::array<std::string_view, 3>{".png", ".tga", ".jpg"});
}

void References::exact_file(Parser& parser, const Token& path, const Rule& rule, std::string_view what,
                            std::span<const std::string_view> likely_extensions) {
    if (!find_file_) {
        return;
    }
    if (const auto match = find_path("", path.text, "")) {
        check_case(parser, path.span, *match);
    } else if (is_first_report(path.text)) {
        std::optional<std::string_view> meant;
        for (const std::string_view extension : likely_extensions) {
            if (const auto other = find_path("", split_extension(path.text).first, extension)) {
                meant = other->spelling;
            }
        }
        parser.report(rule, path.span,
                      fmt::format("the {} '{}' is not in the game folders{}", what, path.text, did_you_mean(meant)));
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
