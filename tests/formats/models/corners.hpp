#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "formats/model.hpp"

namespace formats {

/// The vertices of a model's triangles, part after part. Throws, and so fails the test, if there is no model.
inline std::vector<ModelVertex> corners_of(const ModelResult& result) {
    EXPECT_EQ(result.error, "");
    std::vector<ModelVertex> corners;
    for (const ModelPart& part : result.model.value().parts) {
        for (const std::uint32_t index : part.indices) {
            corners.push_back(part.vertices.at(index));
        }
    }
    return corners;
}

inline std::vector<std::string> materials_of(const ModelResult& result) {
    EXPECT_EQ(result.error, "");
    std::vector<std::string> names;
    for (const ModelPart& part : result.model.value().parts) {
        names.push_back(part.material);
    }
    return names;
}

inline auto is_near(const std::vector<float>& values) {
    return testing::Pointwise(testing::FloatNear(1e-4F), values);
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace formats
