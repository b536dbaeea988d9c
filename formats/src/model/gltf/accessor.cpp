#include "model/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <ranges>

namespace formats::gltf {
namespace {

template <class T>
double component_at(const char* bytes, bool is_normalized) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    if constexpr (std::is_integral_v<T>) {
        return is_normalized ? std::max(value / double{std::numeric_limits<T>::max()}, -1.0) : value;
    } else {
        return std::isfinite(value) ? value : std::numeric_limits<double>::quiet_NaN();
    }
}

struct ComponentType {
    std::size_t size = 0;
    double (*read)(const char* bytes, bool is_normalized) = nullptr;
};

/// From TINYGLTF_COMPONENT_TYPE_BYTE on.
constexpr std::array<ComponentType, 7> kComponentTypes{{{1, component_at<std::int8_t>},
                                                        {1, component_at<std::uint8_t>},
                                                        {2, component_at<std::int16_t>},
                                                        {2, component_at<std::uint16_t>},
                                                        {4, component_at<std::int32_t>},
                                                        {4, component_at<std::uint32_t>},
                                                        {4, component_at<float>}}};

const ComponentType& component_type_of(int number) {
    if (number < TINYGLTF_COMPONENT_TYPE_BYTE || number > TINYGLTF_COMPONENT_TYPE_FLOAT) {
        throw ModelError(fmt::format("{} is not one of glTF's component types", number));
    }
    return kComponentTypes[number - TINYGLTF_COMPONENT_TYPE_BYTE];
}

}  // namespace

Accessor::Accessor(const tinygltf::Model& document, int index) : index_(index) {
    const tinygltf::Accessor& own = item(document.accessors, index, "accessor");
    count_ = own.count;
    components_ = std::max(tinygltf::GetNumComponentsInType(own.type), 1);
    is_normalized_ = own.normalized;
    if (own.bufferView != -1) {
        dense_ = run_of(document, own.bufferView, own.byteOffset, count_, own.componentType, components_);
    }
    if (own.sparse.isSparse) {
        const auto& indices = own.sparse.indices;
        const auto& values = own.sparse.values;
        sparse_count_ = std::max(own.sparse.count, 0);
        sparse_indices_ =
            run_of(document, indices.bufferView, indices.byteOffset, sparse_count_, indices.componentType, 1);
        sparse_values_ =
            run_of(document, values.bufferView, values.byteOffset, sparse_count_, own.componentType, components_);
    }
}

Accessor::Run Accessor::run_of(const tinygltf::Model& document, int view, std::size_t offset, std::size_t count,
                               int component_type, std::size_t components) const {
    const std::string_view bytes = bytes_of_view(document, view);
    const std::size_t size = component_type_of(component_type).size * components;
    const std::size_t stride = std::max(document.bufferViews[view].byteStride, size);
    const std::size_t room = bytes.size() - std::min(offset, bytes.size());
    if (count > 0 && (room < size || count - 1 > (room - size) / stride)) {
        throw ModelError(fmt::format("accessor {} runs past the end of buffer view {}", index_, view));
    }
    return {bytes.substr(bytes.size() - room), stride, component_type};
}

void Accessor::read(std::size_t element, std::span<double> values) const {
    if (element >= count_) {
        throw ModelError(fmt::format("there is no element {} in accessor {}, which has {}", element, index_, count_));
    }
    const Run* run = &dense_;
    if (sparse_count_ > 0) {
        const auto element_at = [&](std::size_t place) {
            return component_type_of(sparse_indices_.component_type)
                .read(&sparse_indices_.bytes[place * sparse_indices_.stride], false);
        };
        const auto places = std::views::iota(std::size_t{0}, sparse_count_);
        const auto wanted = static_cast<double>(element);
        const auto place = std::ranges::lower_bound(places, wanted, {}, element_at);
        if (place != places.end() && element_at(*place) == wanted) {
            run = &sparse_values_;
            element = *place;
        }
    }
    values = values.first(std::min(values.size(), components_));
    if (run->bytes.empty()) {
        std::ranges::fill(values, 0);
        return;
    }
    const ComponentType& type = component_type_of(run->component_type);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = type.read(&run->bytes[element * run->stride + i * type.size], is_normalized_);
    }
}

std::size_t Accessor::index_at(std::size_t element) const {
    const double value = at<1>(element)[0];
    if (value < 0 || value > UINT32_MAX || value != std::floor(value)) {
        throw ModelError(fmt::format("element {} of accessor {} is not an index", element, index_));
    }
    return static_cast<std::size_t>(value);
}

}  // namespace formats::gltf
