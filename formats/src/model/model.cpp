#include "formats/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "decl/model_formats.hpp"
#include "decl/source.hpp"
#include "decl/text.hpp"
#include "lwo2/object.hpp"
#include "model/own_materials.hpp"
#include "model/readers.hpp"

namespace formats {
namespace {

/// In the order of decl::ModelFormat::Id.
constexpr std::array kReaders{read_md3, read_lwo, read_ase, read_obj, read_gltf, read_gltf};
static_assert(kReaders.size() == decl::kModelFormats.size());

/// As ".ase, .lwo and .obj".
std::string list_extensions(decl::DialectId dialect, std::string_view last_word) {
    std::vector<std::string_view> extensions;
    for (const decl::ModelFormat& format : decl::kModelFormats) {
        if (!format.not_loaded_by.has(dialect)) {
            extensions.push_back(format.extension);
        }
    }
    std::ranges::sort(extensions);
    return fmt::format("{} {} {}", fmt::join(extensions.begin(), extensions.end() - 1, ", "), last_word,
                       extensions.back());
}

std::string_view extension_of(std::string_view name) {
    const std::size_t dot = name.find_last_of("./\\");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(dot) : std::string_view();
}

/// A quarter turn about X, which brings Y up, or with a `sign` of -1 takes it back.
void turn_upright(Model& model, float sign) {
    for (ModelPart& part : model.parts) {
        for (ModelVertex& vertex : part.vertices) {
            for (std::array<float, 3>* each : {&vertex.position, &vertex.normal}) {
                const auto [x, y, z] = *each;
                *each = {x, -sign * z + 0.0F, sign * y + 0.0F};
            }
        }
    }
}

}  // namespace

std::size_t Model::triangle_count() const {
    std::size_t count = 0;
    for (const ModelPart& part : parts) {
        count += part.indices.size() / 3;
    }
    return count;
}

std::optional<std::string> ModelReading::count_polygon(std::size_t corners) {
    if (corners > kMostPolygonCorners) {
        return fmt::format("a face has {} corners; the limit is {}", corners, kMostPolygonCorners);
    }
    return count_triangles(corners - 2);
}

std::optional<std::string> ModelReading::count_triangles(std::size_t count) {
    triangles_counted += std::min(count, kMostModelTriangles + 1);
    if (triangles_counted > kMostModelTriangles) {
        return fmt::format("the model has more than the limit of {} triangles", kMostModelTriangles);
    }
    return std::nullopt;
}

ModelError ModelError::expected(int line, std::string_view what, std::string_view word) {
    constexpr std::size_t kLongestWord = 40;
    std::string shown = decl::to_utf8(word.substr(0, kLongestWord));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, '?');
    return {line, fmt::format("expected {}, found {}", what, word.empty() ? "nothing" : "'" + shown + "'")};
}

std::optional<float> parse_float(std::string_view word) {
    word.remove_suffix(word.ends_with('f') ? 1 : 0);
    const std::optional<double> value = parse_number<double>(word);
    return value && std::abs(*value) <= std::numeric_limits<float>::max() ? std::optional(static_cast<float>(*value))
                                                                          : std::nullopt;
}

bool is_not_a_number(std::string_view word) {
    word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    return word.starts_with("1.#") || word.starts_with("1,#") || decl::starts_with_ignoring_case(word, "nan") ||
           decl::starts_with_ignoring_case(word, "inf");
}

std::string as_rooted_path(std::string_view path) {
    std::string rooted = '/' + decl::to_lower(path);
    std::ranges::replace(rooted, '\\', '/');
    return rooted;
}

std::string_view game_path_in(std::string_view path) {
    const std::size_t folder = std::min(path.find("/models/"), path.find("/textures/"));
    return folder == std::string_view::npos ? std::string_view() : path.substr(folder + 1);
}

bool is_model_file(std::string_view name) {
    return decl::model_format_for_file(name) != nullptr;
}

ModelResult read_model(std::string_view name, std::string_view bytes, const ModelOptions& options) {
    const std::string extension = decl::to_lower(extension_of(name));
    const decl::ModelFormat* format = decl::model_format_for_file(name);
    if (format == nullptr) {
        return {.error = fmt::format("bspc reads {} models, not {}", list_extensions(decl::DialectId::native, "and"),
                                     extension.empty() ? "files with no extension" : extension + " files")};
    }
    if (bytes.empty() || bytes.size() > decl::Source::kMaxBytes / 2) {
        return {.error = bytes.empty() ? "the file is empty" : "the file is larger than 1 GiB"};
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return {.error = "the file is a Git LFS pointer; run 'git lfs pull'"};
    }

    if (decl::Source("", std::string(bytes.substr(0, 64))).saved_form().unmarked && !bytes.starts_with("FORM") &&
        !bytes.starts_with("IDP3") && !bytes.starts_with("glTF")) {
        return {.error = std::string(decl::kUnmarkedText)};
    }

    ModelReading reading{name, options, decl::dialect(options.dialect)};
    try {
        kReaders[static_cast<std::size_t>(format->id)](bytes, reading);
    } catch (const ModelError& error) {
        return {.error = error.what()};
    } catch (const lwo2::Error& error) {
        return {.error = fmt::format("byte {}: {}", error.offset(), error.what())};
    }
    Model model = reading.triangles.to_model();
    if (model.parts.empty()) {
        return {.error = "the file holds no faces"};
    }
    if (options.up_axis == (format->is_y_up ? decl::UpAxis::z : decl::UpAxis::y)) {
        turn_upright(model, format->is_y_up ? -1 : 1);
    }
    std::vector<ModelMaterial> materials = take_own_materials(model, reading);
    if (format->not_loaded_by.has(options.dialect)) {
        reading.notes.clear();
        reading.note(
            fmt::format("does not load {} models; export it as {}", extension, list_extensions(options.dialect, "or")));
    }
    return {std::move(model), "", std::move(reading.notes), std::move(materials), std::move(reading.images)};
}

}  // namespace formats
