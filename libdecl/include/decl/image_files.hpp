#pragma once

// Where the engines look for the files that an image names.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "decl/dialect.hpp"
#include "decl/image.hpp"
#include "decl/library.hpp"

namespace decl {

struct ImageFile {
    std::string wanted;         ///< The name that was tried.
    std::string_view spelling;  ///< The path as it is spelt in the game folders.
};

/// The suffix that each file of a layout adds to the image's name, in the order that ImageLayout gives. A layout with
/// one file adds no suffix.
std::span<const std::string_view> face_suffixes(ImageLayout layout);

/// The layout of the inputs of an image program's node, given the layout of the node itself.
ImageLayout layout_of_inputs(const Image& program, ImageLayout layout);

/// Tries the extension that is written, then the dialect's extensions in its place and after it, then the dds/ folder.
std::optional<ImageFile> find_image_file(const FindFile& find_file, const Dialect& dialect, std::string_view path,
                                         std::string_view face_suffix = {});

/// Says why find_image_file() found nothing, if that is because the image is there in another format.
std::optional<std::string> explain_unread_format(const FindFile& find_file, std::string_view path,
                                                 std::string_view face_suffix = {});

/// The one DDS file that takes the place of a layout's six files, if the first of the six is missing.
std::optional<ImageFile> find_cube_file(const FindFile& find_file, const Dialect& dialect, std::string_view path,
                                        ImageLayout layout);

/// The result of an image program, as id Tech 4 keeps it in dds/.
std::optional<ImageFile> find_precompressed_file(const FindFile& find_file, const Image& program);

}  // namespace decl
