#pragma once

#include <Eigen/Core>

#include <span>

#include "model/gltf/document.hpp"

namespace formats::gltf {

/// The elements of an accessor, read where they lie. Every function throws ModelError rather than read outside a view.
class Accessor {
public:
    Accessor(const tinygltf::Model& document, int index);

    [[nodiscard]] std::size_t size() const { return count_; }

    /// The components that an element lacks are those of `absent`. All are finite, or else NaN.
    template <int N>
    [[nodiscard]] Eigen::Vector<double, N> at(std::size_t element, double absent = 0) const {
        Eigen::Vector<double, N> values = Eigen::Vector<double, N>::Constant(absent);
        read(element, {values.data(), N});
        return values;
    }

    /// The first component, which must be a whole number that is not negative.
    [[nodiscard]] std::size_t index_at(std::size_t element) const;

private:
    /// Elements at even steps in a view.
    struct Run {
        std::string_view bytes;
        std::size_t stride = 0;
        int component_type = 0;
    };

    [[nodiscard]] Run run_of(const tinygltf::Model& document, int view, std::size_t offset, std::size_t count,
                             int component_type, std::size_t components) const;
    void read(std::size_t element, std::span<double> values) const;

    int index_;
    std::size_t count_ = 0;
    std::size_t components_ = 0;
    bool is_normalized_ = false;
    /// Without bytes where every element is zero.
    Run dense_;
    std::size_t sparse_count_ = 0;
    Run sparse_indices_;
    Run sparse_values_;
};

}  // namespace formats::gltf
