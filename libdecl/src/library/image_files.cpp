#include "decl/image_files.hpp"

#include <array>

#include "decl/text.hpp"
#include "library/extension.hpp"

namespace decl {
namespace {

using namespace std::string_view_literals;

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

std::optional<ImageFile> find(const FindFile& find_file, std::string name) {
    const auto spelling = find_file(name);
    return spelling ? std::optional(ImageFile{std::move(name), *spelling}) : std::nullopt;
}

}  // namespace

std::span<const std::string_view> face_suffixes(ImageLayout layout) {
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

ImageLayout layout_of_inputs(const Image& program, ImageLayout layout) {
    if (program.function == ImageFunction::camera_layout) {
        return ImageLayout::camera_cube;
    }
    return program.function == ImageFunction::native_layout ? ImageLayout::cube : layout;
}

std::optional<ImageFile> find_image_file(const FindFile& find_file, const Dialect& dialect, std::string_view path,
                                         std::string_view face_suffix) {
    const std::string_view stem = split_extension(path).first;
    const std::string_view extension = path.substr(stem.size());
    const auto find_with = [&](std::string_view folder, std::string_view ending) {
        std::string name;
        name.reserve(folder.size() + stem.size() + face_suffix.size() + ending.size());
        name.append(folder).append(stem).append(face_suffix).append(ending);
        return find(find_file, std::move(name));
    };
    std::optional<ImageFile> file = extension.empty() ? std::nullopt : find_with("", extension);
    for (const std::string_view other : dialect.image_extensions) {
        if (!file && other != extension) {
            file = find_with("", other);
        }
    }
    // As in ioquake3, what follows a dot may be part of the name: `v1.2` is `v1.2.png`.
    if (!extension.empty() && dialect.syntax != Syntax::id_tech4) {
        for (const std::string_view other : dialect.image_extensions) {
            if (!file) {
                file = find(find_file, std::string(path).append(face_suffix).append(other));
            }
        }
    }
    // Quake's engines put nothing between a sky's name and its sides' `ft`, `bk` and so on.
    if (!file && dialect.syntax != Syntax::id_tech4 && face_suffix.starts_with('_')) {
        file = find_image_file(find_file, dialect, path, face_suffix.substr(1));
    }
    return file || dialect.syntax == Syntax::id_tech3 ? file : find_with("dds/", ".dds");
}

std::optional<std::string> explain_unread_format(const FindFile& find_file, std::string_view path,
                                                 std::string_view face_suffix) {
    // Some dialects read the last few.
    constexpr std::array kExtensions{".webp"sv, ".crn"sv, ".ktx"sv, ".pcx"sv, ".wal"sv, ".gif"sv,  ".tif"sv,
                                     ".tiff"sv, ".bmp"sv, ".exr"sv, ".hdr"sv, ".png"sv, ".jpeg"sv, ".dds"sv};
    const std::string stem = std::string(split_extension(path).first).append(face_suffix);
    for (const std::string_view extension : kExtensions) {
        if (const auto file = find(find_file, stem + std::string(extension))) {
            return "the image '" + std::string(path) + "' is there only as '" + std::string(file->spelling) +
                   "', a format that is not read in this dialect (save it as .tga)";
        }
    }
    return std::nullopt;
}

std::optional<ImageFile> find_cube_file(const FindFile& find_file, const Dialect& dialect, std::string_view path,
                                        ImageLayout layout) {
    const auto suffixes = face_suffixes(layout);
    if (suffixes.size() == 1 || find_image_file(find_file, dialect, path, suffixes.front())) {
        return std::nullopt;
    }
    const std::optional<ImageFile> file = find_image_file(find_file, dialect, path);
    return file && equals_ignoring_case(split_extension(file->wanted).second, ".dds") ? file : std::nullopt;
}

std::optional<ImageFile> find_precompressed_file(const FindFile& find_file, const Image& program) {
    return find(find_file, "dds/" + precompressed_name(to_string(program)) + ".dds");
}

}  // namespace decl
