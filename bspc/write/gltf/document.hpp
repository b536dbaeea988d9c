#pragma once

#include <tiny_gltf.h>

#include <span>
#include <string>
#include <vector>

#include "decl/model_formats.hpp"
#include "geometry/vector.hpp"

namespace bspc::gltf {

/// Vertices are converted, and no parent node is turned or scaled, since engines do not scale lights and bodies well.
inline Vec3 to_y_up(const Vec3& vector) {
    return {vector.x(), vector.z(), 0.0 - vector.y()};
}

inline Vec3 to_metres(const Vec3& point) {
    return to_y_up(point) * decl::kMetresPerUnit;
}

inline std::vector<double> to_list(const Vec3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Returns the item's index.
template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// A glTF file with one buffer. Each function that adds returns the index of what it has added.
class Document {
public:
    Document();

    int add_png(std::string_view name, std::string_view bytes);

    /// The points are in the game's space.
    int add_positions(std::span<const Vec3> points);

    /// Floats, or 16-bit fractions.
    template <class T, std::size_t N>
    int add_attribute(const std::vector<std::array<T, N>>& values) {
        constexpr std::array kTypes{TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4};
        const int index = add_accessor(std::as_bytes(std::span(values)), values.size(), kComponentType<T>,
                                       kTypes[N - 2], TINYGLTF_TARGET_ARRAY_BUFFER);
        model.accessors[index].normalized = std::is_integral_v<T>;
        return index;
    }

    template <class T>
    int add_indices(std::span<const T> indices) {
        return add_accessor(std::as_bytes(indices), indices.size(), kComponentType<T>, TINYGLTF_TYPE_SCALAR,
                            TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    }

    /// The bytes of the .glb.
    std::string finish(int root_node);

    tinygltf::Model model;

private:
    template <class T>
    static constexpr int kComponentType =
        std::is_same_v<T, float>
            ? TINYGLTF_COMPONENT_TYPE_FLOAT
            : (sizeof(T) == 2 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);

    int add_view(std::span<const std::byte> bytes, int target);
    int add_accessor(std::span<const std::byte> bytes, std::size_t count, int component_type, int type, int target);
};

}  // namespace bspc::gltf
