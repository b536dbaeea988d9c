#include "formats/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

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

using Reader = void (*)(std::string_view bytes, ModelReading& reading);

/// It is not among the static formats, since no engine takes it for one. Its id is not used.
constexpr decl::ModelFormat kMd5Mesh{.extension = ".md5mesh"};

/// As ".ase, .lwo and .obj".
std::string list_extensions(decl::DialectId dialect, std::string_view last_word) {
    std::vector<std::string_view> extensions;
    for (const decl::ModelFormat& format : decl::kModelFormats) {
        if (!format.not_loaded_by.has(dialect)) {
            extensions.push_back(format.extension);
        }
    }
    if (dialect == decl::DialectId::native) {
        extensions.push_back(kMd5Mesh.extension);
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
void turn_upright(Model& model, std::optional<Rig>& rig, float sign) {
    const auto turn = [&](float& y, float& z) { y = -sign * std::exchange(z, sign * y + 0.0F) + 0.0F; };
    for (ModelPart& part : model.parts) {
        for (ModelVertex& vertex : part.vertices) {
            turn(vertex.position[1], vertex.position[2]);
            turn(vertex.normal[1], vertex.normal[2]);
        }
    }
    if (rig) {
        for (std::size_t column = 0; column < 4; ++column) {
            turn(rig->root[1][column], rig->root[2][column]);
        }
        for (bmap::Bone& bone : rig->bones) {
            std::ranges::for_each(bone.inverse_bind, [&](auto& row) { turn(row[1], row[2]); });
        }
    }
}

/// Returns why the file cannot be read, or an empty text.
std::string run_reader(Reader reader, std::string_view bytes, ModelReading& reading) {
    if (bytes.empty() || bytes.size() > decl::Source::kMaxBytes / 2) {
        return bytes.empty() ? "the file is empty" : "the file is larger than 1 GiB";
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return "the file is a Git LFS pointer; run 'git lfs pull'";
    }
    if (decl::Source("", std::string(bytes.substr(0, 64))).saved_form().unmarked && !bytes.starts_with("FORM") &&
        !bytes.starts_with("IDP3") && !bytes.starts_with("glTF")) {
        return std::string(decl::kUnmarkedText);
    }
    try {
        reader(bytes, reading);
    } catch (const ModelError& error) {
        return error.what();
    } catch (const lwo2::Error& error) {
        return fmt::format("byte {}: {}", error.offset(), error.what());
    }
    return "";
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

bool is_md5_mesh_file(std::string_view name) {
    return decl::equals_ignoring_case(extension_of(name), kMd5Mesh.extension);
}

bool is_md5_clip_file(std::string_view name) {
    return decl::equals_ignoring_case(extension_of(name), ".md5anim");
}

bool is_gltf_file(std::string_view name) {
    const decl::ModelFormat* format = decl::model_format_for_file(name);
    return format != nullptr && (format->id == decl::ModelFormat::Id::glb || format->id == decl::ModelFormat::Id::gltf);
}

ModelResult read_model(std::string_view name, std::string_view bytes, const ModelOptions& options) {
    return read_rigged_model(name, bytes, options, Rigging::never).mesh;
}

RiggedResult read_rigged_model(std::string_view name, std::string_view bytes, const ModelOptions& options,
                               Rigging rigging) {
    const std::string extension = decl::to_lower(extension_of(name));
    const decl::ModelFormat* format = is_md5_mesh_file(name) ? &kMd5Mesh : decl::model_format_for_file(name);
    if (format == nullptr) {
        return {{.error = fmt::format("bspc reads {} models, not {}", list_extensions(decl::DialectId::native, "and"),
                                      extension.empty() ? "files with no extension" : extension + " files")}};
    }
    ModelReading reading{
        .name = name, .options = options, .dialect = decl::dialect(options.dialect), .rigging = rigging};
    const Reader reader = format == &kMd5Mesh ? read_md5_mesh : kReaders[static_cast<std::size_t>(format->id)];
    if (std::string error = run_reader(reader, bytes, reading); !error.empty()) {
        return {{.error = std::move(error)}};
    }
    Model model = reading.triangles.to_model();
    if (model.parts.empty()) {
        return {{.error = "the file holds no faces"}};
    }
    if (options.up_axis == (format->is_y_up ? decl::UpAxis::z : decl::UpAxis::y)) {
        turn_upright(model, reading.rig, format->is_y_up ? -1 : 1);
    }
    std::vector<ModelMaterial> materials = take_own_materials(model, reading);
    if (format->not_loaded_by.has(options.dialect)) {
        reading.notes.clear();
        reading.note(
            fmt::format("does not load {} models; export it as {}", extension, list_extensions(options.dialect, "or")));
    }
    return {{std::move(model), "", std::move(reading.notes), std::move(materials), std::move(reading.images)},
            std::move(reading.rig)};
}

ClipsResult read_clips(std::string_view name, std::string_view bytes, const ModelOptions& options) {
    if (!is_md5_clip_file(name) && !is_gltf_file(name)) {
        return {.error = "bspc reads clips from .md5anim, .glb and .gltf files"};
    }
    ModelReading reading{name, options, decl::dialect(options.dialect)};
    std::string error = run_reader(is_gltf_file(name) ? read_gltf_clips : read_md5_clip, bytes, reading);
    return {std::move(reading.rig), std::move(error)};
}

}  // namespace formats
