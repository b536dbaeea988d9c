#include "write/gltf/document.hpp"

#include <bit>
#include <cstring>
#include <sstream>

#include "decl/text.hpp"

namespace bspc::gltf {

static_assert(std::endian::native == std::endian::little, "arrays are copied into the file as they lie in memory");

Document::Document() {
    model.asset.generator = "bspc";
    model.buffers.emplace_back();
}

int Document::add_view(std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = model.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    data.resize(data.size() + (bytes.size() + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
    return append(model.bufferViews, std::move(view));
}

int Document::add_accessor(std::span<const std::byte> bytes, std::size_t count, int component_type, int type,
                           int target) {
    tinygltf::Accessor accessor;
    accessor.bufferView = add_view(bytes, target);
    accessor.count = count;
    accessor.componentType = component_type;
    accessor.type = type;
    return append(model.accessors, std::move(accessor));
}

int Document::add_png(std::string_view name, std::string_view bytes) {
    tinygltf::Image image;
    image.name = decl::to_utf8(name);
    image.mimeType = "image/png";
    image.bufferView = add_view(std::as_bytes(std::span(bytes)), 0);
    return append(model.images, std::move(image));
}

int Document::add_positions(std::span<const Vec3> points) {
    std::vector<std::array<float, 3>> positions(points.size());
    std::ranges::transform(points, positions.begin(), [](const Vec3& point) { return to_floats(to_metres(point)); });
    const int index = add_attribute(positions);
    const Box bounds = bounds_of_all(positions, from_floats);
    model.accessors[index].minValues = to_list(bounds.min());
    model.accessors[index].maxValues = to_list(bounds.max());
    return index;
}

std::string Document::finish(int root_node) {
    model.scenes.emplace_back().nodes = {root_node};
    model.defaultScene = 0;
    if (model.buffers[0].data.empty()) {
        model.buffers.clear();
    }
    std::ostringstream bytes;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    writer.WriteGltfSceneToStream(&model, bytes, false, true);
    return std::move(bytes).str();
}

}  // namespace bspc::gltf
