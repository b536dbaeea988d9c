#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <string_view>
#include <vector>

#include "model/readers.hpp"

namespace formats::gltf {

/// The most that a file's buffers may hold in all, and likewise the images that are taken from them.
inline constexpr std::size_t kMostBytes = std::size_t{512} << 20;

/// Parses a .glb or a .gltf, with its buffers. An image from a data URI has its file's bytes in Image::image, and no
/// other image is read. No index or offset in the result has been checked. Throws ModelError.
tinygltf::Model read_document(std::string_view bytes, const ModelReading& reading);

/// Throws ModelError if there is none. `kind` is what the list holds: "accessor".
template <class T>
const T& item(const std::vector<T>& list, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        throw ModelError(fmt::format("there is no {} {}; the file has {}", kind, index, list.size()));
    }
    return list[index];
}

/// Throws ModelError unless the view is within its buffer.
std::string_view bytes_of_view(const tinygltf::Model& document, int index);

/// The path that a URI stands for.
std::string unescaped(std::string_view uri);

}  // namespace formats::gltf
