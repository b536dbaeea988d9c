#include "library/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decl/image_files.hpp"
#include "decl/model_formats.hpp"
#include "decl/spelling.hpp"
#include "library/extension.hpp"
#include "library/letter_case.hpp"
#include "material/image_reader.hpp"

namespace decl {
namespace {

Referent referent_of(DeclType type) {
    constexpr std::array kDeclared{Referent::material, Referent::sound,    Referent::skin,
                                   Referent::object,   Referent::particle, Referent::town};
    return *std::ranges::find(kDeclared, type, declaration_type);
}

void report_broken(Parser& parser, const BrokenReference& fault, Span span, std::string_view name) {
    parser.report(*fault.rule, span, fault.message);
    if (auto fix = fault.fix_at(parser.entry().file->source, parser.in_file(span), name)) {
        parser.offer(std::move(*fix));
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

bool References::has_precompressed(const Image& program) {
    return find_precompressed_file(find_file_, program).has_value();
}

void References::check_case(Parser& parser, Span span, std::string_view written, const Match& match, bool is_certain) {
    if (auto fault = check_letter_case(written, match.wanted, match.spelling); fault && is_first_report(match.wanted)) {
        fault->certain = is_certain;
        report_broken(parser, *fault, span, written);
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
        // The faces of a cube map may be spelt in several ways.
        check_case(parser, image.span, image.path, *match, face.empty());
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
        parser.suggest(image.span, meant);
    }
}

void References::editor_image(Parser& parser, const Token& path) {
    parser.note_name(path, Role::image);
    if (!find_file_ || path.text.starts_with('_')) {
        return;
    }
    if (const auto match = find_image(path.text)) {
        check_case(parser, path.span, path.text, *match);
    } else {
        parser.report(rules::kMissingEditorImage, path.span,
                      explain_unread_format(find_file_, path.text)
                          .value_or(fmt::format("the editor image '{}' is not in the game folders", path.text)));
    }
}

void References::sample(Parser& parser, const Token& path) {
    if (!path.text.starts_with('_')) {
        follow(parser, {Referent::sample, path.text}, path.span);
    }
}

void References::model(Parser& parser, const Token& path) {
    if (model_format_for_file(path.text) == nullptr && catalog_.find(DeclType::model, path.text) != nullptr) {
        parser.note_name(path, DeclType::model);
        return;
    }
    parser.note_name(path, Role::model);
    exact_file(parser, path, rules::kMissingModel, "model", kModelExtensions);
}

void References::exact_image(Parser& parser, const Token& path) {
    parser.note_name(path, Role::image);
    exact_file(parser, path, rules::kMissingImage, "image", std::array<std::string_view, 3>{".png", ".tga", ".jpg"});
}

void References::exact_file(Parser& parser, const Token& path, const Rule& rule, std::string_view what,
                            std::span<const std::string_view> likely_extensions) {
    if (!find_file_) {
        return;
    }
    if (const auto match = find_path("", path.text, "")) {
        check_case(parser, path.span, path.text, *match);
    } else if (is_first_report(path.text)) {
        std::optional<std::string_view> meant;
        for (const std::string_view extension : likely_extensions) {
            if (const auto other = find_path("", split_extension(path.text).first, extension)) {
                meant = other->spelling;
            }
        }
        parser.report(rule, path.span,
                      fmt::format("the {} '{}' is not in the game folders{}", what, path.text, did_you_mean(meant)));
        parser.suggest(path.span, meant);
    }
}

void References::declaration(Parser& parser, DeclType type, const Token& name, bool only_if_misspelt) {
    parser.note_name(name, type);
    const auto fault = resolver_.check({referent_of(type), name.text});
    if (fault && (fault->meant || !only_if_misspelt)) {
        report_broken(parser, *fault, name.span, name.text);
    }
}

void References::follow(Parser& parser, const Reference& reference, Span span) {
    parser.note_reference(reference, span);
    if (const auto fault = resolver_.check(reference); fault && is_first_report(reference.name)) {
        report_broken(parser, *fault, span, reference.name);
    }
}

}  // namespace decl
