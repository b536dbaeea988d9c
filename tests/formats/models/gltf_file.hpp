#pragma once

// Small glTF files, written by hand.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace formats {

template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// One triangle that faces +z, with its corners at the origin, 1 m along x and 2 m up.
struct GltfFile {
    /// Positions, normals, texture coordinates, colours and indices: views and accessors 0 to 4.
    std::string buffer = packed<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}) + packed<float>({0, 0, 1, 0, 0, 1, 0, 0, 1}) +
                         packed<float>({0, 1, 1, 1, 0, 0}) +
                         packed<std::uint8_t>({55, 255, 0, 128, 55, 255, 0, 128, 55, 255, 0, 128}) +
                         packed<std::uint16_t>({0, 1, 2, 0});
    /// What stands between the brackets of each list.
    std::map<std::string, std::string> lists{
        {"scenes", R"({"nodes":[0]})"},
        {"nodes", R"({"mesh":0})"},
        {"meshes",
         R"({"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"indices":4,"material":0}]})"},
        {"materials", R"({"name":"Wood.001"})"},
        {"accessors", R"({"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
            {"bufferView":1,"componentType":5126,"count":3,"type":"VEC3"},
            {"bufferView":2,"componentType":5126,"count":3,"type":"VEC2"},
            {"bufferView":3,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"},
            {"bufferView":4,"componentType":5123,"count":3,"type":"SCALAR"})"},
        {"bufferViews", R"({"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":36},
            {"buffer":0,"byteOffset":72,"byteLength":24},{"buffer":0,"byteOffset":96,"byteLength":12},
            {"buffer":0,"byteOffset":108,"byteLength":6})"}};

    GltfFile& set(const std::string& list, const std::string& items) {
        lists[list] = items;
        return *this;
    }

    /// The first such view is number 5.
    GltfFile& add_view(const std::string& bytes) {
        lists["bufferViews"] += R"(,{"buffer":0,"byteOffset":)" + std::to_string(buffer.size()) + R"(,"byteLength":)" +
                                std::to_string(bytes.size()) + "}";
        buffer.append(bytes).append(-bytes.size() % 4, '\0');
        return *this;
    }

    /// Makes it the picture of the material.
    GltfFile& embed(const std::string& image) {
        return add_view(image).paint_with(R"({"bufferView":5,"mimeType":"image/png"})");
    }

    GltfFile& paint_with(const std::string& image) {
        return set("images", image)
            .set("textures", R"({"source":0})")
            .set("materials", R"({"name":"Wood.001","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})");
    }

    /// A .gltf whose buffer is at the URI, if there is one.
    [[nodiscard]] std::string json(const std::string& uri = "") const {
        std::string text = R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)" + std::to_string(buffer.size()) +
                           (uri.empty() ? "" : R"(,"uri":")" + uri + '"') + "}]";
        for (const auto& [name, items] : lists) {
            text.append(",\n\"").append(name).append("\":[").append(items).append("]");
        }
        return text + "}";
    }

    [[nodiscard]] std::string glb() const {
        const auto word = [](std::size_t value) { return packed<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
        std::string text = json();
        text.append(-text.size() % 4, ' ');
        const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) + word(0x4e'4942) + buffer;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }
};

}  // namespace formats
